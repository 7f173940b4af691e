output "result" {
  description = "The value if it is fully known at plan, else the last one that an apply saw, else `initial` or, with `pass_unknown`, the unknown value. Each keeps its own type and its sensitive parts."
  value       = { value = var.value, initial = var.initial, stand_in = try(module.stand_in[0].value, null) }[local.answer.choice]
}

output "pending" {
  description = "A bool: true while `result` is a stand-in, so that another apply may be needed."
  value       = local.answer.pending
}
