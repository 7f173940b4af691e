# yaml-language-server: $schema=../../../../schema/.json/resource.json
description: A repository of an organisation.

api:
  create: { path: "/orgs/{org}/repos" }
  read: { path: "/repos/{org}/{name}" }
  update: { verb: patch, path: "/repos/{org}/{name}" }
  delete: { path: "/repos/{org}/{name}" }
import: { id: "{org}/{name}", example_id: acme/site }

attributes:
  org: { type: string, required: true, forces_replacement: true, on_wire: false, description: Its owner. }
  name: { type: string, required: true, description: Its name. A new one renames it. }
  # Gitea ignores a null, so it is a default that clears the text.
  description: { type: string, default: "", description: What it holds. }
  private: { type: bool, default: false, description: Whether only members can see it. }
  has_wiki: { type: bool, default: true, sent: update, description: Whether it has a wiki. }
  auto_init:
    type: bool
    optional: true
    forces_replacement: true
    sent: create
    read_back: false
    description: Whether it starts with a first commit.
  id: { type: integer, computed: true, stable: true, description: Its number. }
  clone_url: { type: string, computed: true, description: Where Git finds it. }

examples:
  - unique_names: [acme]
    config: |
      resource "gitea_org" "this" {
        username = "acme"
      }

      resource "gitea_repo" "site" {
        org      = gitea_org.this.username
        name     = "site"
        has_wiki = false
      }
