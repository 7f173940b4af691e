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
      this type may have it: with `count` or `for_each`, put the index or key in it, and in a module
      put `path.module` in it.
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
    It needs two things from you. The *seed* is a name under which its answer waits for apply. The
    *proposer* is a `value_unknown_proposer`, whose value is unknown in every plan, so that the resource
    can tell plan from apply. Every plan therefore shows the resource as changed. On Terraform 1.8 or
    OpenTofu 1.7 and later, the provider's `is_known` module gives the same answer without either.

  provider_metadata: |
    The seed that names an instance has five parts: two additions, the resource type, the workspace
    and `guid_seed`. Each addition is a `guid_seed_addition`:

    | Where it is set | Where it counts |
    |---|---|
    | `provider "value"` | in every module that uses this provider configuration |
    | `provider_meta "value"`, inside a module's `terraform` block | for that module's own resources, not those of its children |

    In a module that you publish, put `path.module` in each `guid_seed`, so that its seeds cannot clash
    with its caller's. Two calls of one local folder have the same `path.module`, so they also need
    something from their inputs. Give each provider alias its own addition.

    `provider_meta` works too, but takes constants only, and OpenTofu has decided to ignore such blocks
    in a future version. Do not rely on it alone.

    `{workdir}` in either addition stands for the root module's directory, and never shows as a
    change. It tells projects apart when they share one `plan_record_dir`. An addition that is unknown
    at plan is an error.

  carrying: |
    At apply the CLI plans each change again, with every value known, so the answer has to travel
    from the plan to the apply.

    It waits in a *plan record*, a small file under `.terraform` or `plan_record_dir`. Carry that folder
    to wherever you apply a saved plan, and select the plan's workspace there. Apply removes the
    record, and so does a destroy. One that nobody reads is removed after 30 days.

    Terraform 1.16 keeps the answer in the plan file instead, and seeds need not be unique there.

    | Where | What happens |
    |---|---|
    | Two saved plans | The later one overwrites the record. If the answer has changed, the CLI refuses the earlier plan. `guid_seed_addition = plantimestamp()` in the provider block keeps the two apart. |
    | `run` blocks with `parallel = true` | They share the records, so one uses up the other's: "No answer from the plan". Give each run its own `guid_seed_addition`, or use the `is_known` module. |
    | `ignore_changes` on `proposed_unknown`, or `all` | The plan looks like an apply: "No answer from the plan". On `result`, it makes the last answer an assertion. |
    | A plan that is never applied, and then a `proposed_unknown` that is known | The next plan takes the old record for its own and shows the old answer. Its apply, and every later plan, finds no record. |

  where_safe: |
    **Safe in the `value` of a `data.value_pin`, in `terraform test` assertions and for debugging.**
    It describes the value at the moment of the call, and apply calls it again when everything is
    known. Used directly in a resource, its answer flips and the apply fails with "Provider produced
    inconsistent final plan". In a precondition it fails `terraform validate`, where every variable is
    unknown.

  argument_note: |
    Any value. OpenTofu skips the call for a bare `null` or an unknown of unknown type, which a list
    around the value avoids. A sensitive argument makes the result sensitive.

  assumption_note: |
    The assumption is checked as soon as enough is known. If that is during apply, the CLI may skip the
    check, which `value_checked` prevents. By then the plan has acted on it, so assume only what the
    upstream resource guarantees.

    A wrong assumption is an error that quotes no value and no key. It fails every later plan until it is
    corrected, that of `destroy` too unless you add `-refresh=false`. The result is sensitive as a whole
    if any part of an argument is.

  imported_triggers: |
    The first `triggers` that the resource sees after that, null aside, is stored and is not a change.

  untyped_note: |
    An unknown that has no type yet, such as the `output` of a `terraform_data`, needs one first: put
    `tostring`, `tolist`, `toset` or `tomap` around it.
