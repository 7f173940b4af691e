variable "value" {
  type        = any
  description = "What to test. It may be null, sensitive or of unknown type, and it is not stored."
}
