resource "value_unknown_proposer" "this" {}

# Stands for any attribute that is known only after apply.
resource "value_promise" "id" {
  value = "i-123"
}

resource "value_is_known" "literal" {
  value            = "hello"
  guid_seed        = "literal"
  proposed_unknown = value_unknown_proposer.this.value
}

resource "value_is_known" "id" {
  value            = value_promise.id.result
  guid_seed        = "id"
  proposed_unknown = value_unknown_proposer.this.value
}

# The answers are known at plan, so they can drive count.
resource "value_stash" "per_known_value" {
  count = (value_is_known.literal.result ? 1 : 0) + (value_is_known.id.result ? 1 : 0)
}

output "known_value" {
  value = value_is_known.literal.result
}

output "unknown_value" {
  value = value_is_known.id.result
}

output "count" {
  value = length(value_stash.per_known_value)
}
