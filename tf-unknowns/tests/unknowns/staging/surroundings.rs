//! Staging under Terragrunt, with an unusual backend or data folder, and with a CLI that defers.

use std::fs;

use acceptance::{root, scenarios};
use anyhow::{Result, ensure};
use testbed::conda::Package;
use testbed::sandbox::Sandbox;
use testbed::{files, process};

use super::{TWO_STAGES, check_applies};
use crate::project::{Project, Run};
use crate::suite::RECENT;

scenarios![
    terragrunt_gives_its_inputs_and_arguments_to_every_plan @ RECENT,
    a_secret_in_the_environment_stays_there @ RECENT,
    no_run_is_left_on_a_server @ RECENT,
    a_plan_that_defers_is_not_the_last @ RECENT,
    a_downloaded_module_in_an_absolute_data_folder @ RECENT,
];

const TERRAGRUNT: Package = Package { name: "terragrunt", version: "1.0.6" };

const KEYED_BY_ID: &str = r#"
variable "revision" {}
variable "name" { default = "none" }
resource "terraform_data" "subnet" { triggers_replace = var.revision }
resource "terraform_data" "attachment" {
  for_each         = toset(["${var.name}-${terraform_data.subnet.id}"])
}
resource "terraform_data" "kept" {
  count            = terraform_data.subnet.id != "" ? 1 : 0
  triggers_replace = path.module
}
"#;

fn terragrunt_gives_its_inputs_and_arguments_to_every_plan(sandbox: &Sandbox) -> Result<()> {
    let terragrunt = TERRAGRUNT.prefix(root()).join("bin/terragrunt");
    if !terragrunt.exists() {
        TERRAGRUNT.install(root())?;
    }
    let unit = r#"
terraform {
  source = "../module"
  extra_arguments "name" {
    commands  = get_terraform_commands_that_need_vars()
    arguments = ["-var", "name=unit"]
  }
}
inputs = { revision = get_env("REVISION") }
"#;
    let project =
        Project::new(sandbox, &[("module/main.tf", KEYED_BY_ID), ("unit/terragrunt.hcl", unit)])?;
    let run = |verb: &str, revision: &str| {
        let mut command = project.tool(verb);
        command.current_dir(project.file("unit")).arg("--cli").arg(&terragrunt);
        command.args((verb == "apply").then_some("--auto-approve")).args(["--", "-no-color"]);
        Run::of(command.env("TG_TF_PATH", &sandbox.cli.path).env("REVISION", revision))
    };
    run("explain", "1")?.with_code(2)?.says("terraform_data.subnet.id")?;
    check_applies(
        &run("apply", "1")?.with_code(0)?.stdout,
        &["+subnet", "+attachment[unit-ID] +kept[0]"],
    )?;
    let second_day = ["-attachment[unit-ID]", "+subnet -subnet", "+attachment[unit-ID]"];
    check_applies(&run("apply", "2")?.with_code(0)?.stdout, &second_day)
}

fn a_secret_in_the_environment_stays_there(sandbox: &Sandbox) -> Result<()> {
    let main =
        format!("{TWO_STAGES}variable \"token\" {{}}\noutput \"token\" {{ value = var.token }}\n");
    let project = Project::new(sandbox, &[("main.tf", &main)])?;
    let cli = project.wrapper(r#"echo "$@" >> arguments; exec "$REAL" "$@""#)?;
    for (verb, option, code) in [("explain", "--json", 2), ("apply", "--auto-approve", 0)] {
        let mut command = project.tool(verb);
        command.arg("--cli").arg(&cli).arg(option).env("REAL", &sandbox.cli.path);
        Run::of(command.env("TF_CLI_ARGS_plan", r#"-var="token=it's\ a \secret""#))?
            .with_code(code)?;
    }
    let arguments = fs::read_to_string(project.file("arguments"))?;
    ensure!(arguments.contains("-target") && !arguments.contains("secret"), "{arguments}");
    assert_eq!(project.cli(&["output", "-raw", "token"])?, "it's a secret");
    Ok(())
}

/// The CLI is a script that only notes its arguments, so nothing reaches any server.
fn no_run_is_left_on_a_server(sandbox: &Sandbox) -> Result<()> {
    let script = r#"[ "$1" = version ] && exec "$REAL" version; echo "$@" >> arguments"#;
    let recorded = (".terraform/terraform.tfstate", r#"{ "backend": { "type": "remote" } }"#);
    let declared = ("cloud.tf", "terraform {\n  cloud {}\n}\n");
    for backend in [recorded, declared] {
        let project =
            Project::new(sandbox, &[("main.tf", TWO_STAGES), backend, ("arguments", "")])?;
        let cli = project.wrapper(script)?;
        let run = |arguments: &[&str]| {
            let mut command = project.tool(arguments[0]);
            Run::of(
                command.args(&arguments[1..]).arg("--cli").arg(&cli).env("REAL", &sandbox.cli.path),
            )
        };
        for arguments in [&["apply"][..], &["plan", "-out=stage"], &["import", "a.b", "id"]] {
            run(arguments)?.with_code(1)?.says("plans run on the server")?;
        }
        assert_eq!(fs::read_to_string(project.file("arguments"))?, "");
        if backend == recorded {
            run(&["explain"])?;
            let arguments = fs::read_to_string(project.file("arguments"))?;
            ensure!(arguments.starts_with("plan") && !arguments.contains("-out"), "{arguments}");
        }
    }
    Ok(())
}

/// No release of either CLI defers, so a script adds that to the plans for as long as a file says.
fn a_plan_that_defers_is_not_the_last(sandbox: &Sandbox) -> Result<()> {
    let script = r#"
[ "$1" = apply ] && [ -e once ] && rm -f defers
[ "$1" = show ] && [ -e defers ] || exec "$REAL" "$@"
"$REAL" "$@" | sed 's/^{"format_version"/{"deferred_changes":[{}],"format_version"/'"#;
    let main = r#"resource "terraform_data" "a" {}"#;
    let project = Project::new(sandbox, &[("main.tf", main), ("defers", "")])?;
    let cli = project.wrapper(script)?;
    let run = |verb, option| {
        let mut command = project.tool(verb);
        Run::of(
            command
                .arg("--cli")
                .arg(&cli)
                .args([option, "--", "-no-color"])
                .env("REAL", &sandbox.cli.path),
        )
    };
    run("plan", "-out=stage")?.with_code(2)?;
    run("apply", "--auto-approve")?.with_code(1)?.says("a change that the CLI has put off")?;
    files::write(&project.file("once"), "")?;
    run("apply", "--auto-approve")?.with_code(0)?.says("Applied stage 2: everything").map(drop)
}

fn a_downloaded_module_in_an_absolute_data_folder(sandbox: &Sandbox) -> Result<()> {
    let project = Project::new(sandbox, &[("far/main.tf", KEYED_BY_ID)])?;
    let source = project.file("far");
    let main = format!(
        "variable \"revision\" {{}}\nmodule \"m\" {{\n  source = \"file://{}\"\n  revision = var.revision\n}}\n",
        source.display()
    );
    files::write(&project.file("main.tf"), main)?;
    let data = project.file("data");
    process::read(sandbox.command(project.path()).env("TF_DATA_DIR", &data).arg("init"))?;
    let apply = |revision| {
        let mut command = project.command("apply");
        Run::of(
            command.args(["--auto-approve", "--", "-no-color", revision]).env("TF_DATA_DIR", &data),
        )?
        .with_code(0)
    };
    apply("-var=revision=1")?;
    let stages = [
        "-module.m.attachment[none-ID]",
        "+module.m.subnet -module.m.subnet",
        "+module.m.attachment[none-ID]",
    ];
    check_applies(&apply("-var=revision=2")?.stdout, &stages)
}
