terraform {
  required_providers {
    value = { source = "terraform.local/local/value" }
  }
}
