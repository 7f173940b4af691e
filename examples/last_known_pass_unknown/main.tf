variable "note" {
  type    = string
  default = "first"
}

resource "value_stash" "group" {
  value = var.note
}

# Stands for a lookup of the group's region. Any change to the group puts it off until apply.
data "value_pin" "group" {
  value      = "north"
  depends_on = [value_stash.group]
}

module "region" {
  source       = "../../modules/last_known"
  value        = nonsensitive(data.value_pin.group.result)
  pass_unknown = true
}

# With the lookup's own result, each new note would replace the network.
resource "terraform_data" "network" {
  triggers_replace = module.region.result
}

output "network" {
  value = terraform_data.network.id
}
