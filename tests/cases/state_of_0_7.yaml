# The state is what provider 0.7.0 and its modules wrote, less the data sources and dependencies.
# Its "behind" module had built on `initial`.

they keep their keys and their memories:
  needs: "1.8"
  config: |
    resource "value_promise" "id" { value = "b" }
    module "keys" {
      source       = "../../modules/stable_keys"
      value        = ["a", value_promise.id.result, "c"]
      key_by_value = true
    }
    module "settled" {
      source = "../../modules/last_known"
      value  = [{ a = { name = "a", password = sensitive("hunter2") } }][local.zero]
    }
    module "behind" {
      source  = "../../modules/last_known"
      value   = toset(["a", tostring(value_promise.id.result)])
      initial = toset(["a"])
    }
    output "keys" { value = module.keys.result }
    output "settled" { value = [module.settled.result.a.name, issensitive(module.settled.result.a.password)] }
    output "behind" { value = [module.behind.result, module.behind.pending] }
  steps:
    - given:
        locals: { zero: "0" }
        files:
          terraform.tfstate: |
            { "version": 4, "terraform_version": "1.8.5", "serial": 1, "lineage": "test", "resources": [
              {"mode":"managed","type":"value_promise","name":"id","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":1,"attributes":{"result":{"value":"b","type":"string"},"value":{"value":"b","type":"string"}},"sensitive_attributes":[]}]},
              {"module":"module.behind","mode":"managed","type":"value_sensitive_memory","name":"last","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"facts":{"value":{"at_apply":{"equals_initial":false,"secrets":false},"has_initial":true,"is_usable":true,"tolerate_depends_on":false},"type":["object",{"at_apply":["object",{"equals_initial":"bool","secrets":"bool"}],"has_initial":"bool","is_usable":"bool","tolerate_depends_on":"bool"}]},"pending":true,"previous":null,"result":{"value":{"sensitive":false,"value":["a","b"]},"type":["object",{"sensitive":"bool","value":["set","string"]}]},"snapshot":{"value":{"is_from_plan":true,"is_usable":false,"known_entries":null,"reason":"Unknown until apply: value[*]. If it is `toset(list)`, the stable_keys module takes the list and needs no stand-in.","secrets":false},"type":["object",{"is_from_plan":"bool","is_usable":"bool","known_entries":"dynamic","reason":"string","secrets":"bool"}]},"source":"initial","stand_in":null,"triggers":null,"value":{"value":["a","b"],"type":["set","string"]}},"sensitive_attributes":[[{"type":"get_attr","value":"result"}],[{"type":"get_attr","value":"stand_in"}],[{"type":"get_attr","value":"value"}],[{"type":"get_attr","value":"facts"}],[{"type":"get_attr","value":"snapshot"}],[{"type":"get_attr","value":"previous"}]]}]},
              {"module":"module.keys","mode":"managed","type":"value_stable_keys","name":"this","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"digests":["277a62a088a9ffb6dc0018b70a6d41ac","eb7c6710a144bc501701bc84ad3d14d7","5a7af3a1ce8d79b91e315206faa115dc"],"keys":["a","0","c"],"preferred_keys":{"0":"a","2":"c"},"unknown_at_plan":[1]},"sensitive_attributes":[[{"type":"get_attr","value":"digests"}]]}]},
              {"module":"module.settled","mode":"managed","type":"value_sensitive_memory","name":"last","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"facts":{"value":{"at_apply":{"equals_initial":false,"secrets":{"a":{"password":true}}},"has_initial":false,"is_usable":true,"tolerate_depends_on":false},"type":["object",{"at_apply":["object",{"equals_initial":"bool","secrets":["object",{"a":["object",{"password":"bool"}]}]}],"has_initial":"bool","is_usable":"bool","tolerate_depends_on":"bool"}]},"pending":false,"previous":null,"result":{"value":{"sensitive":{"a":{"password":true}},"value":{"a":{"name":"a","password":"hunter2"}}},"type":["object",{"sensitive":["object",{"a":["object",{"password":"bool"}]}],"value":["object",{"a":["object",{"name":"string","password":"string"}]}]}]},"snapshot":{"value":{"is_from_plan":true,"is_usable":true,"known_entries":null,"reason":"","secrets":{"a":{"password":true}}},"type":["object",{"is_from_plan":"bool","is_usable":"bool","known_entries":"dynamic","reason":"string","secrets":["object",{"a":["object",{"password":"bool"}]}]}]},"source":"value","stand_in":null,"triggers":null,"value":{"value":{"a":{"name":"a","password":"hunter2"}},"type":["object",{"a":["object",{"name":"string","password":"string"}]}]}},"sensitive_attributes":[[{"type":"get_attr","value":"value"}],[{"type":"get_attr","value":"facts"}],[{"type":"get_attr","value":"result"}],[{"type":"get_attr","value":"stand_in"}],[{"type":"get_attr","value":"previous"}],[{"type":"get_attr","value":"snapshot"}]]}]}
            ] }
      plan: { args: [-refresh-only] }
      apply: { outputs: { keys: &keys { a: a, "0": b, c: c }, settled: [a, true], behind: [[a], true] } }
      next_plan: { changes: resources }
    - plan:
        only_actions: { module.behind.value_sensitive_memory.last: update }
      apply: { outputs: { keys: *keys, behind: [[a, b], false] } }
    - given: { locals: { zero: length(local.u) - 1 } }
      plan: { warnings: [using the remembered value], hides: [hunter2] }
      apply: { warnings: [], outputs: { settled: [a, true] } }
      next_plan: { changes: no_resource }
