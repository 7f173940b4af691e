# terraform-aws-modules as people call them. The endpoint and the keys come from the environment.

terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region                  = "us-east-1"
  s3_use_path_style       = true
  skip_metadata_api_check = true
  max_retries             = 1
}

variable "tag" { default = "1" }
variable "is_widened" { default = false }

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
  tags       = { revision = var.tag }
}

resource "aws_subnet" "private" {
  for_each          = { a = 0, b = 1 }
  vpc_id            = aws_vpc.main.id
  availability_zone = "us-east-1${each.key}"
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, each.value)
}

module "bucket" {
  source   = "./vendor/terraform-aws-s3-bucket"
  for_each = toset(["assets", "backups", "logs"])

  bucket                                = "review-${each.key}"
  tags                                  = { revision = var.tag }
  attach_deny_insecure_transport_policy = true
  attach_require_latest_tls_policy      = !(var.is_widened && each.key == "logs")
}

module "role" {
  source     = "./vendor/terraform-aws-iam/modules/iam-role"
  depends_on = [module.bucket]

  name            = "reader"
  use_name_prefix = false
  trust_policy_permissions = {
    Ec2 = {
      actions    = ["sts:AssumeRole"]
      principals = [{ type = "Service", identifiers = ["ec2.amazonaws.com"] }]
    }
  }
  create_inline_policy = true
  inline_policy_permissions = {
    Logs = {
      actions   = [var.is_widened ? "s3:*" : "s3:GetObject"]
      resources = ["${module.bucket["logs"].s3_bucket_arn}/*"]
    }
  }
}

module "cluster" {
  source     = "./vendor/terraform-aws-eks"
  depends_on = [aws_vpc.main]

  name                    = "review"
  kubernetes_version      = "1.33"
  vpc_id                  = aws_vpc.main.id
  subnet_ids              = values(aws_subnet.private)[*].id
  kms_key_administrators  = ["arn:aws:iam::123456789012:${var.is_widened ? "root" : "role/admin"}"]
  dataplane_wait_duration = "1s"
  # It would fetch the certificate of the cluster's issuer, which is not on loopback.
  enable_irsa = false
}
