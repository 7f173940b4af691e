variable "clusters" {
  description = "The zones that each cluster will report."
  type        = map(list(string))
  default     = {}
}

# Stands for a cluster, whose zones are unknown until it is there.
resource "value_promise" "cluster" {
  for_each = var.clusters
  value    = each.value
}

module "all_zones" {
  source = "../../modules/last_known"
  value  = toset(flatten(["a", [for cluster in value_promise.cluster : cluster.result]]))
}

resource "value_stash" "subnet" {
  for_each = module.all_zones.result
  value    = each.key
}

moved {
  from = module.zones
  to   = module.all_zones
}

output "subnets" {
  value = keys(value_stash.subnet)
}
