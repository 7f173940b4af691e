# yaml-language-server: $schema=../../../../schema/.json/resource.json
description: A user's account. Only an administrator's token can manage one.

api:
  create: { path: /admin/users }
  read: { path: "/users/{username}" }
  # Gitea wants `login_name` in every update.
  update: { verb: patch, path: "/admin/users/{username}", body: whole }
  delete: { path: "/admin/users/{username}" }
import: { into: username, example_id: ann }

attributes:
  username: { type: string, required: true, forces_replacement: true, sent: create, description: Its name in URLs. }
  login_name: { type: string, required: true, description: Its name at an outside source of accounts. }
  email: { type: string, required: true, description: Where its mail goes. }
  password: { type: string, required: true, sensitive: true, read_back: false, description: Its password. }
  must_change_password: { type: bool, default: false, read_back: false, description: Whether the password is for one use. }
  full_name: { type: string, default: "", description: The name that pages show. }
  id: { type: integer, computed: true, stable: true, description: Its number. }

examples:
  - unique_names: [robot]
    config: |
      resource "gitea_user" "this" {
        username   = "robot"
        login_name = "robot"
        email      = "robot@example.test"
        password   = "change me soon"
      }
