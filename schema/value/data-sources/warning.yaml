# yaml-language-server: $schema=../../.json/data-source.json
description: |
  Gives a warning each time that it is read, which is at plan unless the CLI puts the read off. Unlike
  a `check` block, it has a summary of your choice and does not fail `terraform test`. An apply with
  `-auto-approve` and no saved plan prints it only at the end.

  The CLI does not tell a provider what is sensitive, so put no secret in it.
hand_written: true

attributes:
  summary:
    type: string
    required: true
    description: The first line. The CLI prints warnings with the same summary as one.
  detail:
    type: string
    default: ""
    description: The rest.

examples:
  - config: |
      variable "replicas" {
        default = 1
      }

      data "value_warning" "single_replica" {
        count   = var.replicas < 2 ? 1 : 0
        summary = "Only one replica"
        detail  = "Each update will take the service down."
      }
    warning: Only one replica
