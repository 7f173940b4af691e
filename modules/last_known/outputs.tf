output "result" {
  description = "The value if it is fully known at plan, else the last one that an apply saw, else `initial` or, with `pass_unknown`, the unknown value. Each keeps its own type and its sensitive parts."
  value       = { value = var.value, initial = var.initial, stand_in = try(module.stand_in[0].value, null) }[local.answer.choice]
}

output "pending" {
  description = "A bool: true while `result` is a stand-in, so that another apply may be needed."
  value       = local.answer.pending
}

output "for_provider" {
  description = "`result` while the value is unknown at plan, and the real value at the apply of a saved plan. A plain apply keeps `result`, so for a provider block use provider::value::known_or(value, module.NAME.result) instead."
  value       = { value = var.value, initial = var.initial, stand_in = try(module.stand_in[0].value, null) }[local.now.snapshot.is_usable ? "value" : local.answer.choice]
}
