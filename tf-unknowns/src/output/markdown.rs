//! The answer of `inputs` as a table for a README.

use crate::inputs::{Demand, Input, Part};

pub fn table(inputs: &[Input]) -> String {
    if inputs.is_empty() {
        return "No input has to be known at plan.\n".to_owned();
    }
    let mut text = String::from("| Input | Must be known at plan | Demanded by |\n|---|---|---|\n");
    for input in inputs {
        for need in &input.needs {
            let (name, origin) = (code(&input.name), &need.origin);
            let (address, place) = (code(&origin.address), code(&origin.place.to_string()));
            let row = format!(
                "{name} | {} | `{}` of {address}, {place}",
                part(&input.name, need),
                origin.argument
            );
            text += &format!("| {} |\n", row);
        }
    }
    text
}

fn part(input: &str, demand: &Demand) -> String {
    let subject = code(&demand.subject(input));
    match (demand.part, demand.path.is_empty()) {
        (Part::Null, true) => "whether it is null".to_owned(),
        (Part::Empty, true) => "whether it is empty".to_owned(),
        (Part::Length, true) => "its length".to_owned(),
        (Part::Keys, true) => "its keys".to_owned(),
        (Part::Value, true) => "its whole value".to_owned(),
        (Part::Null, false) => format!("whether {subject} is null"),
        (Part::Empty, false) => format!("whether {subject} is empty"),
        (Part::Length, false) => format!("the length of {subject}"),
        (Part::Keys, false) => format!("the keys of {subject}"),
        (Part::Value, false) => format!("the value of {subject}"),
    }
}

/// A code span that a table's cell can hold, whatever the text.
fn code(text: &str) -> String {
    let longest_run = text.split(|it| it != '`').map(str::len).max().unwrap_or_default();
    let (fence, space) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{space}{}{space}{fence}", text.replace('|', "\\|").replace('\n', " "))
}
