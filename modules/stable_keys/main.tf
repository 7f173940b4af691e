locals {
  # A function's result is sensitive if any part of its argument is. The shape is no secret.
  marked = provider::value::describe_elements({ value = var.value })
  shape  = nonsensitive(sensitive(local.marked))

  # What needs keys. A lookup keeps the type, which a conditional would convert.
  elements = { list = var.value, set = local.marked.set_elements, map = [], unknown = [], other = [] }[local.shape.kind]

  unknown_settings = nonsensitive(sensitive(
    provider::value::unknown_paths({ key_by_value = var.key_by_value, strict = var.strict })
  ))

  seen_now = {
    unknown = local.shape.unknown
    preferred_keys = {
      for position in(var.key_by_value ? local.shape.strings : []) : position => local.elements[position]
      if !issensitive(local.elements[position])
    }
  }
}

# At apply every element is known. The pin keeps what the plan saw.
data "value_pin" "seen" {
  value = local.seen_now
}

resource "value_stable_keys" "this" {
  digest_by_position = { for position, digest in local.shape.digests : position => digest }
  unknown_positions  = join(" ", data.value_pin.seen.value.unknown)
  preferred_keys     = data.value_pin.seen.value.preferred_keys

  # Unlike an error from the provider, these conditions let a destroy through.
  lifecycle {
    precondition {
      condition     = local.shape.kind != "unknown"
      error_message = "The length or the keys of `value` are unknown, so stable_keys cannot tell how many instances to plan. If it is `toset(list)`, pass the list itself. If you know the length of a list or the keys of a map, say so with provider::value::assume_length or provider::value::assume_keys. If only an apply can tell, use the last_known module."
    }

    precondition {
      condition     = local.shape.kind != "other"
      error_message = "`value` must be a list, tuple, set, map or object, and must not be null."
    }

    precondition {
      condition     = length(local.unknown_settings) == 0
      error_message = "${join(" and ", [for path in local.unknown_settings : "`${trimprefix(path, ".")}`"])} must be known at plan."
    }

    # The result of a pin that was put off is unknown. An unknown `key_by_value` puts it off too.
    precondition {
      condition     = length(local.shape.unknown) == 0 || length(local.unknown_settings) > 0 || provider::value::is_fully_known([data.value_pin.seen.result])
      error_message = "An element is unknown, and a depends_on around this module waits for a pending change, so the keys cannot be kept until apply. Remove that depends_on, or call this module outside the one that has it."
    }

    precondition {
      condition     = data.value_pin.seen.result != null
      error_message = "Do not mock the value provider. It needs no credentials, and stable_keys cannot assign keys without it."
    }

    # `guessed` and `had_keys` describe the last change, which is this one if an element is unknown.
    # In state from version 0.7 they are null.
    postcondition {
      condition     = !(var.strict && self.guessed == true && length(data.value_pin.seen.value.unknown) > 0)
      error_message = "stable_keys would have to guess which element an unknown one stands for, and `strict` is set. Remove, add or move elements in one apply, and replace them in another."
    }

    postcondition {
      condition     = !(local.shape.kind == "set" && self.had_keys == true && length(data.value_pin.seen.value.unknown) > 1)
      error_message = "`value` is a set that is unknown as a whole, so every instance would be updated or replaced, even if only one element changes. If it is `toset(list)`, pass the list itself, and the elements that are known keep their keys. To change every instance all the same, put `tolist` around the set, inside the assume_length."
    }
  }
}

locals {
  positions = nonsensitive(sensitive(provider::value::stable_keys_positions(local.shape.digests, value_stable_keys.this)))
  keyed     = { for key, position in local.positions.by_key : key => local.elements[position] }
}
