variable "image" {
  description = "Leave it out to keep the image that is deployed."
  type        = string
  default     = null
}

resource "value_memory" "image" {
  value = var.image
}

# What is remembered is sensitive until you say otherwise.
output "image" {
  value = coalesce(nonsensitive(value_memory.image.result), "app:1")
}

output "roll_back_to" {
  value = coalesce(nonsensitive(value_memory.image.previous), "nothing yet")
}
