resource "value_promise" "id" {
  value = "i-123"
}

locals {
  servers = [{ name = "web", id = value_promise.id.result }]
}

check "servers_are_known" {
  assert {
    condition     = provider::value::is_fully_known([local.servers])
    error_message = "Unknown: ${join(", ", provider::value::unknown_paths({ servers = local.servers }))}"
  }
}

module "servers" {
  source = "../../modules/is_known"
  value  = local.servers
}

output "unknown_paths" {
  value = [for path in module.servers.unknown_paths : "servers${path}"]
}
