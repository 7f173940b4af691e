resource "value_promise" "id" {
  value = "i-123"
}

locals {
  servers = [{ name = "web", id = value_promise.id.result }]
}

module "servers" {
  source = "../../modules/is_known"
  value  = local.servers
}

output "unknown_paths" {
  value = module.servers.unknown_paths
}
