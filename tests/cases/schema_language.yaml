# Features of the schema language, through the fixture provider of tests/schema/fixture.

hand-written create, read, update and delete:
  config: |
    terraform {
      provider_meta "fixture" { owner = "me" }
    }
    resource "fixture_file" "x" {
      name    = local.name
      content = local.content
    }
    output "size" { value = fixture_file.x.size }
    output "owner" { value = fixture_file.x.owner }
  steps:
    - given: { locals: { name: '"a"', content: '"one"' } }
      plan: { unknown: [size, owner] }
      apply: { outputs: { size: 3, owner: me }, leaves: { a: one } }
    - given: { locals: { name: '"a"', content: '"three"' } }
      plan: { unknown: [size] }
      apply: { outputs: { size: 5 }, leaves: { a: three } }
    - given: { files: { a: drifted } }
      plan: { actions: { fixture_file.x: update }, unknown: [size] }
      apply: { leaves: { a: three } }
    - given: { locals: { name: '"b"', content: "null" } }
      plan: { actions: { fixture_file.x: "delete,create" }, unknown: [size, owner] }
      apply: { leaves: { a: null, b: "" } }
    - given: { locals: { name: '"b.tf"', content: "null" } }
      plan: { validate_error: [Not a configuration file] }

a slow resource does not hold up another:
  config: |
    resource "fixture_file" "x" {
      count    = 8
      name     = "f${count.index}"
      wait_for = "f${(count.index + 1) % 8}"
    }
  steps:
    - apply: { leaves: { waiting-for-f0: "", f7: "" } }

faults of behaviour become diagnostics and lose no state:
  config: |
    resource "fixture_file" "x" {
      name    = "x"
      content = local.content
      fault   = local.fault
    }
    resource "fixture_file" "after" { name = "after" }
  steps:
    - given: { locals: { content: '"a"', fault: "null" } }
    - given: { locals: { content: 'sensitive("hunter2")', fault: '"panic"' } }
      plan: { hides: [hunter2] }
      apply: { error: [panicked at, resource_file.rs] }
    - given: { locals: { content: '"b"', fault: '"error"' } }
      plan: { actions: &updated { fixture_file.x: update } }
      apply: { error: [Asked to fail] }
    - given: { locals: { content: '"b"', fault: '"unknown"' } }
      plan: { actions: *updated }
      apply: { error: ["`size` was left unknown"] }
    - given: { locals: { content: '"b"', fault: "null" } }
      plan: { actions: *updated }

a write-only value reaches behaviour and not state:
  needs: "1.11"
  config: |
    variable "password" {
      ephemeral = true
      default   = "hunter2"
    }
    resource "fixture_file" "x" {
      name     = "x"
      password = var.password
    }
    resource "fixture_checked" "x" {
      name = "web"
      disk {
        size       = 1
        passphrase = "hunter2"
      }
    }
  steps:
    - plan: { hides: [hunter2] }
      apply: { leaves: { x.password: hunter2 } }

provider settings have defaults and constraints:
  config: &settings |
    provider "fixture" { folder = local.folder }
    resource "fixture_file" "x" { name = "x" }
    output "owner" { value = fixture_file.x.owner }
  steps:
    - given: { locals: { folder: '""' } }
      plan: { error: ["`folder` must have a length of at least 1"] }
    - given: { locals: { folder: '"sub"' }, files: { sub/keep: "" } }
      plan: { unknown: [owner] }
      apply: { outputs: { owner: nobody }, leaves: { sub/x: "" } }
    - given:
        files:
          meta.tf: |
            terraform {
              provider_meta "fixture" { owner = "Not Lower" }
            }
      plan: { error: ["In provider_meta: `owner` must match"] }

a default returns when the argument is removed:
  config: |
    resource "fixture_defaults" "x" {
      set  = local.set
      anys = local.set
    }
    output "set" { value = [fixture_defaults.x.set, fixture_defaults.x.anys] }
  steps:
    - given: { locals: { set: '["c"]' } }
      apply: { outputs: { set: [[c], [c]] } }
    - given: { locals: { set: "null" } }
      apply: { outputs: { set: [[a, b], []] } }

every nesting mode:
  config: |
    locals { item = { key = local.key, zone = local.zone } }
    resource "fixture_nested" "x" {
      one  = local.item
      list = [{ key = "fixed" }, local.item]
      set  = [{ key = "fixed" }, local.item]
      map  = { k = local.item }
      one_block { key = local.key }
      group_block { key = local.key }
      list_block { key = local.key }
      dynamic "set_block" {
        for_each = toset(["fixed", local.key])
        content { key = set_block.value }
      }
      map_block "k" { key = local.key }
    }
    locals { x = fixture_nested.x }
    output "by_place" {
      value = [for item in [local.x.one, local.x.list[1], local.x.map.k, local.x.one_block, local.x.group_block, local.x.list_block[0], local.x.map_block.k] : "${item.id} ${item.size}"]
    }
    output "in_sets" { value = [for set in [local.x.set, local.x.set_block] : sort(set[*].id)] }
  steps:
    - given: { locals: { key: local.u, zone: "null" } }
      plan: { unknown: [by_place, in_sets] }
      apply:
        outputs: { by_place: [id-a 1, id-a 1, id-a 1, id-a 1, id-a 1, id-a 1, id-a 1], in_sets: [[id-a, id-fixed], [id-a, id-fixed]] }
    - given: { locals: { key: '"b"', zone: "null" } }
      plan: { actions: { fixture_nested.x: update }, unknown: [in_sets] }
      apply: { kept: [by_place], outputs: { in_sets: [[id-b, id-fixed], [id-b, id-fixed]] } }
    - given: { locals: { key: '"b"', zone: '"z"' } }
      plan: { actions: { fixture_nested.x: "delete,create" }, unknown: [by_place, in_sets] }
      apply: { changed: [by_place] }

each constraint names its attribute:
  config: |
    variable "secret" {
      sensitive = true
      default   = "hunter2"
    }
    resource "fixture_checked" "values" {
      name   = "héllo"
      colour = "blue"
      port   = 0.25
      secret = var.secret
    }
    resource "fixture_checked" "relations" {
      prefix = "A"
      port   = 1
      tags   = ["a", "b"]
      disk { size = 1 }
      disk {}
    }
    resource "fixture_checked" "both" {
      name   = "héll"
      prefix = "a-"
    }
    resource "fixture_nested" "x" {
      map = { k = { size = 0 } }
      list_block {}
      list_block {}
      list_block {}
    }
  steps:
    - plan:
        hides: [hunter2]
        validate_error:
          - '`name` must have a length of at least 2 and at most 4. | name   = "héllo"'
          - '`colour` must be one of "red", "green". | colour = "blue"'
          - "`port` must be at least 0.5 and at most 65535. | port   = 0.25"
          - '`prefix` must match the pattern ^[a-z]+-$. | prefix = "A"'
          - "`port` needs `colour` to be set too"
          - "`tags` cannot be set together with `port`"
          - "`tags` must have a length of at most 1"
          - Set exactly one of `size`, `image`.
          - Set exactly one of `name`, `prefix`.
          - "`size` must be at least 1"
          - "`list_block` must have a length of at most 2"

constraints wait while a value is unknown:
  config: |
    resource "value_promise" "late" { value = local.late }
    resource "fixture_checked" "x" {
      name   = "web"
      prefix = value_promise.late.result.prefix
      colour = value_promise.late.result.colour
      tags   = [local.u, "a"]
    }
    output "id" { value = fixture_checked.x.id }
  steps:
    - given: { locals: { late: '{ prefix = null, colour = "red" }' } }
      plan: { validate: true, unknown: [id] }
    - given: { locals: { late: '{ prefix = null, colour = "blue" }' } }
      plan: { unknown: [id] }
      apply: { error: ["`colour` must be one of"] }
    - given: { locals: { late: '{ prefix = null, colour = "green" }' } }
      plan: { unknown: [id] }
      apply: { changed: [id] }

deprecation warns, and a sensitive value is hidden:
  config: |
    resource "fixture_checked" "x" {
      name   = "web"
      old    = "still works"
      secret = "hunter2hunter2hunter2"
    }
  steps:
    - plan: { warnings: ["`old` is deprecated | Use `name`."], hides: [hunter2] }

a function's error names its argument:
  needs: "1.8"
  config: output "x" { value = provider::fixture::join("", "a") }
  steps:
    - plan: { error: ['"separator"', Empty separator] }

integers, elements and at_least_one_of are checked:
  config: |
    resource "fixture_promised" "none" {}
    resource "fixture_promised" "fraction" { ports = [1.5] }
    resource "fixture_promised" "large" { ports = [9223372036854775808] }
    resource "fixture_promised" "grid" { grid = { a = [], b = ["ok", "hunter2"] } }
  steps:
    - plan:
        validate_error:
          - Set at least one of `ports`, `grid`.
          - '`ports` takes only whole numbers that fit in 64 bits. | resource "fixture_promised" "fraction"'
          - '`ports` takes only whole numbers that fit in 64 bits. | resource "fixture_promised" "large"'
          - Each element of `ports` must be at least 1 and at most 65535.
          - Each element of `grid` must have a length of at least 1.
          - Each element of each element of `grid` must match the pattern ^[a-z]+$. Write a <word> in lower case.
    - given:
        config: |
          resource "fixture_promised" "x" {
            ports = [1, null, length(local.u) - local.less]
            grid  = { a = ["ok"] }
          }
        locals: { less: "1" }
      apply: { error: [Each element of `ports` must be at least 1] }
    - given: { locals: { less: "0" } }

promises are known at plan:
  needs: "1.6"
  config: |
    resource "fixture_promised" "x" {
      ports = [1, 2]
      start = "web-"
      link {}
    }
    resource "fixture_promised" "own" {
      ports = []
      start = "web-"
      name  = local.u
    }
    output "promised" {
      value = [
        fixture_promised.x.sum != null,
        startswith(fixture_promised.x.name, "web-"),
        startswith(fixture_promised.x.link[0].url, "https:"),
      ]
    }
    output "own" { value = startswith(fixture_promised.own.name, "web-") }
    output "made" { value = [fixture_promised.x.sum, fixture_promised.x.name, fixture_promised.x.link[0].url] }
  steps:
    - plan: { unknown: [own, made] }
      apply: { outputs: { promised: [true, true, true], own: false, made: [3, web-name, "https://example.com"] } }

a broken promise fails the apply, and the object is still stored:
  config: |
    resource "fixture_promised" "null" {
      ports = []
      fault = "null"
    }
    resource "fixture_promised" "prefix" {
      ports = []
      fault = "prefix"
      link {}
    }
  steps:
    - apply:
        error: ["`sum` is null, though the plan promised", "`link[0].url` lacks its prefix"]
        state_holds: ["ftp://example.com"]

on_entry_change takes an unknown map for an empty one:
  config: |
    resource "fixture_promised" "x" {
      ports   = []
      keepers = local.keepers
    }
  steps:
    - given: { locals: { keepers: "null" } }
    - given: { locals: { keepers: 'local.u == "a" ? { k = null } : { other = "x" }' } }
      plan: { actions: { fixture_promised.x: update } }
    - given: { locals: { keepers: '{ k = "v" }' } }
      plan: { actions: { fixture_promised.x: "delete,create" } }

formats, and constraints on lists, keys and other levels:
  config: |
    resource "fixture_limited" "values" {
      user   = "root"
      zones  = ["a", "b", "a"]
      labels = { Hunter2 = "x" }
      pauses = ["1s", "1 day"]
      policy = "{ hunter2"
      since  = "2030-02-30T00:00:00Z"
    }
    resource "fixture_limited" "levels" {
      public = true
      disk { zone = "a" }
      disk { key = "k" }
    }
    resource "fixture_limited" "none" {
      disk {}
    }
  steps:
    - plan:
        validate_error:
          - '`user` must be none of "root", "admin".'
          - "`zones` must not hold the same element twice."
          - Each key of `labels` must match the pattern ^[a-z]+$.
          - Each element of `pauses` must be a duration
          - "`policy` must be valid JSON."
          - "`since` must be an RFC 3339 timestamp"
          - "`public` cannot be set together with `disk.key`."
          - '`zone` needs `../zones` to be set too. | '
          - Set at least one of `user`, `disk.key`.
    # What is unknown is not held against it.
    - given:
        config: |
          resource "fixture_limited" "x" {
            zones  = [local.u, "b"]
            pauses = [local.pause, "1s"]
            disk {
              key  = local.u
              zone = "a"
            }
          }
        locals: { pause: '"1m"' }
    - given: { locals: { pause: '"60s"' } }
      plan: { actions: { fixture_limited.x: no-op } }
