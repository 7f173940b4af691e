# Each case runs on our `random` and on hashicorp/random. tests/cli/parity/case.rs describes the keys.
leeway:
  drawn: [id, result, bcrypt_hash, hex, dec, b64_std, b64_url, base64]
  known_sooner: [random_shuffle.result]
  synonyms: { number: numeric }

cases:
  each_change_of_keepers:
    each_change:
      random_uuid:
        vary:
          keepers: &keepers
            - null
            - {}
            - { a: null }
            - { a: "1" }
            - { a: "1", b: null }
            - { a: { later: "1" } }
            - { later: null }
            - { later: { a: "1" } }
      # The one type whose keepers make no allowance for nulls.
      random_bytes: { base: { length: 4 }, vary: { keepers: &few_keepers [null, { a: null }, { later: {} }] } }
      random_id: { base: { byte_length: 4 }, vary: { keepers: *few_keepers } }
      random_integer: { base: { min: 1, max: 9 }, vary: { keepers: *few_keepers } }
      random_password: { base: { length: 8 }, vary: { keepers: *few_keepers } }
      random_pet: { vary: { keepers: *few_keepers } }
      random_shuffle: { base: { input: [a] }, vary: { keepers: *few_keepers } }
      random_string: { base: { length: 8 }, vary: { keepers: *few_keepers } }
      random_uuid4: { vary: { keepers: *few_keepers } }
      random_uuid7: { vary: { keepers: *few_keepers } }

  each_change_of_a_string:
    each_change:
      random_string:
        base: { length: 8 }
        vary:
          length: [8, 9, { later: 8 }]
          upper: &flag [null, true, false, { later: true }]
          lower: &plain_flag [null, false, { later: true }]
          special: *plain_flag
          numeric: *flag
          number: *flag
          min_upper: &minimum [null, 0, 1, { later: 0 }]
          min_lower: &plain_minimum [null, 1, { later: 0 }]
          min_numeric: *plain_minimum
          min_special: *plain_minimum
          override_special: &special [null, "", "-é", { later: "-é" }]

  # Fewer values than for a string, since each password costs a bcrypt hash.
  each_change_of_a_password:
    each_change:
      random_password:
        base: { length: 8 }
        vary:
          length: [8, { later: 9 }]
          upper: [null, false]
          lower: [null, { later: true }]
          special: [null, false]
          numeric: [null, false]
          number: [null, true, { later: false }]
          min_upper: [null, 1]
          min_lower: [null, { later: 0 }]
          min_numeric: [null, 1]
          min_special: [null, 1]
          override_special: [null, "", { later: "" }]

  each_change_of_the_other_types:
    each_change:
      random_bytes: &bytes
        base: { length: 4 }
        vary: { length: [4, 5, { later: 4 }], keepers: [{}, { a: "1" }, { a: "1", b: null }] }
      random_id: &id
        base: { byte_length: 4 }
        vary: { byte_length: [4, 0, { later: 4 }], prefix: [null, "", é-, { later: null }] }
      random_integer: &integer
        base: { min: 1, max: 9 }
        vary: { min: [1, -9, { later: 1 }], max: [9, 1, { later: 9 }], seed: [null, a, { later: a }] }
      random_pet: &pet
        vary:
          length: [null, 2, 0, { later: 2 }]
          prefix: [null, a, { later: a }]
          separator: [null, "-", "", { later: "-" }]
      random_shuffle: &shuffle
        base: { input: [a, b] }
        vary:
          input: [[a, b], [], [a, null], [a, { later: b }], { later: [a, b] }]
          result_count: [null, 0, 2, { later: 2 }]
          seed: [null, "", a, { later: null }]

  random_changes:
    random_changes:
      seed: 1
      rounds: 4
      resources_of_each_type: 5
      tables:
        random_bytes: *bytes
        random_id: *id
        random_integer: *integer
        random_password:
          base: { length: 8 }
          vary: { keepers: *keepers, number: *flag, min_upper: *minimum, override_special: *special }
        random_pet: *pet
        random_shuffle: *shuffle
        random_string:
          base: { length: 8 }
          vary: { keepers: *keepers, numeric: *flag, upper: *flag, min_numeric: *minimum, override_special: *special }
        random_uuid7: { vary: { keepers: *keepers } }

  what_keeps_a_password:
    steps:
      - resources:
          random_password.renamed: { length: 8, number: false }
          random_password.both_names: { length: 8, numeric: false }
          random_password.special: { length: 8, override_special: "-" }
          random_password.other_special: { length: 8, override_special: "-" }
          random_password.longer: { length: 8 }
        config: &keyed_on_id |
          resource "random_uuid" "keyed_on_id" { keepers = { id = random_password.longer.id } }
        all: create
        expect: { random_password.renamed warns: true }
      - resources:
          random_password.renamed: { length: 8, numeric: false }
          random_password.both_names: { length: 8, numeric: false, number: false }
          random_password.special: { length: 8, override_special: { later: "-" } }
          random_password.other_special: { length: 8, override_special: { later: "+" } }
          random_password.longer: { length: 9 }
        config: *keyed_on_id
        expect:
          random_password.renamed: no-op
          random_password.both_names: no-op
          random_password.special: update
          random_password.special stores result: (kept)
          random_password.other_special: update, then fails
          random_password.other_special stores result: (kept)
          random_password.longer: delete,create
          random_uuid.keyed_on_id: delete,create

  results_have_the_same_form:
    steps:
      - resources:
          random_bytes.r: { length: 5 }
          random_id.r: { byte_length: 5, prefix: "P," }
          random_id.empty: { byte_length: 0 }
          random_integer.r: { min: -3, max: -2 }
          random_password.r: { length: 100 }
          random_pet.r: { length: 4, prefix: Web, separator: X. }
          random_pet.one: { length: 1 }
          random_pet.negative: { length: -1 }
          random_shuffle.r: { input: [a, b, c], result_count: 6 }
          random_string.r: { length: 6, upper: false, lower: false, numeric: false, min_upper: 2, override_special: € }
          random_uuid.r: {}
          random_uuid4.r: {}
          random_uuid7.r: {}
        config: |
          locals {
            forms = {
              "^[A-Za-z0-9+/]{7}=$"             = [nonsensitive(random_bytes.r.base64), trimprefix(random_id.r.b64_std, "P,")]
              "^[0-9a-f]{10}$"                  = [nonsensitive(random_bytes.r.hex)]
              "^P,[0-9a-f]{10}$"                = [random_id.r.hex]
              "^P,${random_id.r.id}$"           = [random_id.r.b64_url]
              "^P,${parseint(substr(random_id.r.hex, 2, -1), 16)}$" = [random_id.r.dec]
              "^0$"                             = ["${random_id.empty.id}${random_id.empty.hex}${random_id.empty.dec}"]
              "^-[23]$"                         = [random_integer.r.id, tostring(random_integer.r.result)]
              "^[][A-Za-z0-9!@#$%&*()_=+{}<>:?-]{100}$" = [nonsensitive(random_password.r.result)]
              "^[$]2a[$]10[$][./A-Za-z0-9]{53}$" = [nonsensitive(random_password.r.bcrypt_hash)]
              "^none$"                          = [random_password.r.id]
              "^WebX[.]([a-z]+x[.]){3}[a-z]+$"  = [random_pet.r.id]
              "^[a-z]+$"                        = [random_pet.one.id]
              "^[a-z]+-[a-z]+$"                 = [random_pet.negative.id]
              "^abc$"                           = [for round in chunklist(random_shuffle.r.result, 3) : join("", sort(round))]
              "^[A-Z]{2}€{4}$"                  = [join("", sort(split("", random_string.r.result)))]
              "^${random_string.r.result}$"     = [random_string.r.id]
              "^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$" = [random_uuid.r.id, random_uuid4.r.id, random_uuid7.r.id]
              "^.{14}4.{4}[89ab]"               = [random_uuid4.r.result]
              "^0[12].{12}7.{4}[89ab]"          = [random_uuid7.r.result]
            }
          }
          output "misfits" {
            value = flatten([for form, results in local.forms : [for result in results : result if !can(regex(form, result))]])
          }
        all: create
        expect: { output misfits: [] }

  a_seed_gives_the_same_results:
    steps:
      - exact: true
        config: |
          locals {
            seeds = ["terraform", "0", " ", "é🦀", sha512("long")]
            # Go draws in another way for a power of two, and from 2^31 numbers up.
            ranges = [[1, 6], [7, 7], [0, 1023], [-5, 2147483641], [-5, 2147483642], [0, 1073741824], [0, 4611686018427387904], [-9223372036854775808, -2]]
            draws  = setproduct(local.seeds, local.ranges)
          }
          resource "random_integer" "r" {
            count = length(local.draws)
            seed  = local.draws[count.index][0]
            min   = local.draws[count.index][1][0]
            max   = local.draws[count.index][1][1]
          }
          # 1,500 draws go round the generator's 607 words twice.
          resource "random_shuffle" "r" {
            count        = length(local.seeds)
            seed         = local.seeds[count.index]
            input        = range([500, 1, 2, 10, 0][count.index])
            result_count = [1500, 3, null, 4, 2][count.index]
          }
          resource "random_shuffle" "with_null" {
            seed         = "terraform"
            input        = ["a", "b", "c", "d", null]
            result_count = 8
          }
        expect:
          random_integer.r[0] stores result: 5
          random_shuffle.with_null stores result: [null, c, b, d, a, b, a, null]

  refused_arguments:
    steps:
      - all: refused
        resources:
          random_bytes.empty: { length: 0 }
          random_bytes.fraction: { length: 1.5 }
          random_id.no_length: { byte_length: null }
          random_integer.too_large: { min: 0, max: 9223372036854775808 }
          random_integer.fraction: { min: 0.5, max: 1 }
          random_password.empty: &empty { length: 0 }
          random_password.too_short: &too_short { length: 3, min_upper: 1, min_lower: 1, min_numeric: 1, min_special: 1 }
          random_password.no_class: &no_class { length: 3, upper: false, lower: false, special: false, numeric: false }
          random_password.no_class_by_number: &no_number { length: 3, upper: false, lower: false, special: false, number: false }
          random_pet.fraction: { length: 1.5 }
          random_shuffle.no_input: { input: null }
          random_string.empty: *empty
          random_string.too_short: *too_short
          random_string.no_class: *no_class
          random_string.no_class_by_number: *no_number
          random_uuid.read_only: { result: a }
      - all: refused
        resources:
          random_password.two_names: &two_names { length: 3, number: true, numeric: false }
          random_string.two_names: *two_names
      - all: create, then fails
        resources:
          random_bytes.empty: { length: { later: 0 } }
          random_integer.empty: { min: 2, max: { later: 1 } }
          random_password.too_short: { length: 3, min_upper: { later: 4 } }
          random_string.no_class: { length: 3, upper: { later: false }, lower: false, special: false, numeric: false }

  ephemeral_resources:
    needs: { terraform: "1.10", opentofu: "1.11" }
    steps:
      - all: refused
        resources:
          ephemeral.random_bytes.empty: *empty
          ephemeral.random_password.empty: *empty
          ephemeral.random_password.too_short: *too_short
          ephemeral.random_password.no_class: *no_class
      # A condition that fails is a refusal, which this step does not expect. The conditions are on a
      # managed resource, because `show -json` of Terraform 1.11 crashes on those of an ephemeral one.
      - config: |
          ephemeral "random_password" "r" {
            length      = 6
            lower       = false
            special     = false
            min_numeric = 5
          }
          ephemeral "random_bytes" "r" { length = 5 }
          locals {
            password = ephemeral.random_password.r
            bytes    = ephemeral.random_bytes.r
          }
          resource "random_uuid" "conditions" {
            lifecycle {
              precondition {
                condition = alltrue([
                  can(regex("^[0-9]{5}[0-9A-Z]$", join("", sort(split("", local.password.result))))),
                  startswith(local.password.bcrypt_hash, "$2a$10$"),
                  local.password.upper, local.password.numeric,
                  local.password.min_upper == 0, local.password.override_special == null,
                ])
                error_message = "The password has another form."
              }
              precondition {
                condition     = can(regex("^[0-9a-f]{10} [A-Za-z0-9+/]{7}=$", "${local.bytes.hex} ${local.bytes.base64}"))
                error_message = "The bytes have another form."
              }
            }
          }
        resources: { random_uuid.beside_them: {} }
        all: create

  an_empty_seed_or_prefix:
    steps:
      - resources:
          random_integer.empty_seed: { min: 1, max: 2, seed: "" }
          random_pet.empty_prefix: { prefix: "" }
        differs:
          random_integer.empty_seed: &works_here { theirs: "create, then fails", ours: create }
          random_pet.empty_prefix: *works_here

  the_widest_range:
    steps:
      - resources:
          random_integer.r: { min: 0, max: 9223372036854775807 }
        differs:
          random_integer.r: *works_here

  an_unknown_numeric_beside_no_other_class:
    steps:
      - resources:
          random_string.r: { length: 3, upper: false, lower: false, special: false, numeric: { later: true } }
        differs:
          random_string.r: { theirs: refused, ours: create }

  what_only_our_plan_refuses:
    steps:
      - resources:
          random_integer.empty: { min: 2, max: 1 }
        differs:
          random_integer.empty: &refused_sooner { theirs: "create, then fails", ours: refused }
      - resources:
          random_id.negative: { byte_length: -1 }
          random_shuffle.negative: { input: [a], result_count: -1 }
          random_string.negative: { length: 3, min_upper: -1 }
        differs:
          random_id.negative: *refused_sooner
          random_shuffle.negative: *refused_sooner
          random_string.negative: *refused_sooner

  imports:
    needs: "1.5"
    steps:
      - exact: true
        all: no-op
        resources:
          random_bytes.r: { length: 4 }
          random_bytes.wrapped: { length: 4 }
          random_id.r: { byte_length: 4 }
          random_id.prefixed: { byte_length: 4, prefix: "a,b-" }
          random_id.stray_bits: { byte_length: 1 }
          random_integer.r: { min: 9, max: -1 }
          random_integer.seeded: { min: 1, max: 9, seed: a }
          random_password.r: { length: 9 }
          random_password.long: { length: 80 }
          random_string.r: { length: 3 }
          random_uuid.r: {}
          random_uuid4.r: {}
          random_uuid4.braced: {}
          random_uuid7.r: {}
          random_uuid7.urn: {}
        imports:
          random_bytes.r: 3q2+7w==
          random_bytes.wrapped: "3q2+\n7w==\n"
          random_id.r: ",3q2-7w"
          random_id.prefixed: a,b-,3q2-7w
          random_id.stray_bits: AB
          random_integer.r: +05,9,-1
          random_integer.seeded: 3,1,9,a
          random_password.r: pässword
          random_password.long: "01234567890123456789012345678901234567890123456789012345678901234567890123456789"
          random_string.r: a b
          random_uuid.r: 5F0C1D9E-7A3B-E6C2-19D4-8B27F03A6C51
          random_uuid4.r: 5f0c1d9e7a3be6c219d48b27f03a6c51
          random_uuid4.braced: "{5f0c1d9e-7a3b-46c2-99d4-8b27f03a6c51}"
          random_uuid7.r: 019B76DA-A800-76C2-99D4-8B27F03A6C51
          random_uuid7.urn: urn:uuid:019b76da-a800-76c2-99d4-8b27f03a6c51
        expect:
          random_id.prefixed stores dec: a,b-3735928559
          random_password.r stores result: pässword
          random_password.long stores bcrypt_hash: (hash of result)

  the_import_command:
    steps:
      - resources:
          random_bytes.r: { length: 4 }
          random_id.r: { byte_length: 4 }
          random_integer.r: { min: 1, max: 9 }
          random_pet.r: {}
          random_shuffle.r: { input: [a] }
          random_string.r: { length: 3 }
          random_uuid.r: {}
          random_uuid4.r: {}
        commands:
          - import random_bytes.r 3q2+7w
          - import random_id.r 3q2-7w==
          - import random_integer.r 3,1
          - import random_integer.r 3,1,9.0
          - import random_pet.r vital-cow
          - import random_shuffle.r a
          - import random_string.r abc
          - import random_uuid.r 5f0c1d9e7a3be6c219d48b27f03a6c51
          - import random_uuid4.r 5f0c1d9e
        all: create
        expect: { random_string.r: no-op, random_string.r stores result: abc }

  older_schema_versions:
    steps:
      - &upgrade
        state:
          random_password.v0:
            version: 0
            attributes: &full
              { id: none, result: secret12, length: 8, keepers: { a: "1" }, upper: false, lower: true, number: false,
                special: true, min_upper: 0, min_lower: 1, min_numeric: 0, min_special: 2, override_special: "-" }
          # Old imports stored nothing but the result.
          random_password.v0_imported: { version: 0, attributes: &imported { id: none, result: sécret1 } }
          random_password.v1:
            version: 1
            attributes: { id: none, result: secret12, length: 8, number: false, bcrypt_hash: &wrong_hash "$2a$10$Y1M9TYhB3.T9PR6bYW4.3enqw0V4FJ0zEm64j2EHoMmOG8H7i6P3C" }
          random_password.v2:
            version: 2
            attributes: { id: none, result: secret12, length: 8, number: false, numeric: false, bcrypt_hash: &right_hash "$2a$10$nAIDQDqMimaXIdz2ML.9YuZOmd88VwMr8N037CkuN7diwH8wcBXkq" }
          random_password.v2_wrong_hash:
            version: 2
            attributes: { id: none, result: secret12, bcrypt_hash: *wrong_hash }
          random_password.v2_empty_special:
            version: 2
            attributes: { id: none, result: secret12, length: 8, override_special: "", bcrypt_hash: *right_hash }
          random_string.v1: { version: 1, attributes: *full }
          random_string.v1_imported: { version: 1, attributes: *imported }
          # Releases before 3.0.0 had one more attribute.
          random_id.with_b64:
            version: 0
            attributes: { id: AA, b64: AA, b64_url: AA, b64_std: AA==, hex: "00", dec: "0", byte_length: 1 }
        resources:
          random_password.v0: &as_full
            { length: 8, keepers: { a: "1" }, upper: false, numeric: false, min_lower: 1, min_special: 2, override_special: "-" }
          random_password.v0_imported: { length: 8 }
          random_password.v1: { length: 8, number: false }
          random_password.v2: { length: 8, numeric: false }
          random_password.v2_wrong_hash: { length: 8 }
          random_password.v2_empty_special: { length: 8 }
          random_string.v1: *as_full
          random_string.v1_imported: { length: 8 }
          random_id.with_b64: { byte_length: 1 }
        expect:
          random_password.v0 has version: 3
          random_password.v0 stores result: (kept)
          random_password.v0_imported stores result: (kept)
          random_password.v1 stores result: (kept)
          random_password.v2 stores result: (kept)
          random_password.v2_wrong_hash stores result: (kept)
          random_string.v1: no-op
          random_string.v1_imported: no-op
          random_password.v0 stores bcrypt_hash: (hash of result)
          random_password.v2 stores bcrypt_hash: (kept)
          random_password.v2_wrong_hash stores bcrypt_hash: (hash of result)
          random_password.v2_empty_special: update
          random_password.v2_empty_special stores result: (kept)
          random_string.v1 has version: 2
        all: no-op
      # Without a refresh, some CLIs plan an update of their own to record what is sensitive.
      - <<: *upgrade
        args: [-refresh=false]
        all: null

  older_state_that_only_we_open:
    steps:
      - state:
          random_string.v0: { version: 0, attributes: *imported }
          random_password.no_hash: { version: 2, attributes: *imported }
        resources:
          random_string.v0: { length: 8 }
          random_password.no_hash: { length: 8 }
        differs:
          random_string.v0: &opens_here { theirs: refused, ours: no-op }
          random_password.no_hash: *opens_here
