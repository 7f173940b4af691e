//! docs/api-provider.md, followed word for word, and the provider that comes of it put to use.
#![cfg(unix)]

mod api;
mod extension;
mod life_cycle;
mod user;

use std::fs;

use anyhow::{Context, Result, bail};
use testbed::cli::Cli;
use testbed::sandbox::Sandbox;
use testbed::{cargo, process};
use xtask::markdown::{all_code_blocks, code_blocks};

use self::api::{Api, TOKEN};
use crate::{Checkout, root};

const FOLDER: &str = "../terraform-provider-acme";

#[test]
fn the_page_gives_a_provider_that_keeps_its_word() -> Result<()> {
    let _turn = Checkout::wait_to_build();
    let api = Api::start()?;
    let own = follow(&page()?, &api)?;
    assert_eq!(api.state().servers.len(), 0, "the demo left its server");

    life_cycle::check(&sandbox_of(&own)?, &api)?;

    extend(&own)?;
    extension::check(&sandbox_of(&own)?, &api)
}

#[test]
fn it_takes_under_100_lines_of_rust() -> Result<()> {
    let page = page()?;
    let lines = code_blocks(&page, "rust").into_iter().flat_map(str::lines);
    let count = lines.filter(|line| !line.is_empty()).count();
    assert!(count < 100, "{count}");
    Ok(())
}

fn sandbox_of(own: &Checkout) -> Result<Sandbox> {
    let mut build = own.building(cargo::build(own.path(), &["acme".to_owned()]));
    Sandbox::new(Cli::find(root())?, &cargo::binaries(build.arg("--quiet"))?, &[])
}

/// Follows the section of docs/behaviour.md that adds to this provider.
fn extend(own: &Checkout) -> Result<()> {
    let page = fs::read_to_string(root().join("docs/behaviour.md"))?;
    let section = page.split("\n## ").find(|section| section.starts_with("Identity, lists"));
    for block in all_code_blocks(section.context("the section is gone")?) {
        let file = file_named_in(&block.spans_before)?;
        own.write(file, &(own.read(file).unwrap_or_default() + block.code))?;
    }
    own.xtask("gen")?;
    process::read(&mut own.cargo("fmt --all --check")?).map(drop)
}

fn file_named_in(spans: &[String]) -> Result<&String> {
    let is_file = |span: &&String| span.starts_with("schema/") || span.starts_with("provider/");
    spans.iter().rfind(is_file).context("no file is named")
}

fn page() -> Result<String> {
    Ok(fs::read_to_string(root().join("docs/api-provider.md"))?)
}

fn follow(page: &str, api: &Api) -> Result<Checkout> {
    let blocks = all_code_blocks(page);
    let first = blocks.first().and_then(|block| block.code.lines().next()).context("no command")?;
    let arguments = first.strip_prefix("cargo xtask new ").context("it starts otherwise")?;
    let own = Checkout::own_repository(&arguments.replace(&format!(" --repository {FOLDER}"), ""))?;

    let mut printed = String::new();
    for block in &blocks {
        if block.language == "shell" {
            for command in block.code.lines().filter(|command| *command != first) {
                printed = run(command, &own, api)?;
            }
        } else {
            own.write(file_named_in(&block.spans_before)?, block.code)?;
        }
    }
    assert!(printed.contains("\"192.0.2.1\""), "{printed}");
    process::read(&mut own.cargo("fmt --all --check")?)?;
    Ok(own)
}

fn run(command: &str, own: &Checkout, api: &Api) -> Result<String> {
    let mut process = match command.split_once(' ') {
        Some(("cd", FOLDER)) => return Ok(String::new()),
        Some(("rm", file)) => {
            return Ok(fs::remove_file(own.path().join(file)).map(|()| String::new())?);
        }
        Some(("cargo", arguments)) => match arguments.strip_prefix("xtask ") {
            // The same program that Cargo would build there.
            Some(arguments) => own.xtask_command(arguments),
            None => own.cargo(arguments)?,
        },
        _ => bail!("the test cannot run `{command}`"),
    };
    process.env("TF_ACC_TERRAFORM_PATH", Cli::find(root())?.path);
    process::read(process.env("ACME_ENDPOINT", &api.endpoint).env("ACME_TOKEN", TOKEN))
}
