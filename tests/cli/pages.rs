//! The examples of the schema files, which the reference pages print.

use acceptance::case::{ApplyStage, Changes, NextPlanStage, PlanStage, Step};
use acceptance::{Case, Needs, root};
use anyhow::Result;
use codegen::model::Example;

use crate::suite::Suite;

pub fn add_to(suite: &mut Suite) -> Result<()> {
    for provider in codegen::load(root())? {
        for header in provider.headers() {
            let page = format!("page::{}::{} {}", provider.name, header.kind, header.full_name);
            for (number, example) in (1..).zip(&header.examples) {
                suite.add_case(&format!("{page} #{number}"), case_of(example));
            }
        }
    }
    Ok(())
}

fn case_of(example: &Example) -> Case {
    let step = Step {
        plan: PlanStage {
            validate: true,
            warnings: example.warning.iter().cloned().collect(),
            any_unknown: true,
            ..PlanStage::default()
        },
        apply: ApplyStage { printed_outputs: example.outputs.clone(), ..ApplyStage::default() },
        next_plan: Some(NextPlanStage {
            changes: if example.settles { Changes::Nothing } else { Changes::Something },
            warnings: None,
            counts_proposer: true,
        }),
        ..Step::default()
    };
    let needs = match example.min_cli {
        Some((major, minor)) => Needs::version(major, minor),
        None => Needs::NOTHING,
    };
    Case { needs, config: Some(example.config.clone()), example: None, steps: vec![step] }
}
