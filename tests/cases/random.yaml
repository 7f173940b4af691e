# What our `random` does and HashiCorp's does not. tests/parity/random.yaml has what both do.

the length of a shuffle decides a count:
  config: |
    resource "random_shuffle" "all" { input = ["a", local.u, null] }
    resource "random_shuffle" "more" {
      input        = ["a", "b"]
      result_count = local.more
    }
    resource "random_shuffle" "empty" {
      input        = []
      result_count = 3
    }
    resource "random_uuid" "each" { count = length(random_shuffle.more.result) }
    output "lengths" {
      value = [length(random_shuffle.all.result), length(random_uuid.each), length(random_shuffle.empty.result)]
    }
  steps:
    - given: { locals: { more: "5" } }
      apply: { outputs: { lengths: [3, 5, 0] } }
    - given: { locals: { more: "1" } }
      plan: { actions: { random_shuffle.more: "delete,create", random_shuffle.all: no-op } }
      apply: { outputs: { lengths: [3, 1, 0] } }

a plan knows that no result is null, and knows its prefix:
  needs: "1.6"
  config: |
    locals { keepers = { round = local.round } }
    resource "random_bytes" "r" { length = 1 }
    resource "random_id" "r" {
      byte_length = 1
      prefix      = "web-"
      keepers     = local.keepers
    }
    # Longer than the CLI lets a known prefix be.
    resource "random_id" "long" {
      byte_length = 1
      prefix      = join("", [for index in range(1000) : "€"])
    }
    resource "random_integer" "r" {
      min = 1
      max = 2
    }
    resource "random_password" "r" {
      length  = 8
      keepers = local.keepers
    }
    resource "random_pet" "r" {
      prefix  = "web"
      keepers = local.keepers
    }
    resource "random_shuffle" "r" { input = ["a"] }
    resource "random_shuffle" "of_unknown" { input = split(",", local.u) }
    resource "random_string" "r" { length = 8 }
    resource "random_uuid" "r" {}
    resource "random_uuid4" "r" {}
    resource "random_uuid7" "r" {}
    resource "random_uuid" "counted" { count = random_id.r.hex != null ? 1 : 0 }

    output "none_is_null" {
      value = nonsensitive(alltrue([for result in [
        random_bytes.r.hex, random_bytes.r.base64, random_id.r.id, random_id.r.hex, random_id.r.dec,
        random_id.r.b64_std, random_id.r.b64_url, random_integer.r.id, random_integer.r.result,
        random_password.r.id, random_password.r.result, random_password.r.bcrypt_hash, random_pet.r.id,
        random_shuffle.r.id, random_shuffle.r.result[0], random_shuffle.of_unknown.result,
        random_string.r.id, random_string.r.result, random_uuid.r.id, random_uuid.r.result,
        random_uuid4.r.id, random_uuid4.r.result, random_uuid7.r.id, random_uuid7.r.result,
      ] : result != null]))
    }
    output "all_have_prefixes" {
      value = alltrue([
        for name in [random_id.r.hex, random_id.r.dec, random_id.r.b64_std, random_id.r.b64_url, random_pet.r.id] :
        startswith(name, "web-")
      ]) && startswith(random_id.long.hex, "€€")
    }
  steps:
    - given: { locals: { round: "1" } }
      apply: &all_true { outputs: { none_is_null: true, all_have_prefixes: true } }
    - given: { locals: { round: "2" } }
      plan: { actions: { random_id.r: "delete,create" } }
      apply: *all_true

lengths work up to their limits and are refused past them:
  config: |
    resource "random_bytes" "r" { length = local.most }
    resource "random_id" "r" { byte_length = local.most }
    resource "random_password" "r" { length = local.most }
    resource "random_pet" "r" { length = local.words }
    resource "random_shuffle" "r" {
      input        = []
      result_count = local.most
    }
    resource "random_string" "r" { length = local.most }
    output "lengths" { value = [length(random_id.r.hex), length(random_string.r.result), length(split("-", random_pet.r.id))] }
  steps:
    - given: { locals: { most: "100001", words: "1001" } }
      plan:
        error:
          - at most 100000. | resource "random_bytes"
          - at most 100000. | resource "random_id"
          - at most 100000. | resource "random_password"
          - at most 1000. | resource "random_pet"
          - at most 100000. | result_count
          - at most 100000. | resource "random_string"
    - given: { locals: { most: "100000", words: "1000" } }
      plan: { unknown: [lengths] }
      apply: { outputs: { lengths: [200000, 100000, 1000] } }

an empty range is refused before the old number is destroyed:
  config: |
    resource "random_integer" "r" {
      min = 5
      max = local.max
    }
  steps:
    - given: { locals: { max: "5" } }
    - given: { locals: { max: "4" } }
      plan: { error: ["`max` must not be less than `min`. | max = local.max"] }
