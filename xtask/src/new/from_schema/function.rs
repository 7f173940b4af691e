//! A listed function as the keys of its schema file.

use std::collections::BTreeSet;

use super::gaps::{Gap, Gaps};
use super::listing::{Function, Parameter};
use super::{types, write_deprecation};
use crate::new::yaml::{Mapping, NOT_DESCRIBED};

pub fn keys(
    provider: &str,
    name: &str,
    listed: &Function,
    gaps: &mut Gaps,
) -> Result<Mapping, Gap> {
    let mut keys = Mapping::default();
    keys.prose("summary", &listed.summary, NOT_DESCRIBED);
    keys.prose("description", &listed.description, NOT_DESCRIBED);
    write_deprecation(&mut keys, false, &listed.deprecation_message);

    let mut taken = BTreeSet::new();
    let mut parameters = Vec::new();
    for (position, parameter) in
        (1..).zip(listed.parameters.iter().chain(&listed.variadic_parameter))
    {
        let mut own_name = parameter.name.clone();
        // A call names no parameter, so another name breaks nothing.
        if codegen::check_name(&own_name).is_err() || !taken.insert(&parameter.name) {
            gaps.add(Gap::ParameterName, &format!("function {name}, parameter {position}"));
            own_name = format!("argument_{position}");
        }
        parameters.push(parameter_keys(&own_name, parameter)?);
    }
    let (fixed, variadic) = parameters.split_at(listed.parameters.len());
    keys.list("parameters", fixed);
    if let [variadic] = variadic {
        keys.nested("variadic", variadic);
    }
    keys.text("returns", &types::written(&listed.return_type).ok_or(Gap::Type)?.text);

    let arguments: Vec<_> =
        listed.parameters.iter().map(|own| types::sample(&own.r#type)).collect();
    let call = format!("provider::{provider}::{name}({})", arguments.join(", "));
    let config = format!("output \"result\" {{\n  value = {call}\n}}");
    keys.made_up_example(&[("config", &config)]);
    Ok(keys)
}

fn parameter_keys(name: &str, listed: &Parameter) -> Result<Mapping, Gap> {
    let mut keys = Mapping::default();
    keys.text("name", name);
    keys.text("type", &types::written(&listed.r#type).ok_or(Gap::Type)?.text);
    keys.flag("allow_null", listed.is_nullable);
    keys.prose("description", &listed.description, NOT_DESCRIBED);
    Ok(keys)
}
