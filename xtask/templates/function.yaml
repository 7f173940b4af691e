summary: A text in upper case.
description: Puts a text in upper case.

parameters:
  - name: text
    type: string
    description: Any text.
returns: string

# Each example is printed on the reference page and run as a test.
examples:
  - config: |
      output "result" {
        value = provider::%PROVIDER%::%NAME%("hello")
      }
    outputs: { result: HELLO }
