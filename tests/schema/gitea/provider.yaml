# yaml-language-server: $schema=../../../schema/.json/provider.json
description: Manages a Gitea server. It is the example of a provider that is YAML alone.

api:
  url: { from: url, env: GITEA_URL }
  base_path: /api/v1
  bearer: { from: token, env: GITEA_TOKEN }

attributes:
  url: { type: string, optional: true, description: The server's address. }
  token: { type: string, optional: true, sensitive: true, description: An access token. }

examples:
  - config: provider "gitea" {}
