variable "receiver" {}
variable "text" {}
variable "password" {}
variable "secret" {}
variable "crowd" {}

resource "gitea_org" "it" {
  username    = "acme"
  full_name   = "Acme"
  description = var.text
}

resource "gitea_repo" "it" {
  org         = gitea_org.it.username
  name        = "site"
  description = var.text
  has_wiki    = false
  auto_init   = true
}

resource "gitea_team" "it" {
  org         = gitea_org.it.username
  name        = "writers"
  description = var.text
  access      = { "repo.code" = "write" }
}

resource "gitea_label" "it" {
  owner       = gitea_repo.it.org
  repo        = gitea_repo.it.name
  name        = "bug"
  color       = "ee0701"
  description = var.text
}

resource "gitea_user" "it" {
  username   = "ann"
  login_name = "ann"
  email      = "ann@example.test"
  password   = var.password
  full_name  = var.text
}

resource "gitea_hook" "it" {
  owner         = gitea_repo.it.org
  repo          = gitea_repo.it.name
  events        = ["push", "fork"]
  branch_filter = var.text
  config        = { url = var.receiver, secret = var.secret }
}

resource "gitea_label" "crowd" {
  count = var.crowd
  owner = gitea_repo.it.org
  repo  = gitea_repo.it.name
  name  = "label-${count.index}"
  color = "000000"
}

resource "gitea_user" "crowd" {
  count      = var.crowd
  username   = "user-${count.index}"
  login_name = "user-${count.index}"
  email      = "user-${count.index}@example.test"
  password   = var.password
}

data "gitea_labels" "all" {
  count      = min(var.crowd, 1)
  owner      = gitea_repo.it.org
  repo       = gitea_repo.it.name
  depends_on = [gitea_label.it, gitea_label.crowd]
}

data "gitea_users" "all" {
  count      = min(var.crowd, 1)
  depends_on = [gitea_user.it, gitea_user.crowd]
}

output "labels" {
  value = sort(flatten(data.gitea_labels.all[*].labels[*].name))
}

output "users" {
  value = sort(flatten(data.gitea_users.all[*].users[*].username))
}

output "ids" {
  value = { team = gitea_team.it.id, label = gitea_label.it.id, hook = gitea_hook.it.id }
}
