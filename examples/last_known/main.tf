variable "zones" {
  type    = set(string)
  default = ["a", "b"]
}

variable "existing_zones" {
  description = "The zones that had a subnet before the module was added."
  type        = set(string)
  default     = []
}

# Stands for a resource whose attribute is unknown whenever it changes.
resource "value_promise" "zones" {
  value = var.zones
}

module "zones" {
  source  = "../../modules/last_known"
  value   = value_promise.zones.result
  initial = var.existing_zones
}

resource "value_stash" "subnet" {
  for_each = module.zones.result
  value    = each.key
}

output "subnets" {
  value = keys(value_stash.subnet)
}

output "pending" {
  value = module.zones.pending
}
