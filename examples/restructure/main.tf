resource "value_promise" "subnet" {
  for_each = toset(["a", "b"])
  value    = "subnet-${each.key}"
}

# The keys are known. Only the values wait for apply.
resource "value_stash" "route" {
  for_each = value_promise.subnet
  value    = each.value.result
}

output "routes" {
  value = keys(value_stash.route)
}
