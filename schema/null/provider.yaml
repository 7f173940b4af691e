# yaml-language-server: $schema=../.json/provider.json
description: |
  A resource that does nothing, and a data source that passes values on. It has the schema and the
  plans of `hashicorp/null` 3.3.0, and each reads the other's state.

examples:
  - config: |
      resource "null_resource" "example" {}
