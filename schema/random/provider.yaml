# yaml-language-server: $schema=../.json/provider.json
description: |
  Random names, numbers and secrets that are drawn once and then kept in state. It has the schema and
  the plans of `hashicorp/random` 3.9.0, and each reads the other's state.

sections:
  - title: Drawing again
    text: |
      A result stays the same until its resource is replaced. That happens when an argument changes,
      or with `terraform apply -replace=ADDRESS`. The `keepers` argument exists only to be changed:
      put in it whatever the result should last as long as.
  - title: What a plan knows
    text: |
      A new result is "(known after apply)", but the plan knows that it is not null, what prefix it
      has, and how long a shuffle is. So `random_id.x.hex != null` and
      `length(random_shuffle.x.result)` can decide a `count`. The length works on every CLI, and the
      rest on Terraform 1.6 and later and on OpenTofu.
  - title: Where the randomness comes from
    text: |
      Every result comes from the operating system's cryptographic generator, with each possible value
      as likely as any other. The exception is a `random_integer` or `random_shuffle` with a `seed`,
      which anyone who knows the seed can predict.

examples:
  - config: |
      variable "image" {
        default = "debian-13"
      }

      # A new name for each new image, so that the old and the new server can exist side by side.
      resource "random_pet" "server" {
        keepers = { image = var.image }
      }
