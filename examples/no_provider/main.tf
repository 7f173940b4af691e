variable "network_range" {
  default = "10.0.0.0/16"
}

# Stands for a network, whose id and range are unknown until apply.
resource "value_promise" "network" {
  value = { id = "net-123", range = var.network_range }
}

locals {
  network_id    = tostring(value_promise.network.result.id)
  network_range = value_promise.network.result.range
}

resource "value_stash" "flow_log" {
  count = coalesce(local.network_id) != null ? 1 : 0
}

resource "value_stash" "subnet" {
  for_each = { a = 1, b = 2 }
  value    = cidrsubnet(local.network_range, 8, each.value)
}

output "flow_logs" {
  value = length(value_stash.flow_log)
}

output "ranges" {
  value = [for subnet in value_stash.subnet : subnet.value]
}
