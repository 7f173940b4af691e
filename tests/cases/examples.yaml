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
      plan: { warnings: &remembered [using the remembered value, Another apply is needed], actions: { 'value_stash.subnet["a"]': no-op, 'value_stash.subnet["b"]': no-op } }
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
      apply: { warnings: [] }
      next_plan: { changes: only_outputs }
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
    - only_with: saved_plan
      plan: { validate: true, warnings: ["Unknown: .servers[0].id"], shows: ['"servers[0].id"'] }
      apply: &paths { outputs: { unknown_paths: ["servers[0].id"] } }
      next_plan: { changes: something }
    # With -auto-approve, the CLI reports only how a check block ends.
    - only_with: plain_apply
      apply: *paths
      next_plan: { changes: something }

remember:
  example: remember
  steps:
    - apply: { outputs: { image: "app:1", roll_back_to: nothing yet } }
    - given: { files: { terraform.tfvars: 'image = "app:1"' } }
    - given: { files: { terraform.tfvars: image = null } }
      apply: { outputs: { image: "app:1" } }
    - given: { files: { terraform.tfvars: 'image = "app:2"' } }
      apply: { outputs: { image: "app:2", roll_back_to: "app:1" } }
    - given: { files: { terraform.tfvars: "" } }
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

no_provider:
  needs: "1.8"
  example: no_provider
  steps:
    - plan: { unknown: [ranges] }
      apply: { outputs: { flow_logs: 1, ranges: [10.0.1.0/24, 10.0.2.0/24] } }
    - given: { env: { TF_VAR_network_range: 10.1.0.0/16 } }
      plan: { unknown: [ranges] }
      apply: { outputs: { ranges: [10.1.1.0/24, 10.1.2.0/24] } }

assume:
  needs: "1.8"
  example: assume
  steps:
    - plan: { validate: true }
      apply: { outputs: { instances: [1, 2, 2] } }

stable_keys:
  needs: "1.8"
  example: stable_keys
  steps:
    - plan: { validate: true }
      apply: { with_only: [main.tf, versions.tf, second-run.tfvars], outputs: { attachments: ["0", "1", "2", "3"] } }
    - given: { env: { TF_CLI_ARGS_plan: -var-file=second-run.tfvars, TF_CLI_ARGS_destroy: -var-file=second-run.tfvars } }
      plan:
        only_actions:
          terraform_data.subnet["b2"]: create
          terraform_data.attachment["4"]: create
          module.subnet_ids.value_stable_keys.this: update
      apply: { outputs: { attachments: ["0", "1", "2", "3", "4"] } }

last_known_safely:
  needs: "1.8"
  example: last_known_safely
  steps:
    - apply: { outputs: { subnets: [a] } }
    - given:
        commands: [state mv module.all_zones module.zones]
        env: { TF_VAR_clusters: '{ web = ["b", "c"] }' }
      plan: { warnings: *remembered, actions: { 'value_stash.subnet["a"]': no-op } }
      apply: { warnings: [Another apply is needed] }
      next_plan: { changes: resources }
    - apply: { outputs: { subnets: [a, b, c] } }

last_known_chain:
  needs: "1.8"
  example: last_known_chain
  steps:
    - plan: { warnings: *pending }
      apply: { outputs: { routes: [] } }
      next_plan: { changes: resources }

last_known_import:
  needs: "1.8"
  example: last_known_import
  steps:
    - plan: { warnings: *pending }
      apply: { warnings: [], outputs: { id: subnet-123 } }

last_known_pass_unknown:
  needs: "1.8"
  example: last_known_pass_unknown
  steps:
    - plan: { unknown: [network] }
    - given: { env: { TF_VAR_note: second } }
      plan: { warnings: *remembered }
      apply: { warnings: [], kept: [network] }

# tf-unknowns/tests/ applies it in stages.
review:
  needs: "1.4"
  example: review
  steps:
    - apply: {}
    - given: { env: { TF_VAR_tag: "2" } }
      plan:
        actions: { data.terraform_remote_state.policy: read, terraform_data.grant: update }
        shows: [(known after apply)]

staged:
  needs: "1.4"
  example: staged
  steps:
    - plan: { error: [Invalid for_each argument] }
