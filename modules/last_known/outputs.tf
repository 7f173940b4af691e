output "result" {
  description = "The value if it is fully known at plan, else the last one that an apply saw, else `initial`. Each keeps its own type and its sensitive parts."
  value       = { value = var.value, initial = var.initial, stand_in = try(module.stand_in[0].value, null) }[local.answer.choice]
}

output "pending" {
  description = "A bool: true while `result` is a stand-in, so that another apply may be needed."
  value       = local.answer.pending
}

output "for_provider" {
  description = "`result` while the value is unknown at plan, and the real value at apply. For provider blocks only: a resource would fail its apply on the difference."
  value       = { value = var.value, initial = var.initial, stand_in = try(module.stand_in[0].value, null) }[local.now.snapshot.is_usable ? "value" : local.answer.choice]
}
