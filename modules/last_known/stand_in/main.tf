# Not the memory's own warning: when a resource is replaced, the CLI shows the old one's instead.
data "value_warning" "this" {
  count   = length(var.warnings)
  summary = var.warnings[count.index].summary
  detail  = var.warnings[count.index].detail
}

# The provider hands the stand-in over in pieces, two levels deep. This marks the sensitive ones and
# puts each level together in its own form. Lookups keep types, which a conditional would convert,
# and `try` goes on to a costly `tolist` only for a form that needs one.
locals {
  fields = [
    for entry in var.pieces.parts :
    [for field in entry.parts : [field.value, sensitive(field.value)][field.is_sensitive ? 1 : 0]]
  ]

  entries = [
    for position, entry in var.pieces.parts : try(
      { single = local.fields[position][0], tuple = local.fields[position] }[entry.form],
      { object = zipmap(entry.keys, local.fields[position]) }[entry.form],
      { list = tolist(local.fields[position]) }[entry.form],
      { map = zipmap(entry.keys, tolist(local.fields[position])) }[entry.form],
    )
  ]

  whole = try(
    { single = local.entries[0], tuple = local.entries }[var.pieces.form],
    { object = zipmap(var.pieces.keys, local.entries) }[var.pieces.form],
    { list = tolist(local.entries) }[var.pieces.form],
    { map = zipmap(var.pieces.keys, tolist(local.entries)) }[var.pieces.form],
  )
}
