# yaml-language-server: $schema=../../.json/resource.json
description: |
  A timestamp that expires. The first plan after `rotation_rfc3339` creates the resource again, and so
  changes whatever uses its `id`. The read-only numbers are the parts of `rotation_rfc3339`.
hand_written: true
import: { example_id: "2130-01-31T08:00:00Z,,,30,," }

attributes:
  triggers: { use: triggers }
  rfc3339: { use: start, forces_replacement: true }
  rotation_years: { use: period, description: Years until it expires. }
  rotation_months: { use: period, description: Months until it expires. }
  rotation_days: { use: period, description: Days until it expires. }
  rotation_hours: { use: period, description: Hours until it expires. }
  rotation_minutes: { use: period, description: Minutes until it expires. }
  rotation_rfc3339:
    type: string
    optional: true
    computed: true
    description: When it expires. Defaults to one period after `rfc3339`.
  id: { type: string, computed: true, description: The timestamp that it counts from. }
  year: { use: year }
  month: { use: month }
  day: { use: day }
  hour: { use: hour }
  minute: { use: minute }
  second: { use: second }
  unix: { use: unix }
at_least_one_of:
  - [rotation_years, rotation_months, rotation_days, rotation_hours, rotation_minutes, rotation_rfc3339]

sections:
  - title: Several periods
    text: |
      Periods are not added up. Only the first of these that is set counts: `rotation_rfc3339`, years,
      months, minutes, hours, days.
  - title: When it expires
    text: |
      Nothing happens between runs, and the next period starts with the apply that creates the resource
      again. The plan shows a create and not a replacement, so `replace_triggered_by` does not notice it.
      Use the `id` in an argument that forces replacement, such as `keepers`.

      If the timestamps that you give put the expiry in the past, every plan creates it again.
  - title: What an import sets
    text: |
      The id to import is `START,EXPIRY` or `START,YEARS,MONTHS,DAYS,HOURS,MINUTES`. Leave empty the
      periods that you do not set.

examples:
  - config: |
      resource "time_rotating" "key" {
        rotation_days = 30
      }

      output "lasts_30_days" {
        value = time_rotating.key.rotation_rfc3339 == timeadd(time_rotating.key.id, "720h")
      }
    outputs: { lasts_30_days: true }
