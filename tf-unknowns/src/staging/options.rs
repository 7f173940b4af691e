//! The user's options, and which of them each plan and apply gets.

use std::fs;

use anyhow::{Context, Result, bail, ensure};

use super::stage::Extent;
use crate::address::Addresses;
use crate::terraform::{Options, Setting, Source};

const PLAN_VARIABLE: &str = "TF_CLI_ARGS_plan";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Plan,
    Apply,
}

pub struct UserOptions {
    all: Options,
    /// What `-replace` names and no stage has replaced or created yet.
    pub to_replace: Addresses,
}

/// Which runs of the CLI an option is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The plan of the whole. A stage has targets of its own in its place.
    Selection,
    Plan,
    Apply,
    Both,
    Neither,
}

impl UserOptions {
    /// Reads the options from the command line and the `TF_CLI_ARGS` variables. A plain apply would
    /// heed `TF_CLI_ARGS_apply` in its plan, so ours does too.
    pub fn read(command_line: &[String], verb: Verb) -> Result<Self> {
        let variables: &[_] = match verb {
            Verb::Plan => &[PLAN_VARIABLE, "TF_CLI_ARGS"],
            Verb::Apply => &[PLAN_VARIABLE, "TF_CLI_ARGS_apply", "TF_CLI_ARGS"],
        };
        Self::new(Options::read(variables, command_line)?)
    }

    pub fn new(all: Options) -> Result<Self> {
        all.iter().try_for_each(check)?;
        let replacements = all.iter().filter(|setting| setting.name == "replace");
        let to_replace = replacements.flat_map(|setting| &setting.value).map(|it| it.parse());
        let to_replace = to_replace.collect::<Result<_>>().context("-replace cannot be read")?;
        Ok(Self { all, to_replace })
    }

    pub fn for_plan(&self, extent: &Extent) -> Options {
        let options = self.all.filtered(|setting| match role(setting) {
            Role::Selection => matches!(extent, Extent::Whole | Extent::Moves),
            Role::Plan | Role::Both => true,
            Role::Apply | Role::Neither => false,
        });
        match extent {
            Extent::Whole => options.with_each("replace", &self.to_replace),
            Extent::Targets(targets) => {
                options.with_each("replace", &self.to_replace).with_each("target", targets)
            }
            Extent::Retirement(targets) => options.with_each("target", targets),
            Extent::Moves => options.with("refresh-only", true),
        }
    }

    pub fn for_apply(&self) -> Options {
        self.all.filtered(|setting| matches!(role(setting), Role::Apply | Role::Both))
    }

    /// Whether they select a part of the configuration.
    pub fn select_a_part(&self) -> bool {
        self.all.iter().any(|setting| role(setting) == Role::Selection)
    }

    /// The option, if any, that asks for a plan which creates and updates nothing.
    pub fn special_mode(&self) -> Option<&'static str> {
        ["destroy", "refresh-only", "invoke"].into_iter().find(|mode| self.all.is_on(mode))
    }
}

/// Refuses what would lose its meaning when there is more than one plan.
fn check(Setting { name, value, source }: &Setting) -> Result<()> {
    let is_pipe = |path| fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir());
    ensure!(
        !(name.ends_with("-file") && value.as_ref().is_some_and(is_pipe)),
        "-{name} must name a regular file, since each stage reads it again"
    );
    match (name.as_str(), source) {
        ("auto-approve", Source::CommandLine) => bail!("write --auto-approve in front of the --"),
        ("out", Source::CommandLine) => bail!("to save a plan, run `tf-unknowns plan -out=FILE`"),
        ("chdir", _) => bail!("-chdir is no option of a plan: run tf-unknowns in that folder"),
        ("json", Source::CommandLine) | ("json-into" | "state-out" | "generate-config-out", _) => {
            bail!("-{name} cannot be used with stages")
        }
        _ => Ok(()),
    }
}

/// Which runs of the CLI get an option. One that is not listed goes to the plan, where the CLI
/// judges it.
fn role(setting: &Setting) -> Role {
    match (setting.name.as_str(), setting.source) {
        ("auto-approve" | "out" | "json" | "input" | "detailed-exitcode" | "replace", _) => {
            Role::Neither
        }
        ("target" | "target-file" | "exclude" | "exclude-file", _) => Role::Selection,
        // People plan without a lock and still want one for the apply.
        ("lock", Source::Variable(PLAN_VARIABLE)) => Role::Plan,
        ("var" | "var-file", _) => Role::Both,
        ("lock" | "lock-timeout" | "parallelism" | "state" | "deprecation", _) => Role::Both,
        ("backup" | "no-color" | "compact-warnings" | "concise" | "show-sensitive", _) => {
            Role::Apply
        }
        ("consolidate-warnings" | "consolidate-errors", _) => Role::Apply,
        _ => Role::Plan,
    }
}
