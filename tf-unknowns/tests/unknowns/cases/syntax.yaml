json_and_override_files:
  providers: ours
  files:
    main.tf.json: |
      {
        "//": "Accents and escapes move the columns: \u00e9",
        "terraform": { "required_providers": {} },
        "resource": {
          "terraform_data": {
            "seed": { "input": "x" },
            "key": { "input": "${terraform_data.seed.output}" },
            "named": { "for_each": { "é": 1 } },
            "keyed": { "for_each": "${toset([terraform_data.named[\"\u00e9\"].id])}" }
          }
        },
        "module": { "gate": { "source": "./vendor/gate", "id": "${terraform_data.key.output}" } }
      }
    vendor/gate/main.tf: |
      variable "id" { type = string }
      locals { is_wanted = true }
      resource "terraform_data" "gate" { count = 1 }
    vendor/gate/a_override.tf: |
      locals { is_wanted = var.id != null }
      resource "terraform_data" "gate" { count = local.is_wanted ? 1 : 0 }
  problems: |
    for_each terraform_data.keyed: staging, known_keys at main.tf.json:9
      terraform_data.named["é"].id created at main.tf.json:9
    count module.gate.terraform_data.gate: staging, coalesce, assumption at main.tf.json:12
      terraform_data.key.output created at main.tf.json:12
  paste: [known_keys, assumption]

a_byte_order_mark_and_crlf:
  files:
    main.tf: "\uFEFF# caf\u00e9\r\nresource \"terraform_data\" \"a\" {}\r\nresource \"terraform_data\" \"b\" {\r\n  count = length([for\r\n it in [1] : it if terraform_data.a.id != \"\"])\r\n}\r\n"
  problems: |
    count terraform_data.b: staging, coalesce at main.tf:5
      terraform_data.a.id created at main.tf:5

a_tofu_file_hides_the_tf_file_of_its_name:
  needs: { terraform: never, opentofu: "1.8" }
  files:
    main.tf: |
      resource "terraform_data" "a" {}
      resource "terraform_data" "b" {}
      resource "terraform_data" "gate" { count = length(local.id) }
    id.tf: locals { id = terraform_data.a.id }
    id.tofu: locals { id = terraform_data.b.id }
  problems: |
    count terraform_data.gate: staging at main.tf:3
      terraform_data.b.id created at id.tofu:1

enabled_is_a_gate_too:
  needs: { terraform: never, opentofu: "1.11" }
  files:
    main.tf: |
      resource "terraform_data" "a" {}
      resource "terraform_data" "gate" {
        lifecycle { enabled = terraform_data.a.id == "x" }
      }
  problems: |
    enabled terraform_data.gate: staging at main.tf:3
      terraform_data.a.id created at main.tf:3
