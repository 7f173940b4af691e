# The provider decides. This module does what a provider cannot: it pins what the plan saw, and it
# notes and restores what is sensitive.
#
# `nonsensitive(sensitive(x))` is x without its mark, whether it had one or not. Each expression costs
# the CLI about a millisecond for each call of the module, so there are few of them.

locals {
  # `[x] == null` is sensitive if any part of x is, and is known even if x is not.
  now = nonsensitive(sensitive(provider::value::last_known_observe({
    value        = var.value
    is_sensitive = issensitive(var.value)
    sensitive_entries = !can([for entry in var.value : null]) ? null : {
      for key, entry in var.value :
      key => issensitive(entry) ? null : [for name, field in entry : tostring(name) if issensitive([field] == null)]
      if issensitive([entry] == null)
    }
    initial             = var.initial
    initial_has_secret  = issensitive([var.initial] == null)
    wait_for            = var.wait_for
    per_entry           = var.per_entry
    tolerate_depends_on = var.tolerate_depends_on
    timestamp           = timestamp()
  })))
}

# At apply the value is known. The pin keeps what the plan saw.
data "value_sensitive_pin" "snapshot" {
  value = local.now.snapshot
}

resource "value_sensitive_memory" "last" {
  value    = local.now.value
  facts    = local.now.facts
  snapshot = data.value_sensitive_pin.snapshot.result

  # Unlike an error from the provider, this lets a destroy through.
  lifecycle {
    postcondition {
      condition = self.source != "nothing" && self.source != "put_off"
      error_message = (self.source != "put_off"
        ? "The value is not known yet, nothing is remembered, and `initial` is not set. ${local.now.snapshot.reason}\n\nIf this module was renamed, add a `moved` block from its old name. Otherwise apply what the value comes from first, with -target, or set `initial` to what exists now: `toset([])` or `{}` if nothing does. A plan that uses `initial` destroys any instance that it does not list."
        : "The value is unknown, and a depends_on around this module waits for a pending change, so the answer cannot be kept until apply. Remove that depends_on, call this module outside the one that has it, or set `tolerate_depends_on = true`."
      )
    }
  }
}

locals {
  answer = nonsensitive(sensitive(provider::value::last_known_answer({
    facts    = local.now.facts
    snapshot = data.value_sensitive_pin.snapshot.result
    memory   = value_sensitive_memory.last
  })))
}

# Not the memory's own warning: when a resource is replaced, the CLI shows the old one's instead.
data "value_warning" "stand_in" {
  count   = length(local.answer.warnings)
  summary = local.answer.warnings[count.index].summary
  detail  = local.answer.warnings[count.index].detail
}
