//! An example: its configuration, and what each run of it does.

use codegen::model::{Ending, Example, Run};

use crate::markdown::{code_block, code_span, prose};
use crate::wording::list;

/// The example as blocks of Markdown.
pub fn describe(example: &Example) -> Vec<String> {
    let mut blocks = Vec::new();
    if let Some(title) = &example.title {
        blocks.push(format!("### {}", prose(title)));
    }
    if let Some(version) = example.min_cli {
        let clis = if example.needs_terraform { "Terraform" } else { "Terraform or OpenTofu" };
        blocks.push(format!("This needs {clis} {version} or later."));
    }
    blocks.push(code_block("terraform", &example.config));
    blocks.extend(run(&example.first_run, "the first apply"));
    for step in &example.steps {
        blocks.push(prose(&step.description));
        if let Some(config) = &step.config {
            blocks.push(code_block("terraform", config));
        }
        blocks.extend(run(&step.run, "this apply"));
    }
    if let Some(reason) = &example.cannot_run {
        blocks.push(format!("No test runs this example. {}", prose(reason)));
    }
    blocks
}

fn run(run: &Run, this_apply: &str) -> Vec<String> {
    let mut blocks = Vec::new();
    if let Some(variables) = &run.variables {
        blocks.push(code_block("terraform", &format!("# terraform.tfvars\n{variables}")));
    }
    match &run.ending {
        Ending::Applies { outputs, .. } => {
            let mut values = Vec::new();
            for (name, value) in outputs {
                values.push(format!("{} is {}", code_span(name), code_span(value)));
            }
            if !values.is_empty() {
                blocks.push(format!("After {this_apply}, {}.", list(&values, "and")));
            }
        }
        Ending::PlanFails(error) => {
            blocks.push(format!("The plan fails with an error that says {}.", code_span(error)));
        }
        Ending::ApplyFails(error) => {
            blocks.push(format!("The apply fails with an error that says {}.", code_span(error)));
        }
    }
    blocks.extend(after_apply(run));
    blocks
}

fn after_apply(run: &Run) -> Vec<String> {
    let mut blocks = Vec::new();
    let mut last = "The apply";
    if let Some(address) = &run.invoke {
        let address = address.replace('\'', r"'\''");
        blocks.push(code_block("shell", &format!("terraform apply -invoke='{address}'")));
        last = "That";
    }
    if let Some(query) = &run.query {
        blocks.push(code_block("terraform", &format!("# main.tfquery.hcl\n{query}")));
        last = "`terraform query` then";
    }
    if !run.prints.is_empty() {
        let texts: Vec<_> = run.prints.iter().map(code_span).collect();
        blocks.push(format!("{last} prints {}.", list(&texts, "and")));
    }
    blocks
}
