run "starts_from_initial" {
  command = apply

  module {
    source = "./tests/caller"
  }

  variables {
    revision = 1
  }

  assert {
    condition     = one(output.pending) == true
    error_message = "pending should be true."
  }

  assert {
    condition     = output.initial
    error_message = "Every result should be `initial`."
  }
}

run "follows_a_known_value" {
  command = apply

  module {
    source = "./tests/caller"
  }

  variables {
    revision = 1
  }

  assert {
    condition     = one(output.pending) == false
    error_message = "pending should be false."
  }

  assert {
    condition     = length(output.wrong) == 0 && length(value_stash.by_key) == 2
    error_message = "These differ from their value: ${jsonencode(output.wrong)}"
  }

  assert {
    condition     = output.secret == ["secret", "secret_entry", "secret_item", "secret_keys", "secret_member"]
    error_message = "The sensitive results are ${jsonencode(output.secret)}."
  }
}

run "remembers_while_unknown" {
  command = apply

  module {
    source = "./tests/caller"
  }

  variables {
    revision = 2
  }

  assert {
    condition     = one(output.pending) == true
    error_message = "pending should be true."
  }

  assert {
    condition     = length(output.wrong) == 0 && length(value_stash.by_key) == 2
    error_message = "These differ from their value: ${jsonencode(output.wrong)}"
  }

  assert {
    condition     = output.secret == ["secret", "secret_entry", "secret_item", "secret_keys", "secret_member"]
    error_message = "The sensitive results are ${jsonencode(output.secret)}."
  }
}

run "catches_up" {
  command = apply

  module {
    source = "./tests/caller"
  }

  variables {
    revision = 2
  }

  assert {
    condition     = one(output.pending) == false
    error_message = "pending should be false."
  }

  assert {
    condition     = length(output.wrong) == 0 && length(value_stash.by_key) == 2
    error_message = "These differ from their value: ${jsonencode(output.wrong)}"
  }

  assert {
    condition     = output.secret == ["secret", "secret_entry", "secret_item", "secret_keys", "secret_member"]
    error_message = "The sensitive results are ${jsonencode(output.secret)}."
  }
}
