description: Puts a text in upper case.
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
      resource "%PROVIDER%_%NAME%" "example" {
        value = "hello"
      }

      output "result" {
        value = %PROVIDER%_%NAME%.example.result
      }
    outputs: { result: HELLO }
