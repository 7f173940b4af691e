# After an apply, -var=tag=2 shows the grant as "(known after apply)", and so does
# -var=tag=2 -var=action=admin. `tf-unknowns review` tells the two apart.

terraform {
  required_version = ">= 1.4"
}

variable "tag" { default = 1 }
variable "action" { default = "read" }

resource "terraform_data" "bucket" {
  input = { name = "logs", tag = var.tag }
}

# Stands for aws_iam_policy_document: it returns what it is given, and needs no provider.
data "terraform_remote_state" "policy" {
  backend  = "local"
  config   = { path = "${path.module}/empty.json" }
  defaults = { Resource = terraform_data.bucket.input.name, Action = var.action }
}

resource "terraform_data" "grant" {
  input = jsonencode({ Statement = [data.terraform_remote_state.policy.outputs] })
}
