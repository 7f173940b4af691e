description: Repeats a text.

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
      data "%PROVIDER%_%NAME%" "example" {
        value = "hello"
      }

      output "result" {
        value = data.%PROVIDER%_%NAME%.example.result
      }
    outputs: { result: hello }
