# The state is what provider 0.6.0 and its last_known module wrote, less the pins and dependencies.
# Its "keys" instance was pending.

it keeps its memory while the value is unknown:
  needs: "1.8"
  config: |
    resource "value_promise" "gate" { value = [0, 3] }
    locals { values = { keys = toset(["c"]), entry = tomap({ a = sensitive("new"), b = "new" }), secret = sensitive("new"), null = "new" } }
    module "x" {
      source   = "../../modules/last_known"
      for_each = toset(["keys", "entry", "secret", "null"])
      value    = [local.values[each.key]][value_promise.gate.result[0]]
      initial  = toset([])
    }
    resource "value_stash" "each" { for_each = module.x["keys"].result }
    resource "value_stash" "printed" { value = [for x in module.x : x.result] }
    output "pending" { value = { for name, x in module.x : name => x.pending } }
    output "plain" { value = [module.x["keys"].result, module.x["entry"].result.b, module.x["null"].result] }
    output "secret" { value = nonsensitive("${module.x["entry"].result.a} ${module.x["secret"].result}") == "hunter2 hunter2" }
  steps:
    - given:
        commands: [plan -refresh-only]
        files:
          terraform.tfstate: |
            { "version": 4, "terraform_version": "1.8.5", "serial": 1, "lineage": "test", "resources": [
              {"mode":"managed","type":"value_promise","name":"gate","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":1,"attributes":{"result":{"value":[0,"2"],"type":["tuple",["number","string"]]},"value":{"value":[0,"2"],"type":["tuple",["number","string"]]}},"sensitive_attributes":[]}]},
              {"mode":"managed","type":"value_stash","name":"each","provider":"provider[\"terraform.local/local/value\"]","instances":[{"index_key":"a","schema_version":1,"attributes":{"value":null},"sensitive_attributes":[]},{"index_key":"b","schema_version":1,"attributes":{"value":null},"sensitive_attributes":[]}]},
              {"module":"module.x[\"entry\"]","mode":"managed","type":"value_sensitive_memory","name":"last","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"pending":false,"previous":null,"result":{"value":{"has_secret":true,"secret_keys":["a"],"value":{"a":"hunter2","b":"b"}},"type":["object",{"has_secret":"bool","secret_keys":["tuple",["string"]],"value":["map","string"]}]},"triggers":null,"value":{"value":{"has_secret":true,"secret_keys":["a"],"value":{"a":"hunter2","b":"b"}},"type":["object",{"has_secret":"bool","secret_keys":["tuple",["string"]],"value":["map","string"]}]}},"sensitive_attributes":[[{"type":"get_attr","value":"previous"}],[{"type":"get_attr","value":"result"}],[{"type":"get_attr","value":"value"}],[{"type":"get_attr","value":"value"},{"type":"get_attr","value":"value"},{"type":"index","value":{"value":"a","type":"string"}}]]}]},
              {"module":"module.x[\"keys\"]","mode":"managed","type":"value_sensitive_memory","name":"last","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"pending":true,"previous":null,"result":{"value":{"has_secret":false,"secret_keys":[],"value":["a","b"]},"type":["object",{"has_secret":"bool","secret_keys":["tuple",[]],"value":["set","string"]}]},"triggers":null,"value":null},"sensitive_attributes":[[{"type":"get_attr","value":"result"}],[{"type":"get_attr","value":"value"}],[{"type":"get_attr","value":"previous"}]]}]},
              {"module":"module.x[\"null\"]","mode":"managed","type":"value_sensitive_memory","name":"last","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"pending":false,"previous":null,"result":{"value":{"has_secret":false,"secret_keys":[],"value":null},"type":["object",{"has_secret":"bool","secret_keys":["tuple",[]],"value":"dynamic"}]},"triggers":null,"value":{"value":{"has_secret":false,"secret_keys":[],"value":null},"type":["object",{"has_secret":"bool","secret_keys":["tuple",[]],"value":"dynamic"}]}},"sensitive_attributes":[[{"type":"get_attr","value":"value"}],[{"type":"get_attr","value":"previous"}],[{"type":"get_attr","value":"result"}]]}]},
              {"module":"module.x[\"secret\"]","mode":"managed","type":"value_sensitive_memory","name":"last","provider":"provider[\"terraform.local/local/value\"]","instances":[{"schema_version":0,"attributes":{"pending":false,"previous":null,"result":{"value":{"has_secret":true,"secret_keys":[],"value":"hunter2"},"type":["object",{"has_secret":"bool","secret_keys":["tuple",[]],"value":"string"}]},"triggers":null,"value":{"value":{"has_secret":true,"secret_keys":[],"value":"hunter2"},"type":["object",{"has_secret":"bool","secret_keys":["tuple",[]],"value":"string"}]}},"sensitive_attributes":[[{"type":"get_attr","value":"previous"}],[{"type":"get_attr","value":"result"}],[{"type":"get_attr","value":"value"}],[{"type":"get_attr","value":"value"},{"type":"get_attr","value":"value"}]]}]}
            ] }
      plan:
        warnings: [using the remembered value]
        hides: [hunter2]
        only_actions:
          value_promise.gate: update
          value_stash.printed: create
          module.x["keys"].value_sensitive_memory.last: update
          module.x["entry"].value_sensitive_memory.last: update
          module.x["secret"].value_sensitive_memory.last: update
          module.x["null"].value_sensitive_memory.last: update
      apply:
        warnings: [Another apply is needed]
        outputs: { plain: [[a, b], b, null], secret: true, pending: { keys: true, entry: true, secret: true, "null": true } }
      next_plan: { changes: resources, warnings: [] }
