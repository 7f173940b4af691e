# A resource's identity, and the lists that give it, through fixture_record and fixture_file.

state gains an identity, which only a replacement changes:
  needs: &identities { terraform: "1.12", opentofu: never }
  config: |
    resource "fixture_record" "x" { name = local.name }
    resource "fixture_file" "y" { name = "y" }
  steps:
    - given:
        locals: { name: '"a"' }
        files: { y: "", a.json: &record '{"name": "a", "ttl": "1h", "rule": [], "revision": 1}' }
        state:
          fixture_record.x@0: { name: a, ttl: 1h, rule: [], revision: 1 }
          fixture_file.y@0: { name: "y", content: "", size: 0, owner: nobody }
      plan: { only_actions: {} }
      apply: { state_holds: ['"identity":{"name":"a"}', '"identity":{"name":"y","owner":"nobody"}'] }
    - given: { files: { a.json: '{"name": "hunter2", "ttl": "1h", "rule": []}' } }
      plan: { error: ["Identity changed | `name` identifies"], hides: [hunter2] }
    - given: { locals: { name: local.u }, files: { a.json: *record } }
      plan: { actions: { fixture_record.x: "delete,create" } }
    - given: { locals: { name: '"b"' } }
      apply: { state_holds: ['"identity":{"name":"b"}'] }

an import gives an identity or an id:
  needs: *identities
  steps:
    - given:
        config: |
          resource "fixture_file" "x" { name = "x" }
          import {
            to       = fixture_file.x
            identity = { name = null }
          }
      plan: { error: [name] }
    - given:
        files: { x: "", a.json: *record }
        config: |
          resource "fixture_file" "x" { name = "x" }
          import {
            to       = fixture_file.x
            identity = { name = "x" }
          }
          resource "fixture_record" "x" { name = "a" }
          import {
            to = fixture_record.x
            id = "a"
          }
      plan: { only_actions: {}, shows: [2 to import] }
      apply: { state_holds: ['"identity":{"name":"a"}', '"identity":{"name":"x","owner":null}'] }

an import by identity adopts what no read returns:
  needs: *identities
  config: |
    resource "fixture_file" "x" {
      name     = "x"
      template = local.template
    }
    import {
      to       = fixture_file.x
      identity = { name = "x" }
    }
  steps:
    - given: { files: { x: "" }, locals: { template: '"a"' } }
      plan: { only_actions: { fixture_file.x: update } }
    - given: { locals: { template: '"b"' } }
      plan: { only_actions: { fixture_file.x: "delete,create" } }

a query filters, stops at its limit, and writes configuration that imports with no change:
  needs: { terraform: "1.14", opentofu: never }
  config: provider "fixture" {}
  steps:
    - given:
        files:
          a.json: *record
          b1.json: '{"name": "b1", "ttl": "60s", "accessPolicy": "{ \"a\": 1 }", "rule": [{"every": "1s", "priority": 2}]}'
          b2.json: '{"name": "b2", "ttl": "1h", "tags": {"k": "v"}, "members": [{"name": "ann", "role": "boss", "uid": "uid-ann"}], "rule": []}'
          b3.json: not JSON, and past the limit
      then:
        - run: query
          files:
            q.tfquery.hcl: |
              list "fixture_record" "all" { provider = fixture }
          error: [Error in the provider]
        - run: query
          files:
            q.tfquery.hcl: |
              list "fixture_record" "b" {
                provider = fixture
                config { prefix = "far too long" }
              }
          error: [Invalid value]
        - run: query -generate-config-out=found.tf
          files:
            q.tfquery.hcl: |
              list "fixture_record" "b" {
                provider = fixture
                limit    = 2
                config { prefix = "b" }
              }
          prints: [Record b1, Record b2]
          hides: [Record a]
        - run: apply -auto-approve
          prints: ["2 imported, 0 added, 0 changed, 0 destroyed"]
