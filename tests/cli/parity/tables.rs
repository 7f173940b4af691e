//! Steps that are made from tables of argument values, and arguments as configuration text.

use serde::Deserialize;
use serde_json::Value;

use super::case::{Arguments, Named, Step};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    /// The arguments that are not being changed.
    base: Arguments,
    /// The values that each argument takes.
    vary: Named<Vec<Value>>,
}

/// Rounds in which each resource has up to two arguments set to values drawn from its table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RandomRun {
    seed: u64,
    rounds: usize,
    resources_of_each_type: usize,
    /// Any combination of a table's values must be valid.
    tables: Named<Table>,
}

/// A resource for each ordered pair of values, named `ARGUMENT_FROM_TO` by their places in the table.
pub fn each_change(tables: &Named<Table>) -> Vec<Step> {
    if tables.is_empty() {
        return Vec::new();
    }
    let mut before = Step { all: Some("create".into()), ..Step::default() };
    let mut after = Step::default();
    for (type_name, table) in tables {
        for (argument, values) in &table.vary {
            for (from, to) in pairs(values) {
                let address = format!("{type_name}.{argument}_{from}_{to}");
                before.resources.insert(address.clone(), table.with(argument, &values[from]));
                after.resources.insert(address, table.with(argument, &values[to]));
            }
        }
    }
    vec![before, after, retry()]
}

/// Finishes what an unknown value kept the step before from doing.
fn retry() -> Step {
    Step { only_after_failure: true, ..Step::default() }
}

/// State holds no unknown value, so no pair starts from one.
fn pairs(values: &[Value]) -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    for (from, value) in values.iter().enumerate() {
        if !expression(value).contains(UNKNOWN_KEY) {
            pairs.extend((0..values.len()).filter(|to| *to != from).map(|to| (from, to)));
        }
    }
    pairs
}

impl Table {
    fn with(&self, argument: &str, value: &Value) -> Arguments {
        let mut arguments = self.base.clone();
        arguments.insert(argument.to_owned(), value.clone());
        arguments
    }
}

impl RandomRun {
    pub fn steps(&self) -> Vec<Step> {
        let mut steps: Vec<Step> = (0..self.rounds).map(|_| Step::default()).collect();
        let mut random = fastrand::Rng::with_seed(self.seed);
        for (type_name, table) in &self.tables {
            for index in 0..self.resources_of_each_type {
                let mut arguments = table.base.clone();
                for step in &mut steps {
                    for _ in 0..random.u8(0..=2) {
                        let (argument, values) = random.choice(&table.vary).expect("one varies");
                        let value = random.choice(values).expect("it has values");
                        arguments.insert(argument.clone(), value.clone());
                    }
                    step.resources.insert(format!("{type_name}.r{index}"), arguments.clone());
                }
            }
        }
        steps.push(retry());
        steps
    }
}

/// Unknown in the plan of a step that changes the configuration. Looking it up in an empty map gives
/// an unknown at plan, and the lookup's default at apply.
const UNKNOWN_KEY: &str = "local.unknown";

pub fn configuration(step: &Step) -> String {
    let mut text = step.config.clone();
    for (address, arguments) in &step.resources {
        let (kind, address) = match address.strip_prefix("ephemeral.") {
            Some(address) => ("ephemeral", address),
            None => ("resource", address.as_str()),
        };
        text += &format!("\n{kind} \"{}\" {{\n", address.replace('.', "\" \""));
        for (name, value) in arguments {
            text += &format!("  {name} = {}\n", expression(value));
        }
        text += "}\n";
    }
    for (address, id) in &step.imports {
        text += &format!("import {{\n  to = {address}\n  id = {}\n}}\n", Value::from(id.as_str()));
    }
    text
}

fn expression(value: &Value) -> String {
    match value {
        Value::Object(entries) if entries.contains_key("later") => {
            format!("lookup({{}}, {UNKNOWN_KEY}, {})", expression(&entries["later"]))
        }
        Value::Object(entries) => {
            let entries =
                entries.iter().map(|(key, entry)| format!("{key} = {}", expression(entry)));
            format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
        }
        Value::Array(items) => {
            format!("[{}]", items.iter().map(expression).collect::<Vec<_>>().join(", "))
        }
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => value.to_string(),
    }
}
