//! The provider process as an operator meets it: its surroundings, its log and its debug mode.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use acceptance::{Project, binary, eventually, root};
use anyhow::Result;
use testbed::plugin::Debugged;
use testbed::sandbox::Sandbox;
use testbed::{files, process};

use super::PROMISE;

crate::scenarios![
    an_apply_under_nohup_outlasts_its_terminal,
    an_unusable_temporary_folder_stops_nothing,
    tf_log_shows_the_providers_lines_and_no_value,
    one_debug_process_serves_many_runs,
];

fn an_apply_under_nohup_outlasts_its_terminal(sandbox: &Sandbox) -> Result<()> {
    let config = r#"
        resource "fixture_file" "slow" {
          name     = "file"
          wait_for = "go"
        }
        output "name" { value = fixture_file.slow.name }
    "#;
    let project = Project::with(sandbox, config)?;
    let apply = project.command(&["apply", "-auto-approve"]);
    let mut nohup = Command::new("nohup");
    nohup.arg(apply.get_program()).args(apply.get_args()).current_dir(project.path(""));
    for (name, value) in apply.get_envs() {
        match value {
            Some(value) => nohup.env(name, value),
            None => nohup.env_remove(name),
        };
    }
    let cli = nohup.process_group(0).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    eventually("the slow call has begun", || project.path("waiting-for-go").exists())?;

    process::read(Command::new("kill").args(["-HUP", "--", &format!("-{}", cli.id())]))?;
    project.write("go", "")?;
    let ended = cli.wait_with_output()?;
    assert!(ended.status.success(), "{}", String::from_utf8_lossy(&ended.stderr));
    assert_eq!(project.outputs()?["name"], "file");
    Ok(())
}

fn an_unusable_temporary_folder_stops_nothing(sandbox: &Sandbox) -> Result<()> {
    let project = Project::with(sandbox, PROMISE)?;
    // Outside the project, whose long path alone would rule them out.
    let short = tempfile::tempdir()?;
    let mut folders = vec![short.path().join("missing"), project.path("main.tf")];
    for name in [&b"a|b"[..], b"a\nb", b"caf\xe9"] {
        let folder = short.path().join(OsStr::from_bytes(name));
        // Some file systems take only UTF-8, and there the folder is one more that is missing.
        _ = fs::create_dir(&folder);
        folders.push(folder);
    }
    for folder in folders {
        process::read(project.command(&["validate"]).env("TMPDIR", folder))?;
    }
    Ok(())
}

fn tf_log_shows_the_providers_lines_and_no_value(sandbox: &Sandbox) -> Result<()> {
    let project = Project::with(sandbox, PROMISE)?;
    let applied = project.command(&["apply", "-auto-approve"]).env("TF_LOG", "TRACE").output()?;
    let log = String::from_utf8(applied.stderr)?;
    let ours: Vec<_> =
        log.lines().filter(|line| line.contains("provider.terraform-provider-value")).collect();
    assert!(
        ours.iter()
            .any(|line| line.contains("[DEBUG]") && line.contains(": applying a value_promise")),
        "{ours:#?}"
    );
    assert!(!ours.iter().any(|line| line.contains("hunter2")), "{ours:#?}");
    assert!(!log.contains("failed to exit gracefully"), "the CLI had to kill the provider");
    Ok(())
}

fn one_debug_process_serves_many_runs(sandbox: &Sandbox) -> Result<()> {
    let mut project = Project::empty(sandbox)?;
    let provider = Debugged::start(&binary("value").path, &project.path(""))?;
    // With no mirror, only that process can be the provider.
    project.env.extend([provider.variable.clone(), ("TF_CLI_CONFIG_FILE".into(), String::new())]);
    files::copy_tree(&root().join("examples/is_known"), &project.path(""))?;
    project.run(&["init"])?;
    for known in [false, true] {
        project.plan("plan", &[])?;
        assert_eq!(project.apply("plan")?["unknown_value"], known);
    }
    Ok(())
}
