//! How `explain` behaves around its answer: secrets, files, signals, and what it cannot read.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use acceptance::scenarios;
use anyhow::{Context, Result, bail, ensure};
use testbed::sandbox::Sandbox;
use testbed::{files, process};

use crate::project::{Project, Run, items};
use crate::suite::RECENT;

scenarios![
    the_readme_shows_lines_of_the_real_answer @ RECENT,
    changes_nothing_and_prints_no_value @ RECENT,
    reads_a_saved_plan_that_failed @ RECENT,
    finds_a_downloaded_module_in_tf_data_dir @ RECENT,
    a_file_that_the_parser_refuses_costs_only_its_part @ RECENT,
    other_errors_are_shown_and_end_with_1,
    an_old_cli_or_backend_gets_candidates,
    ctrl_c_reaches_the_cli_and_removes_the_plan,
];

const UNKNOWN_COUNT: &str = r#"
variable "secret" { default = "" }
resource "terraform_data" "a" { input = var.secret }
resource "terraform_data" "b" { count = terraform_data.a.id == var.secret ? 1 : 0 }
"#;

fn the_readme_shows_lines_of_the_real_answer(sandbox: &Sandbox) -> Result<()> {
    let readme = fs::read_to_string(acceptance::root().join("README.md"))?;
    let (_, shown) = readme.split_once("$ tf-unknowns explain\n").context("it shows no answer")?;
    let project = Project::new(sandbox, &[])?;
    files::copy_tree(&acceptance::root().join("examples/staged"), project.path())?;
    project.cli(&["init"])?;
    let answer = project.explain(&[])?.with_code(2)?.stdout;
    for line in shown.lines().take_while(|line| *line != "```") {
        ensure!(answer.lines().any(|it| it == line), "{line:?} is not in\n{answer}");
    }
    Ok(())
}

fn changes_nothing_and_prints_no_value(sandbox: &Sandbox) -> Result<()> {
    let wrong = r#"resource "terraform_data" "c" { count = -length(var.secret) }"#;
    let project = Project::initialised(sandbox, &[("main.tf", UNKNOWN_COUNT)])?;
    project.cli(&["apply", "-auto-approve", "-target=terraform_data.a", "-var=secret=hunter1"])?;
    files::write(&project.file("wrong.tf"), wrong)?;
    let (temporary, before) = (tempfile::tempdir_in(sandbox.path())?, contents(project.path())?);
    for form in [&["--json"][..], &[]] {
        let mut command = project.command("explain");
        command.args(form).args(["--", "-var=secret=hunter2", "-replace=terraform_data.a"]);
        let run =
            Run::of(command.env("TMPDIR", temporary.path()))?.with_code(2)?.says("-length(")?;
        ensure!(!format!("{}{}", run.stdout, run.stderr).contains("hunter"), "a value is printed");
    }
    ensure!(contents(project.path())? == before, "the folder has changed");
    ensure!(contents(temporary.path())?.is_empty(), "the plan is left behind");
    project.explain(&["--", "-out=plan"])?.with_code(1)?.says("writes no file").map(drop)
}

fn reads_a_saved_plan_that_failed(sandbox: &Sandbox) -> Result<()> {
    let project = Project::initialised(sandbox, &[("main.tf", UNKNOWN_COUNT)])?;
    sandbox.command(project.path()).args(["plan", "-out=saved"]).output()?;
    files::write(&project.file("saved.json"), project.cli(&["show", "-json", "saved"])?)?;
    let fresh = project.explain(&["--json"])?.with_code(2)?;
    for file in ["saved", "saved.json"] {
        let saved = project.explain(&["--json", "--plan", file])?.with_code(2)?;
        ensure!(saved.stdout == fresh.stdout, "{file} gives\n{}", saved.stdout);
    }
    project.explain(&["--plan", "main.tf"])?.with_code(1)?.says("cannot read the plan").map(drop)
}

fn finds_a_downloaded_module_in_tf_data_dir(sandbox: &Sandbox) -> Result<()> {
    let module =
        "variable \"ids\" {}\nresource \"terraform_data\" \"b\" { for_each = toset(var.ids) }";
    let elsewhere = Project::new(sandbox, &[("main.tf", module)])?;
    let source = serde_json::Value::from(elsewhere.path().to_string_lossy());
    let main = format!(
        "resource \"terraform_data\" \"a\" {{}}\nmodule \"m\" {{\n  source = {source}\n  ids = [terraform_data.a.id]\n}}"
    );
    let project = Project::new(sandbox, &[("main.tf", &main)])?;
    project.explain(&[])?.with_code(1)?.says("this folder is not initialised")?;

    let data = sandbox.path().join("data");
    process::read(sandbox.command(project.path()).arg("init").env("TF_DATA_DIR", &data))?;
    let answer =
        Run::of(project.command("explain").arg("--json").env("TF_DATA_DIR", &data))?.json()?;
    let (cause, remedy) = (&answer["problems"][0]["causes"][0], &answer["problems"][0]["remedy"]);
    ensure!(cause["address"] == "terraform_data.a", "{answer}");
    // The `toset` is not the user's, so there are no keys to change.
    ensure!(
        remedy["kind"] == "staging" && remedy["file"] == "main.tf" && remedy["line"] == 4,
        "{remedy}"
    );
    Ok(())
}

fn a_file_that_the_parser_refuses_costs_only_its_part(sandbox: &Sandbox) -> Result<()> {
    let deep = r#"
locals { deep = NESTED }
resource "terraform_data" "c" {}
resource "terraform_data" "d" { count = length(terraform_data.c.id) }
"#;
    let deep = deep.replace("NESTED", &("[".repeat(70) + &"]".repeat(70)));
    let reader = r#"resource "terraform_data" "e" { count = length(terraform_data.c.id) }"#;
    let project = Project::initialised(sandbox, &[("main.tf", reader), ("deep.tf", &deep)])?;
    let answer =
        project.explain(&["--json"])?.with_code(2)?.says("deep.tf:2 cannot be parsed")?.json()?;
    let [whole, partial] = items(&answer["problems"]) else { bail!("{answer}") };
    ensure!(whole["causes"][0]["address"] == "terraform_data.c", "{whole}");
    ensure!(partial["address"] == "terraform_data.d" && partial["line"] == 4, "{partial}");
    Ok(())
}

fn other_errors_are_shown_and_end_with_1(sandbox: &Sandbox) -> Result<()> {
    let project = Project::new(sandbox, &[("main.tf", "output \"a\" { value = local.none }")])?;
    let run = project.explain(&[])?.with_code(1)?;
    run.says(
        "Error: Reference to undeclared local value\n\n  on main.tf line 1, in output \"a\":",
    )?;
    Run::of(project.tool("explain").arg("--no-such-flag"))?.with_code(1)?;
    Run::of(project.tool("explain").args(["--cli", "nowhere"]))?
        .with_code(1)?
        .says("there is no nowhere")
        .map(drop)
}

/// Terraform 1.3 saves no failed plan by itself. Later ones are kept from showing it.
fn an_old_cli_or_backend_gets_candidates(sandbox: &Sandbox) -> Result<()> {
    let main = r#"
data "terraform_remote_state" "a" {
  backend = "local"
  config  = { path = uuid() }
}
data "terraform_remote_state" "b" {
  count   = length(data.terraform_remote_state.a.outputs.list)
  backend = "local"
}"#;
    let project = Project::initialised(sandbox, &[("main.tf", main)])?;
    let cli = project.wrapper(r#"[ "$1" = show ] && exit 1; exec "$REAL" "$@""#)?;
    let run = Run::of(
        project.tool("explain").arg("--json").arg("--cli").arg(cli).env("REAL", &sandbox.cli.path),
    )?;
    let answer = run.with_code(2)?.says("only candidates from the source")?.json()?;
    let cause = &answer["problems"][0]["causes"][0];
    ensure!(
        cause["address"] == "data.terraform_remote_state.a" && cause["reason"] == "candidate",
        "{answer}"
    );
    Ok(())
}

/// The CLI is a script that saves a plan, and then waits for the signal for up to a minute.
fn ctrl_c_reaches_the_cli_and_removes_the_plan(sandbox: &Sandbox) -> Result<()> {
    let script = r#"
[ "$1" = version ] && exec "$REAL" version
trap 'echo heard >> heard; exit 1' INT
for plan; do :; done
echo secret > "$plan"; ls -ld "$(dirname "$plan")" > mode; mv mode started
for _ in $(seq 600); do sleep 0.1; done"#;
    let project = Project::new(sandbox, &[])?;
    let temporary = tempfile::tempdir_in(sandbox.path())?;
    let mut command = project.tool("explain");
    command.arg("--cli").arg(project.wrapper(script)?).env("REAL", &sandbox.cli.path);
    let mut child = command.env("TMPDIR", temporary.path()).stderr(Stdio::null()).spawn()?;
    acceptance::eventually("the plan is saved", || project.file("started").exists())?;
    process::read(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]))?;
    ensure!(child.wait()?.code() == Some(1), "it did not end by itself");
    ensure!(
        fs::read_to_string(project.file("started"))?.starts_with("drwx------"),
        "the plan is not private"
    );
    ensure!(
        fs::read_to_string(project.file("heard"))? == "heard\n",
        "the CLI did not hear it once"
    );
    ensure!(contents(temporary.path())?.is_empty(), "the plan is left behind");
    Ok(())
}

/// The names and bytes of all that is in a folder, hidden or not.
fn contents(folder: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut all = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            all.extend(contents(&path)?);
        }
        all.push((path.clone(), fs::read(path).unwrap_or_default()));
    }
    all.sort();
    Ok(all)
}
