# yaml-language-server: $schema=../../../../schema/.json/resource.json
description: A label for a repository's issues.

api:
  create: { path: "/repos/{owner}/{repo}/labels" }
  read: { path: "/repos/{owner}/{repo}/labels/{id}" }
  update: { verb: patch, path: "/repos/{owner}/{repo}/labels/{id}" }
  delete: { path: "/repos/{owner}/{repo}/labels/{id}" }
import: { id: "{owner}/{repo}/{id}", example_id: acme/site/1 }

attributes:
  owner: { type: string, required: true, forces_replacement: true, on_wire: false, description: The repository's owner. }
  repo: { type: string, required: true, forces_replacement: true, on_wire: false, description: The repository's name. }
  name: { type: string, required: true, description: Its text. }
  color:
    type: string
    required: true
    pattern: "^[0-9a-f]{6}$"
    pattern_message: Write six hexadecimal digits in lower case.
    description: Its colour.
  description: { type: string, default: "", description: When to use it. }
  id: { type: integer, computed: true, stable: true, description: Its number. }

examples:
  - unique_names: [acme]
    config: |
      resource "gitea_org" "this" {
        username = "acme"
      }

      resource "gitea_repo" "site" {
        org  = gitea_org.this.username
        name = "site"
      }

      resource "gitea_label" "bug" {
        owner = gitea_repo.site.org
        repo  = gitea_repo.site.name
        name  = "bug"
        color = "ee0701"
      }
