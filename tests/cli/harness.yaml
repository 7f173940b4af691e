# Cases that are wrong. Most need no provider, which keeps them quick.

a misspelt name in unknown:
  fails_with: the plan has no output typo
  case:
    config: &one output "one" { value = 1 }
    steps:
      - plan: { unknown: [typo] }

a known output listed as unknown:
  fails_with: output one is 1 at plan
  case:
    config: *one
    steps:
      - plan: { unknown: [one] }

a misspelt output that should be null:
  fails_with: "step 2: the configuration has no output typo"
  case:
    config: output "none" { value = null }
    steps:
      - apply: { outputs: { none: null } }
      - apply: { outputs: { typo: null } }

text for a number:
  fails_with: output one is 1, not "1"
  case:
    config: *one
    steps:
      - apply: { outputs: { one: "1" } }

a change with nothing before it:
  fails_with: output one had no value to compare with
  case:
    config: *one
    steps:
      - apply: { changed: [one] }

outputs after a plan that fails:
  fails_with: a plan that fails is not applied
  case:
    config: &invalid output "x" { value = tonumber("a") }
    steps:
      - plan: { error: [Invalid function argument] }
        apply: { outputs: { x: 1 } }

files after a validate that fails:
  fails_with: a plan that fails is not applied
  case:
    config: *invalid
    steps:
      - plan: { validate_error: [Invalid function argument] }
        apply: { leaves: { a: b } }

actions of a plan that fails:
  fails_with: a plan that fails has no `actions`
  case:
    config: *invalid
    steps:
      - plan: { error: [Invalid function argument], actions: { value_stash.x: create } }

a wrong output after an apply that fails:
  fails_with: output late is null, not 1
  case:
    config: &fails_late output "late" { value = tonumber(timestamp()) }
    steps:
      - plan: { unknown: [late] }
        apply: { error: [Invalid function argument], outputs: { late: 1 } }

a wrong file after an apply that fails:
  fails_with: a holds None
  case:
    config: *fails_late
    steps:
      - plan: { unknown: [late] }
        apply: { error: [Invalid function argument], leaves: { a: b } }

an output that changes beside a proposer:
  fails_with: should change Nothing, and changes ["output.known"]
  case:
    config: |
      resource "value_is_known" "x" {
        value            = local.u
        guid_seed        = "x"
        proposed_unknown = local.p
      }
      output "known" { value = value_is_known.x.result }
    steps:
      - {}

a resource that changes where only outputs may:
  fails_with: should change NoResource, and changes ["update value_stash.x"]
  case:
    config: resource "value_stash" "x" { value = timestamp() }
    steps:
      - next_plan: { changes: no_resource }

a misspelt address that should be absent:
  fails_with: no block declares value_stash.typo[0]
  case:
    config: &stash resource "value_stash" "x" { value = "hunter2" }
    steps:
      - plan: { actions: { "value_stash.typo[0]": absent } }

an action that is not listed:
  fails_with: 'the plan''s actions are {"value_stash.x": "create"}, not {}'
  case:
    config: *stash
    steps:
      - plan: { only_actions: {} }

text that the plan does not show:
  fails_with: the plan does not show "hunter3"
  case:
    config: *stash
    steps:
      - plan: { shows: ['value   = "hunter2"', hunter3] }

a secret in the plan:
  fails_with: the plan shows "hunter2"
  case:
    config: *stash
    steps:
      - plan: { hides: [hunter2] }

a secret in the state:
  fails_with: the state holds "hunter2"
  case:
    config: *stash
    steps:
      - apply: { state_holds: [value_stash], state_lacks: [hunter2] }

a warning that the apply does not give:
  fails_with: apply gave no warning with "Never said"
  case:
    config: *one
    steps:
      - apply: { warnings: [Never said] }

a warning that the next plan repeats:
  fails_with: plan gave a warning
  case:
    config: |
      resource "fixture_checked" "x" {
        name = "web"
        old  = "x"
      }
    steps:
      - plan: { warnings: ["`old` is deprecated"] }
        next_plan: { warnings: [] }

operations in the wrong order:
  fails_with: "`create value_stash.a` began before `create value_stash.b` ended"
  case:
    config: |
      resource "value_stash" "a" {}
      resource "value_stash" "b" { depends_on = [value_stash.a] }
    steps:
      - apply:
          order:
            - [create value_stash.a, create value_stash.b]
            - [create value_stash.b, create value_stash.a]

a wrong step for either CLI:
  fails_with: output one is 1, not 2
  case:
    config: *one
    steps:
      - { only_on: terraform, apply: { outputs: { one: 2 } } }
      - { only_on: opentofu, apply: { outputs: { one: 2 } } }

a plain apply that gives another output:
  fails_with: output x is 1, not 2
  case:
    config: output "x" { value = 1 }
    steps:
      - only_with: plain_apply
        apply: { outputs: { x: 2 } }

a plain apply that was to fail:
  fails_with: apply succeeded
  case:
    config: output "x" { value = 1 }
    steps:
      - only_with: plain_apply
        apply: { error: [anything] }
