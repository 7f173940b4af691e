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

variable "strict" {
  type        = bool
  default     = true
  nullable    = false
  description = "Whether an instance never passes from one element to another. With `false`, a new or unknown element takes the key of one that has gone."
}
