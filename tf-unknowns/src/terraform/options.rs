//! The options for a run of the CLI, each with the place where it was written.

use std::fmt::Display;
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::environment;

/// The options whose value may be the next word.
const WITH_VALUE: [&str; 17] = [
    "backup",
    "deprecation",
    "exclude",
    "exclude-file",
    "generate-config-out",
    "invoke",
    "json-into",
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

/// The options that set input variables.
const VARIABLES: [&str; 2] = ["var", "var-file"];

/// Options in the CLI's order: of two with one name, it heeds the later. Values may be secret.
#[derive(Clone, Default)]
pub struct Options(Vec<Setting>);

#[derive(Clone, PartialEq, Eq)]
pub struct Setting {
    pub name: String,
    pub value: Option<String>,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// An environment variable, by its name.
    Variable(&'static str),
    CommandLine,
}

impl Options {
    pub const NONE: Self = Self(Vec::new());

    /// The options in these environment variables, and then those of the command line.
    pub fn read(variables: &[&'static str], command_line: &[String]) -> Result<Self> {
        let mut options = Self::NONE;
        for &variable in variables {
            options.add(&environment::words_in(variable)?, Source::Variable(variable))?;
        }
        options.add(command_line, Source::CommandLine)?;
        Ok(options)
    }

    /// The options of a plan that writes nothing, and takes no lock unless the user asks for one.
    pub fn read_only(command_line: &[String]) -> Result<Self> {
        let options = Self::read(&["TF_CLI_ARGS_plan", "TF_CLI_ARGS"], command_line)?;
        let writes = |it: &Setting| match it.name.as_str() {
            "out" | "json-into" => it.source == Source::CommandLine,
            name => name == "generate-config-out",
        };
        if options.iter().any(writes) {
            bail!(
                "this command writes no file: run the plan yourself, and pass what -out saved to \
                 `tf-unknowns explain --plan`"
            );
        }
        let options = options.without(&["out", "json-into"]);
        let asks_for_lock = options.iter().any(|it| it.name.starts_with("lock"));
        Ok(if asks_for_lock { options } else { options.with("lock", false) })
    }

    pub fn add(&mut self, words: &[String], source: Source) -> Result<()> {
        let mut words = words.iter();
        while let Some(word) = words.next() {
            let option = word.strip_prefix('-').map(|rest| rest.trim_start_matches('-'));
            let option = option.filter(|option| !option.is_empty());
            let option = option.context("each of the plan's options must start with a dash")?;
            let (name, value) = match option.split_once('=') {
                Some((name, value)) => (name, Some(value.to_owned())),
                None if takes_next_word(option) => {
                    let value = words.next().with_context(|| format!("-{option} needs a value"))?;
                    (option, Some(value.clone()))
                }
                None => (option, None),
            };
            self.0.push(Setting { name: name.to_owned(), value, source });
        }
        Ok(())
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Setting> {
        self.0.iter()
    }

    /// Adds `-NAME=VALUE`.
    pub fn with(self, name: &str, value: impl Display) -> Self {
        self.with_each(name, [value])
    }

    pub fn with_each(mut self, name: &str, values: impl IntoIterator<Item: Display>) -> Self {
        let source = Source::CommandLine;
        let setting = |value: String| Setting { name: name.to_owned(), value: Some(value), source };
        self.0.extend(values.into_iter().map(|value| setting(value.to_string())));
        self
    }

    pub fn filtered(&self, is_wanted: impl Fn(&Setting) -> bool) -> Self {
        Self(self.iter().filter(|setting| is_wanted(setting)).cloned().collect())
    }

    pub fn only(&self, names: &[&str]) -> Self {
        self.filtered(|setting| names.contains(&setting.name.as_str()))
    }

    pub fn without(&self, names: &[&str]) -> Self {
        self.filtered(|setting| !names.contains(&setting.name.as_str()))
    }

    /// Those that set input variables.
    pub(super) fn variables(&self) -> Self {
        self.only(&VARIABLES)
    }

    /// The same options, less those that set input variables if the command would refuse them.
    pub(super) fn keeping_variables(&self, takes_variables: bool) -> Self {
        if takes_variables { self.clone() } else { self.without(&VARIABLES) }
    }

    /// The setting of this name that the CLI heeds.
    pub fn last(&self, name: &str) -> Option<&Setting> {
        self.iter().rfind(|setting| setting.name == name)
    }

    /// Whether a switch such as `-destroy` is given, and not as `-destroy=false`.
    pub fn is_on(&self, name: &str) -> bool {
        let is_off = |value: &str| matches!(&*value.to_lowercase(), "false" | "f" | "0");
        self.last(name).is_some_and(|setting| !setting.value.as_deref().is_some_and(is_off))
    }

    /// Gives the options to a command. What came from the environment goes on in the environment,
    /// where `ps` does not show it.
    pub(super) fn pass_to(&self, command: &mut Command, verb: &str) {
        let words = |is_inherited: bool| -> Vec<String> {
            let is_wanted = |it: &&Setting| (it.source != Source::CommandLine) == is_inherited;
            self.iter().filter(is_wanted).map(Setting::word).collect()
        };
        command.env_remove("TF_CLI_ARGS");
        command.env(format!("TF_CLI_ARGS_{verb}"), environment::joined(&words(true)));
        command.args(words(false));
    }
}

pub(super) fn takes_next_word(name: &str) -> bool {
    WITH_VALUE.contains(&name)
}

impl Setting {
    pub fn word(&self) -> String {
        match &self.value {
            Some(value) => format!("-{}={value}", self.name),
            None => format!("-{}", self.name),
        }
    }
}
