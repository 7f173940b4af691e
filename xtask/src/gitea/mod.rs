//! `cargo xtask gitea`: the proof that a provider in YAML alone works on a service that we did not
//! write. It follows docs/api-provider.md, and then puts the example provider through its life.

mod life_cycle;
mod page;
mod receiver;
pub mod server;
mod user;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use codegen::model::Provider;
use testbed::cargo;
use testbed::cli::Cli;
use testbed::conda::Package;
use testbed::sandbox::Sandbox;

use self::server::Gitea;
use self::user::User;
use crate::generate;

const CLIS: [(Package, &str); 2] = [
    (Package { name: "terraform", version: "1.15.5" }, "terraform"),
    (Package { name: "opentofu", version: "1.11.5" }, "tofu"),
];

/// The size of Gitea's pages, so small that a few objects fill several.
const PAGE_SIZE: usize = 3;

#[derive(clap::Args)]
pub struct Options {
    /// The CLIs to run it with [default: Terraform and OpenTofu from conda-forge]
    #[arg(value_name = "CLI")]
    clis: Vec<PathBuf>,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    let mut paths = options.clis.iter().map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
    if paths.is_empty() {
        for (package, program) in CLIS {
            paths.push(server::program(root, package, program)?);
        }
    }
    generate::quietly(root)?;
    let providers = codegen::load(root)?;
    let example = cargo::binaries(cargo::build(root, &["gitea".to_owned()]).arg("--quiet"))?;
    let gitea = Gitea::start(root, PAGE_SIZE)?;
    println!("Gitea is at {}", gitea.url);
    let drafted = page::Draft::build(root, &gitea).context("docs/api-provider.md")?;

    for path in paths {
        let cli = Cli::at(path)?;
        println!("\n{cli}");
        drafted.check(&Sandbox::new(cli.clone(), &drafted.binaries, &[])?, &gitea)?;
        let sandbox = Sandbox::new(cli, &example, &[])?;
        life_cycle::check(&User::new(&sandbox, &gitea, &providers)?)?;
        check_examples(&User::new(&sandbox, &gitea, &providers)?, &providers)?;
    }
    Ok(())
}

/// Applies the examples of the reference pages, which `cargo test` leaves out for lack of a Gitea.
fn check_examples(user: &User<'_>, providers: &[Provider]) -> Result<()> {
    let headers = providers.iter().filter(|own| own.name == "gitea").flat_map(Provider::headers);
    for example in headers.flat_map(|header| &header.examples) {
        // An example has its own `required_providers`.
        user.writes("versions.tf", &example.config)?;
        user.runs(&["apply", "-auto-approve"])?;
        user.plans_no_change()?;
    }
    user.runs(&["destroy", "-auto-approve"])?;
    println!("  ok  the examples of the reference pages");
    Ok(())
}
