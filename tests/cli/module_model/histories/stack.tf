# Objects whose ids are unknown until they exist, and an instance for each id through each module.

variable "objects" {
  type = list(object({ name = string, revision = number }))
}

variable "per_entry" {
  type = bool
}

# The name of an object whose creation fails, or "users" for that of every instance on them.
variable "fault" {
  type = string
}

resource "terraform_data" "object" {
  for_each         = { for object in var.objects : object.name => object.revision }
  triggers_replace = each.value
  provisioner "local-exec" { command = "test '${var.fault}' != ${each.key}" }
}

locals {
  # Under -refresh-only, a new object is not there.
  ids = [
    for object in var.objects : terraform_data.object[object.name].id
    if contains(keys(terraform_data.object), object.name)
  ]
}

module "keys" {
  source = "../../../modules/stable_keys"
  value  = local.ids
  strict = false
}

module "last" {
  source    = "../../../modules/last_known"
  value     = toset(local.ids)
  initial   = toset([])
  per_entry = var.per_entry
}

resource "terraform_data" "by_key" {
  for_each         = module.keys.result
  triggers_replace = each.value
  provisioner "local-exec" { command = "test '${var.fault}' != users" }
  lifecycle { create_before_destroy = false }
}

resource "terraform_data" "by_id" {
  for_each         = module.last.result
  triggers_replace = each.value
  provisioner "local-exec" { command = "test '${var.fault}' != users" }
  lifecycle { create_before_destroy = false }
}

output "keyed" {
  value = module.keys.result
}
