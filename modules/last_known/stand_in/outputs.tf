# Unlike an error from the provider, these preconditions let a destroy through.
output "value" {
  description = "The stand-in, with its sensitive parts marked."
  value       = local.whole

  # So that a plan with -target gives the warning too.
  depends_on = [data.value_warning.this]

  precondition {
    condition     = var.origin != "nothing"
    error_message = "The value is not known yet, nothing is remembered, and `initial` is not set. ${var.reason}\n\nIf this module was renamed, add a `moved` block from its old name. Otherwise apply what the value comes from first, with -target, or set `initial` to what exists now: `toset([])` or `{}` if nothing does. A plan that uses `initial` destroys any instance that it does not list."
  }

  precondition {
    condition     = var.origin != "put_off"
    error_message = "The value is unknown, and a depends_on around this module waits for a pending change, so the answer cannot be kept until apply. Remove that depends_on, call this module outside the one that has it, or set `tolerate_depends_on = true`."
  }
}
