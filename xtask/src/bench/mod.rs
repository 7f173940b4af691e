//! `cargo xtask bench`: speed as ratios measured in one run. It prints Markdown tables.

mod api;
mod chart;
mod comparison;
mod random;
mod scale;
mod time;
mod unknowns;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::ValueEnum;
use testbed::cargo::Program;
use testbed::cli::Cli;
use testbed::conda::Package;
use testbed::sandbox::Sandbox;
use testbed::{cargo, conda, files, process};

use crate::dist;
use crate::repository::COMMAND;

#[derive(clap::Args)]
pub struct Options {
    /// Only these parts
    #[arg(value_name = "PART")]
    parts: Vec<Part>,
    /// How often to plan 1,000 resources. One is planned five times as often, and applies run a third as often
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Instead, measure how the value provider grows with its input: all workloads, or those named. Linux only
    #[arg(long, num_args = 0.., value_name = "WORKLOAD", conflicts_with = "parts")]
    scale: Option<Vec<String>>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// Handshake, memory and size of our null provider against hashicorp/null
    StartUp,
    /// Plans and applies with both, and with terraform_data
    Null,
    /// Our random provider against hashicorp/random
    Random,
    /// Our time provider against hashicorp/time
    Time,
    /// tf-unknowns against the commands of the CLI that it stands for
    Unknowns,
    /// A refresh with the example provider for Gitea, against curl
    Api,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    let cli = Cli::find(root)?;
    println!("{cli}, {} cores\n", std::thread::available_parallelism()?);
    if let Some(workloads) = &options.scale {
        let value = Subject::build(root, &cli, "value", &[])?;
        files::copy_tree(&root.join("modules"), &value.sandbox.path().join("modules"))?;
        return scale::report(&value.sandbox, &value.binary, workloads);
    }

    let parts = if options.parts.is_empty() { Part::value_variants() } else { &options.parts };
    let rounds = usize::from(options.rounds);
    let null = || Subject::build(root, &cli, "null", &[conda::GO_NULL]);
    let mut charted = Vec::new();
    for part in parts {
        match part {
            Part::StartUp => {
                charted.extend(comparison::start_up(
                    &null()?,
                    &conda::GO_NULL.provider_binary(root)?,
                )?);
            }
            Part::Null => charted.extend(comparison::runs(&null()?.sandbox, rounds)?),
            Part::Random => {
                let ours = Subject::build(root, &cli, "random", &[conda::GO_RANDOM])?;
                random::report(&ours, &conda::GO_RANDOM.provider_binary(root)?, rounds)?;
            }
            Part::Unknowns => {
                let platform = dist::default_platform(root)?;
                let built = dist::release_programs(root, &[COMMAND.to_owned()], &platform)?;
                let program = built.first().context("the build made no program")?;
                unknowns::report(&Sandbox::new(cli.clone(), &[], &[])?, &program.path, rounds)?;
            }
            Part::Api => api::report(root, &Subject::build(root, &cli, "gitea", &[])?, rounds)?,
            Part::Time => {
                let ours = Subject::build(root, &cli, "time", &[conda::GO_TIME])?;
                time::report(&ours, &conda::GO_TIME.provider_binary(root)?, rounds)?;
            }
        }
        println!();
    }
    if !charted.is_empty() {
        let chart = root.join("target/performance.svg");
        files::write(&chart, chart::svg(&charted))?;
        println!("The chart is {}", chart.display());
    }
    Ok(())
}

/// One of our providers, built as for a release and installed beside its rivals.
struct Subject {
    sandbox: Sandbox,
    binary: PathBuf,
}

impl Subject {
    fn build(root: &Path, cli: &Cli, provider: &str, rivals: &[Package]) -> Result<Self> {
        let platform = dist::default_platform(root)?;
        let programs = dist::release_programs(root, &[cargo::package_of(provider)], &platform)?;
        let mut binaries: Vec<_> = programs.iter().filter_map(Program::as_provider).collect();
        let mirrors: Vec<_> =
            rivals.iter().map(|rival| rival.mirror(root)).collect::<Result<_>>()?;
        let sandbox = Sandbox::new(cli.clone(), &binaries, &mirrors)?;
        let binary = binaries.pop().context("the build made no provider")?.path;
        Ok(Self { sandbox, binary })
    }
}

/// An initialised working directory.
struct Project<'a> {
    sandbox: &'a Sandbox,
    directory: PathBuf,
    env: Vec<(String, String)>,
}

impl<'a> Project<'a> {
    fn new(sandbox: &'a Sandbox, config: &str) -> Result<Self> {
        let directory = tempfile::tempdir_in(sandbox.path())?.keep();
        files::write(&directory.join("main.tf"), config)?;
        let project = Self { sandbox, directory, env: Vec::new() };
        project.seconds(&["init"])?;
        Ok(project)
    }

    fn seconds(&self, arguments: &[&str]) -> Result<f64> {
        let mut command = self.sandbox.command(&self.directory);
        command.args(arguments).envs(self.env.iter().cloned());
        let start = Instant::now();
        process::read(&mut command)?;
        Ok(start.elapsed().as_secs_f64())
    }
}

/// Each contender's median. They take turns, so that a slow spell of the machine hits them alike.
fn medians<T, const N: usize>(
    rounds: usize,
    contenders: &[T; N],
    measure: impl Fn(&T) -> Result<f64>,
) -> Result<[f64; N]> {
    let mut samples = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (contender, samples) in contenders.iter().zip(&mut samples) {
            samples.push(measure(contender)?);
        }
    }
    Ok(samples.map(|mut samples| {
        samples.sort_by(f64::total_cmp);
        samples[rounds / 2]
    }))
}
