# yaml-language-server: $schema=../../../../schema/.json/resource.json
description: A webhook, which tells another server what happens in a repository.

api:
  create: { path: "/repos/{owner}/{repo}/hooks" }
  read: { path: "/repos/{owner}/{repo}/hooks/{id}" }
  # Gitea resets the events unless this PATCH repeats them.
  update: { verb: patch, path: "/repos/{owner}/{repo}/hooks/{id}", body: whole }
  delete: { path: "/repos/{owner}/{repo}/hooks/{id}" }
import: { id: "{owner}/{repo}/{id}", example_id: acme/site/1 }

attributes:
  owner: { type: string, required: true, forces_replacement: true, on_wire: false, description: The repository's owner. }
  repo: { type: string, required: true, forces_replacement: true, on_wire: false, description: The repository's name. }
  type: { type: string, default: gitea, forces_replacement: true, sent: create, description: The form of its messages. }
  active: { type: bool, default: true, description: Whether it sends anything. }
  branch_filter: { type: string, optional: true, description: A pattern for the branches that it watches. }
  events:
    type: set(string)
    default: [push]
    length: { min: 1 }
    elements: { one_of: [create, delete, fork, push, release, wiki] }
    description: What it reports.
  config:
    required: true
    description: Where its messages go.
    attributes:
      url: { type: string, required: true, description: The receiver's address. }
      content_type: { type: string, default: json, one_of: [json, form], description: How a message is encoded. }
      secret:
        type: string
        optional: true
        sensitive: true
        forces_replacement: true
        sent: create
        read_back: false
        description: The key that signs each message.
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

      resource "gitea_hook" "builds" {
        owner  = gitea_repo.site.org
        repo   = gitea_repo.site.name
        active = false
        config = { url = "http://127.0.0.1/builds", secret = "change me" }
      }
