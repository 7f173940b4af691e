variable "value" {
  type        = any
  description = "The value to follow. It may be null, sensitive or of unknown type. Its type is never converted."
}

variable "initial" {
  type        = any
  description = "The result until the value has been fully known in an apply. It must be known at plan. If instances driven by the result exist already, list them here, or a first plan with an unknown value destroys them."
}
