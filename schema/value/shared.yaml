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
      Names this instance between plan and apply. It must be known at plan and be unique, so with `count`
      or `for_each`, put the index or key in it.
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

  tested_argument:
    type: dynamic
    required: true
    description: What to test. It is stored in state, like any argument.

text:
  workdir_note: "`{workdir}` in it stands for the root module's directory."

  seedless_note: |
    On Terraform 1.8 or OpenTofu 1.7 and later, the provider's `is_known` module gives the same answer
    more simply. This resource works on every CLI, and needs two things from you:

    - `guid_seed`, the *seed*, is a name under which the answer waits for the apply.
    - `proposed_unknown` takes the value of a `value_unknown_proposer`, the *proposer*. That is unknown
      in every plan and known at apply, which tells the two apart. So every plan shows an update.

  provider_metadata: |
    No two instances of one type may have the same seed in one workspace. In a module that you publish,
    put `path.module` in each seed, and something from the inputs if the module can be called twice.

    A `guid_seed_addition` is added to many seeds at once. In a `provider "value"` block it counts
    wherever that configuration is used, so give each alias its own. In a `provider_meta "value"` block it
    counts for that module's own resources, but OpenTofu has decided to ignore such blocks in a future
    version. An addition must be known at plan. `{workdir}` in it stands for the root module's directory,
    which tells projects apart when they share one `plan_record_dir`.

  carrying: |
    At apply the CLI plans each change again, with every value known, so the answer has to travel from
    the plan to the apply. It waits in a *plan record*, a small file under `.terraform` or under the
    provider's `plan_record_dir`. Carry that folder to wherever you apply a saved plan, and select the
    plan's workspace there. Apply removes the record, and one that nobody reads goes after 30 days.
    Terraform 1.16 keeps the answer in the plan file instead.

    | Situation | What happens |
    |---|---|
    | Two saved plans wait at once. | The later one overwrites the record. If the answer has changed, the CLI refuses the earlier plan. `guid_seed_addition = plantimestamp()` in the provider block keeps them apart. |
    | Test `run` blocks have `parallel = true`. | One uses up the other's record, which fails with "No answer from the plan". Give each run its own `guid_seed_addition`. |
    | `proposed_unknown` is known at plan, or is in `ignore_changes`. | The plan fails with the same error. |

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

  untyped_note: |
    An unknown that has no type yet, such as the `output` of a `terraform_data`, needs one first: put
    `tostring`, `tolist`, `toset` or `tomap` around it.
