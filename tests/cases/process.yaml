# How a CLI starts the provider.

a CLI with TLS turned off is served:
  config: |
    resource "value_promise" "x" { value = 1 }
    output "result" { value = value_promise.x.result }
  steps:
    - { env: { TF_DISABLE_PLUGIN_TLS: "1" }, unknown: [result], outputs: { result: 1 } }
