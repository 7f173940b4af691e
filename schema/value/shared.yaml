# yaml-language-server: $schema=../.json/shared.json
attributes:
  guid_seed_addition:
    type: string
    optional: true
    description: Added to the `guid_seed` of the resources in this module. {{workdir_note}}
  guid_seed:
    type: string
    required: true
    description: |
      Names this instance between plan and apply. It must be known at plan, and no other instance of
      this type may have it: with `count` or `for_each`, put the index or key in it.
  proposed_unknown:
    type: dynamic
    required: true
    description: |
      The `value` of a `value_unknown_proposer`, which tells plan (unknown) from apply (known).
  answer:
    type: bool
    optional: true
    computed: true
    description: |
      The answer. It is known at plan, so it can drive `count`. Setting it makes it an assertion: the
      plan fails if the answer differs. `result = false` therefore fails every later plan once the
      value is known, that of a destroy too.

  memory_value:
    type: dynamic
    optional: true
    description: What to remember. A null, with or without a type, leaves the memory as it is.
  memory_triggers:
    type: dynamic
    optional: true
    starts_afresh: true
    description: Any value.
  memory_result:
    type: dynamic
    rule: { latest: value }
    description: The remembered value.
  memory_previous:
    type: dynamic
    rule: { previous: result }
    description: The value remembered before it.

  tested_argument:
    type: dynamic
    required: true
    description: What to test. It is stored in state, like any argument.

text:
  workdir_note: "`{workdir}` in it stands for the root module's directory."

  seedless_note: |
    Every plan shows this resource as changed, because its proposer is unknown in every plan. On
    Terraform 1.8 or OpenTofu 1.7 and later, the provider's `is_known` module gives the same answer
    with no seed, no proposer and no change.

  provider_metadata: |
    The seed that names an instance has five parts: two additions, the resource type, the workspace
    and `guid_seed`. Each addition is a `guid_seed_addition`:

    | Where it is set | Where it counts |
    |---|---|
    | `provider "value"` | in every module that uses this provider configuration |
    | `provider_meta "value"`, inside a module's `terraform` block | for that module's own resources, not those of its children |

    Use `provider_meta` in a module that you publish, so that its seeds cannot clash with its
    caller's. It takes constants only, so two calls of one module still need different `guid_seed`s.
    Give each provider alias its own addition.

    `{workdir}` in either addition stands for the root module's directory, and never shows as a
    change. It tells projects apart when they share one `plan_record_dir`. An addition that is unknown
    at plan is an error.

  carrying: |
    At apply the CLI plans each change again, with every value known, so the answer has to travel
    from the plan to the apply.

    - Terraform 1.16 and later keep it in the plan file, and seeds need not be unique. This was tested
      with a gRPC client that plans in one process and again in another, not with Terraform 1.16.
    - With other CLIs it waits in a plan record, a small file under `.terraform` or `plan_record_dir`.
      Carry that folder to wherever you apply a saved plan, and select the plan's workspace there.
      Apply removes the record. One that nobody reads is removed after 30 days.

    A later plan overwrites the record. If the answer has changed, the CLI then refuses the earlier
    saved plan; `guid_seed_addition = plantimestamp()` in the provider block keeps the two apart.

  where_safe: |
    **Safe in the `value` of a `data.value_pin`, in `terraform test` assertions and for debugging.**
    It describes the value at the moment of the call, and apply calls it again when everything is
    known. Used directly in a resource, its answer flips and the apply fails with "Provider produced
    inconsistent final plan". In a precondition it fails `terraform validate`, where every variable is
    unknown.

  argument_note: |
    Any value. OpenTofu skips the call for a bare `null` or an unknown of unknown type, which a list
    around the value avoids. A sensitive argument makes the result sensitive.
