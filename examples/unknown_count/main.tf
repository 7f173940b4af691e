resource "value_promise" "addresses" {
  value = ["10.0.0.1", "10.0.0.2"]
}

module "addresses" {
  source  = "../../modules/last_known"
  value   = value_promise.addresses.result
  initial = []
}

resource "value_stash" "record" {
  count = length(module.addresses.result)
  value = module.addresses.result[count.index]
}

output "records" {
  value = length(value_stash.record)
}
