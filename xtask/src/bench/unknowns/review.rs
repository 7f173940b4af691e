//! `tf-unknowns review` against one plan and its `show`.

use std::process::Command;

use anyhow::{Result, ensure};
use testbed::{files, process};

use super::{Bench, PASSES, Project, seconds};

const EMPTY_STATE: &str = r#"{"version":4,"serial":1,"lineage":"empty","outputs":{}}"#;
const READS: usize = 200;

impl Bench<'_> {
    pub(super) fn review(&self) -> Result<()> {
        for (reads, layers) in [(1, 1), (READS, 1), (READS, 20)] {
            let project = Project::new(self.sandbox, &policies(reads, layers))?;
            files::write(&project.directory.join("empty.json"), EMPTY_STATE)?;
            project.seconds(&["apply", "-auto-approve"])?;
            let said = process::read(&mut self.review_of(&project, "-var=tag=2"))?;
            ensure!(said.contains(&format!(" {reads} noise")), "the review is wrong:\n{said}");
            let measure = format!("`review`, reads put off: {reads}, layers: {layers}");
            self.compare_review(&measure, &project, "-var=tag=2")?;
            if (reads, layers) == (READS, 1) {
                self.compare_review("The same, with none put off", &project, "-var=note=2")?;
            }
        }
        Ok(())
    }

    fn compare_review(&self, measure: &str, project: &Project<'_>, option: &str) -> Result<()> {
        let by_hand = || {
            let plan =
                seconds(self.cli(project).args(["plan", "-json", "-out=plan", option]), PASSES)?;
            Ok(plan + seconds(self.cli(project).args(["show", "-json", "plan"]), PASSES)?)
        };
        let ours = || seconds(&mut self.review_of(project, option), PASSES);
        self.compare(measure, "`plan` and `show -json`", [&ours, &by_hand])
    }

    fn review_of(&self, project: &Project<'_>, option: &str) -> Command {
        let mut review = self.ours(project);
        review.args(["review", "--cli"]).arg(&self.sandbox.cli.path).args(["--", option]);
        review
    }
}

/// A configuration with that many reads, each with a grant. Those of the first layer name the
/// bucket, whose tag can change, and each of the others names a grant of the layer before.
fn policies(reads: usize, layers: usize) -> String {
    let mut source = String::from(
        r#"variable "tag" { default = 1 }
variable "note" { default = 1 }
resource "terraform_data" "note" { input = var.note }
resource "terraform_data" "bucket" { input = { name = "logs", tag = var.tag } }
"#,
    );
    for index in 0..reads {
        let named = match index.checked_sub(reads / layers) {
            Some(before) => format!("grant{before}"),
            None => "bucket".to_owned(),
        };
        source += &format!(
            r#"data "terraform_remote_state" "policy{index}" {{
  backend  = "local"
  config   = {{ path = "empty.json" }}
  defaults = {{ name = terraform_data.{named}.input.name }}
}}
resource "terraform_data" "grant{index}" {{
  input = data.terraform_remote_state.policy{index}.outputs
}}
"#
        );
    }
    source
}
