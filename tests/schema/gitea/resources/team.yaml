# yaml-language-server: $schema=../../../../schema/.json/resource.json
description: A team of an organisation.

api:
  create: { path: "/orgs/{org}/teams" }
  read: { path: "/teams/{id}" }
  update: { verb: patch, path: "/teams/{id}", body: whole }
  delete: { path: "/teams/{id}" }
import: { id: "{org}/{id}", example_id: acme/2 }

attributes:
  org: { type: string, required: true, forces_replacement: true, on_wire: false, description: Its organisation. }
  name: { type: string, required: true, description: Its name. }
  description: { type: string, default: "", description: What it does. }
  access:
    type: map(string)
    required: true
    wire_name: units_map
    length: { min: 1 }
    elements: { one_of: [read, write] }
    description: What it may do with each part of a repository, such as `repo.code`.
  id: { type: integer, computed: true, stable: true, description: Its number. }

examples:
  - unique_names: [acme]
    config: |
      resource "gitea_org" "this" {
        username = "acme"
      }

      resource "gitea_team" "writers" {
        org    = gitea_org.this.username
        name   = "writers"
        access = { "repo.code" = "write" }
      }
