# What tests/parity/time.yaml cannot show, because it depends on the machine.
the machine's time zone changes nothing:
  config: |
    resource "time_offset" "x" {
      base_rfc3339  = "2030-01-15T08:00:00+01:00"
      offset_months = 6
    }
    resource "time_static" "now" {}
    output "summer" { value = time_offset.x.rfc3339 }
    output "zone" { value = substr(time_static.now.rfc3339, 19, -1) }
  steps:
    - given: { env: { TZ: Europe/Berlin } }
      plan: { unknown: [summer, zone] }
      apply: { outputs: { summer: "2030-07-15T08:00:00+01:00", zone: Z } }
