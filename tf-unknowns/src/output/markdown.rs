//! The answer of `inputs` as a table for a README.

use crate::inputs::{Demand, Input, Portion};

pub fn table(inputs: &[Input]) -> String {
    if inputs.is_empty() {
        return "No input has to be known at plan.\n".to_owned();
    }
    let mut text = String::from("| Input | Must be known at plan | Demanded by |\n|---|---|---|\n");
    for input in inputs {
        for need in &input.needs {
            let (name, demander) = (code(&input.name), &need.demander);
            let (address, place) = (code(&demander.address), code(&demander.place.to_string()));
            let row = format!(
                "{name} | {} | `{}` of {address}, {place}",
                part(&input.name, need),
                demander.argument
            );
            text += &format!("| {} |\n", row);
        }
    }
    text
}

fn part(input: &str, demand: &Demand) -> String {
    let subject = code(&demand.subject(input));
    match (demand.part, demand.path.is_empty()) {
        (Portion::Null, true) => "whether it is null".to_owned(),
        (Portion::Empty, true) => "whether it is empty".to_owned(),
        (Portion::Length, true) => "its length".to_owned(),
        (Portion::Keys, true) => "its keys".to_owned(),
        (Portion::Value, true) => "its whole value".to_owned(),
        (Portion::Null, false) => format!("whether {subject} is null"),
        (Portion::Empty, false) => format!("whether {subject} is empty"),
        (Portion::Length, false) => format!("the length of {subject}"),
        (Portion::Keys, false) => format!("the keys of {subject}"),
        (Portion::Value, false) => format!("the value of {subject}"),
    }
}

/// A code span that a table's cell can hold, whatever the text.
fn code(text: &str) -> String {
    let longest_run = text.split(|it| it != '`').map(str::len).max().unwrap_or_default();
    let (fence, space) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{space}{}{space}{fence}", text.replace('|', "\\|").replace('\n', " "))
}
