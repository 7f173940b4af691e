locals {
  # A function's result is sensitive if any part of its argument is. The shape is no secret.
  marked = provider::value::describe_elements({ value = var.value, key_by_value = var.key_by_value, strict = var.strict })
  shape  = nonsensitive(sensitive(local.marked))

  # What needs keys. A lookup keeps the type, which a conditional would convert.
  elements = { list = var.value, set = local.marked.set_elements, map = [], unknown = [], other = [] }[local.shape.kind]

  seen_now = {
    digests = sensitive(local.shape.has_unknown ? local.shape.digests_now : "")
    preferred_keys = {
      for position in local.shape.strings : position => local.elements[position]
      if !issensitive(local.elements[position])
    }
  }
}

# At apply every element is known. The pin keeps what the plan saw.
data "value_pin" "seen" {
  value = local.seen_now
}

resource "value_stable_keys" "this" {
  digests         = local.shape.digests
  digests_at_plan = data.value_pin.seen.value.digests
  preferred_keys  = data.value_pin.seen.value.preferred_keys
  strict          = var.strict
  is_set          = local.shape.kind == "set"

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
      condition     = local.shape.unknown_settings == ""
      error_message = "${local.shape.unknown_settings} must be known at plan."
    }

    # The result of a pin that was put off is unknown.
    precondition {
      condition     = !local.shape.has_unknown || provider::value::is_fully_known([data.value_pin.seen.result])
      error_message = "An element is unknown, and a depends_on around this module waits for a pending change, so the keys cannot be kept until apply. Remove that depends_on, or call this module outside the one that has it."
    }

    precondition {
      condition     = data.value_pin.seen.result != null
      error_message = "Do not mock the value provider. It needs no credentials, and stable_keys cannot assign keys without it."
    }

    postcondition {
      condition     = self.refusal == ""
      error_message = self.refusal
    }
  }
}

locals {
  keys  = jsondecode(nonsensitive(sensitive(provider::value::stable_keys_positions(local.shape.digests_now, value_stable_keys.this).keys)))
  keyed = { for position, key in local.keys : key => local.elements[position] if key != null }
}
