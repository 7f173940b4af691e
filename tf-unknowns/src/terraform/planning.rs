//! Making a plan and reading it back. A plan that fails is saved too, up to the failure.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::Ordering;
use std::{panic, thread};

use anyhow::Result;

use super::backend::runs_remotely;
use super::cli::{Cli, Elsewhere, Program};
use super::log::{self, Activity};
use super::options::Options;
use super::planned::{PlanFile, Planned};
use super::{interrupt, progress};

impl Cli {
    /// Finds the CLI and plans with it.
    pub fn find_and_plan(path: Option<&Path>, options: &Options) -> Result<(Self, Planned)> {
        let (cli, mut planned) = find_and_save(path, options)?;
        cli.read_back(&mut planned, options, None)?;
        Ok((cli, planned))
    }

    /// Finds the CLI and plans with it. If the plan puts off a read, the data sources' stored
    /// results are fetched while the plan is read back.
    pub fn find_and_plan_with_reads(
        path: Option<&Path>,
        options: &Options,
    ) -> Result<(Self, Planned)> {
        let (cli, mut planned) = find_and_save(path, options)?;
        let is_wanted = planned.puts_off_reads;
        let (stored, read_back) = side_by_side(
            || is_wanted.then(|| cli.stored_reads(options).ok()).flatten(),
            || cli.read_back(&mut planned, options, None),
        );
        read_back?;
        Ok((cli, Planned { stored_reads: stored, ..planned }))
    }

    /// Plans, and prints nothing but a sign of life.
    pub fn plan(&self, options: &Options, elsewhere: Option<&Elsewhere>) -> Result<Planned> {
        let mut planned = plan_with(&self.program, options, elsewhere, run_quietly)?;
        self.read_back(&mut planned, options, elsewhere)?;
        Ok(planned)
    }

    /// Plans what the user may be asked to approve. It prints each object as the CLI reads it, and
    /// renders a plan that passes as `looks` say, such as `-no-color`.
    pub fn plan_aloud(
        &self,
        options: &Options,
        looks: &Options,
        elsewhere: Option<&Elsewhere>,
    ) -> Result<Planned> {
        let mut planned = plan_with(&self.program, options, elsewhere, run_aloud)?;
        let Some(file) = planned.file.as_ref().filter(|_| !planned.failed).map(PlanFile::path)
        else {
            self.read_back(&mut planned, options, elsewhere)?;
            return Ok(planned);
        };
        let (rendering, read_back) = side_by_side(
            || self.render(&file, looks, elsewhere),
            || self.read_back(&mut planned, options, elsewhere),
        );
        read_back?;
        planned.rendering = rendering?.ok();
        Ok(planned)
    }
}

fn find_and_save(path: Option<&Path>, options: &Options) -> Result<(Cli, Planned)> {
    let program = Program::locate(path)?;
    let (cli, planned) =
        side_by_side(|| Cli::of(&program), || plan_with(&program, options, None, run_quietly));
    Ok((cli?, planned?))
}

/// Runs two functions at once. It is for two runs of the CLI, since a short run is mostly start-up.
fn side_by_side<A: Send, B>(one: impl FnOnce() -> A + Send, other: impl FnOnce() -> B) -> (A, B) {
    thread::scope(|scope| {
        let one = scope.spawn(one);
        let other = other();
        (one.join().unwrap_or_else(|panic| panic::resume_unwind(panic)), other)
    })
}

fn plan_with(
    program: &Program,
    options: &Options,
    elsewhere: Option<&Elsewhere>,
    run: fn(&mut Command) -> Result<Planned>,
) -> Result<Planned> {
    let mut command = program.command("plan", options, elsewhere)?;
    command.args(["-json", "-no-color", "-input=false"]).stdout(Stdio::piped());
    if runs_remotely(program.folder()) {
        return run(&mut command);
    }
    let file = PlanFile::new()?;
    let planned = run(command.arg("-out").arg(file.path()))?;
    Ok(Planned { file: file.path().exists().then_some(file), ..planned })
}

fn run_quietly(command: &mut Command) -> Result<Planned> {
    progress::while_planning(|objects| {
        let count = |it: Activity| _ = objects.fetch_add(it.is_complete.into(), Ordering::Relaxed);
        interrupt::run(command.stderr(Stdio::piped()), |child| log::read(child, count))
    })
}

fn run_aloud(command: &mut Command) -> Result<Planned> {
    let print = |activity: Activity| {
        if !activity.is_complete {
            _ = writeln!(io::stdout(), "{}", activity.text);
        }
    };
    interrupt::run(command, |child| log::read(child, print))
}
