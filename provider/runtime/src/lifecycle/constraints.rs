//! Constraints on one value. Messages quote the schema and never the value.

use std::fmt::Display;

use regex_lite::Regex;

use crate::schema::Constraint;
use crate::value::Value;
use crate::wire::json;

/// What is wrong with the value, as the end of a sentence. Nulls and unknowns pass.
pub fn violation(constraint: &Constraint, value: &Value) -> Option<String> {
    match (constraint, value) {
        (_, Value::Null(_) | Value::Unknown(..)) => None,
        (Constraint::OneOf(allowed), _) if !allowed.contains(value) => {
            let spelled =
                allowed.iter().filter_map(|choice| json::encode(choice, &choice.ty()).ok());
            Some(format!("must be one of {}", spelled.collect::<Vec<_>>().join(", ")))
        }
        (Constraint::Range { min, max }, Value::Number(number)) => {
            outside(number, min.as_ref(), max.as_ref()).map(|range| format!("must be {range}"))
        }
        (Constraint::Length { min, max }, _) => {
            outside(&length(value)?, min.as_ref(), max.as_ref())
                .map(|range| format!("must have a length of {range}"))
        }
        (Constraint::Pattern(pattern), Value::String(text)) => {
            let regex = Regex::new(pattern).expect("the generator compiled this pattern");
            (!regex.is_match(text)).then(|| format!("must match the pattern {pattern}"))
        }
        _ => None,
    }
}

fn length(value: &Value) -> Option<usize> {
    match value {
        Value::String(text) => Some(text.chars().count()),
        // Unknown elements may turn out equal and merge.
        Value::Set(..) if !value.is_fully_known() => None,
        _ => Some(value.children().count()),
    }
}

/// The range in words, if `found` lies outside it.
fn outside<T: Ord + Display>(found: &T, min: Option<&T>, max: Option<&T>) -> Option<String> {
    if min.is_none_or(|min| found >= min) && max.is_none_or(|max| found <= max) {
        return None;
    }
    let ends = [min.map(|min| format!("at least {min}")), max.map(|max| format!("at most {max}"))];
    Some(ends.into_iter().flatten().collect::<Vec<_>>().join(" and "))
}
