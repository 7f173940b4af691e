locals {
  # OpenTofu skips the call for a bare null or an unknown of unknown type, hence the list.
  marked_paths = provider::value::unknown_paths([var.value])

  # The result is sensitive if any part of the value is. That something is unknown is no secret,
  # but the keys that lead to it may be.
  paths      = [for path in nonsensitive(sensitive(local.marked_paths)) : trimprefix(path, "[0]")]
  shows_keys = anytrue([for path in local.paths : path != ""])
  paths_now  = sort(issensitive(local.marked_paths) && local.shows_keys ? ["(sensitive)"] : local.paths)
}

# At apply the function finds everything known. The pin keeps what it found at plan.
data "value_pin" "paths" {
  value = local.paths_now
}

locals {
  # False under a depends_on with a pending change, which puts the pin off until apply.
  is_pinned = nonsensitive(sensitive(provider::value::is_fully_known([data.value_pin.paths.result])))

  # Without the pin, "fully known" is the only answer that apply will repeat.
  paths_at_plan = [local.paths_now, data.value_pin.paths.value][local.is_pinned ? 1 : 0]
}

# Exists only to fail the plan when there is no such answer.
data "value_pin" "no_answer" {
  count = local.is_pinned || length(local.paths_now) == 0 ? 0 : 1
  value = null

  lifecycle {
    # Always false. The CLI refuses a condition that refers to nothing.
    precondition {
      condition     = count.index < 0
      error_message = "The value is unknown, and a depends_on around this module waits for a pending change, so the answer cannot be kept until apply. Remove that depends_on, or call this module outside the one that has it."
    }
  }
}
