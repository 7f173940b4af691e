//! Small pieces of English that several parts of a page use.

use codegen::model::Type;

use crate::markdown::code_span;

pub fn type_name(ty: &Type) -> String {
    match ty {
        Type::Dynamic => "Dynamic".into(),
        Type::Bool => "Boolean".into(),
        Type::Number => "Number".into(),
        Type::String => "String".into(),
        Type::List(element) => format!("List of {}", type_name(element)),
        Type::Set(element) => format!("Set of {}", type_name(element)),
        Type::Map(element) => format!("Map of {}", type_name(element)),
        Type::Tuple(_) => "Tuple".into(),
        Type::Object(_) => "Object".into(),
    }
}

/// Whether [`type_name`] leaves something of the type unsaid.
pub fn has_unnamed_parts(ty: &Type) -> bool {
    match ty {
        Type::Dynamic | Type::Bool | Type::Number | Type::String => false,
        Type::List(element) | Type::Set(element) | Type::Map(element) => has_unnamed_parts(element),
        Type::Tuple(_) | Type::Object(_) => true,
    }
}

/// Joins items as a sentence does: "a", "a and b", "a, b and c".
pub fn list(items: &[String], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

/// A [`list`] of names, each as code.
pub fn names(names: &[&str], conjunction: &str) -> String {
    let spans: Vec<_> = names.iter().map(code_span).collect();
    list(&spans, conjunction)
}
