//! Provider functions.

use std::collections::{BTreeMap, BTreeSet};

use super::{Lowering, names};
use crate::grammar::function::{parameter, signature};
use crate::mistakes::suggest;
use crate::model::{Function, Parameter, ResultField, Type};
use crate::node::Node;

impl Lowering<'_> {
    pub fn function(&mut self, name: &str, node: &Node) -> Option<Function> {
        let header = self.header(name, node);
        let summary = self.prose(node, signature::SUMMARY);
        let mut taken = BTreeSet::new();
        let mut parameters = Vec::new();
        for parameter in node.items_of(signature::PARAMETERS) {
            parameters.extend(self.parameter(parameter, &mut taken));
        }
        let variadic = node.get(signature::VARIADIC);
        let variadic = variadic.and_then(|parameter| self.parameter(parameter, &mut taken));
        let returns = self.declared(node, signature::RETURNS)?;
        let result_fields = self.result_fields(node, &returns.ty).unwrap_or_default();
        Some(Function { header, summary: summary?, parameters, variadic, returns, result_fields })
    }

    fn result_fields(&mut self, node: &Node, returns: &Type) -> Option<Vec<ResultField>> {
        let key = signature::RESULT_FIELDS;
        let described = node.sound_entry(key)?;
        let Some(types) = fields_of(returns) else {
            let message =
                format!("`{key}` needs a result that is an object, or a collection of objects");
            return self.refuse(&described.at, message);
        };
        let mut fields = Vec::new();
        for entry in described.value.entries() {
            let name = &entry.key;
            let Some(ty) = types.get(name) else {
                let advice = suggest(name, types.keys().map(String::as_str));
                return self.refuse(&entry.at, format!("the result has no `{name}`; {advice}"));
            };
            let description = self.prose_in(&entry.value, name).unwrap_or_default();
            fields.push(ResultField { name: name.clone(), description, ty: ty.clone() });
        }
        for name in types.keys() {
            if described.value.entry_named(name).is_none() {
                self.report(&described.at, format!("`{key}` does not describe `{name}`; add it"));
            }
        }
        Some(fields)
    }

    fn parameter(&mut self, node: &Node, taken: &mut BTreeSet<String>) -> Option<Parameter> {
        let description = self.prose(node, parameter::DESCRIPTION);
        let ty = self.declared(node, parameter::TYPE);
        let written = node.get(parameter::NAME)?;
        let name = written.text()?;
        self.accept(&written.at, names::check_name(name));
        if !taken.insert(name.to_owned()) {
            self.report(
                &written.at,
                format!("there are two parameters named `{name}`; rename one"),
            );
        }
        Some(Parameter {
            name: name.to_owned(),
            description: description?,
            ty: ty?,
            allow_null: node.is_on(parameter::ALLOW_NULL),
            allow_unknown: node.is_on(parameter::ALLOW_UNKNOWN),
        })
    }
}

/// The fields of an object, or of the objects in a collection.
fn fields_of(ty: &Type) -> Option<&BTreeMap<String, Type>> {
    match ty {
        Type::Object(fields) => Some(fields),
        Type::List(element) | Type::Set(element) | Type::Map(element) => fields_of(element),
        Type::Dynamic | Type::Bool | Type::Number | Type::String | Type::Tuple(_) => None,
    }
}
