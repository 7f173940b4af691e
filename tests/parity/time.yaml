# Each case runs on our `time` and on hashicorp/time. tests/cli/parity/case.rs describes the keys.
# The two sides run at different moments, so whatever comes from the clock is masked, and the rest
# starts from given timestamps. Those that must not have expired lie in the 24th century.
leeway:
  drawn: [id, rfc3339, base_rfc3339, rotation_rfc3339, unix, year, month, day, hour, minute, second]
  drawn_on_import: [time_sleep.id]
  # When the triggers change, hashicorp/time also marks the timestamp that it will take anew.
  synonyms: { rfc3339: triggers }

cases:
  each_change:
    each_change:
      time_static:
        base: { rfc3339: &start "2330-01-31T08:00:00Z" }
        vary:
          rfc3339: [*start, "2330-01-31T09:00:00+01:00", "2330-01-31T08:00:00.5Z", null, { later: *start }]
          triggers: &triggers [null, { a: "1" }, { a: "1", b: null }, { a: { later: "1" } }, { later: {} }]
      time_offset:
        base: { base_rfc3339: *start, offset_seconds: 1 }
        vary:
          base_rfc3339: [*start, "1969-12-31T23:59:58-03:30", { later: "2000-02-29T00:00:00Z" }]
          offset_years: [null, -1]
          offset_months: [null, 0, 13]
          offset_days: [null, 29]
          offset_hours: [null, -25]
          offset_minutes: [null, 61]
          offset_seconds: [0, -1]
          triggers: *triggers
      time_rotating:
        base: { rfc3339: *start, rotation_days: 1 }
        vary:
          rfc3339: [*start, "2331-01-01T00:00:00+05:45", null]
          rotation_years: [null, 2]
          rotation_months: [null, 1]
          rotation_days: [1, 400]
          rotation_hours: [null, 3]
          rotation_minutes: [null, 5]
          rotation_rfc3339: [null, &end "2340-01-01T00:00:00Z", "2341-01-01T00:00:00-08:00"]
          triggers: *triggers
      time_sleep:
        base: { create_duration: 0s }
        vary:
          create_duration: [0s, 1.5ms, { later: 0h }]
          destroy_duration: [null, 0.001s]
          triggers: *triggers

  arithmetic:
    steps:
      - exact: true
        all: create
        resources:
          time_static.fraction: { rfc3339: "2024-02-29T23:59:59,999+00:00" }
          time_static.early: { rfc3339: "0000-01-01T0:00:00-24:00" }
          time_offset.spills: { base_rfc3339: "2030-01-31T08:00:00Z", offset_months: 1 }
          time_offset.leap: { base_rfc3339: "2024-02-29T00:00:00.25+00:00", offset_years: 1 }
          time_offset.back: { base_rfc3339: "2024-03-31T00:00:00+14:00", offset_months: -25 }
          time_offset.in_order:
            { base_rfc3339: "2023-01-30T22:58:59Z", offset_days: 1, offset_hours: 1, offset_minutes: 1, offset_months: 13, offset_seconds: 1, offset_years: 1 }
          time_rotating.months_win: { rfc3339: *start, rotation_months: 1, rotation_minutes: 1 }
          time_rotating.minutes_win: { rfc3339: *start, rotation_minutes: 1, rotation_hours: 1, rotation_days: 1 }
          time_rotating.years_win: { rfc3339: "2328-02-29T00:00:00.5Z", rotation_years: 1, rotation_months: 1 }
          time_rotating.spelled: { rfc3339: *start, rotation_rfc3339: "2340-01-01T00:00:00.5+00:00" }
        expect:
          time_offset.spills stores rfc3339: "2030-03-03T08:00:00Z"
          time_rotating.minutes_win stores rotation_rfc3339: "2330-01-31T08:01:00Z"

  a_start_from_the_clock_is_kept:
    steps:
      - state:
          time_offset.a:
            version: 0
            attributes: { id: *start, base_rfc3339: *start, offset_days: 0, rfc3339: *start }
          time_rotating.a: &rotating
            version: 0
            attributes: { id: *start, rfc3339: *start, rotation_years: 10, rotation_rfc3339: "2340-01-31T08:00:00Z" }
          time_rotating.fixed: *rotating
          time_rotating.unknown_start: *rotating
          time_rotating.expired: &expired
            version: 0
            attributes: { id: &past "2020-01-01T00:00:00Z", rfc3339: *past, rotation_days: 1, rotation_rfc3339: "2020-01-02T00:00:00Z" }
        resources:
          time_offset.a: { offset_days: 2 }
          time_rotating.a: { rotation_hours: 2 }
          time_rotating.fixed: { rotation_rfc3339: *end }
          time_rotating.unknown_start: { rotation_hours: 2, rfc3339: { later: *start } }
          time_rotating.expired: { rotation_days: 1 }
          time_static.now: {}
          time_offset.now: { offset_hours: 1 }
        all: update
        expect:
          time_offset.a stores rfc3339: "2330-02-02T08:00:00Z"
          time_rotating.a stores id: (kept)
          time_rotating.expired: create
          time_static.now: create
          time_offset.now: create
      - state: { time_rotating.same: *expired, time_rotating.changed: *expired }
        args: [-refresh=false]
        resources:
          time_rotating.same: { rotation_days: 1 }
          time_rotating.changed: { rotation_days: 2 }
        expect: { time_rotating.same: no-op, time_rotating.changed: "delete,create" }
      - resources: { time_rotating.same: { rotation_days: 1 } }
        all: create

  imports:
    needs: "1.5"
    steps:
      - exact: true
        imports:
          time_static.a: "2330-01-31T08:00:00.5+00:00"
          time_offset.a: "2330-01-31T08:00:00Z,1,+2,-3,,5,6"
          time_rotating.a: "2330-01-31T08:00:00Z,,1,2,,"
          time_rotating.b: "2330-01-31T08:00:00Z,2340-01-01T00:00:00Z"
          time_rotating.zeros: "2330-01-31T08:00:00Z,0,0,2,0,0"
          time_sleep.a: "1ms,"
          time_sleep.b: "1h2m,-1s"
        resources:
          time_static.a: { triggers: {} }
          time_offset.a: { triggers: {}, offset_years: 1, offset_months: 2, offset_days: -3, offset_minutes: 5, offset_seconds: 6 }
          time_rotating.a: { triggers: {}, rotation_months: 1, rotation_days: 2 }
          time_rotating.b: { triggers: {}, rotation_rfc3339: *end }
          time_rotating.zeros: { triggers: {}, rotation_days: 2 }
          time_sleep.a: { triggers: {}, create_duration: 1ms }
          time_sleep.b: { triggers: {}, create_duration: 1ms }
        all: no-op
        expect: { time_rotating.zeros: update, time_sleep.b: update }
      - resources:
          time_static.a: {}
          time_offset.a: { offset_years: 1, offset_months: 2, offset_days: -3, offset_minutes: 5, offset_seconds: 6 }
          time_rotating.a: { rotation_months: 1, rotation_days: 2 }
          time_rotating.b: { rotation_rfc3339: *end }
          time_sleep.a: { create_duration: 1ms }
        differs:
          time_static.a: &kept { theirs: "delete,create", ours: update }
          time_offset.a: *kept
          time_rotating.a: *kept
          time_rotating.b: *kept
          time_sleep.a: *kept

  # It ends in a failure, and the states are still exchanged.
  refusals:
    steps:
      - resources:
          time_static.a: { rfc3339: *start }
          time_offset.a: { offset_days: 1 }
          time_rotating.a: { rotation_days: 1 }
          time_sleep.a: { create_duration: 0s }
        commands:
          - import time_static.a 2030-01-31
          - import time_offset.a 2030-01-31T08:00:00Z,,,,,,
          - import time_offset.a 2030-01-31T08:00:00Z,1,x,,,,
          - import time_rotating.a 2020-01-31T08:00:00Z,,,1,,
          - import time_sleep.a 1d,
        all: create
      - resources:
          time_static.date: { rfc3339: "2030-01-31" }
          time_static.empty: { rfc3339: "" }
          time_offset.none: {}
          time_offset.base: { base_rfc3339: "2030-02-30T08:00:00Z", offset_days: 1 }
          time_offset.fraction: { offset_days: 1.5 }
          time_rotating.none: {}
          time_rotating.zero: { rotation_days: 0 }
          time_rotating.start: { rfc3339: now, rotation_days: 1 }
          time_rotating.end: { rotation_rfc3339: "2330-01-31t08:00:00z" }
          time_sleep.none: {}
          time_sleep.two_units: { create_duration: 1m30s }
          time_sleep.negative: { destroy_duration: -1s }
        all: refused

  what_fails_in_hashicorps:
    steps:
      - resources:
          time_offset.unknown: { base_rfc3339: *start, offset_days: 1 }
          time_rotating.unknown: { rfc3339: *start, rotation_days: 1 }
          time_offset.spelled: { base_rfc3339: &spelled "2330-01-31T08:00:00+00:00", offset_days: 1 }
          time_rotating.spelled: { rfc3339: *spelled, rotation_days: 1 }
          time_rotating.both: { rfc3339: *start, rotation_years: 1, rotation_rfc3339: *end }
        all: create
        differs:
          time_rotating.both: { theirs: "create, then fails", ours: create }
      - resources:
          time_offset.unknown: { base_rfc3339: *start, offset_days: { later: 2 } }
          time_rotating.unknown: { rfc3339: *start, rotation_days: { later: 2 } }
          time_offset.spelled: { base_rfc3339: *spelled, offset_days: 1 }
          time_rotating.spelled: { rfc3339: *spelled, rotation_days: 1 }
        differs:
          time_offset.unknown: &mended { theirs: "update, then fails", ours: update }
          time_rotating.unknown: *mended
      - resources:
          time_offset.spelled: { base_rfc3339: *spelled, offset_days: 2 }
          time_rotating.spelled: { rfc3339: *spelled, rotation_days: 2 }
        differs:
          time_offset.spelled: &planned { theirs: refused, ours: update }
          time_rotating.spelled: *planned

  functions:
    needs: "1.8"
    steps:
      - config: |
          output "durations" {
            value = [for text in [
              "0", "+0", "-0", "1h30m", "-1.5h", "1m", "1s", "1ns", ".5ms", "1.s", "1µs2μs3us", "0.3333333333333333333333h",
              "1.000000001s", "2562047h47m16.854775807s", "-2562047h47m16.854775808s", "0.1h0.7m", "1s1h",
              "2562047h47m16.854775808s", "99999999999999999999ns", "", "-", "1", "00", "s", ".s", "1d", "1 s", "1..5s", "1h-1m", "1e3s",
            ] : try(provider::time::duration_parse(text), "refused")]
          }
          output "timestamps" {
            value = [for text in [
              "2024-02-29T23:59:59.999Z", "2021-01-03T00:00:00+14:00", "2024-12-30T1:02:03,4-00:30", "0000-01-01T00:00:00Z",
              "9999-12-31T23:59:59-24:00", "2020-12-31T00:00:00+24:60", "1969-12-31T23:59:59.5Z",
              "2023-02-29T00:00:00Z", "2016-12-31T23:59:60Z", "2030-01-31T24:00:00Z", "2030-01-31 08:00:00Z", "2030-01-31T08:00:00",
              "2030-01-31T08:00:00+25:00", "2030-01-31T08:00:00+0100", "2030-1-31T08:00:00Z", "2030-01-31T08:00:00.Z", "2030-01-31T08:00:00Z\n", "",
            ] : try(provider::time::rfc3339_parse(text), "refused")]
          }
          output "unix" {
            value = [
              for seconds in concat([0, -1, 1.5, -62167219200, 253402300799], range(-4000000000, 4000000000, 123456789)) :
              try(provider::time::unix_timestamp_parse(seconds), "refused")
            ]
          }
          output "known" {
            value = [provider::time::duration_parse("90m").hours, provider::time::unix_timestamp_parse(0).weekday_name]
          }
          output "far" {
            value = try(provider::time::unix_timestamp_parse(253402300800).month_name, "refused")
          }
        expect: { output known: [1.5, Thursday] }
        differs: { output far: { theirs: January, ours: refused } }
