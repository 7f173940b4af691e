//! The user's options, and which of them each plan and apply gets.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{Addresses, Extent};
use crate::cli::{option_name, options_in};
use crate::plan::locate;

/// Their value may be the next word.
const WITH_VALUE: [&str; 16] = [
    "backup",
    "deprecation",
    "exclude",
    "exclude-file",
    "generate-config-out",
    "invoke",
    "lock-timeout",
    "out",
    "parallelism",
    "replace",
    "state",
    "state-out",
    "target",
    "target-file",
    "var",
    "var-file",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Plan,
    Apply,
}

/// Where an option was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    PlanVariable,
    Variable,
    CommandLine,
}

#[derive(Default)]
pub struct UserOptions {
    /// Of two with one name, the CLI heeds the later.
    settings: Vec<Setting>,
    /// What `-replace` names and no stage has replaced or created yet.
    pub to_replace: Addresses,
}

struct Setting {
    name: String,
    value: Option<String>,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// A stage has targets of its own in their place.
    Selection,
    Variable,
    Plan,
    Apply,
    Both,
}

impl UserOptions {
    /// A plain apply would heed `TF_CLI_ARGS_apply` in its plan, so ours does too.
    pub fn read(command_line: &[String], verb: Verb) -> Result<Self> {
        let mut options = Self::default();
        options.add(&options_in("TF_CLI_ARGS_plan")?, Origin::PlanVariable)?;
        if verb == Verb::Apply {
            options.add(&options_in("TF_CLI_ARGS_apply")?, Origin::Variable)?;
        }
        options.add(&options_in("TF_CLI_ARGS")?, Origin::Variable)?;
        options.add(command_line, Origin::CommandLine)?;
        Ok(options)
    }

    pub fn add(&mut self, words: &[String], origin: Origin) -> Result<()> {
        let mut words = words.iter();
        while let Some(word) = words.next() {
            let name = option_name(word).filter(|name| !name.is_empty());
            let name = name.context("each of the plan's options must start with a dash")?;
            let value = match word.split_once('=') {
                Some((_, value)) => Some(value.to_owned()),
                None if WITH_VALUE.contains(&name) => {
                    Some(words.next().with_context(|| format!("-{name} needs a value"))?.clone())
                }
                None => None,
            };
            if name == "replace" {
                self.to_replace.extend(value);
            } else if let Some(role) = role(name, value.as_deref(), origin)? {
                self.settings.push(Setting { name: name.to_owned(), value, role });
            }
        }
        Ok(())
    }

    pub fn for_plan(&self, extent: &Extent) -> Vec<String> {
        let mut words = self.words(|role| match role {
            Role::Selection => !matches!(extent, Extent::Targets(_)),
            Role::Variable | Role::Plan | Role::Both => true,
            Role::Apply => false,
        });
        let replacements = self.to_replace.iter().map(|address| format!("-replace={address}"));
        match extent {
            Extent::Whole => words.extend(replacements),
            Extent::Targets(targets) => {
                words.extend(replacements.chain(targets.iter().map(|it| format!("-target={it}"))));
            }
            Extent::Moves => words.push("-refresh-only".to_owned()),
        }
        words
    }

    pub fn for_apply(&self, with_variables: bool) -> Vec<String> {
        self.words(|role| match role {
            Role::Selection | Role::Plan => false,
            Role::Variable => with_variables,
            Role::Apply | Role::Both => true,
        })
    }

    /// Whether they select a part of the configuration.
    pub fn select_a_part(&self) -> bool {
        self.settings.iter().any(|setting| setting.role == Role::Selection)
    }

    /// The option, if any, that asks for a plan which creates and updates nothing.
    pub fn special_mode(&self) -> Option<&'static str> {
        let is_off = |value: &str| matches!(&*value.to_lowercase(), "false" | "f" | "0");
        let is_on = |setting: &Setting| !setting.value.as_deref().is_some_and(is_off);
        let modes = ["destroy", "refresh-only", "invoke"];
        modes.into_iter().find(|mode| self.last(mode).is_some_and(is_on))
    }

    pub fn state_file(&self) -> Option<&Path> {
        self.last("state")?.value.as_deref().map(Path::new)
    }

    /// What `-replace` names among these instances, in the user's spelling.
    pub fn replacements_among(&self, instances: &Addresses) -> Addresses {
        let is_among = |wanted: &&String| {
            let wanted = locate(wanted);
            instances.iter().any(|instance| locate(instance) == wanted)
        };
        self.to_replace.iter().filter(is_among).cloned().collect()
    }

    fn last(&self, name: &str) -> Option<&Setting> {
        self.settings.iter().rfind(|setting| setting.name == name)
    }

    fn words(&self, is_wanted: impl Fn(Role) -> bool) -> Vec<String> {
        let word = |Setting { name, value, .. }: &Setting| match value {
            Some(value) => format!("-{name}={value}"),
            None => format!("-{name}"),
        };
        self.settings.iter().filter(|setting| is_wanted(setting.role)).map(word).collect()
    }
}

/// Nothing for an option that has no bearing here. The plan judges those that are not listed.
fn role(name: &str, value: Option<&str>, origin: Origin) -> Result<Option<Role>> {
    let is_pipe = |path| fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir());
    ensure!(
        !(name.ends_with("-file") && value.is_some_and(is_pipe)),
        "-{name} must name a regular file, since each stage reads it again"
    );
    Ok(Some(match (name, origin) {
        ("auto-approve", Origin::CommandLine) => bail!("write --auto-approve in front of the --"),
        ("out", Origin::CommandLine) => bail!("to save a plan, run `tf-unknowns plan -out=FILE`"),
        ("chdir", _) => bail!("-chdir is no option of a plan: run tf-unknowns in that folder"),
        ("json", Origin::CommandLine) | ("state-out" | "generate-config-out", _) => {
            bail!("-{name} cannot be used with stages")
        }
        ("auto-approve" | "out" | "json" | "input" | "detailed-exitcode", _) => return Ok(None),
        ("target" | "target-file" | "exclude" | "exclude-file", _) => Role::Selection,
        ("var" | "var-file", _) => Role::Variable,
        // People plan without a lock and still want one for the apply.
        ("lock", Origin::PlanVariable) => Role::Plan,
        ("lock" | "lock-timeout" | "parallelism" | "state" | "deprecation", _) => Role::Both,
        ("backup" | "no-color" | "compact-warnings" | "concise" | "show-sensitive", _) => {
            Role::Apply
        }
        ("consolidate-warnings" | "consolidate-errors", _) => Role::Apply,
        _ => Role::Plan,
    }))
}
