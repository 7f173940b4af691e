//! Real instances behind `stable_keys` and `last_known`, through runs of every kind in any order.

mod promises;
mod stack;
mod state;

use std::collections::BTreeMap;

use acceptance::{Outcome, Project, Severity};
use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use testbed::sandbox::Sandbox;

use self::stack::Stack;
use self::state::Built;

const STACKS: usize = 8;
const STACK: &str = include_str!("stack.tf");

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Full,
    Target,
    RefreshOnly,
    Replace,
    Failing,
}

const KINDS: [Kind; 5] =
    [Kind::Full, Kind::Target, Kind::RefreshOnly, Kind::Replace, Kind::Failing];

struct History<'a> {
    project: Project<'a>,
    rng: Rng,
    stacks: Vec<Stack>,
    /// For each stack, which object each key stood for after the last full apply.
    names_by_key: Vec<BTreeMap<String, Option<String>>>,
    /// The commands so far, for a failure to show.
    log: Vec<String>,
}

pub fn any_history_spares_what_is_unchanged_and_converges(sandbox: &Sandbox) -> Result<()> {
    let mut history = History::start(sandbox)?;
    history.go_on(super::runs(KINDS.len() as u64)?).with_context(|| history.log.join("\n"))
}

impl<'a> History<'a> {
    fn start(sandbox: &'a Sandbox) -> Result<Self> {
        let mut project = Project::empty(sandbox)?;
        project.do_without_tls();
        project.write("destroy_first/main.tf", STACK)?;
        project
            .write("create_first/main.tf", &STACK.replace("destroy = false", "destroy = true"))?;
        let history = Self {
            project,
            rng: super::seeded_rng()?,
            stacks: (0..STACKS).map(Stack::new).collect(),
            names_by_key: vec![BTreeMap::new(); STACKS],
            log: Vec::new(),
        };
        history.write_configuration()?;
        history.project.initialise()?;
        Ok(history)
    }

    fn go_on(&mut self, runs: u64) -> Result<()> {
        self.run(Kind::Full)?;
        let mut kinds = Vec::new();
        for _ in 0..runs {
            if kinds.is_empty() {
                kinds = KINDS.to_vec();
                self.rng.shuffle(&mut kinds);
            }
            for stack in &mut self.stacks {
                stack.edit(&mut self.rng);
            }
            self.run(kinds.remove(0))?;
        }

        // "Another apply catches up", and then there is nothing to do.
        self.run(Kind::Full)?;
        self.run(Kind::Full)?.passed(&[])?;
        let left = self.project.attempt("plan", &[])?.passed(&[])?.changes();
        ensure!(left.is_empty(), "the last plan has {left:?}");
        Ok(())
    }

    fn run(&mut self, kind: Kind) -> Result<Outcome> {
        let before = self.built()?;
        let arguments = self.prepare(kind, &before);
        self.write_configuration()?;
        let outcome = self.apply(kind, &arguments)?;

        let after = self.built()?;
        let outputs = self.project.outputs()?;
        let is_full = matches!(kind, Kind::Full | Kind::Replace);
        let needs_another = outcome.said(Severity::Warning, &["Another apply is needed"]).is_ok();
        for (number, stack) in self.stacks.iter_mut().enumerate() {
            let (before, after) = (&before[number], &after[number]);
            let earlier_names = &mut self.names_by_key[number];
            let mut check = || {
                promises::nothing_unchanged_is_touched(stack, before, after)?;
                promises::no_key_is_built_on_a_dead_id(before, after)?;
                if kind == Kind::RefreshOnly {
                    ensure!(before == after, "-refresh-only changed an instance");
                    promises::each_element_is_under_its_own_key(&outputs[&stack.name], after)?;
                }
                if is_full {
                    promises::has_caught_up(stack, after, &after.by_key).context("stable_keys")?;
                    let names = after.names_by_key();
                    let has_kept_keys = !stack.has_kept_its_shape || names == *earlier_names;
                    ensure!(has_kept_keys, "a replacement in place changed its key");
                    *earlier_names = names;
                }
                if is_full && (!needs_another || after.has_no_new_object_since(before)) {
                    promises::has_caught_up(stack, after, &after.by_id).context("last_known")?;
                }
                Ok(())
            };
            check()
                .with_context(|| format!("{}\nfrom {before:#?}\nto {after:#?}", stack.block()))?;
            stack.end_run(is_full);
        }
        Ok(outcome)
    }

    /// Returns the arguments of the plan.
    fn prepare(&mut self, kind: Kind, built: &[Built]) -> Vec<String> {
        let mut arguments = Vec::new();
        for (stack, built) in self.stacks.iter_mut().zip(built) {
            match kind {
                Kind::Full | Kind::RefreshOnly => {}
                Kind::Target => {
                    arguments.push(format!("-target={}", stack.pick_target(&mut self.rng)));
                }
                Kind::Replace => stack.pick_replacement(built, &mut self.rng),
                Kind::Failing => stack.pick_fault(&mut self.rng),
            }
            arguments.extend(stack.replaced.iter().map(|address| format!("-replace={address}")));
        }
        if kind == Kind::RefreshOnly {
            arguments.push("-refresh-only".to_owned());
        }
        arguments
    }

    /// With a saved plan or without, by chance. It fails if it is meant to, and for no other reason.
    fn apply(&mut self, kind: Kind, arguments: &[String]) -> Result<Outcome> {
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
        let is_saved = self.rng.bool();
        self.log.push(format!("{kind:?}, saved: {is_saved}, {}", arguments.join(" ")));
        let outcome = if is_saved {
            self.project.run(&[&["plan", "-no-color", "-out=tfplan"], &arguments[..]].concat())?;
            self.project.attempt("apply", &["tfplan"])?
        } else {
            self.project.attempt("apply", &[&["-auto-approve"], &arguments[..]].concat())?
        };
        if kind != Kind::Failing {
            return outcome.passed_allowing(|_| true);
        }
        outcome.failed_with(&["exit status 1"])?;
        for error in outcome.diagnostics(Severity::Error) {
            ensure!(error.text.contains("exit status 1"), "{}", error.text);
        }
        Ok(outcome)
    }

    fn write_configuration(&self) -> Result<()> {
        self.project.write("main.tf", &self.stacks.iter().map(Stack::block).collect::<String>())
    }

    fn built(&self) -> Result<Vec<Built>> {
        let state = self.project.state()?;
        Ok(self.stacks.iter().map(|stack| Built::read(&state, &stack.name)).collect())
    }
}
