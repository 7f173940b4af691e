description: Repeats a text, and stores it nowhere.

attributes:
  value:
    type: string
    required: true
    description: Any text.
  result:
    type: string
    description: The text.
    rule: { copy: value }

# Each example is printed on the reference page and run as a test.
examples:
  - config: |
      ephemeral "%PROVIDER%_%NAME%" "example" {
        value = "hello"
      }

      # An output cannot hold an ephemeral value, but its precondition can look at one.
      output "checked" {
        value = "hello"

        precondition {
          condition     = ephemeral.%PROVIDER%_%NAME%.example.result == "hello"
          error_message = "The result is another text."
        }
      }
    outputs: { checked: hello }
