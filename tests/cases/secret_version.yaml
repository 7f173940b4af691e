# value_secret_version. The fixture's file stands for a resource with a write-only password, and its
# content for the `_wo_version` argument.

the version follows an ephemeral secret, and the secret is sent when it changes:
  needs: "1.11"
  config: |
    variable "secret" { ephemeral = true }
    resource "value_secret_version" "x" { value_wo = var.secret }
    resource "fixture_file" "user" {
      name     = "user"
      password = var.secret
      content  = value_secret_version.x.version
    }
    output "version" { value = value_secret_version.x.version }
  steps:
    - given: { env: { TF_VAR_secret: hunter2 } }
      plan: { hides: [hunter2] }
      apply:
        outputs: { version: 1 }
        leaves: { user.password: hunter2 }
        state_holds: ["$argon2id$v=19$m=19456,t=2,p=1$"]
        state_lacks: [hunter2]
    - given: { env: { TF_VAR_secret: hunter3 } }
      plan: { only_actions: { value_secret_version.x: update, fixture_file.user: update }, hides: [hunter, argon2] }
      apply: { outputs: { version: 2 }, leaves: { user.password: hunter3 }, state_lacks: [hunter] }
    # Going back to an earlier secret is a change too.
    - given: { env: { TF_VAR_secret: hunter2 } }
      plan: { args: [-refresh=false] }
      apply: { outputs: { version: 3 }, leaves: { user.password: hunter2 } }

an unknown secret raises the version only if it turns out changed:
  needs: "1.11"
  config: |
    resource "value_promise" "upstream" { value = { secret = local.secret, other = local.other } }
    resource "value_secret_version" "x" { value_wo = value_promise.upstream.result.secret }
    output "version" { value = value_secret_version.x.version }
    output "is_set" { value = value_secret_version.x.version != null }
  steps:
    - given: { locals: { secret: '"a"', other: "1" } }
      apply: { outputs: { version: 1 } }
    - given: { locals: { secret: '"a"', other: "2" } }
      plan: { unknown: [version] }
      apply: { outputs: { version: 1 } }
    - given: { locals: { secret: '""', other: "2" } }
      plan: { unknown: [version] }
      apply: { outputs: { version: 2 } }

the secret changes between plan and apply:
  needs: "1.11"
  config: |
    ephemeral "fixture_secret" "x" { name = "secret" }
    resource "value_secret_version" "x" { value_wo = ephemeral.fixture_secret.x.content }
    resource "fixture_file" "user" {
      name     = "user"
      password = ephemeral.fixture_secret.x.content
      content  = value_secret_version.x.version
    }
    output "version" { value = value_secret_version.x.version }
  steps:
    - given: { files: { secret: a } }
    # The hash is of what apply saw, or the next plan would not be empty.
    - given: { files: { secret: b } }
      apply: { meanwhile: { secret: c }, outputs: { version: 2 }, leaves: { user.password: c } }
    # The plan saw no change, so the next one does.
    - plan: { only_actions: {} }
      apply: { meanwhile: { secret: d }, outputs: { version: 2 }, leaves: { user.password: c } }
      next_plan: { changes: resources }
    # The change is taken back.
    - apply: { meanwhile: { secret: c }, error: [inconsistent final plan], leaves: { user: "2" } }
      next_plan: { changes: no_resource }

the version survives a moved block and ignore_changes, and not a replacement:
  needs: "1.11"
  config: resource "value_secret_version" "x" { value_wo = local.secret }
  steps:
    - given: { locals: { secret: '"a"' } }
    - given: { locals: { secret: '"b"' } }
    - given:
        config: |
          resource "value_secret_version" "y" { value_wo = local.secret }
          moved {
            from = value_secret_version.x
            to   = value_secret_version.y
          }
          output "version" { value = value_secret_version.y.version }
      plan: { only_actions: {} }
      apply: { outputs: { version: 2 } }
    - given:
        locals: { secret: '"c"' }
        config: |
          resource "value_secret_version" "y" {
            value_wo = local.secret
            lifecycle { ignore_changes = [value_wo] }
          }
          output "version" { value = value_secret_version.y.version }
      plan: { only_actions: {} }
    - plan: { args: [-replace=value_secret_version.y], error: [A new secret might not be sent] }
    - given: { locals: { secret: '"b"' } }
      plan: { args: [-replace=value_secret_version.y] }
      apply: { outputs: { version: 1 } }

lost private state raises the version once, with a warning:
  needs: "1.11"
  config: |
    resource "value_secret_version" "x" { value_wo = "a" }
    output "version" { value = value_secret_version.x.version }
  steps:
    - given: { state: { value_secret_version.x@0: { version: 7 } } }
      plan: { warnings: [hash is lost] }
      apply: { outputs: { version: 8 } }
      next_plan: { warnings: [] }
