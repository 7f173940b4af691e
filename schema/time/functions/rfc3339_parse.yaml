# yaml-language-server: $schema=../../.json/function.json
summary: The parts of a timestamp.
description: Takes a timestamp apart. The date and the time of day are as written, and are not converted to UTC.

parameters:
  - name: timestamp
    type: string
    description: A timestamp such as `2030-01-31T08:00:00Z`.
returns: |
  object({
    year = integer, month = integer, month_name = string, day = integer, year_day = integer,
    weekday = integer, weekday_name = string, iso_year = integer, iso_week = integer,
    hour = integer, minute = integer, second = integer, unix = integer
  })
result_fields:
  year: The year.
  month: The month, from 1 to 12.
  month_name: The month's English name.
  day: The day of the month.
  year_day: The day of the year, from 1 to 366.
  weekday: The day of the week, from 0 for Sunday to 6.
  weekday_name: The day's English name.
  iso_year: The year that `iso_week` belongs to.
  iso_week: The number of the week by ISO 8601, from 1 to 53.
  hour: The hour, from 0 to 23.
  minute: The minute.
  second: The second.
  unix: The number of seconds since 1970 began in UTC.

examples:
  - config: |
      output "day" {
        value = provider::time::rfc3339_parse("2030-01-31T08:00:00Z").weekday_name
      }
    outputs: { day: Thursday }
