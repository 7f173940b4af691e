//! `cargo xtask bench`: speed as ratios measured in one run. It prints Markdown tables.

mod chart;
mod comparison;
mod scale;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use testbed::cli::Cli;
use testbed::sandbox::Sandbox;
use testbed::{cargo, conda, files, process};

#[derive(clap::Args)]
pub struct Options {
    /// How often to plan 1,000 resources. One is planned five times as often, and applies run a third as often
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Instead, measure how the value provider grows with its input: all workloads, or those named. Linux only
    #[arg(long, num_args = 0.., value_name = "WORKLOAD")]
    scale: Option<Vec<String>>,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    let binaries =
        cargo::binaries(cargo::build(root, &["null".into(), "value".into()]).arg("--release"))?;
    let go_mirror = conda::GO_NULL.mirror(root)?;
    let sandbox = Sandbox::new(Cli::find(root)?, &binaries, std::slice::from_ref(&go_mirror))?;
    files::copy_tree(&root.join("modules"), &sandbox.path().join("modules"))?;
    println!("{}, {} cores\n", sandbox.cli, std::thread::available_parallelism()?);
    let (null, value) = (&binaries[0].path, &binaries[1].path);
    if let Some(workloads) = &options.scale {
        return scale::report(&sandbox, value, workloads);
    }
    let rows = comparison::measure(&sandbox, null, &go_mirror, options.rounds.into())?;
    println!("| Measure | Ours | Theirs | Ratio | Bar |\n|---|--:|--:|--:|--:|");
    rows.iter().for_each(|row| println!("{row}"));
    let chart = root.join("target/performance.svg");
    files::write(&chart, chart::svg(&rows))?;
    println!("\nThe chart is {}", chart.display());
    Ok(())
}

/// An initialised working directory.
struct Project<'a> {
    sandbox: &'a Sandbox,
    directory: PathBuf,
    env: Vec<(String, String)>,
}

impl<'a> Project<'a> {
    fn new(sandbox: &'a Sandbox, config: &str) -> Result<Self> {
        let project = Self {
            sandbox,
            directory: tempfile::tempdir_in(sandbox.path())?.keep(),
            env: Vec::new(),
        };
        files::write(&project.directory.join("main.tf"), config)?;
        project.seconds(&["init"])?;
        Ok(project)
    }

    fn seconds(&self, arguments: &[&str]) -> Result<f64> {
        let start = Instant::now();
        process::read(
            self.sandbox.command(&self.directory).args(arguments).envs(self.env.iter().cloned()),
        )?;
        Ok(start.elapsed().as_secs_f64())
    }
}
