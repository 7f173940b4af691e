# The provider decides. This module does what a provider cannot: it pins what the plan saw, and it
# notes and restores what is sensitive.
#
# `nonsensitive(sensitive(x))` is x without its mark, whether it had one or not.

locals {
  # `[x] == null` is sensitive if any part of x is, and is known even if x is not. The entries are
  # looked at only if a secret lies among them.
  now = sensitive(provider::value::last_known_observe({
    value = var.value
    sensitive_entries = issensitive(var.value) ? null : {
      for key, entry in [[], var.value][issensitive([var.value] == null) ? 1 : 0] :
      key => issensitive(entry) ? null : [for name, field in entry : tostring(name) if issensitive([field] == null)]
      if issensitive([entry] == null)
    }
    initial             = var.initial
    initial_has_secret  = issensitive([var.initial] == null)
    wait_for            = var.wait_for
    per_entry           = var.per_entry
    pass_unknown        = var.pass_unknown
    tolerate_depends_on = var.tolerate_depends_on
    timestamp           = timestamp()
  }))
}

# At apply the value is known. The pin keeps what the plan saw.
data "value_pin" "snapshot" {
  value = local.now.snapshot
}

resource "value_sensitive_memory" "last" {
  value    = local.now.value
  facts    = local.now.facts
  snapshot = data.value_pin.snapshot.result
}

locals {
  answer = nonsensitive(sensitive(provider::value::last_known_answer({
    facts    = local.now.facts
    snapshot = data.value_pin.snapshot.result
    memory   = value_sensitive_memory.last
  })))
}

# Each expression costs the CLI about a millisecond, so what a known value does not need is kept apart.
module "stand_in" {
  source = "./stand_in"
  count  = local.answer.pending ? 1 : 0

  pieces   = local.answer.stand_in
  warnings = local.answer.warnings
  reason   = nonsensitive(local.now.reason)
}
