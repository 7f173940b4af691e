# yaml-language-server: $schema=../../.json/function.json
summary: The date and time that a Unix time stands for.
description: Converts a number of seconds into a date and a time of day in UTC.

parameters:
  - name: unix_timestamp
    type: integer
    description: Seconds since 1970 began in UTC. The result's year must be from 0 to 9999.
returns: |
  object({
    year = integer, month = integer, month_name = string, day = integer, year_day = integer,
    weekday = integer, weekday_name = string, iso_year = integer, iso_week = integer,
    hour = integer, minute = integer, second = integer, rfc3339 = string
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
  rfc3339: The whole as a timestamp.

examples:
  - config: |
      output "timestamp" {
        value = provider::time::unix_timestamp_parse(1896076800).rfc3339
      }
    outputs: { timestamp: "2030-01-31T08:00:00Z" }
