# yaml-language-server: $schema=../.json/shared.json
attributes:
  triggers:
    type: map(string)
    optional: true
    forces_replacement: true
    description: Any values. When one changes, the resource starts again. Going from `{}` to null is no such change.
  start:
    type: string
    optional: true
    computed: true
    description: The timestamp to count from. Defaults to the time of creation.

  year: { type: integer, computed: true, description: Its year. }
  month: { type: integer, computed: true, description: "Its month, from 1 to 12." }
  day: { type: integer, computed: true, description: Its day of the month. }
  hour: { type: integer, computed: true, description: "Its hour, from 0 to 23." }
  minute: { type: integer, computed: true, description: Its minute. }
  second: { type: integer, computed: true, description: Its second. }
  unix: { type: integer, computed: true, description: Its number of seconds since 1970 began in UTC. }

  offset: { type: integer, optional: true, description: An amount to add. }
  period: { type: integer, optional: true, range: { min: 1 }, description: A period. }
  pause:
    type: string
    optional: true
    pattern: '^[0-9]+(\.[0-9]+)?(ms|s|m|h)$'
    pattern_message: Write a number and then ms, s, m or h, such as `30s` or `1.5m`.
    description: A pause.
