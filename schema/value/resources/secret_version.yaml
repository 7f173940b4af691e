# yaml-language-server: $schema=../../.json/resource.json
description: |
  Counts the changes of a secret, without storing the secret. A write-only argument such as
  `password_wo` is sent again only when its `password_wo_version` changes. Feed that argument with
  `version`, and a new secret is never left unsent because nobody raised a number.
hand_written: true

attributes:
  value_wo:
    type: string
    required: true
    write_only: true
    sensitive: true
    description: The secret, ephemeral or not. To follow several at once, pass them through `jsonencode`.
  version:
    type: integer
    computed: true
    never_null: true
    description: |
      1 at first, and one more after each change of the secret. It is known at plan when the secret
      is, and always when the resource is created.

examples:
  - config: |
      variable "password" {
        default   = "not-a-real-password"
        ephemeral = true
      }

      resource "value_secret_version" "database" {
        value_wo = var.password
      }

      # In the resource that takes the secret:
      #   password_wo         = var.password
      #   password_wo_version = value_secret_version.database.version

      output "version" {
        value = value_secret_version.database.version
      }
    outputs: { version: 1 }
    min_cli: 1.11

sections:
  - title: What is stored
    text: |
      The version, and a hash of the secret in the resource's private state. The hash is Argon2id
      with a random 16-byte salt, 19 MiB of memory and two passes. No plan prints it and no
      expression can read it, but it is in the state file and in saved plans.

      Whoever can read those files can test guesses of the secret, at the cost of one such hash for
      each guess. A long random secret is safe from that. A short or common password is not. The
      salt keeps them from seeing that two resources hold the same secret. The version tells them
      how often it has changed.
  - title: A secret that differs in every run
    text: |
      An ephemeral `random_password`, or a short-lived token, is a new secret each time. Every plan
      then raises the version, and every apply sends a new secret, so the configuration never
      reaches "No changes". For such a secret, set the `_wo_version` argument yourself.
  - title: Edges
    text: |
      | Situation | What happens |
      |---|---|
      | The secret is unknown at plan. | So is `version`. It goes up at apply only if the secret changed. An argument that forces replacement takes any unknown for a change. |
      | The plan raises the version, and apply is given yet another secret. | The version goes up once, and stands for the secret given to apply. |
      | The plan shows no change, and apply is given another secret. | That apply leaves this resource alone. The next plan with the new secret raises the version. |
      | The plan raises the version, and apply is given the old secret again. | Apply stops with "inconsistent final plan" before this resource or its users change. Plan again. |
      | The block is renamed with a `moved` block. | The version and the hash move with it. |
      | The resource is replaced. | It starts again at 1, so the plan fails if the secret may change in the same run. |
      | The resource is tainted, or renamed without `moved`. | It starts again at 1. If the version was 1 already, a secret that changes in the same run is not sent. |
      | The hash has been removed from state. | A change cannot be ruled out, so the plan warns and raises the version once. |
