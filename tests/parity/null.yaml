# Each case runs on our `null` and on hashicorp/null. tests/cli/parity/case.rs describes the keys.
leeway:
  drawn: [id, random]

cases:
  each_change_of_triggers:
    each_change:
      null_resource:
        vary:
          triggers:
            - null
            - {}
            - { a: null }
            - { a: "1" }
            - { a: "2" }
            - { a: "1", b: null }
            - { a: { later: "1" } }
            - { a: "1", b: { later: "1" } }

  a_life_cycle:
    steps:
      - resources:
          null_resource.same: {}
          null_resource.null_added: {}
          null_resource.entry_added: {}
          null_resource.now_unknown: { triggers: { a: "1" } }
        all: create
      - expect: { null_resource.same: no-op, null_resource.now_unknown: no-op }
      - resources:
          null_resource.same: {}
          null_resource.null_added: { triggers: { a: null } }
          null_resource.entry_added: { triggers: { a: "1" } }
          null_resource.now_unknown: { triggers: { later: { a: "1" } } }
        expect:
          null_resource.same: no-op
          null_resource.null_added: update
          null_resource.null_added stores id: (kept)
          null_resource.entry_added: delete,create
          null_resource.now_unknown: delete,create
      - commands: [taint null_resource.same]
        expect: { null_resource.same: "delete,create" }
      - args: [-destroy]
        expect: { null_resource.same: delete }

  empty_triggers_that_become_unknown:
    steps:
      - resources: { null_resource.r: {} }
      - resources:
          null_resource.r: { triggers: { later: { a: "1" } } }
        differs:
          null_resource.r: { theirs: "update, then fails", ours: "delete,create" }

  the_data_source:
    steps:
      - config: |
          data "null_data_source" "all" {
            count                = 4
            inputs               = [null, {}, { a = "1", b = null }, { a = tostring(lookup({}, local.unknown, "a")) }][count.index]
            has_computed_default = [null, "", "set", null][count.index]
          }
          output "first" {
            value = [for name in ["inputs", "outputs", "has_computed_default", "id"] : data.null_data_source.all[0][name]]
          }
          output "random_is_digits" {
            value = alltrue([for read in data.null_data_source.all : can(regex("^[0-9]+$", read.random))])
          }
        expect:
          data.null_data_source.all warns: true
          output first: [null, null, default, static]
          output random_is_digits: true
