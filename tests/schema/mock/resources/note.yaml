# yaml-language-server: $schema=../../../../schema/.json/resource.json
description: An object with a parent, which is updated by a merge patch.

api:
  create: { path: "/folders/{folder}/notes" }
  read: { path: "/folders/{folder}/notes/{id}" }
  update: { verb: patch, path: "/folders/{folder}/notes/{id}", content_type: application/merge-patch+json }
  delete: { path: "/folders/{folder}/notes/{id}" }
import: { id: "{folder}/{id}", example_id: f/1 }
identity: { required: [folder, id] }

attributes:
  folder: { type: string, default: f, forces_replacement: true, on_wire: false, description: Its parent. }
  title: { type: string, optional: true, description: A plain argument. }
  is_open: { type: bool, default: true, description: Its default is not the empty value. }
  weight: { type: number, optional: true, description: A number of any length. }
  tags: { type: map(string), optional: true, description: A map. }
  password: { type: string, optional: true, sensitive: true, description: A secret that is sent. }
  color: { type: string, optional: true, sent: update, description: Only an update takes it. }
  template: { type: string, optional: true, forces_replacement: true, sent: create, read_back: false, description: Only a create takes it. }
  id: { type: integer, computed: true, stable: true, description: Its id. }
  revision: { type: integer, computed: true, description: How often it was written. }
  share_key: { type: string, computed: true, sensitive: true, description: A secret that is received. }
  readers:
    nesting: list
    optional: true
    matched_by: name
    description: A list whose elements have secrets.
    attributes:
      name: { type: string, required: true, description: A name. }
      key: { type: string, computed: true, stable: true, sensitive: true, description: A secret. }

examples:
  - config: resource "mock_note" "n" {}
    cannot_run: The tests of `tests/cli/api` start its API.
