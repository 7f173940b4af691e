//! Answers on their way from a saved plan to its apply.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use acceptance::{Needs, Project};
use anyhow::{Result, ensure};
use serde_json::json;
use testbed::sandbox::Sandbox;

crate::scenarios![
    a_record_is_used_once_and_holds_no_value,
    a_destroy_leaves_no_record,
    a_cut_record_is_an_error_and_the_next_run_succeeds,
    only_old_records_are_pruned,
    a_later_plan_with_another_answer_spoils_an_earlier_one,
    plantimestamp_keeps_two_saved_plans_apart @ Needs::version(1, 5),
    workspaces_keep_their_own_answers,
    workdir_keeps_projects_apart_in_a_shared_folder,
    sixteen_projects_with_the_same_seeds_run_at_once,
    two_saved_plans_of_the_module_keep_their_answers @ Needs::version(1, 8),
];

const VALUE: &str = r#"
    variable "known" { default = false }
    locals { value = ["hunter2", local.u][var.known ? 0 : 1] }
"#;

const IS_KNOWN: &str = r#"
    resource "value_is_known" "x" {
      value            = local.value
      guid_seed        = "../../x"
      proposed_unknown = local.p
    }
    output "known" { value = value_is_known.x.result }
"#;

fn asking<'a>(sandbox: &'a Sandbox, more: &str) -> Result<Project<'a>> {
    Project::with(sandbox, &[VALUE, IS_KNOWN, more].concat())
}

fn plan(project: &Project<'_>, file: &str, known: bool) -> Result<()> {
    let planned = project.plan(file, &[&format!("-var=known={known}")])?.outputs();
    ensure!(planned == json!({ "known": known }), "{file} plans {planned}");
    Ok(())
}

fn apply(project: &Project<'_>, file: &str, known: bool) -> Result<()> {
    let applied = project.apply(file)?;
    ensure!(applied == json!({ "known": known }), "{file} gives {applied}");
    Ok(())
}

fn a_record_is_used_once_and_holds_no_value(sandbox: &Sandbox) -> Result<()> {
    let project = asking(sandbox, "")?;
    plan(&project, "plan", true)?;
    let records =
        project.records()?.into_iter().map(fs::read_to_string).collect::<Result<Vec<_>, _>>()?;
    assert_eq!(records, [r#"{"version":1,"answer":true,"awaits_proposer":true}"#]);
    apply(&project, "plan", true)?;
    assert_eq!(project.records()?.len(), 0);
    Ok(())
}

fn a_destroy_leaves_no_record(sandbox: &Sandbox) -> Result<()> {
    let project = asking(sandbox, "")?;
    project.run(&["apply", "-auto-approve"])?;
    project.run(&["destroy", "-auto-approve"])?;
    assert_eq!(project.records()?.len(), 0);
    Ok(())
}

fn a_cut_record_is_an_error_and_the_next_run_succeeds(sandbox: &Sandbox) -> Result<()> {
    let project = asking(sandbox, "")?;
    plan(&project, "plan", true)?;
    File::options().write(true).open(&project.records()?[0])?.set_len(9)?;
    project.attempt("apply", &["plan"])?.failed_with(&[
        "is damaged",
        "value_unknown_proposer",
        "plan_record_dir",
    ])?;
    plan(&project, "plan", true)?;
    apply(&project, "plan", true)
}

fn only_old_records_are_pruned(sandbox: &Sandbox) -> Result<()> {
    let project = asking(sandbox, "")?;
    let files = [
        ("old.plan-record", 31, false),
        ("recent.plan-record", 29, true),
        ("not-ours.txt", 31, true),
    ];
    let path = |name| format!(".terraform/value-plan-records/{name}");
    for (name, days, _) in files {
        project.write(&path(name), "")?;
        let written = SystemTime::now() - Duration::from_secs(days * 24 * 60 * 60);
        File::options().write(true).open(project.path(&path(name)))?.set_modified(written)?;
    }
    plan(&project, "plan", true)?;
    for (name, _, stays) in files {
        assert_eq!(project.path(&path(name)).exists(), stays, "{name}");
    }
    Ok(())
}

fn a_later_plan_with_another_answer_spoils_an_earlier_one(sandbox: &Sandbox) -> Result<()> {
    let project = asking(sandbox, "")?;
    plan(&project, "earlier", false)?;
    plan(&project, "later", true)?;
    project.attempt("apply", &["earlier"])?.failed_with(&["inconsistent final plan"])
}

fn plantimestamp_keeps_two_saved_plans_apart(sandbox: &Sandbox) -> Result<()> {
    let project = asking(sandbox, r#"provider "value" { guid_seed_addition = plantimestamp() }"#)?;
    plan(&project, "earlier", false)?;
    // The timestamp counts whole seconds.
    std::thread::sleep(Duration::from_secs(1));
    plan(&project, "later", true)?;
    apply(&project, "earlier", false)
}

fn workspaces_keep_their_own_answers(sandbox: &Sandbox) -> Result<()> {
    let mut project = asking(sandbox, "")?;
    plan(&project, "in-default", false)?;
    project.run(&["workspace", "new", "other"])?;
    plan(&project, "in-other", true)?;
    project.run(&["workspace", "select", "default"])?;
    apply(&project, "in-default", false)?;
    project.env.insert("TF_WORKSPACE".into(), "other".into());
    apply(&project, "in-other", true)
}

fn workdir_keeps_projects_apart_in_a_shared_folder(sandbox: &Sandbox) -> Result<()> {
    let shared = tempfile::tempdir()?;
    let start = |known| -> Result<_> {
        let mut project =
            asking(sandbox, r#"provider "value" { guid_seed_addition = "{workdir}" }"#)?;
        project.env.insert("VALUE_PLAN_RECORD_DIR".into(), shared.path().display().to_string());
        plan(&project, "plan", known)?;
        Ok(project)
    };
    let first = start(false)?;
    let second = start(true)?;
    assert_eq!(fs::read_dir(shared.path())?.count(), 2);
    apply(&first, "plan", false)?;
    apply(&second, "plan", true)
}

fn sixteen_projects_with_the_same_seeds_run_at_once(sandbox: &Sandbox) -> Result<()> {
    // All plans end before any apply starts, so a shared record would be overwritten for sure.
    let planned = at_once(0..16, |number| {
        let project = asking(sandbox, "")?;
        let known = number % 2 == 0;
        plan(&project, "plan", known)?;
        Ok((project, known))
    })?;
    at_once(planned, |(project, known)| {
        apply(&project, "plan", known)?;
        project.check_no_socket_is_left()
    })?;
    Ok(())
}

fn at_once<I: Send, O: Send>(
    inputs: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> Result<O> + Sync,
) -> Result<Vec<O>> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = inputs.into_iter().map(|input| scope.spawn(|| work(input))).collect();
        threads.into_iter().map(|thread| thread.join().expect("no thread panics")).collect()
    })
}

fn two_saved_plans_of_the_module_keep_their_answers(sandbox: &Sandbox) -> Result<()> {
    let module = r#"
        module "x" {
          source = "../../modules/is_known"
          value  = local.value
        }
        output "known" { value = module.x.result }
    "#;
    let project = Project::with(sandbox, &[VALUE, module].concat())?;
    plan(&project, "earlier", false)?;
    plan(&project, "later", true)?;
    apply(&project.elsewhere(&["main.tf".into(), "later".into()])?, "later", true)?;
    apply(&project, "earlier", false)
}
