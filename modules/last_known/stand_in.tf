# The provider hands the stand-in over in pieces, two levels deep. This marks the sensitive ones and
# puts each level together in its own form. Lookups keep types, which a conditional would convert,
# and `try` goes on to a costly `tolist` only for a form that needs one.

locals {
  fields = [
    for entry in local.answer.stand_in.parts :
    [for field in entry.parts : [field.value, sensitive(field.value)][field.is_sensitive ? 1 : 0]]
  ]

  entries = [
    for position, entry in local.answer.stand_in.parts : try(
      { single = local.fields[position][0], tuple = local.fields[position] }[entry.form],
      { object = zipmap(entry.keys, local.fields[position]) }[entry.form],
      { list = tolist(local.fields[position]) }[entry.form],
      { map = zipmap(entry.keys, tolist(local.fields[position])) }[entry.form],
    )
  ]

  stand_in = try(
    { single = local.entries[0], tuple = local.entries }[local.answer.stand_in.form],
    { object = zipmap(local.answer.stand_in.keys, local.entries) }[local.answer.stand_in.form],
    { list = tolist(local.entries) }[local.answer.stand_in.form],
    { map = zipmap(local.answer.stand_in.keys, tolist(local.entries)) }[local.answer.stand_in.form],
  )
}
