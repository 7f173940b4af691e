output "result" {
  description = "Whether the top level of the value was known at plan. A bool, known at plan and the same at apply."
  value       = !contains(local.paths_at_plan, "")
  depends_on  = [data.value_pin.no_answer]
}

output "fully" {
  description = "Whether the value and everything inside it was known at plan. A bool, known at plan and the same at apply."
  value       = length(local.paths_at_plan) == 0
  depends_on  = [data.value_pin.no_answer]
}

output "unknown_paths" {
  description = "The sorted paths of what was unknown at plan, as a list of strings. \"\" is the whole value, and \"(sensitive)\" stands for any place inside a value with a sensitive part."
  value       = local.paths_at_plan
  depends_on  = [data.value_pin.no_answer]
}
