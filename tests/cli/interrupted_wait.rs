//! Ctrl-C while behaviour sleeps.

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use acceptance::{Project, eventually};
use anyhow::Result;
use testbed::plugin::Running;
use testbed::process;
use testbed::sandbox::Sandbox;

crate::scenarios![ends_at_once_and_keeps_the_checkpoint];

const CONFIG: &str = r#"
    resource "fixture_disk" "slow" {
      name           = "disk"
      size           = 10
      settle_seconds = 600
    }
"#;

fn ends_at_once_and_keeps_the_checkpoint(sandbox: &Sandbox) -> Result<()> {
    let project = Project::with(sandbox, CONFIG)?;
    project.plan("plan", &[])?;
    let mut apply = project.command(&["apply", "plan"]);
    apply.process_group(0).stdout(Stdio::null()).stderr(Stdio::null());
    let mut cli = Running(apply.spawn()?);
    eventually("the disk is allocated", || project.path("disk").exists())?;

    // A terminal sends Ctrl-C to the whole process group.
    process::read(Command::new("kill").args(["-INT", "--", &format!("-{}", cli.0.id())]))?;
    eventually("the CLI has ended", || matches!(cli.0.try_wait(), Ok(Some(_))))?;

    assert!(!cli.0.wait()?.success());
    // The disk was stored as tainted. Had it been forgotten, this would be a plain create.
    assert_eq!(project.plan("next", &[])?.action("fixture_disk.slow"), "delete,create");
    Ok(())
}
