description: Puts a text in upper case, and stores it nowhere.
hand_written: true

attributes:
  value:
    type: string
    required: true
    description: Any text.
  result:
    type: string
    computed: true
    description: The text in upper case.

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
          condition     = ephemeral.%PROVIDER%_%NAME%.example.result == "HELLO"
          error_message = "The result is another text."
        }
      }
    outputs: { checked: hello }
