# yaml-language-server: $schema=../../../../schema/.json/data-source.json
description: All users. Only an administrator's token can list them.

api:
  # With no `page`, Gitea answers with every user and still links to a second page.
  path: /admin/users?page=1
  paging: { by: link }
  into: users

attributes:
  users:
    nesting: list
    computed: true
    description: The users.
    attributes:
      username: { type: string, computed: true, wire_name: login, description: Its name in URLs. }
      email: { type: string, computed: true, description: Where its mail goes. }

examples:
  - config: data "gitea_users" "all" {}
