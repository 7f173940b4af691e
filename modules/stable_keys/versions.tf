terraform {
  # OpenTofu 1.7 has provider functions. Terraform has them from 1.8.
  required_version = ">= 1.7"

  required_providers {
    value = {
      source  = "terraform.local/local/value"
      version = "~> 0.9.0"
    }
  }
}
