resource "value_promise" "key" {
  value = "key-123"
}

locals {
  key_id = value_promise.key.result
}

module "key_id" {
  source = "../../modules/is_known"
  value  = local.key_id
}

# An id that is yet to be made will not be null.
resource "value_stash" "grant" {
  count = (module.key_id.result ? local.key_id != null : true) ? 1 : 0
  value = local.key_id
}

output "grants" {
  value = length(value_stash.grant)
}
