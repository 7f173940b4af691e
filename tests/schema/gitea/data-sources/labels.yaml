# yaml-language-server: $schema=../../../../schema/.json/data-source.json
description: All labels of a repository.

api:
  path: "/repos/{owner}/{repo}/labels?limit=50"
  paging: { by: number, parameter: page }
  into: labels

attributes:
  owner: { type: string, required: true, description: The repository's owner. }
  repo: { type: string, required: true, description: The repository's name. }
  labels:
    nesting: list
    computed: true
    description: Its labels.
    attributes:
      id: { type: integer, computed: true, description: Its number. }
      name: { type: string, computed: true, description: Its text. }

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

      data "gitea_labels" "site" {
        owner      = gitea_repo.site.org
        repo       = gitea_repo.site.name
        depends_on = [gitea_repo.site]
      }
