description: Greets someone.

attributes:
  name:
    type: string
    required: true
    description: Whom to greet.

# Each example is printed on the reference page and run as a test.
examples:
  - config: |
      action "%PROVIDER%_%NAME%" "example" {
        config {
          name = "world"
        }
      }

      resource "terraform_data" "example" {
        input = "hello"

        lifecycle {
          action_trigger {
            events  = [after_create]
            actions = [action.%PROVIDER%_%NAME%.example]
          }
        }
      }

      output "input" {
        value = terraform_data.example.input
      }
    prints: ["Hello, world"]
    steps:
      - description: It also runs on demand.
        invoke: action.%PROVIDER%_%NAME%.example
        prints: ["Hello, world"]
