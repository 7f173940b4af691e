//! How `fix` treats the user's files, and how many plans it takes.

use std::fs;
use std::process::Command;

use acceptance::scenarios;
use anyhow::{Result, ensure};
use testbed::sandbox::Sandbox;
use testbed::{files, process};

use super::{apply_in_stages, fix};
use crate::project::{Project, Run};
use crate::suite::RECENT;

scenarios![
    git_applies_the_diff_to_files_as_people_save_them @ RECENT,
    a_file_that_fmt_leaves_alone_stays_so @ RECENT,
    a_layer_takes_one_trial @ RECENT,
    uuids_stay_three @ RECENT,
    the_instance_of_a_replaced_object_may_go @ RECENT,
    a_link_is_not_written_through @ RECENT,
];

pub const TRIED: &str = r#"resource "terraform_data" "zone" {}
resource "terraform_data" "record" {
  for_each = try({ www = terraform_data.zone.id }, {})
}
"#;

fn git_applies_the_diff_to_files_as_people_save_them(sandbox: &Sandbox) -> Result<()> {
    let call = "module \"dns\" { source = \"../shared dns\" }\n";
    let root = format!("\u{feff}# café\n{call}{TRIED}").replace('\n', "\r\n");
    let names = ["live/main.tf", "shared dns/main.tf"];
    let project = Project::new(sandbox, &[(names[0], &root), (names[1], TRIED.trim_end())])?;
    project.cli(&["-chdir=live", "init"])?;
    let read = || names.map(|name| fs::read_to_string(project.file(name)).unwrap_or_default());
    let before = read();

    let run = Run::of(project.command("fix").current_dir(project.file("live")))?.with_code(0)?;
    ensure!(read() == before, "files are written without --write");
    let run = run.says("The diff's paths start at")?;
    files::write(&project.file("edits.diff"), &run.stdout)?;
    process::read(Command::new("git").args(["apply", "edits.diff"]).current_dir(project.path()))?;
    let expected = before.clone().map(|it| it.replace("try(", "").replace(", {})", ""));
    ensure!(read() == expected, "the diff gives {:?}", read());

    names.iter().zip(&before).try_for_each(|(name, text)| fs::write(project.file(name), text))?;
    let mut write = project.command("fix");
    Run::of(write.arg("--write").current_dir(project.file("live")))?.with_code(0)?;
    ensure!(read() == expected, "--write gives {:?}", read());
    Ok(())
}

fn a_file_that_fmt_leaves_alone_stays_so(sandbox: &Sandbox) -> Result<()> {
    let clean = r#"resource "terraform_data" "left" {}
resource "terraform_data" "far_right" {}
resource "terraform_data" "route" {
  for_each = toset([
    terraform_data.left.id,      # the first
    terraform_data.far_right.id, # the second
  ])
}
"#;
    let untidy = TRIED.replace("for_each =", "for_each    =");
    let project = Project::initialised(sandbox, &[("main.tf", clean), ("untidy.tf", &untidy)])?;
    fix(&project, "--write --accept known_keys")?.with_code(0)?;
    let fixed = fs::read_to_string(project.file("main.tf"))?;
    ensure!(
        fixed.contains("    left      = terraform_data.left.id,      # the first\n"),
        "{fixed}"
    );
    project.cli(&["fmt", "-check", "main.tf"])?;
    let other = fs::read_to_string(project.file("untidy.tf"))?;
    ensure!(other.contains("for_each    = { www"), "the user's own layout is changed:\n{other}");
    Ok(())
}

/// The CLI's log has a line for each of its runs.
fn a_layer_takes_one_trial(sandbox: &Sandbox) -> Result<()> {
    let gate = |name: &str, cause: &str| {
        format!(
            "resource \"terraform_data\" \"{name}\" {{\n  \
             for_each = try({{ www = terraform_data.zone.id }}, {{}})\n  \
             depends_on = [terraform_data.{cause}]\n}}\n"
        )
    };
    let main =
        [TRIED.to_owned(), gate("beside", "zone"), gate("after", "record"), gate("too", "beside")];
    let project = Project::initialised(sandbox, &[("main.tf", &main.concat())])?;
    let log = project.file("cli.log");
    let plans = |verb: &str, code: i32| -> Result<usize> {
        files::write(&log, "")?;
        Run::of(project.command(verb).env("TF_LOG", "INFO").env("TF_LOG_PATH", &log))?
            .with_code(code)?;
        let text = fs::read_to_string(&log)?;
        let runs: Vec<_> = text.lines().filter(|line| line.contains("CLI command args")).collect();
        ensure!(!runs.iter().any(|it| it.contains("\"schema\"")), "{verb} asks for schemas");
        Ok(runs.iter().filter(|it| it.contains("\"plan\"")).count())
    };
    let counts = (plans("explain", 2)?, plans("fix", 0)?);
    ensure!(counts == (1, 3), "four edits in two layers take {counts:?} plans");
    Ok(())
}

fn uuids_stay_three(sandbox: &Sandbox) -> Result<()> {
    let main = r#"variable "names" { default = ["a", "b", "c"] }
resource "terraform_data" "token" {
  for_each = toset([for name in var.names : uuid()])
  input    = each.key
}
output "tokens" { value = length(distinct([for it in terraform_data.token : it.output])) }
"#;
    let project = Project::initialised(sandbox, &[("main.tf", main)])?;
    let run = fix(&project, "--write --accept ignore_changes")?.with_code(2)?;
    ensure!(run.stdout.is_empty(), "one result would stand for three:\n{}", run.stdout);
    fix(&project, "--write --accept known_keys")?.with_code(0)?;
    let applied = project.cli(&["apply", "-auto-approve"])?;
    ensure!(applied.contains("tokens = 3"), "{applied}");
    Ok(())
}

fn the_instance_of_a_replaced_object_may_go(sandbox: &Sandbox) -> Result<()> {
    let main = r#"variable "rev" { default = 1 }
resource "terraform_data" "a" {}
resource "terraform_data" "b" { triggers_replace = var.rev }
resource "terraform_data" "link" {
  for_each         = toset([terraform_data.a.id, terraform_data.b.id])
  triggers_replace = each.key
}
"#;
    let project = Project::initialised(sandbox, &[("main.tf", main)])?;
    apply_in_stages(&project, "")?;
    fix(&project, "--write --accept known_keys -- -var=rev=2")?.with_code(0)?;
    let plan = project.cli(&["plan", "-var=rev=2"])?;
    ensure!(plan.contains("has moved to terraform_data.link[\"a\"]"), "{plan}");
    ensure!(plan.contains("2 to add, 0 to change, 2 to destroy"), "{plan}");
    Ok(())
}

fn a_link_is_not_written_through(sandbox: &Sandbox) -> Result<()> {
    let project = Project::new(sandbox, &[("common/dns.txt", TRIED)])?;
    #[cfg(unix)]
    std::os::unix::fs::symlink("common/dns.txt", project.file("main.tf"))?;
    #[cfg(windows)]
    std::os::windows::fs::symlink_file("common/dns.txt", project.file("main.tf"))?;
    fix(&project, "--write")?.with_code(2)?.says("main.tf cannot be edited: it is a link")?;
    ensure!(fs::read_to_string(project.file("common/dns.txt"))? == TRIED, "its target is edited");
    Ok(())
}
