# yaml-language-server: $schema=../../.json/function.json
summary: States how many elements a list, set or map will have.
subcategory: Assumptions
description: |
  Returns the collection. While it is unknown, its length is known to lie between the bounds, so that
  `length(result) > 0` can be known. The CLI still cannot tell `length(result) >= 1`, so compare with `>`
  or `<`. If the bounds are equal, `length(result)` is known, and a list becomes
  a list of that many unknown elements.

  {{assumption_note}}

parameters:
  - name: value
    type: dynamic
    description: A list, tuple, set, map or object. A null is an error. {{untyped_note}}
    allow_null: true
    allow_unknown: true
  - name: min
    type: number
    description: The fewest elements that it can have, from 0 to 100,000.
    allow_unknown: true
  - name: max
    type: number
    description: The most elements that it can have, from `min` to 100,000, or null for no limit.
    allow_null: true
    allow_unknown: true
returns: dynamic

examples:
  - config: |
      resource "value_promise" "name_servers" {
        value = tolist(["ns1.example.com", "ns2.example.com"])
      }

      locals {
        name_servers = provider::value::assume_length(tolist(value_promise.name_servers.result), 2, 2)
      }

      resource "value_stash" "record" {
        count = length(local.name_servers)
        value = local.name_servers[count.index]
      }

      output "records" {
        value = length(value_stash.record)
      }
    outputs: { records: 2 }
