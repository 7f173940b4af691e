# A plain `terraform apply` fails here with "Invalid for_each argument".
# `tf-unknowns explain` says why, and `tf-unknowns apply` applies it in two stages.

terraform {
  required_version = ">= 1.4"
}

# Like a cloud's, its id is known only after it is created.
resource "terraform_data" "cluster" {}

locals {
  suffix = substr(terraform_data.cluster.id, 0, 8)
}

module "dns" {
  source = "./vendor/dns"
  records = [
    { name = "api-${local.suffix}", type = "A" },
    { name = "web-${local.suffix}", type = "CNAME" },
  ]
}

output "records" {
  value = module.dns.names
}
