# A provider that cannot be configured in a plan, on a CLI that does not defer.

new resources are planned, and existing ones give a clear message:
  config: |
    resource "value_promise" "token" { value = local.token }
    provider "fixture" { token = value_promise.token.result }
    resource "fixture_record" "x" { name = local.name }
    resource "fixture_defaults" "rules_only" {}
  steps:
    - given: { locals: { token: '"one"', name: '"a"' } }
      plan: { actions: { fixture_record.x: create } }
    - given: { locals: { token: '"two"', name: '"a"' } }
      plan: { error: [&message "Provider settings are unknown | The provider's `token` will be known only after apply"] }
    # The hook that could waive a replacement cannot run.
    - given: { locals: { token: '"two"', name: '"b"' } }
      plan: { args: [-refresh=false], error: [*message] }
    - given: { commands: [apply -auto-approve -target=value_promise.token] }
      plan: { only_actions: { fixture_record.x: "delete,create" } }
