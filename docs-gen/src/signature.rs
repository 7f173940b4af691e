//! The sections of a function's page that follow its examples.

use codegen::model::{Function, Parameter, ResultField};

use crate::markdown::{code_block, code_span, hang, prose};
use crate::wording::type_name;

/// The function's signature, arguments and result fields, as blocks of Markdown.
pub fn describe(function: &Function) -> Vec<String> {
    let mut blocks = vec![
        "## Signature".to_owned(),
        code_block("text", &signature(function)),
        prose(&function.summary),
    ];

    let mut arguments = Vec::new();
    for (number, parameter) in (1..).zip(&function.parameters) {
        arguments.push(argument(number, parameter, ""));
    }
    if let Some(parameter) = &function.variadic {
        arguments.push(argument(arguments.len() + 1, parameter, "Variadic, "));
    }
    if !arguments.is_empty() {
        blocks.push("## Arguments".to_owned());
        blocks.push(arguments.join("\n"));
    }

    if !function.result_fields.is_empty() {
        let fields: Vec<_> = function.result_fields.iter().map(result_field).collect();
        blocks.push("## Fields of the Result".to_owned());
        blocks.push(fields.join("\n"));
    }
    blocks
}

fn signature(function: &Function) -> String {
    let mut parameters = Vec::new();
    for parameter in &function.parameters {
        parameters.push(format!("{} {}", parameter.name, parameter.ty));
    }
    if let Some(parameter) = &function.variadic {
        parameters.push(format!("{} {}...", parameter.name, parameter.ty));
    }
    format!("{}({}) {}", function.header.name, parameters.join(", "), function.returns)
}

fn argument(number: usize, parameter: &Parameter, before_type: &str) -> String {
    let mut label = format!("{before_type}{}", type_name(&parameter.ty.ty));
    if parameter.allow_null {
        label += ", Nullable";
    }
    if parameter.allow_unknown {
        label += ", May be unknown";
    }
    let text = hang(&prose(&parameter.description), "    ");
    format!("{number}. `{}` ({label}) {text}", parameter.name)
}

fn result_field(field: &ResultField) -> String {
    let text = hang(&prose(&field.description), "  ");
    format!("- {} ({}) {text}", code_span(&field.name), type_name(&field.ty))
}
