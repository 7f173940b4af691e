terraform {
  required_providers {
    value = { source = "terraform.local/local/value" }
  }
}

resource "value_promise" "id" {
  value = "a"
}

locals {
  untyped = value_promise.id.result
  unknown = tostring(value_promise.id.result)
}

# Each case is a call of its own, so that no value is converted to the type of another.
module "case" {
  source = "../.."
  for_each = toset([
    "known", "null", "typed_null", "unknown", "untyped", "list", "set", "map", "object",
    "secret", "unknown_secret", "secret_keys",
  ])

  value = {
    known          = "a"
    null           = null
    typed_null     = tostring(null)
    unknown        = "id-${local.unknown}"
    untyped        = local.untyped
    list           = tolist(["a", local.unknown])
    set            = toset(["b", local.unknown])
    map            = tomap({ "a b" = local.unknown })
    object         = { servers = [{ id = local.untyped }], name = "web" }
    secret         = sensitive("hunter2")
    unknown_secret = sensitive(local.unknown)
    secret_keys    = { inner = sensitive({ hunter2 = local.unknown }) }
  }[each.key]
}

resource "value_stash" "counted" {
  count = module.case["secret"].fully ? 1 : 0
}

# Not sensitive, so the CLI refuses it if any answer is.
output "answers" {
  value = { for name, case in module.case : name => join(" ", concat([case.result, case.fully], case.unknown_paths)) }
}
