# yaml-language-server: $schema=../.json/shared.json
attributes:
  keepers:
    type: map(string)
    optional: true
    forces_replacement: on_entry_change
    description: Any values that the result should last as long as.
  seed:
    type: string
    optional: true
    forces_replacement: true
    description: |
      Makes the result repeatable: the same seed and arguments give the same result, here and in
      `hashicorp/random`. An empty seed counts as none.
  drawn: { type: string, computed: true, stable: true, never_null: true, description: The result. }

  # The arguments of a string or a password.
  length:
    type: integer
    required: true
    range: { min: 1, max: 100000 }
    description: The number of characters. It must be at least the sum of the `min_` arguments.
  upper: { type: bool, default: true, description: Whether to draw from `A` to `Z`. }
  lower: { type: bool, default: true, description: Whether to draw from `a` to `z`. }
  special: { type: bool, default: true, description: "Whether to draw from `!@#$%&*()-_=+[]{}<>:?`." }
  numeric:
    type: bool
    optional: true
    computed: true
    forces_replacement: true
    description: Whether to draw from `0` to `9`. Defaults to `number`, or else to `true`.
  number:
    type: bool
    optional: true
    computed: true
    forces_replacement: true
    deprecated: Rename it to `numeric`, which replaces nothing.
    description: The former name of `numeric`. If both are set, they must be equal.
  min_upper:
    type: integer
    default: 0
    range: &minimum { min: 0, max: 100000 }
    description: The least number of capital letters, even if `upper` is `false`.
  min_lower:
    type: integer
    default: 0
    range: *minimum
    description: The least number of small letters, even if `lower` is `false`.
  min_numeric:
    type: integer
    default: 0
    range: *minimum
    description: The least number of digits, even if `numeric` is `false`.
  min_special:
    type: integer
    default: 0
    range: *minimum
    description: The least number of special characters, even if `special` is `false`.
  override_special:
    type: string
    optional: true
    description: The special characters to use instead of the usual ones. An empty string counts as none given.
  bcrypt_hash:
    type: string
    computed: true
    sensitive: true
    description: A bcrypt hash, at cost 10, of the first 72 bytes of `result`.

  byte_count:
    type: integer
    required: true
    range: { min: 1, max: 100000 }
    description: The number of bytes.

text:
  importing_characters: |
    The id to import is the text itself. `length` becomes its length in bytes, and the other arguments
    get their defaults. If your configuration gives them other values, the next plan replaces what you
    imported, unless `lifecycle { ignore_changes = [...] }` names them.
  unknown_override: |
    Two changes of `override_special` keep the result. One is from `""` to null. The other is to a value
    that is unknown at plan: if it then turns out to differ, that apply fails and the next one replaces
    the resource.
