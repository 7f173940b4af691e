# yaml-language-server: $schema=../../.json/function.json
summary: States how a string will start.
subcategory: Assumptions
description: |
  Returns the string. While it is unknown, `result != ""` and `startswith(result, prefix)` are known
  to be true, provided that the prefix is not empty. The plan knows the first 256 bytes of a longer prefix, and apply checks all of it.

  {{assumption_note}}

parameters:
  - name: value
    type: string
    description: The string. A null passes; add `assume_not_null` to rule it out.
    allow_null: true
    allow_unknown: true
  - name: prefix
    type: string
    description: How it starts.
    allow_unknown: true
returns: dynamic

examples:
  - config: |
      resource "value_promise" "vpc" {
        value = "vpc-123"
      }

      locals {
        vpc_id = provider::value::assume_prefix(value_promise.vpc.result, "vpc-")
      }

      resource "value_stash" "flow_log" {
        count = local.vpc_id != "" ? 1 : 0
        value = local.vpc_id
      }

      output "flow_logs" {
        value = length(value_stash.flow_log)
      }
    outputs: { flow_logs: 1 }
