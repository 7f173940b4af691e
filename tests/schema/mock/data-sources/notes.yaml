# yaml-language-server: $schema=../../../../schema/.json/data-source.json
description: A list in pages that have a cursor.

api:
  path: "/folders/{folder}/notes?q={search}"
  envelope: items
  paging: { by: cursor, parameter: after, next: meta.next }
  into: notes

attributes:
  folder: { type: string, default: f, description: Their parent. }
  search: { type: string, optional: true, description: A query parameter. }
  notes:
    nesting: list
    computed: true
    description: The notes.
    attributes:
      id: { type: integer, computed: true, description: Its id. }

examples:
  - config: data "mock_notes" "all" {}
    cannot_run: The tests of `tests/cli/api` start its API.
