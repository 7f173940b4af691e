# A conditional would convert its two values to one type, so this module chooses by index.

# This asks for itself instead of calling ../is_known, so that the folder works on its own.
locals {
  # OpenTofu skips the call for a bare null or an unknown of unknown type, hence the list.
  known_now = nonsensitive(sensitive(provider::value::is_fully_known([var.value])))
}

# At apply the function finds everything known. The pin keeps what it found at plan.
data "value_pin" "known" {
  value = local.known_now
}

locals {
  # False under a depends_on with a pending change, which puts the pin off until apply.
  is_pinned = provider::value::is_fully_known([data.value_pin.known.result])
  known     = [local.known_now, data.value_pin.known.result][local.is_pinned ? 1 : 0]
}

locals {
  # The CLI strips sensitivity before a provider sees a value, so it is written down beside it.
  # jsonencode is sensitive if any part of its argument is.
  entry = {
    value      = var.value
    has_secret = issensitive(jsonencode([var.value]))
    secret_keys = try([
      for key in keys(var.value) : key
      if !issensitive(var.value) && issensitive(jsonencode([var.value[key]]))
    ], [])
  }
}

# The memory skips a null, and an entry is never one, even when its value is.
resource "value_sensitive_memory" "last" {
  value   = [null, local.entry][local.known ? 1 : 0]
  pending = !local.known

  lifecycle {
    # Without the pin, "known" is the only answer that apply will repeat.
    precondition {
      condition     = local.is_pinned || local.known_now
      error_message = "The value is unknown, and a depends_on around this module waits for a pending change, so the answer cannot be kept until apply. Remove that depends_on, or call this module outside the one that has it."
    }
  }
}

locals {
  stored = [
    nonsensitive(sensitive(value_sensitive_memory.last.result)),
    { value = var.initial, has_secret = false, secret_keys = [] },
  ][nonsensitive(sensitive(value_sensitive_memory.last.result == null)) ? 1 : 0]

  # A map gets its secret elements back one by one, so that its keys can still drive for_each.
  # `for` makes an object, which has to become a map again if the original was one.
  as_object = {
    for key, element in [{}, local.stored.value][length(local.stored.secret_keys) > 0 ? 1 : 0] :
    key => [element, sensitive(element)][contains(local.stored.secret_keys, key) ? 1 : 0]
  }
  was_object = nonsensitive(sensitive(local.as_object == local.stored.value))

  last = {
    plain  = local.stored.value
    secret = sensitive(local.stored.value)
    object = local.as_object
    map    = try(tomap(local.as_object), null)
  }[!local.stored.has_secret ? "plain" : length(local.stored.secret_keys) == 0 ? "secret" : local.was_object ? "object" : "map"]
}
