# The keys `keeps_first`, `must_be_known` and `import`, on a resource that has no Rust.

an argument keeps its first value until the rules start afresh:
  config: |
    resource "fixture_kept" "x" {
      sizes      = local.sizes
      generation = local.generation
    }
    output "sizes" { value = fixture_kept.x.sizes }
  steps:
    - given: { locals: { sizes: "[1]", generation: '"a"' } }
    - given: { locals: { sizes: "null", generation: '"a"' } }
      plan: { only_actions: {} }
    - given: { locals: { sizes: "[2]", generation: local.u } }
      plan: { error: [Cannot tell which value to keep] }
    - given: { locals: { sizes: 'local.u == "a" ? [2] : []', generation: local.u } }
      plan: { unknown: [sizes] }
      apply: { outputs: { sizes: [1] } }
    - given: { locals: { sizes: "[3]", generation: '"b"' } }
      apply: { outputs: { sizes: [3] } }

an import reads JSON and adopts its first arguments:
  config: |
    resource "fixture_kept" "x" {
      sizes      = [9]
      generation = local.generation
      zone       = "north"
    }
    output "sizes" { value = fixture_kept.x.copy }
  steps:
    - given: { locals: { generation: local.u }, commands: ["import fixture_kept.x [1,2]"] }
      plan: { actions: { fixture_kept.x: update } }
      apply: { outputs: { sizes: [1, 2] } }
    - given: { locals: { generation: '"b"' } }
      apply: { outputs: { sizes: [9] } }

an id of another type is refused:
  needs: "1.5"
  config: |
    resource "fixture_kept" "x" {}
    import {
      to = fixture_kept.x
      id = "{}"
    }
  steps:
    - plan: { error: ["The id is `sizes`, a list(number)"] }

an attribute and its copy open the same stored value:
  config: |
    resource "fixture_kept" "x" { sizes = [3] }
    output "both" { value = [fixture_kept.x.sizes, fixture_kept.x.copy] }
  steps:
    - given: { state: { fixture_kept.x@0: { sizes: [1], copy: [2] } } }
      plan: { only_actions: {} }
      apply: { outputs: { both: [[2], [2]] } }

an unknown is refused unless the switch is off:
  config: |
    resource "fixture_kept" "x" {
      zone   = local.u
      strict = local.strict
    }
  steps:
    - given: { locals: { strict: "null" } }
      plan: { error: [Zone is unknown] }
    - given: { locals: { strict: "false" } }
      plan: { warnings: [Zone is unknown] }
