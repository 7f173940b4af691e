# Stands for a resource whose attributes are unknown until apply.
resource "value_promise" "cluster" {
  value = {
    key_id       = "key-123"
    name_servers = tolist(["ns1", "ns2"])
    endpoints    = tomap({ read = "10.0.0.1", write = "10.0.0.2" })
  }
}

locals {
  cluster = value_promise.cluster.result
}

resource "value_checked" "key_id" {
  value  = provider::value::assume_not_null(tostring(local.cluster.key_id))
  source = local.cluster.key_id
}

resource "value_stash" "grant" {
  count = value_checked.key_id.value != null ? 1 : 0
}

resource "value_stash" "delegation" {
  count = length(provider::value::assume_length(tolist(local.cluster.name_servers), 2, 2))
  value = local.cluster.name_servers[count.index]
}

resource "value_stash" "record" {
  for_each = provider::value::assume_keys(tomap(local.cluster.endpoints), ["read", "write"])
  value    = each.value
}

output "instances" {
  value = [length(value_stash.grant), length(value_stash.delegation), length(value_stash.record)]
}
