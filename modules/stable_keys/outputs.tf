output "result" {
  description = "The elements of `value`, with their types and sensitivity, under keys that are known at plan. A map or object is handed on as it is."
  value       = [local.keyed, var.value][local.shape.kind == "map" ? 1 : 0]
}
