run "only_the_id_waits_for_apply" {
  command = plan

  assert {
    condition     = provider::value::unknown_paths(value_stash.server.value) == tolist([".id"])
    error_message = "Callers use the name in for_each, so it must be known at plan."
  }
}
