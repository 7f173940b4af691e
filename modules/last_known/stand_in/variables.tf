variable "pieces" {
  type        = any
  description = "The `stand_in` of last_known_answer."
}

variable "warnings" {
  type        = list(object({ summary = string, detail = string }))
  description = "The `warnings` of last_known_answer."
}

variable "reason" {
  type        = string
  description = "Why the value cannot be used, in sentences."
}
