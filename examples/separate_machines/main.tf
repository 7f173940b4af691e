provider "value" {
  plan_record_dir = "plan-records" # keep this folder with the plan file
}

resource "value_unknown_proposer" "this" {}

resource "value_promise" "id" {
  value = "i-123"
}

resource "value_is_known" "id" {
  value            = value_promise.id.result
  guid_seed        = "id"
  proposed_unknown = value_unknown_proposer.this.value
}

output "known" {
  value = value_is_known.id.result
}
