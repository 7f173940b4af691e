//! `tf-unknowns import`.

use acceptance::scenarios;
use anyhow::Result;
use testbed::sandbox::Sandbox;

use super::{apply, check_applies};
use crate::project::{Project, Run};
use crate::suite::RECENT;

scenarios![imports_and_changes_nothing_else @ RECENT];

const MAIN: &str = r#"
resource "terraform_data" "zone" {}
resource "terraform_data" "record" { for_each = toset([terraform_data.zone.id]) }
module "disks" {
  source     = "./disks"
  for_each   = toset(["a", "b"])
  zone       = terraform_data.zone.id
  depends_on = [terraform_data.zone]
}
output "id" { value = module.disks["a"].id }
"#;

const DISKS: &str = r#"
variable "zone" {}
resource "terraform_data" "disk" {
  input = "in ${var.zone}"
  lifecycle {
    precondition {
      condition     = length(var.zone) > 1
      error_message = "${var.zone} is too short."
    }
  }
}
output "id" { value = terraform_data.disk.id }
"#;

fn imports_and_changes_nothing_else(sandbox: &Sandbox) -> Result<()> {
    let project = Project::initialised(sandbox, &[("main.tf", MAIN), ("disks/main.tf", DISKS)])?;
    let import = |address| {
        Run::of(project.command("import").args([address, "disk-\"${7}", "--", "-no-color"]))
    };
    let disk = r#"module.disks["a"].terraform_data.disk"#;

    import(disk)?.with_code(0)?;
    assert_eq!(project.cli(&["state", "list"])?.trim(), disk);
    import(disk)?.with_code(1)?.says("is in the state already")?;
    import(r#"module.disks["c"].terraform_data.disk"#)?.with_code(1)?;
    import("terraform_data.other")?.with_code(1)?.says("the configuration has no")?;
    assert_eq!(project.cli(&["state", "list"])?.trim(), disk);

    let rest = ["+zone", "+module.disks[b].disk +record[ID] ~module.disks[a].disk"];
    check_applies(&apply(&project, &[])?.with_code(0)?.stdout, &rest)?;
    assert_eq!(project.cli(&["output", "-raw", "id"])?, "disk-\"${7}");
    Ok(())
}
