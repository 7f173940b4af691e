# How a CLI starts the provider.

a CLI with TLS turned off is served:
  config: |
    resource "value_promise" "x" { value = 1 }
    output "result" { value = value_promise.x.result }
  steps:
    - given: { env: { TF_DISABLE_PLUGIN_TLS: "1" } }
      plan: { unknown: [result] }
      apply: { outputs: { result: 1 } }
