//! The keys that make up a reference page.

use super::*;

static EXAMPLE: Record = Record { name: "example", tables: &[&example::KEYS, &run::KEYS] };
static STEP: Record = Record { name: "step", tables: &[&step::KEYS, &run::KEYS] };
static SECTION: Record = Record { name: "section", tables: &[&section::KEYS] };

keys! {
    pub mod header {
        /// What it is for, in Markdown. HTML in it is shown as text.
        Required DESCRIPTION = "description": Text;
        /// Configurations that are printed on its page and run as tests.
        Required EXAMPLES = "examples": List(&Form::Record(&EXAMPLE));
        /// Further sections of its page.
        Optional SECTIONS = "sections": List(&Form::Record(&SECTION));
        /// The group under which a registry lists its page. Not for the provider itself.
        Optional SUBCATEGORY = "subcategory": Text;
        /// A second place for its page, such as `docs/name.md`.
        Optional ALSO_WRITTEN_TO = "also_written_to": Text;
    }

    pub mod example {
        /// A heading for it.
        Optional TITLE = "title": Text;
        /// The configuration. Its `required_providers` is added for you.
        Required CONFIG = "config": Text;
        /// Further runs, each on the state that the one before left.
        Optional STEPS = "steps": List(&Form::Record(&STEP));
        /// The oldest CLI that can run it, such as `1.11`. Functions, ephemeral resources, actions
        /// and queries imply their own.
        Optional MIN_CLI = "min_cli": Text;
        /// A sentence on why no test can run it. The test is then listed as ignored.
        Optional CANNOT_RUN = "cannot_run": Text;
        /// Names in it that a service accepts only once. The test adds a random ending to each.
        Optional UNIQUE_NAMES = "unique_names": List(&Text);
    }

    pub mod step {
        /// What changes in this run, in Markdown.
        Required DESCRIPTION = "description": Text;
        /// A configuration that replaces the one before.
        Optional CONFIG = "config": Text;
    }

    pub mod run {
        /// The text of `terraform.tfvars`, from this run on.
        Optional VARIABLES = "variables": Text;
        /// What outputs hold after apply: a string as it is, anything else as JSON.
        Optional OUTPUTS = "outputs": Map(&Text);
        /// Part of a warning that the run must give. Any other warning fails the test.
        Optional WARNING = "warning": Text;
        /// `false` if the plan after the apply has changes.
        Optional SETTLES = "settles": Flag;
        /// Part of an error with which the plan must fail.
        Optional ERROR = "error": Text;
        /// Part of an error with which the apply must fail.
        Optional APPLY_ERROR = "apply_error": Text;
        /// An action to `-invoke` after the apply.
        Optional INVOKE = "invoke": Text;
        /// A `.tfquery.hcl` text to run after those.
        Optional QUERY = "query": Text;
        /// Text that the last of these prints.
        Optional PRINTS = "prints": List(&Text);
    }

    pub mod section {
        /// Its heading.
        Required TITLE = "title": Text;
        /// Its text, in Markdown.
        Required TEXT = "text": Text;
    }
}
