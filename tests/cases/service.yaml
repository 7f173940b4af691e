# Formats, timeouts and conversion, through fixture_record and its pretend service.

another spelling is no change, from the service or from the configuration:
  config: |
    resource "fixture_record" "x" {
      name          = "a"
      access_policy = local.policy
      expires       = local.expires
      ttl           = local.ttl
      rule { every = local.every }
      rule {
        every    = local.every
        priority = 1
      }
    }
    locals { x = fixture_record.x }
    output "spelled" { value = [local.x.access_policy, local.x.expires, local.x.ttl, local.x.tags] }
    output "rules" { value = sort([for rule in local.x.rule : "${rule.every} ${rule.priority}"]) }
  steps:
    - given:
        locals: &first { policy: 'jsonencode({ a = 1, b = 2 })', expires: '"2030-01-01T00:00:00Z"', ttl: "null", every: '"1m"' }
      plan: { unknown: [rules] }
      apply:
        outputs: { spelled: ['{"a":1,"b":2}', "2030-01-01T00:00:00Z", 1h, null], rules: [1m 1, 1m 100] }
    - given:
        locals: { policy: '"{ \"b\": 2.0, \"a\": 1 }"', expires: '"2030-01-01T01:00:00+01:00"', ttl: '"60m"', every: '"60s"' }
      plan: { only_actions: {} }
    # A real change beside them neither replaces it nor takes up the other spellings.
    - given:
        locals: { policy: '"{ \"b\": 2.0, \"a\": 1 }"', expires: '"2030-01-01T01:00:00+01:00"', ttl: '"61m"', every: '"60s"' }
      plan: { only_actions: { fixture_record.x: update }, unknown: [rules] }
      apply: { outputs: { spelled: ['{"a":1,"b":2}', "2030-01-01T00:00:00Z", 61m, null] }, kept: [rules] }
    # Drift is still seen.
    - given:
        locals: *first
        files: { a.json: '{"name": "a", "accessPolicy": "{}", "ttl": "1h", "rule": []}' }
      plan: { only_actions: { fixture_record.x: "delete,create" }, unknown: [rules] }

a timeout ends the wait, and a change to it alone calls no hook:
  config: |
    resource "fixture_record" "x" {
      name     = "a"
      wait_for = "ready"
      timeouts { create = local.limit }
    }
    output "revision" { value = fixture_record.x.revision }
  steps:
    - given: { locals: { limit: '"soon"' } }
      plan: { error: ["`create` must be a duration"] }
    - given: { locals: { limit: '"200ms"' } }
      plan: { unknown: [revision] }
      apply: { error: ["Timed out | The create did not finish in time"] }
    - given: { locals: { limit: '"5m"' }, files: { ready: "" } }
      plan: { any_unknown: true }
    - given: { locals: { limit: '"6m"' } }
      plan: { only_actions: { fixture_record.x: update } }
      apply: { kept: [revision], state_holds: ['"6m"'] }

a data source has a timeout too:
  config: |
    data "fixture_record" "x" {
      name     = "a"
      wait_for = "never"
      timeouts { read = local.limit }
    }
  steps:
    - given: { locals: { limit: '"1ms"' } }
      plan: { error: ["raise `read` in the `timeouts` block"] }
    - given: { config: "" }

a stable attribute follows its element through a list:
  config: |
    resource "fixture_record" "x" {
      name    = "a"
      members = local.members
    }
    resource "fixture_nested" "x" { list = [for member in local.members : { key = member.name }] }
    output "by_key" { value = fixture_record.x.members[0].uid }
    output "by_arguments" { value = fixture_nested.x.list[0].id }
    output "last" { value = [reverse(fixture_record.x.members)[0].uid, reverse(fixture_nested.x.list)[0].id] }
  steps:
    - given: { locals: { members: '[{ name = "a" }, { name = "b" }]' } }
      plan: { unknown: [by_key, by_arguments, last] }
    - given: { locals: { members: '[{ name = "b", role = "chair" }]' } }
      apply: { outputs: { by_key: uid-b, by_arguments: id-b } }
    - given: { locals: { members: '[{ name = "c" }, { name = "b" }]' } }
      plan: { unknown: [by_key, by_arguments] }
      apply: { outputs: { by_key: uid-c, by_arguments: id-c, last: [uid-b, id-b] } }

an object whose create answer has an ill-typed field is stored as tainted:
  config: |
    resource "fixture_record" "x" {
      name = "a"
      tags = local.tags
    }
  steps:
    - given: { locals: { tags: '{ garbled = "yes" }' } }
      apply: { error: ["At `revision`: expected a whole number"], state_holds: [tainted] }
    - given: { locals: { tags: "{}" } }
      plan: { only_actions: { fixture_record.x: "delete,create" } }
