//! The key tables of the schema manual, written from the grammar.
//!
//! The page is hand-written. A line `<!-- keys: NAME NAME -->` in it asks for one Markdown table
//! with the keys of those grammar tables, and whatever table follows that line is replaced.

use std::collections::BTreeMap;

use crate::grammar::file::all_records;
use crate::grammar::{Definition, Form, Need, Record, Table};

/// The pages that have key tables, from the repository's root. The tables of `grammar::api` are on
/// the second.
pub const PAGES: [&str; 2] = ["docs/schema.md", API_PAGE];

const API_PAGE: &str = "docs/api-provider.md";

const HEADING: &str = "| Key | Takes | Meaning |\n|---|---|---|\n";

/// The page at `path` with its tables up to date. Each of its keys must have a place on it.
pub fn with_key_tables(path: &str, page: &str) -> Result<String, String> {
    let tables = all_tables();
    let mut unplaced = tables.clone();
    unplaced.retain(|name, _| name.starts_with("api::") == (path == API_PAGE));
    let mut written = String::new();
    let mut lines = page.lines().peekable();
    while let Some(line) = lines.next() {
        written.extend([line, "\n"]);
        let Some(names) = requested_tables(line) else { continue };
        while lines.next_if(|line| line.starts_with('|')).is_some() {}
        written += HEADING;
        for name in names.split_whitespace() {
            let Some(table) = tables.get(name) else {
                return Err(format!(
                    "{path} asks for the keys of `{name}`, which the grammar lacks"
                ));
            };
            written.extend(table.definitions().iter().map(row));
            unplaced.remove(name);
        }
    }
    match unplaced.keys().next() {
        Some(name) => Err(format!("{path} lacks some keys; add the line `<!-- keys: {name} -->`")),
        None => Ok(written),
    }
}

fn requested_tables(line: &str) -> Option<&str> {
    line.strip_prefix("<!-- keys:")?.trim_end().strip_suffix("-->")
}

fn row(definition: &Definition) -> String {
    let need = match definition.need {
        Need::Required => "Required. ",
        Need::Optional => "",
    };
    let help = definition.help().replace('|', "\\|");
    format!("| `{}` | {} | {need}{help} |\n", definition.key, takes(&definition.form))
}

fn takes(form: &Form) -> String {
    match form {
        Form::Text => "text".to_owned(),
        Form::Flag => "bool".to_owned(),
        Form::Count => "whole number".to_owned(),
        Form::Literal => "value".to_owned(),
        Form::Word(words) => format!("`{}`", words.spellings().join("`, `")),
        Form::List(item) => format!("list of {}", takes(item)),
        Form::Map(entry) => format!("map of {}", takes(entry)),
        Form::Record(record) => format!("*{}*", record.name.replace('-', " ")),
        Form::WordOrRecord(words, record) => {
            format!("{}, {}", takes(&Form::Word(*words)), takes(&Form::Record(record)))
        }
    }
}

fn all_tables() -> BTreeMap<&'static str, &'static Table> {
    let mut found = BTreeMap::new();
    let mut pending: Vec<&Record> = all_records().collect();
    while let Some(record) = pending.pop() {
        for table in record.tables() {
            if found.insert(table.name(), *table).is_none() {
                pending.extend(table.definitions().iter().filter_map(|key| record_in(&key.form)));
            }
        }
    }
    found
}

fn record_in(form: &Form) -> Option<&'static Record> {
    match form {
        Form::Text | Form::Flag | Form::Count | Form::Literal | Form::Word(_) => None,
        Form::List(inner) | Form::Map(inner) => record_in(inner),
        Form::Record(record) | Form::WordOrRecord(_, record) => Some(record),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marker_for_all() -> String {
        format!("<!-- keys: {} -->\n", Vec::from_iter(all_tables().into_keys()).join(" "))
    }

    #[test]
    fn a_stale_table_is_replaced_and_the_prose_is_kept() {
        let page = format!("Before.\n{}| `gone` | old |\n\nAfter.\n", marker_for_all());
        let written = with_key_tables("", &page).unwrap();
        assert!(written.starts_with("Before.\n") && written.ends_with("|\n\nAfter.\n"));
        assert!(written.contains("| `known` | `at_plan`, `after_apply` | When a new value shows."));
        assert!(!written.contains("`gone`"));
        assert_eq!(with_key_tables("", &written).unwrap(), written);
    }

    #[test]
    fn a_missing_or_unknown_table_is_named() {
        let lacking = with_key_tables("", &marker_for_all().replace("rule::fill", "")).unwrap_err();
        assert!(lacking.contains("<!-- keys: rule::fill -->"), "{lacking}");
        assert!(with_key_tables("", "<!-- keys: nothing -->").unwrap_err().contains("`nothing`"));
    }
}
