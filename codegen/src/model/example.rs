//! The examples of a schema file, and what each of their runs must give.

use std::collections::BTreeMap;
use std::fmt;

/// A configuration that is printed on the reference page, and run by the acceptance tests.
#[derive(Clone, Debug)]
pub struct Example {
    pub title: Option<String>,
    /// A whole configuration, `required_providers` included.
    pub config: String,
    pub first_run: Run,
    /// Further runs, each on the state that the one before left.
    pub steps: Vec<Step>,
    /// The oldest CLI that can run it.
    pub min_cli: Option<CliVersion>,
    /// Whether it uses something that OpenTofu lacks.
    pub needs_terraform: bool,
    /// Why no test runs it.
    pub cannot_run: Option<String>,
    /// Words to which a test adds a random ending.
    pub unique_names: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub description: String,
    /// A whole configuration, which replaces the one before.
    pub config: Option<String>,
    pub run: Run,
}

/// One plan and its apply.
#[derive(Clone, Debug)]
pub struct Run {
    /// The text of `terraform.tfvars`, from this run on.
    pub variables: Option<String>,
    /// Part of a warning that the plan gives.
    pub warning: Option<String>,
    /// The address of an action to invoke after the apply.
    pub invoke: Option<String>,
    /// The text of a `.tfquery.hcl` file to run after the apply.
    pub query: Option<String>,
    /// Texts that the last command prints: the query, or else the action, or else the apply.
    pub prints: Vec<String>,
    pub ending: Ending,
}

#[derive(Clone, Debug)]
pub enum Ending {
    Applies {
        /// What outputs hold: a string as it is, anything else as JSON.
        outputs: BTreeMap<String, String>,
        /// Whether the next plan is empty.
        settles: bool,
    },
    /// The plan fails with an error that holds this text.
    PlanFails(String),
    ApplyFails(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CliVersion {
    pub major: u32,
    pub minor: u32,
}

impl fmt::Display for CliVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}
