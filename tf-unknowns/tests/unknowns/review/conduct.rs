//! What `review` leaves behind, and how it tells a large plan.

use std::fs;
use std::path::{Path, PathBuf};

use acceptance::scenarios;
use anyhow::{Context, Result, ensure};
use testbed::files;
use testbed::sandbox::Sandbox;

use crate::project::{Project, Run};
use crate::suite::RECENT;

scenarios![
    the_readme_shows_lines_of_the_real_answer @ RECENT,
    changes_nothing_and_leaves_no_plan @ RECENT,
    many_changes_fit_on_a_screen_and_in_a_comment @ RECENT,
];

/// `users` resources take a text from one read, which waits for `base`.
const SOURCE: &str = r#"
variable "rev" { default = 1 }
variable "users" { default = 1 }
variable "text" { default = "plain" }
resource "terraform_data" "base" { input = var.rev }
data "terraform_remote_state" "it" {
  STORE
  defaults   = { text = var.text }
  depends_on = [terraform_data.base]
}
resource "terraform_data" "user" {
  count = var.users
  input = "${data.terraform_remote_state.it.outputs.text} ${count.index}"
}
"#;

fn the_readme_shows_lines_of_the_real_answer(sandbox: &Sandbox) -> Result<()> {
    let readme = fs::read_to_string(acceptance::root().join("README.md"))?;
    let (_, example) = readme.split_once("$ tf-unknowns review ").context("it has no example")?;
    let (options, shown) = example.split_once('\n').context("it shows no answer")?;
    let project = Project::new(sandbox, &[])?;
    files::copy_tree(&acceptance::root().join("examples/review"), project.path())?;
    project.cli(&["init"])?;
    project.cli(&["apply", "-auto-approve"])?;
    let answer = Run::of(project.command("review").args(options.split(' ')))?.with_code(2)?.stdout;
    let shown = shown.split("```").next().unwrap_or_default();
    ensure!(answer.starts_with(shown), "the answer is:\n{answer}");
    Ok(())
}

fn changes_nothing_and_leaves_no_plan(sandbox: &Sandbox) -> Result<()> {
    let project = super::project(sandbox, &[("main.tf", SOURCE)])?;
    project.cli(&["apply", "-auto-approve"])?;
    let temporary = tempfile::tempdir()?;
    let before = contents(project.path())?;
    let mut review = project.command("review");
    review.args(["--", "-var=rev=2"]).env("TMPDIR", temporary.path());
    Run::of(&mut review)?.with_code(0)?.says("1 noise")?;
    ensure!(contents(project.path())? == before, "the folder has changed");
    ensure!(fs::read_dir(temporary.path())?.next().is_none(), "a temporary file is left");
    Ok(())
}

fn many_changes_fit_on_a_screen_and_in_a_comment(sandbox: &Sandbox) -> Result<()> {
    let project = super::project(sandbox, &[("main.tf", SOURCE)])?;
    project.cli(&["apply", "-auto-approve", "-var=users=200"])?;
    let review = |form: &[&str], text: &str| {
        let variables = ["--", "-var=rev=2", "-var=users=200", &format!("-var=text={text}")];
        Run::of(project.command("review").args(form).args(variables))
    };
    let screen = review(&[], "plain")?.with_code(0)?.says("which shows as 200 changes")?.stdout;
    ensure!(screen.lines().count() <= 24, "{screen}");

    let markup = format!("```\n</details> @everyone \u{1b}[2J {}", "é".repeat(500));
    let comment = review(&["--markdown"], &markup)?.with_code(2)?.stdout;
    ensure!(comment.len() < 65_536, "it has {} bytes", comment.len());
    ensure!(!comment.contains('\u{1b}'), "it has an escape character");
    let (mut fence, mut prose) = (None, String::new());
    for line in comment.lines() {
        match fence {
            Some(open) if line.trim().starts_with(open) => fence = None,
            Some(_) => {}
            None if line.starts_with("```") => fence = line.strip_suffix("text"),
            None => prose += &format!("{line}\n"),
        }
    }
    ensure!(fence.is_none() && !prose.contains("@everyone"), "a value is not text:\n{prose}");
    let shown = comment.lines().filter(|line| line.starts_with("hidden ")).count();
    let count = format!("\n{} more did not fit", 200 - shown);
    ensure!(shown > 0 && prose.contains(&count), "{shown} are shown, but:\n{prose}");
    Ok(())
}

fn contents(path: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    if path.is_file() {
        return Ok(vec![(path.to_owned(), fs::read(path)?)]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        files.extend(contents(&entry?.path())?);
    }
    files.sort();
    Ok(files)
}
