a_policy_is_read_again:
  files:
    main.tf: |
      variable "tag" { default = 1 }
      variable "name" { default = "logs" }
      variable "action" { default = "read" }
      resource "terraform_data" "bucket" { input = { name = var.name, tag = var.tag } }
      data "terraform_remote_state" "policy" {
        STORE
        defaults = { resource = terraform_data.bucket.input.name, action = var.action }
      }
      resource "terraform_data" "grant" {
        input = jsonencode({ Statement = [data.terraform_remote_state.policy.outputs] })
      }
  applies: [""]
  reviews:
    - exit: 0
      text: "No resource changes.\n"
    - options: -- -var=tag=2
      exit: 0
      changes: |
        certain update terraform_data.bucket
        noise update terraform_data.grant
    - options: -- -var=tag=2 -var=action=admin
      exit: 2
      text: |
        2 changes: 1 hidden, 1 certain.

        Hidden behind (known after apply):
          hidden   terraform_data.grant will be updated
                     input.Statement[0].action: "read" -> "admin"

        Shown by the plan:
          certain  terraform_data.bucket will be updated in `input.tag`

        By root cause:
          A reference at main.tf:8 puts off 1 read, which shows as 1 change
    - options: -- -var=name=other
      exit: 2
      changes: |
        certain update terraform_data.bucket
        hidden update terraform_data.grant
          input.Statement[0].resource: "logs" -> "other"

a_depends_on_replaces_for_nothing_and_what_uses_the_new_object_follows:
  files:
    main.tf: |
      variable "rev" { default = 1 }
      resource "terraform_data" "group" { input = var.rev }
      data "terraform_remote_state" "group" {
        STORE
        depends_on = [terraform_data.group]
      }
      resource "terraform_data" "network" { triggers_replace = data.terraform_remote_state.group.outputs.area }
      resource "terraform_data" "subnet" { input = terraform_data.network.id }
      resource "terraform_data" "label" { input = data.terraform_remote_state.group.outputs.area }
      resource "terraform_data" "server" {
        lifecycle { replace_triggered_by = [terraform_data.label] }
      }
  applies: [""]
  reviews:
    - options: -- -var=rev=2
      exit: 2
      text: |
        5 changes: 1 certain, 1 follows, 3 noise.

        Destroyed or replaced:
          noise    terraform_data.network will be replaced, forced by `triggers_replace`
          noise    terraform_data.server will be replaced, forced by `replace_triggered_by`

        Shown by the plan:
          certain  terraform_data.group will be updated in `input`

        By root cause:
          `depends_on` at main.tf:6 puts off 1 read, which shows as 3 changes, 2 of them replacements
            noise    3 changes, as things stand: the read waits for the change of terraform_data.group
            help: apply that change first with -target, or drop the `depends_on` if no read needs it
          A value at main.tf:9 comes from terraform_data.network, which will be replaced: 1 change
            follows  terraform_data.subnet will be updated
    - files:
        store.tfstate: '{"version":4,"serial":2,"lineage":"x","outputs":{"area":{"value":"south","type":"string"}}}'
      options: -- -var=rev=2
      exit: 2
      changes: |
        certain update terraform_data.group
        hidden update terraform_data.label
          input: "north" -> "south"
        hidden delete+create terraform_data.network
          triggers_replace: "north" -> "south"
        hidden delete+create terraform_data.server
        follows update terraform_data.subnet
          a value at main.tf:9 comes from terraform_data.network, which will be replaced

what_the_trial_cannot_tell_follows:
  files:
    main.tf: |
      variable "rev" { default = 1 }
      variable "area" { default = "east" }
      resource "terraform_data" "updated" { input = var.rev }
      resource "terraform_data" "replaced" { triggers_replace = var.rev }
      resource "terraform_data" "writer" { input = var.rev == 1 ? "north" : "south" }
      data "terraform_remote_state" "of_new_object" {
        STORE
        depends_on = [terraform_data.replaced]
      }
      data "terraform_remote_state" "of_what_changes" {
        STORE
        depends_on = [terraform_data.writer]
      }
      data "terraform_remote_state" "not_there_yet" {
        backend    = "local"
        config     = { path = var.rev == 1 ? "store.tfstate" : "main.tf" }
        depends_on = [terraform_data.updated]
      }
      data "terraform_remote_state" "with_unknown" {
        STORE
        defaults = { rev = terraform_data.updated.output }
      }
      data "terraform_remote_state" "keyed" {
        for_each = toset(var.rev == 1 ? ["old"] : ["old", "new"])
        STORE
        defaults   = { key = each.key }
        depends_on = [terraform_data.updated]
      }
      resource "terraform_data" "a" { input = data.terraform_remote_state.of_new_object.outputs }
      resource "terraform_data" "b" { input = data.terraform_remote_state.of_what_changes.outputs }
      resource "terraform_data" "c" { input = data.terraform_remote_state.not_there_yet.outputs }
      resource "terraform_data" "d" { input = data.terraform_remote_state.with_unknown.outputs }
      resource "terraform_data" "e" { input = data.terraform_remote_state.keyed[var.rev == 1 ? "old" : "new"].outputs }
      resource "terraform_data" "f" { input = data.terraform_remote_state.keyed["old"].outputs }
  applies: [""]
  reviews:
    - options: -- -var=rev=2
      exit: 0
      changes: |
        follows update terraform_data.a
          a value at main.tf:33 comes from data.terraform_remote_state.of_new_object, which is left to the apply as it waits for an object to be created or destroyed
        follows update terraform_data.b
          a value at main.tf:34 comes from data.terraform_remote_state.of_what_changes, which is left to the apply as it reads what an update is about to change
        follows update terraform_data.c
          a value at main.tf:35 comes from data.terraform_remote_state.not_there_yet, which is left to the apply as its read, or one before it, fails now
        follows update terraform_data.d
          a value at main.tf:24 comes from terraform_data.updated, which will be updated
        follows update terraform_data.e
          a value at main.tf:37 comes from data.terraform_remote_state.keyed["new"], which is left to the apply as it has never been read
        noise update terraform_data.f
        certain delete+create terraform_data.replaced
        certain update terraform_data.updated
        certain update terraform_data.writer
    - options: --never-read terraform_remote_state -- -var=rev=2 -target=terraform_data.f
      exit: 0
      changes: |
        follows update terraform_data.f
          a value at main.tf:38 comes from data.terraform_remote_state.keyed["old"], which is left to the apply as it runs something
        certain update terraform_data.updated

one_trial_reads_through_modules_layers_conditions_and_json:
  files:
    main.tf: |
      variable "rev" { default = 1 }
      variable "names" { default = "a,b" }
      resource "terraform_data" "base" { input = { name = "base", rev = var.rev } }
      module "first" {
        source     = "./layer"
        for_each   = toset(split(",", var.names))
        text       = each.key == "b" ? "b${var.rev}" : each.key
        depends_on = [terraform_data.base]
      }
      module "second" {
        source = "./layer"
        text   = module.first["a"].text
      }
      locals { name = terraform_data.base.input.name }
      data "terraform_remote_state" "checked" {
        STORE
        defaults = { name = local.name, text = <<-TEXT
          in ${terraform_data.base.input.name}
        TEXT
        }
        lifecycle {
          postcondition {
            condition     = self.outputs.area != ""
            error_message = "There is no area."
          }
        }
      }
      resource "terraform_data" "checked" { input = data.terraform_remote_state.checked.outputs }
      resource "terraform_data" "json" { input = data.terraform_remote_state.json.outputs }
      resource "terraform_data" "last" { input = module.first[substr(var.names, -1, 1)].text }
    more.tf.json: |
      {"data": {"terraform_remote_state": {"json": {
        "backend": "local", "config": {"path": "store.tfstate"},
        "defaults": {"name": "x-${terraform_data.base.input.name}"},
        "depends_on": ["module.second"]
      }}}}
    layer/main.tf: "\uFEFFvariable \"text\" {}\r\n# café\r\ndata \"terraform_remote_state\" \"it\" {\r\n  STORE\r\n  defaults = { text = var.text, note = <<TEXT\r\ntwo\r\nlines\r\nTEXT\r\n  }\r\n}\r\nresource \"terraform_data\" \"user\" { input = data.terraform_remote_state.it.outputs }\r\noutput \"text\" { value = terraform_data.user.input.text }\r\n"
  applies: [""]
  reviews:
    - options: -- -var=rev=2 -var=names=a,b,c
      exit: 2
      changes: |
        noise update module.first["a"].terraform_data.user
        hidden update module.first["b"].terraform_data.user
          input.text: "b1" -> "b2"
        certain create module.first["c"].terraform_data.user
        noise update module.second.terraform_data.user
        certain update terraform_data.base
        noise update terraform_data.checked
        noise update terraform_data.json
        follows update terraform_data.last
          a value at layer/main.tf:12 comes from module.first["c"].data.terraform_remote_state.it, which is left to the apply as it has never been read

a_heredoc_keeps_its_line_endings_in_a_file_that_mixes_them:
  files:
    main.tf: "variable \"tag\" { default = 1 }\r\nresource \"terraform_data\" \"base\" { input = var.tag }\r\ndata \"terraform_remote_state\" \"it\" {\n  STORE\n  defaults = { unix = <<TEXT\none\nTEXT\n  windows = <<TEXT\r\ntwo\r\nTEXT\r\n  }\n  depends_on = [terraform_data.base]\n}\nresource \"terraform_data\" \"user\" { input = data.terraform_remote_state.it.outputs }\n"
  applies: [""]
  reviews:
    - options: -- -var=tag=2
      exit: 0
      changes: |
        certain update terraform_data.base
        noise update terraform_data.user

no_secret_is_printed_where_the_mark_is_lost:
  files:
    main.tf: |
      variable "rev" { default = 1 }
      variable "pin" {
        default   = "qz7"
        sensitive = true
      }
      variable "keeps_token" { default = true }
      resource "terraform_data" "base" { input = var.rev }
      data "terraform_remote_state" "secret" {
        STORE
        defaults   = { pin = upper(var.pin), (md5("key")) = "x" }
        depends_on = [terraform_data.base]
      }
      data "terraform_remote_state" "relay" {
        STORE
        defaults = { coded = base64encode(data.terraform_remote_state.secret.outputs.pin) }
      }
      data "terraform_remote_state" "once_secret" {
        STORE
        defaults   = { token = [sensitive("jx9"), "none"][var.keeps_token ? 0 : 1] }
        depends_on = [terraform_data.base]
      }
      data "terraform_remote_state" "plain" {
        STORE
        defaults   = { rev = "r${var.rev}" }
        depends_on = [terraform_data.base]
      }
      resource "terraform_data" "encoded" { input = jsonencode(data.terraform_remote_state.secret.outputs) }
      resource "terraform_data" "as_key" { input = { (data.terraform_remote_state.secret.outputs.pin) = 1 } }
      resource "terraform_data" "relayed" { input = data.terraform_remote_state.relay.outputs }
      resource "terraform_data" "dropped" { input = data.terraform_remote_state.once_secret.outputs }
      resource "terraform_data" "beside" { input = { pin = var.pin, rev = data.terraform_remote_state.plain.outputs.rev } }
  applies: [""]
  reviews:
    - options: -- -var=rev=2 -var=pin=wv8 -var=keeps_token=false
      exit: 2
      never: &secrets [qz7, wv8, jx9, UVo3, V1Y4]
      changes: |
        hidden update terraform_data.as_key
          input: sensitive
        certain update terraform_data.base
        hidden update terraform_data.beside
          input.rev: "r1" -> "r2"
        hidden update terraform_data.dropped
          input: sensitive
        hidden update terraform_data.encoded
          input: sensitive
        hidden update terraform_data.relayed
          input: sensitive
    # Nothing is put off, so the plan itself shows the changes.
    - options: -- -var=pin=wv8 -var=keeps_token=false
      exit: 0
      never: *secrets
      changes: |
        certain update terraform_data.as_key
        certain update terraform_data.beside
        certain update terraform_data.dropped
        certain update terraform_data.encoded
        certain update terraform_data.relayed
    # One block stays, but what its old value was made from is gone.
    - files: { main.tf: 'resource "terraform_data" "relayed" { input = { coded = "none" } }' }
      exit: 0
      never: *secrets
      changes: |
        certain delete terraform_data.as_key
        certain delete terraform_data.base
        certain delete terraform_data.beside
        certain delete terraform_data.dropped
        certain delete terraform_data.encoded
        certain update terraform_data.relayed

a_move_and_a_replacement_by_request_are_never_noise:
  files:
    main.tf: |
      variable "rev" { default = 1 }
      resource "terraform_data" "base" { input = var.rev }
      data "terraform_remote_state" "it" {
        STORE
        depends_on = [terraform_data.base]
      }
      resource "terraform_data" "asked" { triggers_replace = data.terraform_remote_state.it.outputs }
    grant.tf: resource "terraform_data" "old" { input = data.terraform_remote_state.it.outputs }
  applies: [""]
  reviews:
    - files:
        grant.tf: |
          resource "terraform_data" "new" { input = data.terraform_remote_state.it.outputs }
          moved {
            from = terraform_data.old
            to   = terraform_data.new
          }
      options: -- -var=rev=2 -replace=terraform_data.asked
      exit: 0
      text: |
        3 changes: 3 certain.

        Destroyed or replaced:
          certain  terraform_data.asked will be replaced, forced by `-replace` and `triggers_replace`

        Shown by the plan:
          certain  terraform_data.base will be updated in `input`
          certain  terraform_data.new will be moved from terraform_data.old and updated

a_plan_that_fails_on_unknown_keys_gets_a_preview:
  files:
    main.tf: |
      variable "rev" { default = 1 }
      resource "terraform_data" "subnet" {
        for_each         = { a = 1, b = var.rev }
        triggers_replace = each.value
      }
      resource "terraform_data" "attachment" {
        for_each = toset([for subnet in terraform_data.subnet : subnet.id])
      }
      resource "terraform_data" "monitor" { input = keys(terraform_data.attachment) }
      resource "terraform_data" "alarm" { count = length(terraform_data.monitor.id) / 36 }
      locals { attached = keys(terraform_data.attachment) }
      # To read it with the placeholder's key would fail.
      data "terraform_remote_state" "attached" {
        backend = "local"
        config  = { path = contains([for it in local.attached : length(it)], 36) ? "store.tfstate" : "main.tf" }
      }
  applies: []
  reviews:
    - exit: 0
      text: |
        A preview of 5 changes: 3 certain, 2 follows.

        One placeholder stands for the instances of each of these blocks:
          The keys of terraform_data.attachment at main.tf:6 wait for terraform_data.subnet["a"] and terraform_data.subnet["b"]
          The keys of terraform_data.alarm at main.tf:10 wait for terraform_data.monitor

        Shown by the plan:
          certain  terraform_data.monitor will be created
          certain  terraform_data.subnet["a"] will be created
          certain  terraform_data.subnet["b"] will be created

        By root cause:
          The keys of a block are unknown: 2 changes
            follows  terraform_data.alarm[0] will be created
            follows  terraform_data.attachment["(unknown)"] will be created

a_preview_is_not_certain_of_what_hangs_on_the_keys:
  files:
    main.tf: |
      variable "rev" { default = 1 }
      resource "terraform_data" "subnet" { triggers_replace = var.rev }
      resource "terraform_data" "attachment" { for_each = toset([substr("a${terraform_data.subnet.id}", 0, 1 + 0 * length(terraform_data.subnet.id))]) }
      resource "terraform_data" "monitor" { input = keys(terraform_data.attachment) }
  applies: [-target=terraform_data.subnet, ""]
  reviews:
    - options: -- -var=rev=2
      exit: 0
      changes: |
        follows create terraform_data.attachment["(unknown)"]
          the keys of a block are unknown
        follows delete terraform_data.attachment["a"]
          the keys of a block are unknown
        follows update terraform_data.monitor
          the keys of a block are unknown
        certain delete+create terraform_data.subnet

a_plan_that_fails_otherwise_has_no_review:
  files:
    main.tf: resource "terraform_data" "a" { input = file("missing") }
  applies: []
  reviews:
    - exit: 1
      changes: ""
      text: "There is no review.\n"
