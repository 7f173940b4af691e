variable "image" {
  description = "Leave it null to keep the image that is deployed."
  type        = string
  default     = "app:1"
}

resource "value_memory" "image" {
  value = var.image
}

output "image" {
  value = value_memory.image.result
}

output "roll_back_to" {
  value = coalesce(value_memory.image.previous, "nothing yet")
}
