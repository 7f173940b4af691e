resource "value_promise" "zones" {
  value = toset(["a"])
}

module "zones" {
  source  = "../../modules/last_known"
  value   = value_promise.zones.result
  initial = toset(["a"])
}

resource "terraform_data" "subnet" {
  for_each = module.zones.result
}

import {
  to = terraform_data.subnet["a"]
  id = "subnet-123"
}

output "id" {
  value = terraform_data.subnet["a"].id
}
