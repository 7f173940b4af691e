# Each state is what value 0.8.0, its modules and the other providers of that release wrote in two
# applies, less the dependencies and the password's marks, which Terraform 1.3 does not store. The
# "behind" module had built on a stand-in.

the modules keep their keys and their memories:
  needs: "1.8"
  config: |
    resource "value_promise" "id" { value = "b" }
    module "keys" {
      source = "../../modules/stable_keys"
      value  = concat(["z", "k2", "k3", "k4", "k5", "k6", "k7", "k8", "k9", "new", "a"], local.added)
    }
    module "settled" {
      source = "../../modules/last_known"
      value  = [{ a = { name = "é", password = sensitive("hunter2") } }][local.zero]
    }
    module "behind" {
      source  = "../../modules/last_known"
      value   = toset(["a", tostring(value_promise.id.result)])
      initial = toset(["a"])
    }
    output "keys" { value = { for key, name in module.keys.result : name => key if !startswith(name, "k") } }
    output "settled" { value = [module.settled.result.a.name, issensitive(module.settled.result.a.password)] }
    output "behind" { value = [module.behind.result, module.behind.pending] }
  steps:
    - given:
        locals: { zero: "0", added: "[]" }
        files:
          terraform.tfstate: |
            { "version": 4, "terraform_version": "1.3.0", "serial": 1, "lineage": "test", "resources": [
              {"mode":"managed","type":"value_promise","name":"id","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":1,"attributes":{"result":{"value":"b","type":"string"},"value":{"value":"b","type":"string"}},"sensitive_attributes":[]}]},
              {"module":"module.behind","mode":"data","type":"value_sensitive_pin","name":"snapshot","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"result":{"value":{"is_from_plan":true,"is_usable":false,"known_entries":null,"reason":"Unknown until apply: value[*]. If it is `toset(list)`, the stable_keys module takes the list and needs no stand-in.","secrets":false},"type":["object",{"is_from_plan":"bool","is_usable":"bool","known_entries":"dynamic","reason":"string","secrets":"bool"}]},"value":{"value":{"is_from_plan":true,"is_usable":false,"known_entries":null,"reason":"Unknown until apply: value[*]. If it is `toset(list)`, the stable_keys module takes the list and needs no stand-in.","secrets":false},"type":["object",{"is_from_plan":"bool","is_usable":"bool","known_entries":"dynamic","reason":"string","secrets":"bool"}]}},"sensitive_attributes":[[{"type":"get_attr","value":"result"}],[{"type":"get_attr","value":"value"}]]}]},
              {"module":"module.behind","mode":"managed","type":"value_sensitive_memory","name":"last","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"facts":{"value":{"at_apply":{"equals_initial":false,"secrets":false},"has_initial":true,"is_usable":true,"may_pass_unknown":false,"tolerate_depends_on":false},"type":["object",{"at_apply":["object",{"equals_initial":"bool","secrets":"bool"}],"has_initial":"bool","is_usable":"bool","may_pass_unknown":"bool","tolerate_depends_on":"bool"}]},"pending":true,"previous":null,"result":{"value":{"sensitive":false,"value":["a","b"]},"type":["object",{"sensitive":"bool","value":["set","string"]}]},"snapshot":{"value":{"is_from_plan":true,"is_usable":false,"known_entries":null,"reason":"Unknown until apply: value[*]. If it is `toset(list)`, the stable_keys module takes the list and needs no stand-in.","secrets":false},"type":["object",{"is_from_plan":"bool","is_usable":"bool","known_entries":"dynamic","reason":"string","secrets":"bool"}]},"source":"memory","stand_in":{"value":{"sensitive":false,"value":["a","x"]},"type":["object",{"sensitive":"bool","value":["set","string"]}]},"triggers":null,"value":{"value":["a","b"],"type":["set","string"]}},"sensitive_attributes":[[{"type":"get_attr","value":"value"}],[{"type":"get_attr","value":"result"}],[{"type":"get_attr","value":"snapshot"}],[{"type":"get_attr","value":"previous"}],[{"type":"get_attr","value":"facts"}],[{"type":"get_attr","value":"stand_in"}]]}]},
              {"module":"module.keys","mode":"data","type":"value_pin","name":"seen","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"result":{"value":{"preferred_keys":{},"unknown":[]},"type":["object",{"preferred_keys":["object",{}],"unknown":["list","number"]}]},"value":{"value":{"preferred_keys":{},"unknown":[]},"type":["object",{"preferred_keys":["object",{}],"unknown":["list","number"]}]}},"sensitive_attributes":[]}]},
              {"module":"module.keys","mode":"managed","type":"value_stable_keys","name":"this","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"digest_by_position":{"0":"9856f40e1e8efbe9d5bb3704fd4eee19","1":"eda0903fc62314013339d6333458addc","10":"277a62a088a9ffb6dc0018b70a6d41ac","2":"ac51bd9be339329d5b10d30014807b67","3":"2df2b38aec5c75a5c67fc98f986dc169","4":"3981539423ffa8515f39a3618624fdd2","5":"1e302385164afb16d5494489de1a2ebe","6":"4dcc4d770f7b2c06dcd2923c0b0edad9","7":"9ddac9fc540fda4e98104c3f42f59dac","8":"7b1e098e87c383f6029333e1c0baaab9","9":"89298bce1d27eb8a9502d81fce26345b"},"digests":null,"guessed":false,"had_keys":true,"key_by_position":{"0":"10","1":"2","10":"1","2":"3","3":"4","4":"5","5":"6","6":"7","7":"8","8":"9","9":"0"},"keys":null,"preferred_keys":{},"unknown_at_plan":null,"unknown_positions":""},"sensitive_attributes":[[{"type":"get_attr","value":"digests"}],[{"type":"get_attr","value":"digest_by_position"}],[{"type":"get_attr","value":"key_by_position"}]]}]},
              {"module":"module.settled","mode":"data","type":"value_sensitive_pin","name":"snapshot","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"result":{"value":{"is_from_plan":true,"is_usable":true,"known_entries":null,"reason":"","secrets":{"a":{"password":true}}},"type":["object",{"is_from_plan":"bool","is_usable":"bool","known_entries":"dynamic","reason":"string","secrets":["object",{"a":["object",{"password":"bool"}]}]}]},"value":{"value":{"is_from_plan":true,"is_usable":true,"known_entries":null,"reason":"","secrets":{"a":{"password":true}}},"type":["object",{"is_from_plan":"bool","is_usable":"bool","known_entries":"dynamic","reason":"string","secrets":["object",{"a":["object",{"password":"bool"}]}]}]}},"sensitive_attributes":[[{"type":"get_attr","value":"result"}],[{"type":"get_attr","value":"value"}]]}]},
              {"module":"module.settled","mode":"managed","type":"value_sensitive_memory","name":"last","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"facts":{"value":{"at_apply":{"equals_initial":false,"secrets":{"a":{"password":true}}},"has_initial":false,"is_usable":true,"may_pass_unknown":false,"tolerate_depends_on":false},"type":["object",{"at_apply":["object",{"equals_initial":"bool","secrets":["object",{"a":["object",{"password":"bool"}]}]}],"has_initial":"bool","is_usable":"bool","may_pass_unknown":"bool","tolerate_depends_on":"bool"}]},"pending":false,"previous":null,"result":{"value":{"sensitive":{"a":{"password":true}},"value":{"a":{"name":"é","password":"hunter2"}}},"type":["object",{"sensitive":["object",{"a":["object",{"password":"bool"}]}],"value":["object",{"a":["object",{"name":"string","password":"string"}]}]}]},"snapshot":{"value":{"is_from_plan":true,"is_usable":true,"known_entries":null,"reason":"","secrets":{"a":{"password":true}}},"type":["object",{"is_from_plan":"bool","is_usable":"bool","known_entries":"dynamic","reason":"string","secrets":["object",{"a":["object",{"password":"bool"}]}]}]},"source":"value","stand_in":null,"triggers":null,"value":{"value":{"a":{"name":"é","password":"hunter2"}},"type":["object",{"a":["object",{"name":"string","password":"string"}]}]}},"sensitive_attributes":[[{"type":"get_attr","value":"facts"}],[{"type":"get_attr","value":"previous"}],[{"type":"get_attr","value":"value"}],[{"type":"get_attr","value":"stand_in"}],[{"type":"get_attr","value":"result"}],[{"type":"get_attr","value":"snapshot"}]]}]}
            ] }
        commands: [plan -refresh-only, plan -target=value_promise.id]
      plan: { only_actions: { module.behind.value_sensitive_memory.last: update }, hides: [hunter2] }
      apply: { outputs: { keys: { a: "1", z: "10", new: "0" }, settled: [é, true], behind: [[a, b], false] } }
    - given: { locals: { zero: length(local.u) - 1, added: '["${local.u}2"]' } }
      plan: { any_unknown: true, warnings: [using the remembered value], hides: [hunter2] }
      apply: { warnings: [], outputs: { settled: [é, true], keys: { a: "1", z: "10", new: "0", a2: "11" } } }
      next_plan: { changes: no_resource }

the resources of all four providers keep what they hold:
  config: |
    resource "value_first" "x" {
      value    = "later"
      triggers = 2
    }
    resource "value_memory" "x" { value = 2 }
    resource "value_counter" "x" { triggers = 2 }
    resource "value_immutable" "x" { value = "orders" }
    resource "value_checked" "x" {
      value  = 1
      source = 1
    }
    resource "value_stash" "x" { value = [1] }
    resource "value_replaced_when" "x" { condition = false }
    resource "null_resource" "x" { triggers = { k = "v" } }
    resource "random_password" "x" { length = 8 }
    resource "random_id" "x" { byte_length = 4 }
    resource "time_static" "x" {}
    resource "time_rotating" "x" { rotation_years = 500 }
    output "held" {
      value     = [value_first.x.value, value_memory.x.result, value_memory.x.previous, value_counter.x.result]
      sensitive = true
    }
    output "drawn" {
      value     = [null_resource.x.id, random_id.x.hex, random_password.x.result, time_static.x.id, time_rotating.x.rotation_rfc3339, value_replaced_when.x.value]
      sensitive = true
    }
  steps:
    - given:
        files:
          terraform.tfstate: |
            { "version": 4, "terraform_version": "1.3.0", "serial": 1, "lineage": "test", "resources": [
              {"mode":"managed","type":"null_resource","name":"x","provider":"provider[\"terraform.local/local/null\"]","instances":[{"schema_version":0,"attributes":{"id":"3146646830603160262","triggers":{"k":"v"}},"sensitive_attributes":[]}]},
              {"mode":"managed","type":"random_id","name":"x","provider":"provider[\"terraform.local/local/random\"]","instances":[{"schema_version":0,"attributes":{"b64_std":"AlewhQ==","b64_url":"AlewhQ","byte_length":4,"dec":"39301253","hex":"0257b085","id":"AlewhQ","keepers":null,"prefix":null},"sensitive_attributes":[]}]},
              {"mode":"managed","type":"random_password","name":"x","provider":"provider[\"terraform.local/local/random\"]","instances":[{"schema_version":3,"attributes":{"bcrypt_hash":"$2a$10$G..poRlU6UKQa.5e5l5GX.sk8eRd6d9kSI4H12wuwlRBP2q.8P9Q2","id":"none","keepers":null,"length":8,"lower":true,"min_lower":0,"min_numeric":0,"min_special":0,"min_upper":0,"number":true,"numeric":true,"override_special":null,"result":"8{O4W?We","special":true,"upper":true},"sensitive_attributes":[]}]},
              {"mode":"managed","type":"time_rotating","name":"x","provider":"provider[\"terraform.local/local/time\"]","instances":[{"schema_version":0,"attributes":{"day":29,"hour":21,"id":"2026-12-29T21:52:55Z","minute":52,"month":12,"rfc3339":"2026-12-29T21:52:55Z","rotation_days":null,"rotation_hours":null,"rotation_minutes":null,"rotation_months":null,"rotation_rfc3339":"2526-12-29T21:52:55Z","rotation_years":500,"second":55,"triggers":null,"unix":17577035575,"year":2526},"sensitive_attributes":[]}]},
              {"mode":"managed","type":"time_static","name":"x","provider":"provider[\"terraform.local/local/time\"]","instances":[{"schema_version":0,"attributes":{"day":29,"hour":21,"id":"2026-12-29T21:52:55Z","minute":52,"month":12,"rfc3339":"2026-12-29T21:52:55Z","second":55,"triggers":null,"unix":1798581175,"year":2026},"sensitive_attributes":[]}]},
              {"mode":"managed","type":"value_checked","name":"x","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"source":{"value":1,"type":"number"},"value":{"value":1,"type":"number"}},"sensitive_attributes":[]}]},
              {"mode":"managed","type":"value_counter","name":"x","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"result":2,"triggers":{"value":2,"type":"number"}},"sensitive_attributes":[]}]},
              {"mode":"managed","type":"value_first","name":"x","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"result":{"value":"kept","type":"string"},"triggers":{"value":2,"type":"number"},"value":{"value":"early","type":"string"}},"sensitive_attributes":[]}]},
              {"mode":"managed","type":"value_immutable","name":"x","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"checked":true,"refuse_unknown":null,"triggers":null,"value":{"value":"orders","type":"string"}},"sensitive_attributes":[]}]},
              {"mode":"managed","type":"value_memory","name":"x","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"previous":{"value":1,"type":"number"},"result":{"value":2,"type":"number"},"triggers":null,"value":{"value":2,"type":"number"}},"sensitive_attributes":[]}]},
              {"mode":"managed","type":"value_replaced_when","name":"x","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"condition":false,"value":"181a94ee-5330-4628-b5c5-33a9e9345c87"},"sensitive_attributes":[]}]},
              {"mode":"managed","type":"value_stash","name":"x","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":1,"attributes":{"value":{"value":[1],"type":["tuple",["number"]]}},"sensitive_attributes":[]}]}
            ] }
      plan: { only_actions: {} }
      apply:
        outputs:
          held: [kept, 2, 1, 2]
          drawn: ["3146646830603160262", "0257b085", "8{O4W?We", "2026-12-29T21:52:55Z", "2526-12-29T21:52:55Z", "181a94ee-5330-4628-b5c5-33a9e9345c87"]

the hash of a secret still matches:
  needs: "1.11"
  config: |
    resource "value_secret_version" "x" { value_wo = "secret2" }
    output "version" { value = value_secret_version.x.version }
  steps:
    - given:
        files:
          terraform.tfstate: |
            { "version": 4, "terraform_version": "1.3.0", "serial": 1, "lineage": "test", "resources": [
              {"mode":"managed","type":"value_secret_version","name":"x","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"value_wo":null,"version":2},"sensitive_attributes":[[{"type":"get_attr","value":"value_wo"}]],"private":"eyJwcml2YXRlX3N0YXRlIjp7Imhhc2giOiIkYXJnb24yaWQkdj0xOSRtPTE5NDU2LHQ9MixwPTEkUVNNdWhoV2lsckE5NUJnL0d6b2w5dyRoeFlBTzJBV3ZYWmtPRTVTM09zRjVlcm4vUGJ3TkZaNlJCTjNQZ1ZzWmtzIn19"}]}
            ] }
      plan: { only_actions: {} }
      apply: { outputs: { version: 2 } }

a sensitive_memory moves to memory:
  needs: { terraform: "1.8", opentofu: "1.10" }
  steps:
    - given:
        config: resource "value_sensitive_memory" "x" { value = "hunter2" }
        files: &own_memory
          terraform.tfstate: |
            { "version": 4, "terraform_version": "1.3.0", "serial": 1, "lineage": "test", "resources": [
              {"mode":"managed","type":"value_sensitive_memory","name":"x","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"facts":null,"pending":null,"previous":{"value":"hunter1","type":"string"},"result":{"value":"hunter2","type":"string"},"snapshot":null,"source":null,"stand_in":null,"triggers":null,"value":{"value":"hunter2","type":"string"}},"sensitive_attributes":[[{"type":"get_attr","value":"facts"}],[{"type":"get_attr","value":"previous"}],[{"type":"get_attr","value":"result"}],[{"type":"get_attr","value":"snapshot"}],[{"type":"get_attr","value":"stand_in"}],[{"type":"get_attr","value":"value"}]]}]}
            ] }
      plan: { error: ["use value_memory, and keep what it remembers with a `moved` block"] }
    - given:
        config: |
          resource "value_memory" "x" {}
          moved {
            from = value_sensitive_memory.x
            to   = value_memory.x
          }
          output "held" {
            value     = [value_memory.x.result, value_memory.x.previous]
            sensitive = true
          }
      plan: { hides: [hunter] }
      apply: { outputs: { held: [hunter2, hunter1] } }

a sensitive_memory whose block is gone is destroyed:
  config: resource "value_stash" "x" {}
  steps:
    - given: { files: *own_memory }
      plan: { actions: { value_sensitive_memory.x: delete }, hides: [hunter] }
