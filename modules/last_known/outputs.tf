output "result" {
  description = "The value if it is fully known at plan, else the last one that was, else `initial`. Each keeps its own type, and a sensitive one stays sensitive."
  value       = [local.last, var.value][local.known ? 1 : 0]
}

output "pending" {
  description = "A bool: true while `result` stands in for a value that is not fully known, so that another apply is needed."
  value       = !local.known
  depends_on  = [value_sensitive_memory.last]
}
