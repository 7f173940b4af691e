# yaml-language-server: $schema=../../.json/ephemeral-resource.json
description: |
  Random bytes that no plan or state holds. Each plan and each apply draws new ones, so hand them to a
  write-only argument, which stores them elsewhere.
hand_written: true

attributes:
  length: { use: byte_count }
  base64: { type: string, computed: true, sensitive: true, description: The bytes in base64. }
  hex: { type: string, computed: true, sensitive: true, description: "The bytes in hexadecimal, with small letters." }

examples:
  - config: |
      ephemeral "random_bytes" "signing_key" {
        length = 32
      }
