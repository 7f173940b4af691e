//! The examples of the schema files, which the reference pages print.

use codegen::model::{Ending, Example, Run};

use crate::case::{Changes, Command, NextPlanStage, Step};
use crate::unique_names::UniqueNames;
use crate::{Case, Needs, providers};

/// One example, as a test.
pub struct PageCase {
    pub name: String,
    pub case: Case,
    pub cannot_run: Option<&'static str>,
}

pub fn cases() -> Vec<PageCase> {
    let mut cases = Vec::new();
    for provider in providers() {
        for header in provider.headers() {
            let page = format!("page::{}::{} {}", provider.name, header.kind, header.full_name);
            for (number, example) in (1..).zip(&header.examples) {
                let case = case_of(example);
                let cannot_run = example.cannot_run.as_deref();
                cases.push(PageCase { name: format!("{page} #{number}"), case, cannot_run });
            }
        }
    }
    cases
}

fn case_of(example: &Example) -> Case {
    let mut steps = vec![step_of(Some(&example.config), &example.first_run)];
    for step in &example.steps {
        steps.push(step_of(step.config.as_deref(), &step.run));
    }
    let names = UniqueNames::of(&example.unique_names);
    for step in &mut steps {
        names.apply_to(step);
    }
    let needs = match example.min_cli {
        Some(version) if example.needs_terraform => {
            Needs::only_terraform(version.major, version.minor)
        }
        Some(version) => Needs::version(version.major, version.minor),
        None => Needs::NOTHING,
    };
    Case { needs, steps, ..Case::default() }
}

fn step_of(config: Option<&str>, run: &Run) -> Step {
    let mut step = Step::default();
    step.given.config = config.map(str::to_owned);
    if let Some(variables) = &run.variables {
        step.given.files.insert("terraform.tfvars".to_owned(), variables.clone());
    }
    step.plan.warnings.extend(run.warning.clone());
    step.plan.any_unknown = true;
    match &run.ending {
        Ending::Applies { outputs, settles } => {
            step.plan.validate = config.is_some();
            step.apply.printed_outputs = outputs.clone();
            step.next_plan = Some(NextPlanStage {
                changes: if *settles { Changes::Nothing } else { Changes::Something },
                warnings: None,
                counts_proposer: true,
            });
        }
        Ending::PlanFails(error) => step.plan.error.push(error.clone()),
        Ending::ApplyFails(error) => step.apply.error.push(error.clone()),
    }
    step.then = commands_of(run);
    match step.then.last_mut() {
        Some(last) => last.prints = run.prints.clone(),
        None => step.apply.prints = run.prints.clone(),
    }
    step
}

fn commands_of(run: &Run) -> Vec<Command> {
    let mut commands = Vec::new();
    if let Some(address) = &run.invoke {
        let run = format!("apply -auto-approve -invoke={address}");
        commands.push(Command { run, ..Command::default() });
    }
    if let Some(query) = &run.query {
        let files = [("main.tfquery.hcl".to_owned(), query.clone())].into();
        commands.push(Command { files, run: "query".to_owned(), ..Command::default() });
    }
    commands
}
