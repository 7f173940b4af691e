# yaml-language-server: $schema=../../../../schema/.json/data-source.json
description: One object.
attributes_from: server

api: { path: "/servers/{id}", envelope: data.server }

attributes:
  id: { type: string, required: true, description: Its id. }

examples:
  - config: data "mock_server" "s" { id = "1" }
    cannot_run: The tests of `tests/cli/api` start its API.
