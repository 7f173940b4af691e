# The drafted types that the page's own configuration does not use.

resource "gitea_team" "writers" {
  org         = gitea_org.acme.username
  name        = "writers"
  description = "Our site"
  units_map   = { "repo.code" = "write" }
}

resource "gitea_label" "bug" {
  owner       = gitea_repo.site.org
  repo        = gitea_repo.site.name
  name        = "bug"
  color       = "ee0701"
  description = "Our site"
}

resource "gitea_hook" "builds" {
  owner         = gitea_repo.site.org
  repo          = gitea_repo.site.name
  type          = "gitea"
  active        = false
  branch_filter = "Our site"
  config        = { url = "http://127.0.0.1/unused", content_type = "json" }
}

resource "gitea_user" "ann" {
  username   = "ann"
  login_name = "ann"
  email      = "ann@example.test"
  password   = "a long password"
  full_name  = "Our site"
}

data "gitea_labels" "all" {
  owner      = gitea_repo.site.org
  repo       = gitea_repo.site.name
  depends_on = [gitea_label.bug]

  lifecycle {
    postcondition {
      condition     = self.items[0].name == "bug"
      error_message = "The label is not listed."
    }
  }
}
