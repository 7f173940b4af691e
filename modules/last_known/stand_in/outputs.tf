# Unlike an error from the provider, a precondition lets a destroy through.
output "value" {
  description = "The stand-in, with its sensitive parts marked."
  value       = local.whole

  # So that a plan with -target gives the warning too.
  depends_on = [data.value_warning.this]

  precondition {
    condition     = var.pieces.is_allowed
    error_message = "${var.pieces.refusal}\n\n${var.reason}"
  }
}
