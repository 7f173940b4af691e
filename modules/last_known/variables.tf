variable "value" {
  type        = any
  description = "The value to follow. It may be null, sensitive or of unknown type. Its type is never converted."
}

variable "initial" {
  type = any
  # The provider reads this as "not set". A null cannot say that, because it is a value.
  default     = { "last_known: not set" = true }
  description = "The result while the value is unknown and nothing is remembered. Such a plan destroys any instance that this does not list. Leave it out, and such a plan fails instead."
}

variable "pass_unknown" {
  type        = bool
  default     = false
  nullable    = false
  description = "Whether an unknown value is handed on as it is while nothing is remembered and `initial` is not set. Otherwise such a plan fails."
}

variable "per_entry" {
  type        = bool
  default     = false
  nullable    = false
  description = "Whether the fully known entries of a map, list or set go through while others are unknown."
}

variable "wait_for" {
  type        = list(bool)
  default     = []
  nullable    = false
  description = "The `pending` of each earlier last_known that the value is built on. While one is true, the value counts as unknown and is not remembered."
}

variable "tolerate_depends_on" {
  type        = bool
  default     = false
  nullable    = false
  description = "Whether to use a stand-in, even for a known value, while a depends_on around the module waits for a change. Otherwise an unknown value fails such a plan."
}
