# yaml-language-server: $schema=../../.json/resource.json
description: |
  A timestamp that is taken once and then kept, where `timestamp()` would change in every run. The
  read-only attributes are its parts.
hand_written: true
import: { example_id: "2030-01-31T08:00:00Z" }

attributes:
  triggers: { use: triggers }
  rfc3339:
    use: start
    stable: true
    forces_replacement: true
    description: The timestamp. Defaults to the time of creation. If you give it, the plan knows its parts.
  id: { type: string, computed: true, stable: true, description: The same as `rfc3339`. }
  year: { use: year, stable: true }
  month: { use: month, stable: true }
  day: { use: day, stable: true }
  hour: { use: hour, stable: true }
  minute: { use: minute, stable: true }
  second: { use: second, stable: true }
  unix: { use: unix, stable: true }

examples:
  - config: |
      resource "time_static" "created" {}

      output "is_past" {
        value = time_static.created.year >= 2020
      }
    outputs: { is_past: true }
