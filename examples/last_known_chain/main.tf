resource "value_promise" "zones" {
  value = toset(["a", "b"])
}

module "zones" {
  source  = "../../modules/last_known"
  value   = value_promise.zones.result
  initial = toset([])
}

resource "value_promise" "gateway" {
  for_each = module.zones.result
  value    = "gateway-${each.key}"
}

module "gateways" {
  source   = "../../modules/last_known"
  value    = toset([for gateway in value_promise.gateway : gateway.result])
  initial  = toset([])
  wait_for = [module.zones.pending]
}

resource "value_stash" "route" {
  for_each = module.gateways.result
}

output "routes" {
  value = keys(value_stash.route)
}
