//! `cargo xtask demo`: an example through plan, apply and destroy, in a scratch folder.

mod command_example;
mod reviewed;
mod runs;
mod staged;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use codegen::model::{Example, Kind};
use testbed::cli::Cli;
use testbed::sandbox::Sandbox;
use toolbox::{cargo, files};

use self::runs::Demo;
use crate::{generate, repository};

const FIRST_EXAMPLE: &str = "is_known";

#[derive(clap::Args)]
pub struct Options {
    /// A folder of examples/, or a type or function whose reference page has the example
    example: Option<String>,
}

enum Source {
    Folder(PathBuf),
    Page(Box<Example>),
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    generate::quietly(root)?;
    let name = match &options.example {
        Some(name) => name.clone(),
        None => default_example(root)?,
    };
    let source = find(root, &name)?;
    let cli = Cli::find(root)?;
    if name == staged::EXAMPLE && matches!(source, Source::Folder(_)) {
        return staged::show(root, cli);
    }
    if name == reviewed::EXAMPLE && matches!(source, Source::Folder(_)) {
        return reviewed::show(root, cli);
    }
    let providers = repository::shipped_providers(root, None)?;
    let binaries = cargo::binaries(&mut cargo::build(root, &providers))?;
    let sandbox = Sandbox::new(cli, &binaries, &[])?;
    let directory = sandbox.path().join("examples/demo");
    // Ctrl-C leaves the folder, with the state of whatever was created by then.
    println!("Running {name} with {} in {}", sandbox.cli, directory.display());

    let mut demo = Demo::new(&sandbox, directory.clone());
    let shown = demo.show(root, &source);
    let Err(failure) = demo.destroy() else { return shown };
    if let Err(error) = shown {
        eprintln!("error: {error:#}");
    }
    let advice = format!(
        "what the demo created may still exist, so its state is kept. To destroy it, run\n  \
         TF_CLI_CONFIG_FILE={:?} {:?} -chdir={:?} destroy\nThe cause",
        sandbox.configuration(),
        sandbox.cli.path,
        directory,
    );
    sandbox.keep();
    Err(failure.context(advice))
}

/// `examples/is_known`, or in a repository without it the first type of the first provider.
fn default_example(root: &Path) -> Result<String> {
    if root.join("examples").join(FIRST_EXAMPLE).is_dir() {
        return Ok(FIRST_EXAMPLE.to_owned());
    }
    let providers = codegen::load(root)?;
    let first = providers.iter().find_map(|provider| provider.definitions.first());
    Ok(first.context("name the example to run")?.header.full_name.clone())
}

fn find(root: &Path, name: &str) -> Result<Source> {
    let mut names = Vec::new();
    for folder in files::entries(&root.join("examples"))? {
        let folder_name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if folder_name == name {
            return Ok(Source::Folder(folder));
        }
        names.push(folder_name);
    }
    for provider in codegen::load(root)?.into_iter().filter(repository::is_shipped) {
        for header in provider.headers() {
            let page = if header.kind == Kind::Provider {
                provider.name.clone()
            } else {
                format!("{}_{}", provider.name, header.name)
            };
            if page == name {
                return first_that_runs(&header.examples);
            }
            names.push(page);
        }
    }
    names.sort_unstable();
    names.dedup();
    bail!("there is no example {name:?}; there are {}", names.join(", "))
}

fn first_that_runs(examples: &[Example]) -> Result<Source> {
    if let Some(example) = examples.iter().find(|example| example.cannot_run.is_none()) {
        return Ok(Source::Page(Box::new(example.clone())));
    }
    let reason = examples.iter().find_map(|example| example.cannot_run.as_ref());
    bail!("the example cannot run here: {}", reason.context("the page has no example")?)
}
