# Each hook of hand-written behaviour, through fixture_disk and fixture_lease.

validate reports several errors and warnings, each at its attribute:
  config: |
    resource "fixture_disk" "x" {
      name   = "a"
      size   = local.size
      zone   = local.zone
      format = "ext2"
    }
  steps:
    - given: { locals: { size: "15", zone: '""' } }
      plan: { error: ["multiple of 10. | size ", "Leave it out instead. | zone "] }
    - given: { locals: { size: "10", zone: "null" } }
      plan: { warnings: ["Prefer ext4. | format "], only_actions: { fixture_disk.x: create } }

plan decides on replacement:
  config: |
    resource "fixture_disk" "x" {
      name   = "a"
      size   = local.size
      zone   = local.zone
      format = local.format
    }
    output "stable" { value = [fixture_disk.x.id, fixture_disk.x.snapshot] }
    output "zone" { value = fixture_disk.x.zone }
  steps:
    - given: { locals: { size: "20", zone: '"eu"', format: '"ext3"' } }
      plan: { unknown: [stable] }
    # The prior value stands in for the configured one, and nothing goes unknown for it.
    - given: { locals: { size: "20", zone: '"EU"', format: '"ext3"' } }
      plan: { only_actions: {} }
    # Replacement is waived, a null `stable` attribute stays known, and `update` warns.
    - given: { locals: { size: "30", zone: '"EU"', format: '"ext4"' } }
      plan: { only_actions: { fixture_disk.x: update } }
      apply: { warnings: [The disk was converted], outputs: { stable: [disk-a, null], zone: eu } }
    # Replacement is required. Each half gets its own instance's private state.
    - given: { locals: { size: "10", zone: '"eu"', format: '"ext4"' } }
      plan: { only_actions: { fixture_disk.x: "delete,create" }, unknown: [stable] }
      apply: { leaves: { a.deleted: key-20 }, state_holds: [key-10], state_lacks: [key-20] }
    # Only the tier that `plan` sets calls for this one.
    - given: { locals: { size: "100", zone: '"eu"', format: '"ext4"' } }
      plan: { only_actions: { fixture_disk.x: "delete,create" }, unknown: [stable] }
      apply: { leaves: { a.deleted: key-10 } }

plan says what is known about its unknowns:
  needs: "1.6"
  config: |
    resource "fixture_disk" "x" {
      name = "a"
      size = 10
    }
    locals { x = fixture_disk.x }
    output "known" {
      value = [local.x.id != null, startswith(local.x.id, "disk-"), local.x.free > -1, length(local.x.partitions)]
    }
    output "id" { value = local.x.id }
  steps:
    - plan: { unknown: [id] }
      apply: { outputs: { known: [true, true, true, 2] } }

private state follows its instance, also when the new one is created first:
  config: |
    resource "fixture_disk" "x" {
      name = local.name
      size = local.size
      lifecycle { create_before_destroy = true }
    }
  steps:
    - given: { locals: { name: '"a"', size: "10" } }
      plan: { hides: [key-10] }
    - given: { locals: { name: '"b"', size: "20" } }
      plan: { only_actions: { fixture_disk.x: "create,delete" } }
      apply: { leaves: { a.deleted: key-10 }, state_holds: [key-20], state_lacks: [key-10] }

a destroy or a replacement can be refused when it is planned:
  config: |
    resource "fixture_disk" "x" {
      count     = local.count
      name      = "a"
      size      = 10
      protected = local.protected
    }
  steps:
    - given: { locals: { count: "1", protected: "true" } }
    - plan: { args: ["-replace=fixture_disk.x[0]"], error: [The disk is protected] }
    - given: { locals: { count: "0", protected: "true" } }
      plan: { error: [The disk is protected] }
    - given: { locals: { count: "1", protected: "false" } }
    - given: { locals: { count: "0", protected: "false" } }
      apply: { leaves: { a: null, a.deleted: key-10 } }

a failed create or update stores its checkpoint:
  config: |
    resource "fixture_disk" "x" {
      name   = "a"
      size   = local.size
      format = local.format
      fault  = local.fault
    }
  steps:
    - given: { locals: { size: "10", format: '"ext3"', fault: '"panic"' } }
      plan: { hides: [on fire] }
      apply: { error: [panicked at], state_holds: [disk-a, tainted, key-10] }
    - given: { locals: { size: "10", format: '"ext3"', fault: "null" } }
      plan: { only_actions: { fixture_disk.x: "delete,create" } }
      # The CLI keeps the private state of a tainted instance to itself.
      apply: { state_lacks: [tainted], leaves: { a.deleted: no key } }
    - given: { locals: { size: "20", format: '"ext4"', fault: '"error"' } }
      apply:
        error: [Cannot resize | no storage space]
        warnings: [The disk was converted]
        state_holds: [ext4, key-10]
        state_lacks: [tainted]
    # No checkpoint this time, so nothing changes. The error lists the attributes that were null.
    - given: { locals: { size: "20", format: '"ext4"', fault: '"missing"' } }
      plan: { shows: [size = 10 -> 20] }
      apply: { error: ["these are null: `labels`, `snapshot`, `zone`."], state_holds: [key-10], state_lacks: [missing] }
    # Only the unknown leaf is lost.
    - given: { locals: { size: "20", format: '"ext4"', fault: '"leaf"' } }
      apply: { error: ["`partitions[1].size` was left unknown"], state_holds: ['"boot"', '"data"'] }

a refresh that fails keeps the state:
  config: |
    resource "fixture_disk" "x" {
      name = "a"
      size = 10
    }
  steps:
    - {}
    - given: { files: { a: busy } }
      plan: { error: [The disk is busy] }
    - given: { files: { a: worn } }
      plan: { error: ["Bad sectors | Replace it. | size ", "Bad header | Replace it. | name "] }
    - given: { files: { a: lost } }
      plan: { error: ["`zone`"] }
    - given: { files: { a: "10" } }
      plan: { only_actions: {} }

old state is upgraded in Rust:
  config: |
    resource "fixture_disk" "old" {
      name   = "a"
      size   = 10
      labels = ["x", "y"]
    }
    resource "fixture_disk" "current" {
      name   = "b"
      size   = 10
      labels = ["x,y"]
    }
  steps:
    - given:
        files: { a: "10", b: "10" }
        state: { fixture_disk.old@0: { name: a, gigabytes: 10, labels: [x] } }
      plan: { error: ["cannot be read at `labels`"] }
    - given:
        state: { fixture_disk.current@1: { name: b, size: 10, labels: "x,y" } }
      plan: { error: ["cannot be read at `labels`: expected a value of type list"] }
    - given:
        state:
          fixture_disk.old@0: { name: a, gigabytes: 10, labels: "x,y", tier: small, protected: false, settle_seconds: 0 }
          # Strings, numbers and bools convert to each other.
          fixture_disk.current@1: { name: b, size: "10", labels: ["x,y"], tier: small, protected: "false", settle_seconds: 0, id: 1 }
      plan: { only_actions: {} }
      apply: { state_holds: ['"1"'], state_lacks: [gigabytes] }

state of another type is moved in Rust:
  needs: { terraform: "1.8", opentofu: "1.10" }
  config: |
    resource "fixture_file" "x" {
      name    = "a"
      content = "20"
    }
  steps:
    - {}
    - given:
        config: |
          resource "fixture_disk" "x" {
            name = "a"
            size = 20
          }
          moved {
            from = fixture_file.x
            to   = fixture_disk.x
          }
          output "id" { value = fixture_disk.x.id }
      plan: { only_actions: {} }
      apply: { outputs: { id: disk-a }, state_holds: [key-moved], state_lacks: [fixture_file] }

an ephemeral resource is opened, renewed and closed:
  needs: "1.11"
  config: |
    ephemeral "fixture_lease" "x" { name = local.name }
    resource "fixture_file" "x" {
      name     = "user"
      password = ephemeral.fixture_lease.x.token
      wait_for = "a.renewed.3"
    }
  steps:
    - given: { locals: { name: '"root"' } }
      plan: { error: [Reserved name] }
    - given: { locals: { name: '"a"' } }
      plan: { hides: [token-a] }
      apply:
        meanwhile: { a.closed: not yet }
        leaves: { user.password: token-a, a.renewed.3: "yes", a.closed: "yes" }
        state_lacks: [token-a]

a renewal that fails is reported, and close still has its private state:
  needs: "1.11"
  config: |
    ephemeral "fixture_lease" "x" { name = "a" }
    resource "fixture_file" "x" {
      name     = "a.revoked"
      password = ephemeral.fixture_lease.x.token
      wait_for = "a.refused"
    }
  steps:
    - only_with: saved_plan
      apply:
        meanwhile: { a.closed: not yet }
        error: [The lease was revoked]
        leaves: { a.closed: "yes" }

an empty range is our error, and an accent after a promised prefix is none:
  config: |
    resource "fixture_promised" "x" {
      ports = [1]
      start = "cafe"
      fault = local.fault
    }
    output "name" { value = fixture_promised.x.name }
  steps:
    - given: { locals: { fault: '"range"' } }
      plan: { error: [refined to an empty range] }
    - given: { locals: { fault: '"accent"' } }
      plan: { unknown: [name] }
      apply: { outputs: { name: caféname } }
