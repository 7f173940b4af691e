# yaml-language-server: $schema=../../.json/resource.json
description: |
  Goes through the life cycle of a resource and manages nothing. Use it to hold provisioners, or as
  something for others to depend on.

attributes:
  triggers:
    type: map(string)
    optional: true
    forces_replacement: unless_nulls_added
    description: Values whose change runs the provisioners again.
  id:
    type: string
    description: Tells one incarnation from the next.
    rule: { generate: random_id }

examples:
  - config: |
      variable "release" {
        default = "1.0"
      }

      resource "null_resource" "announce" {
        triggers = { release = var.release }

        provisioner "local-exec" {
          command = "echo released"
        }
      }
