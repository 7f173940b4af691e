# yaml-language-server: $schema=../.json/provider.json
description: |
  Timestamps that stay the same from run to run, schedules for rotation, and pauses. It has the schema
  and the plans of `hashicorp/time` 0.14.0, and each reads the other's state.

sections:
  - title: Timestamps
    text: |
      A timestamp is written as in RFC 3339, such as `2030-01-31T08:00:00Z` or
      `2030-01-31T09:00:00+01:00`, with a year from 0 to 9999. A fraction of a second is ignored. The
      current time is read from the machine that runs the apply, in UTC.

      Adding months or years keeps the day of the month, and a day that the month lacks spills into the
      next one. So one month after 31 January 2030 is 3 March.
  - title: Starting again
    text: |
      A resource reads the clock when it is created. To have it read the clock again, change its
      `triggers`, or use `terraform apply -replace=ADDRESS`.

examples:
  - config: |
      variable "image" {
        default = "debian-13"
      }

      # When the image last changed.
      resource "time_static" "image" {
        triggers = { image = var.image }
      }
