# yaml-language-server: $schema=../../.json/data-source.json
description: The temporary directory of the machine that runs the CLI.
hand_written: true

attributes:
  path:
    type: string
    computed: true
    description: "`TMPDIR` if that is set, and otherwise the system's default, such as `/tmp`."

examples:
  - config: |
      data "value_temp_dir" "this" {}

      output "scratch_file" {
        value = "${data.value_temp_dir.this.path}/scratch"
      }
