# yaml-language-server: $schema=../../.json/function.json
summary: A duration in each of six units.
description: Converts a duration such as `1h30m` into numbers. Each field of the result is the whole duration.

parameters:
  - name: duration
    type: string
    description: |
      One or more numbers, each followed by `h`, `m`, `s`, `ms`, `us` or `ns`, with an optional sign in
      front. It can be about 292 years at most.
returns: |
  object({
    hours = number, minutes = number, seconds = number,
    milliseconds = integer, microseconds = integer, nanoseconds = integer
  })
result_fields:
  hours: In hours, with a fraction.
  minutes: In minutes, with a fraction.
  seconds: In seconds, with a fraction.
  milliseconds: In whole milliseconds.
  microseconds: In whole microseconds.
  nanoseconds: In nanoseconds.

examples:
  - config: |
      output "hours" {
        value = provider::time::duration_parse("1h30m").hours
      }
    outputs: { hours: 1.5 }
