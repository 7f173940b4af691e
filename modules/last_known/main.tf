# A conditional would convert its two values to one type, so this module chooses by index.

module "value" {
  source = "../is_known"
  value  = var.value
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
  value   = [null, local.entry][module.value.fully ? 1 : 0]
  pending = !module.value.fully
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
