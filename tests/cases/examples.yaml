# What the folders of examples/ do, as the README and docs/unknown-values.md tell it.

is_known:
  example: is_known
  steps:
    - { outputs: { known_value: true, unknown_value: false, count: 1 }, unsettled: true }
    - outputs: { known_value: true, unknown_value: true, count: 2 }

last_known:
  needs: "1.8"
  example: last_known
  steps:
    - validate: true
      warnings: &pending [Another apply is needed, list them in `initial`]
      apply_with_only: [main.tf, versions.tf]
      outputs: { pending: true, subnets: [] }
      unsettled: true
    - outputs: { pending: false, subnets: [a, b] }
    - env: { TF_VAR_zones: '["b", "c"]' }
      warnings: *pending
      actions: { 'value_stash.subnet["a"]': no-op, 'value_stash.subnet["b"]': no-op }
      outputs: { pending: true, subnets: [a, b] }
      unsettled: true
    - actions: { 'value_stash.subnet["a"]': delete, 'value_stash.subnet["b"]': no-op, 'value_stash.subnet["c"]': create }
      outputs: { pending: false, subnets: [b, c] }

last_known adopts instances that are listed in initial:
  needs: "1.8"
  example: last_known
  steps:
    - env: { TF_VAR_existing_zones: '["a", "b"]' }
      files:
        terraform.tfstate: |
          { "version": 4, "terraform_version": "1.3.0", "serial": 1, "lineage": "test", "resources": [{
            "mode": "managed", "type": "value_stash", "name": "subnet",
            "provider": "provider[\"terraform.local/local/value\"]",
            "instances": [
              { "index_key": "a", "schema_version": 1, "attributes": { "value": { "value": "a", "type": "string" } } },
              { "index_key": "b", "schema_version": 1, "attributes": { "value": { "value": "b", "type": "string" } } }
            ]
          }] }
      warnings: *pending
      actions: &untouched { 'value_stash.subnet["a"]': no-op, 'value_stash.subnet["b"]': no-op }
      unsettled: true
    - actions: *untouched

unknown_count:
  needs: "1.8"
  example: unknown_count
  steps:
    - { warnings: *pending, outputs: { records: 0 }, unsettled: true }
    - outputs: { records: 2 }

unknown_null_check:
  needs: "1.8"
  example: unknown_null_check
  steps:
    - outputs: { grants: 1 }

unknown_paths:
  needs: "1.8"
  example: unknown_paths
  steps:
    - { outputs: { unknown_paths: ["[0].id"] }, unsettled: true }

remember:
  example: remember
  steps:
    - outputs: { image: "app:1", roll_back_to: nothing yet }
    - { files: { terraform.tfvars: image = null }, outputs: { image: "app:1" } }
    - { files: { terraform.tfvars: 'image = "app:2"' }, outputs: { image: "app:2", roll_back_to: "app:1" } }

separate_machines:
  example: separate_machines
  steps:
    - { apply_with_only: [main.tf, versions.tf, plan-records], outputs: { known: false } }

restructure:
  example: restructure
  steps:
    - outputs: { routes: [a, b] }
