//! docs/add-a-resource.md, followed as a new user would, and each starter of `cargo xtask new`.

use acceptance::Needs;
use anyhow::{Context, Result};
use testbed::cli::{Cli, Version};
use testbed::{cargo, process};
use xtask::markdown::all_code_blocks;

use crate::{Checkout, root};

const ANY_CLI: Version = Version::new(1, 0);
const WITH_FUNCTIONS: Version = Version::new(1, 8);
const WITH_EPHEMERAL_RESOURCES: Version = Version::new(1, 11);

/// One use of `cargo xtask new`.
struct Starter {
    arguments: &'static str,
    demo: &'static str,
    needs: Version,
}

/// Some names are Rust's own words, and one provider has a hyphen.
const STARTERS: [Starter; 10] = [
    Starter { arguments: "value_a", demo: "value_a", needs: ANY_CLI },
    Starter { arguments: "value_type --hand-written", demo: "value_type", needs: ANY_CLI },
    Starter { arguments: "value_b --data-source", demo: "value_b", needs: ANY_CLI },
    Starter {
        arguments: "value_string --data-source --hand-written",
        demo: "value_string",
        needs: ANY_CLI,
    },
    Starter { arguments: "value_self --function", demo: "value_self", needs: WITH_FUNCTIONS },
    Starter { arguments: "value_c --ephemeral", demo: "value_c", needs: WITH_EPHEMERAL_RESOURCES },
    Starter {
        arguments: "value_d --ephemeral --hand-written",
        demo: "value_d",
        needs: WITH_EPHEMERAL_RESOURCES,
    },
    Starter { arguments: "null_mod --hand-written", demo: "null_mod", needs: ANY_CLI },
    Starter { arguments: "my-cloud --provider", demo: "my-cloud_example", needs: ANY_CLI },
    Starter { arguments: "my-cloud_up --function", demo: "my-cloud_up", needs: WITH_FUNCTIONS },
];

#[test]
fn the_walk_through_and_every_starter_work() -> Result<()> {
    let _turn = Checkout::wait_to_build();
    let user = User { checkout: Checkout::new()?, cli: Cli::find(root())? };
    user.follows_the_page()?;
    user.tries_every_starter()?;

    let mut format = user.checkout.building(cargo::command(user.checkout.path()));
    process::read(format.args(["fmt", "--all", "--check"]))?;
    Ok(())
}

struct User {
    checkout: Checkout,
    /// The copy has no target/tools, and must not fetch a CLI again.
    cli: Cli,
}

impl User {
    fn follows_the_page(&self) -> Result<()> {
        let page = self.checkout.read("docs/add-a-resource.md")?;
        let mut printed = String::new();
        let mut checked_printouts = 0;
        for block in all_code_blocks(&page) {
            match block.language.as_str() {
                "shell" => {
                    for command in block.code.lines() {
                        printed = self.xtask(command.trim_start_matches("cargo xtask "))?;
                    }
                }
                "text" => {
                    assert!(printed.contains(block.code), "{printed}");
                    checked_printouts += 1;
                }
                _ => {
                    let file = block.spans_before.iter().rfind(|span| is_source_file(span));
                    self.checkout.write(file.context("no file is named")?, block.code)?;
                }
            }
        }
        assert_eq!(checked_printouts, 2);
        Ok(())
    }

    fn tries_every_starter(&self) -> Result<()> {
        self.xtask("new value_action --action")?;
        for starter in &STARTERS {
            self.xtask(&format!("new {}", starter.arguments))?;
        }
        for starter in STARTERS.iter().filter(|starter| starter.needs <= self.cli.version) {
            let printed = self.xtask(&format!("demo {}", starter.demo))?;
            assert!(printed.to_lowercase().contains("\"hello\"\n\ndestroyed"), "{printed}");
        }
        // It has to build on any CLI, and only newer ones can run it.
        if Needs::only_terraform(1, 14).unmet_by(&self.cli).is_none() {
            let printed = self.xtask("demo value_action")?;
            assert!(printed.contains("Hello, world"), "{printed}");
        }
        Ok(())
    }

    fn xtask(&self, arguments: &str) -> Result<String> {
        let mut xtask = self.checkout.xtask_command(arguments);
        process::read(xtask.env("TF_ACC_TERRAFORM_PATH", &self.cli.path))
    }
}

fn is_source_file(span: &str) -> bool {
    span.starts_with("schema/") || span.starts_with("provider/")
}
