# yaml-language-server: $schema=../../../schema/.json/provider.json
description: Talks to the mock of `tests/cli/api`, which has the faults that Gitea lacks.
wire_case: camel

api:
  url: { from: url, env: MOCK_URL }
  base_path: /v1
  bearer: { from: token, env: MOCK_TOKEN }
  header: { name: X-Key, prefix: "key ", value: { from: key } }
  basic:
    username: { from: username, default: guest }
    password: { from: password, env: MOCK_PASSWORD }
  headers: { X-Version: "2" }

attributes:
  url: { type: string, optional: true, description: Its URL. }
  token: { type: string, optional: true, sensitive: true, description: A token. }
  key: { type: string, optional: true, sensitive: true, description: A key. }
  username: { type: string, optional: true, description: A name. }
  password: { type: string, optional: true, sensitive: true, description: A password. }

examples:
  - config: provider "mock" {}
    cannot_run: The tests of `tests/cli/api` start its API.
