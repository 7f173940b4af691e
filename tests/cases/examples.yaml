# What the folders of examples/ do, as the README and docs/unknown-values.md tell it.

is_known:
  example: is_known
  steps:
    - apply: { outputs: { known_value: true, unknown_value: false, count: 1 } }
      next_plan: { changes: resources }
    - apply: { outputs: { known_value: true, unknown_value: true, count: 2 } }

last_known:
  needs: "1.8"
  example: last_known
  steps:
    - plan: { validate: true, warnings: &pending [Another apply is needed, list them in `initial`] }
      apply: { with_only: [main.tf, versions.tf], outputs: { pending: true, subnets: [] } }
      next_plan: { changes: something }
    - apply: { outputs: { pending: false, subnets: [a, b] } }
    - given: { env: { TF_VAR_zones: '["b", "c"]' } }
      plan: { warnings: *pending, actions: { 'value_stash.subnet["a"]': no-op, 'value_stash.subnet["b"]': no-op } }
      apply: { outputs: { pending: true, subnets: [a, b] } }
      next_plan: { changes: something }
    - plan:
        actions: { 'value_stash.subnet["a"]': delete, 'value_stash.subnet["b"]': no-op, 'value_stash.subnet["c"]': create }
      apply: { outputs: { pending: false, subnets: [b, c] } }

last_known adopts instances that are listed in initial:
  needs: "1.8"
  example: last_known
  steps:
    - given:
        env: { TF_VAR_existing_zones: '["a", "b"]' }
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
      plan:
        warnings: *pending
        actions: &untouched { 'value_stash.subnet["a"]': no-op, 'value_stash.subnet["b"]': no-op }
      next_plan: { changes: something }
    - plan: { actions: *untouched }

unknown_count:
  needs: "1.8"
  example: unknown_count
  steps:
    - plan: { warnings: *pending }
      apply: { outputs: { records: 0 } }
      next_plan: { changes: something }
    - apply: { outputs: { records: 2 } }

unknown_null_check:
  needs: "1.8"
  example: unknown_null_check
  steps:
    - apply: { outputs: { grants: 1 } }

unknown_paths:
  needs: "1.8"
  example: unknown_paths
  steps:
    - apply: { outputs: { unknown_paths: ["[0].id"] } }
      next_plan: { changes: something }

remember:
  example: remember
  steps:
    - apply: { outputs: { image: "app:1", roll_back_to: nothing yet } }
    - given: { files: { terraform.tfvars: image = null } }
      apply: { outputs: { image: "app:1" } }
    - given: { files: { terraform.tfvars: 'image = "app:2"' } }
      apply: { outputs: { image: "app:2", roll_back_to: "app:1" } }

separate_machines:
  example: separate_machines
  steps:
    - apply: { with_only: [main.tf, versions.tf, plan-records], outputs: { known: false } }
      next_plan: { changes: only_outputs }

restructure:
  example: restructure
  steps:
    - apply: { outputs: { routes: [a, b] } }

assert_in_test:
  example: assert_in_test
  steps:
    - apply: { outputs: { name: web } }
