variable "image" {
  description = "Leave it out to keep the image that is deployed."
  type        = string
  default     = null
}

resource "value_memory" "image" {
  value = var.image
}

output "image" {
  value = coalesce(value_memory.image.result, "app:1")
}

output "roll_back_to" {
  value = coalesce(value_memory.image.previous, "nothing yet")
}
