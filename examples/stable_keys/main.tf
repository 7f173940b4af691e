variable "subnet_ranges" {
  type    = map(string)
  default = { a = "10.0.1.0/24", b = "10.0.2.0/24", c = "10.0.3.0/24", d = "10.0.4.0/24" }
}

# Stands for a subnet: a new range replaces it, and its id is then unknown.
resource "terraform_data" "subnet" {
  for_each         = var.subnet_ranges
  triggers_replace = each.value
}

module "subnet_ids" {
  source = "../../modules/stable_keys"
  value  = [for subnet in terraform_data.subnet : subnet.id]
}

resource "terraform_data" "attachment" {
  for_each         = module.subnet_ids.result # in place of toset(...)
  triggers_replace = each.value
}

output "attachments" {
  value = keys(terraform_data.attachment)
}
