run "passes_while_pending" {
  assert {
    condition     = output.pending && length(output.subnets) == 0
    error_message = "The first run should use `initial`."
  }
}

run "catches_up" {
  assert {
    condition     = !output.pending && output.subnets == ["a", "b"]
    error_message = "The second run should create the subnets."
  }
}
