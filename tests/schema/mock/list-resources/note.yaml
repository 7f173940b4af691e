# yaml-language-server: $schema=../../../../schema/.json/list-resource.json
description: A list in pages that have a `Link` header.

api: { path: "/folders/{folder}/notes", paging: { by: link }, display_name: title }

attributes:
  folder: { type: string, required: true, description: Their parent. }

examples:
  - config: provider "mock" {}
    query: |
      list "mock_note" "all" {
        provider = mock
        config { folder = "f" }
      }
    cannot_run: The tests of `tests/cli/api` start its API.
