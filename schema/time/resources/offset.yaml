# yaml-language-server: $schema=../../.json/resource.json
description: |
  A timestamp that lies a given time before or after a base, which is kept in state. The result is
  `rfc3339`, and the numbers are its parts. Changing an offset keeps the base.
hand_written: true
import: { example_id: "2030-01-31T08:00:00Z,,,7,,," }

attributes:
  triggers: { use: triggers }
  base_rfc3339: { use: start }
  offset_years: { use: offset, description: Years to add. }
  offset_months: { use: offset, description: Months to add. }
  offset_days: { use: offset, description: Days to add. }
  offset_hours: { use: offset, description: Hours to add. }
  offset_minutes: { use: offset, description: Minutes to add. }
  offset_seconds: { use: offset, description: Seconds to add. }
  id: { type: string, computed: true, description: The base. }
  rfc3339: { type: string, computed: true, description: The base with every offset added. }
  year: { use: year }
  month: { use: month }
  day: { use: day }
  hour: { use: hour }
  minute: { use: minute }
  second: { use: second }
  unix: { use: unix }
at_least_one_of:
  - [offset_years, offset_months, offset_days, offset_hours, offset_minutes, offset_seconds]

sections:
  - title: Several offsets
    text: |
      An offset may be negative. They are added in this order: days, hours, minutes, months, seconds,
      years.
  - title: What an import sets
    text: The id to import is `BASE,YEARS,MONTHS,DAYS,HOURS,MINUTES,SECONDS`. Leave empty what you do not set.

examples:
  - config: |
      resource "time_offset" "trial" {
        base_rfc3339 = "2030-01-31T08:00:00Z"
        offset_days  = 7
      }

      output "ends" {
        value = time_offset.trial.rfc3339
      }
    outputs: { ends: "2030-02-07T08:00:00Z" }
