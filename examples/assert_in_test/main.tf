resource "value_promise" "id" {
  value = "i-123"
}

resource "value_stash" "server" {
  value = { name = "web", id = value_promise.id.result }
}

output "name" {
  value = value_stash.server.value.name
}
