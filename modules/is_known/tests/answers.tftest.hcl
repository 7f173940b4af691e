variables {
  first_answers = {
    known          = "true true"
    null           = "true true"
    typed_null     = "true true"
    unknown        = "false false "
    untyped        = "false false "
    list           = "true false [1]"
    set            = "true false [*]"
    map            = "true false [\"a b\"]"
    object         = "true false .servers[0].id"
    secret         = "true true"
    unknown_secret = "false false "
    secret_keys    = "true false (sensitive)"
  }
}

run "answers_are_known_at_plan" {
  command = plan

  module {
    source = "./tests/caller"
  }

  assert {
    condition     = output.answers == var.first_answers
    error_message = "Wrong answers: ${jsonencode(output.answers)}"
  }
}

run "answers_are_the_same_after_apply" {
  command = apply

  module {
    source = "./tests/caller"
  }

  assert {
    condition     = output.answers == var.first_answers && length(value_stash.counted) == 1
    error_message = "Wrong answers: ${jsonencode(output.answers)}"
  }
}

run "everything_is_known_in_the_next_plan" {
  command = plan

  module {
    source = "./tests/caller"
  }

  assert {
    condition     = alltrue([for answer in output.answers : answer == "true true"])
    error_message = "Wrong answers: ${jsonencode(output.answers)}"
  }
}
