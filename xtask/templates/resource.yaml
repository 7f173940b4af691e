description: Repeats a text after apply.

attributes:
  value:
    type: string
    required: true
    description: Any text.
  result:
    type: string
    description: The text.
    rule: { copy: value, known: after_apply }

# Each example is printed on the reference page and run as a test.
examples:
  - config: |
      resource "%PROVIDER%_%NAME%" "example" {
        value = "hello"
      }

      output "result" {
        value = %PROVIDER%_%NAME%.example.result
      }
    outputs: { result: hello }
