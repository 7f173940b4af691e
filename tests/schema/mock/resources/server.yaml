# yaml-language-server: $schema=../../../../schema/.json/resource.json
description: An object in envelopes, which takes time, is updated whole, and has one hook.
hand_written: true

api:
  create:
    path: /servers
    request_envelope: server
    envelope: data.server
    wait: &ready { attribute: status, until: [ready], fails_on: [broken] }
  read: { path: "/servers/{id}", envelope: data.server }
  update: { path: "/servers/{id}", request_envelope: server, envelope: data.server, wait: *ready }
  delete: { path: "/servers/{id}", wait: {} }
import: { into: id, example_id: "1" }
timeouts: { create: 5m, update: 5m, delete: 5m }

attributes:
  name: { type: string, required: true, description: Its name. }
  cores: { type: integer, optional: true, description: How many cores it has. }
  id: { type: string, computed: true, stable: true, description: Its id. }
  status: { type: string, computed: true, description: Whether it is ready. }

examples:
  - config: resource "mock_server" "s" { name = "s" }
    cannot_run: The tests of `tests/cli/api` start its API.
