# yaml-language-server: $schema=../../../../schema/.json/resource.json
description: An organisation, which owns repositories and teams.

api:
  create: { path: /orgs }
  read: { path: "/orgs/{username}" }
  # Gitea empties each text that this PATCH leaves out.
  update: { verb: patch, path: "/orgs/{username}", body: whole }
  delete: { path: "/orgs/{username}" }
import: { into: username, example_id: acme }

attributes:
  username: { type: string, required: true, forces_replacement: true, description: Its name in URLs. }
  full_name: { type: string, optional: true, description: The name that pages show. }
  description: { type: string, optional: true, description: What it does. }
  visibility: { type: string, default: public, one_of: [public, limited, private], description: Who can see it. }
  id: { type: integer, computed: true, stable: true, description: Its number. }

examples:
  - unique_names: [acme]
    config: |
      resource "gitea_org" "this" {
        username  = "acme"
        full_name = "Acme Ltd"
      }
