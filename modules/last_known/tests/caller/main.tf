terraform {
  required_providers {
    value = { source = "terraform.local/local/value" }
  }
}

# Each new revision makes every value unknown for one run.
variable "revision" {
  type = number
}

resource "value_promise" "revision" {
  value = var.revision
}

locals {
  values = {
    null          = null
    numbers       = toset([1, 2])
    list          = tolist(["a"])
    tuple         = ["a", 1]
    map           = tomap({ a = { size = 1 } })
    object        = { a = 1, b = "b" }
    secret        = sensitive("hunter2")
    secret_keys   = sensitive({ hunter2 = 1 })
    secret_item   = ["a", sensitive("hunter2")]
    secret_entry  = tomap({ a = sensitive("hunter2"), b = "b" })
    secret_member = { a = sensitive("hunter2"), b = 1 }
  }
}

module "case" {
  source   = "../.."
  for_each = toset(keys(local.values))

  value   = [local.values[each.key]][value_promise.revision.result * 0]
  initial = toset([])
}

resource "value_stash" "by_key" {
  for_each = module.case["secret_entry"].result
}

output "pending" {
  value = distinct([for case in module.case : case.pending])
}

# Equality compares types too.
output "initial" {
  value = alltrue([for case in module.case : nonsensitive(sensitive(case.result == toset([])))])
}

output "wrong" {
  value = [for name, value in local.values : name if nonsensitive(sensitive(module.case[name].result != value))]
}

output "secret" {
  value = [for name in keys(local.values) : name if issensitive(jsonencode([module.case[name].result]))]
}
