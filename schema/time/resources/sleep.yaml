# yaml-language-server: $schema=../../.json/resource.json
description: |
  A pause between the creation of one resource and that of the next, or between their destruction. Use
  it where a service says that it is ready before it is.
hand_written: true
import: { example_id: "30s," }

attributes:
  triggers: { use: triggers }
  create_duration:
    use: pause
    description: How long its creation takes. Changing it makes no pause.
  destroy_duration:
    use: pause
    description: How long its destruction takes. A change counts once it has been applied.
  id: { type: string, computed: true, stable: true, description: When its creation ended. }
at_least_one_of:
  - [create_duration, destroy_duration]

sections:
  - title: What an import sets
    text: The id to import is `CREATE_DURATION,DESTROY_DURATION`. One of the two may be empty.

examples:
  - config: |
      resource "time_static" "before" {}

      resource "time_sleep" "settle" {
        depends_on      = [time_static.before]
        create_duration = "1s"
      }

      resource "time_static" "after" {
        depends_on = [time_sleep.settle]
      }

      output "waited" {
        value = time_static.after.unix > time_static.before.unix
      }
    outputs: { waited: true }
