variable "value" {
  type        = any
  description = "A list or tuple whose length is known at plan, a map or object whose keys are, or a known set. Its elements may be unknown or sensitive."
}

variable "key_by_value" {
  type        = bool
  default     = false
  nullable    = false
  description = "Whether a known string that has no key yet gets its own text as its key, as under `toset`. Set it to adopt instances that exist under `for_each = toset(list)`."
}
