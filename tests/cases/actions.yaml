# Actions, through fixture_append.

an action gets its defaults, values from the apply and ephemeral ones, and can fail:
  needs: { terraform: "1.14", opentofu: never }
  config: |
    variable "secret" {
      default   = "hunter2"
      ephemeral = true
    }
    resource "fixture_record" "x" {
      name = "a"
      ttl  = local.ttl
      lifecycle {
        action_trigger {
          events  = [after_create, after_update]
          actions = [action.fixture_append.x]
        }
      }
    }
    action "fixture_append" "x" {
      config {
        name     = local.name
        secret   = var.secret
        wait_for = local.wait_for
        timeouts { invoke = local.wait_for == null ? null : "1ms" }
      }
    }
  steps:
    - given: { locals: { name: '"main.tf"', ttl: "null", wait_for: "null" } }
      plan: { error: [Not this file] }
    - given: { locals: { name: '"a/b"', ttl: "null", wait_for: "null" } }
      plan: { error: [Invalid value] }
    - given: { locals: { name: local.u, ttl: "null", wait_for: "null" } }
      plan: { hides: [hunter2] }
      apply: { prints: [Starting, Added the line], leaves: { a: "donehunter2\n" } }
    - given: { locals: { name: local.u, ttl: '"2h"', wait_for: '"never"' } }
      apply: { error: ["Timed out: The invoke did not"], prints: [Starting], leaves: { a: "donehunter2\n" } }
