//! Provider functions.

use std::collections::BTreeSet;

use super::{Lowering, names};
use crate::grammar::function::{parameter, signature};
use crate::model::{Function, Parameter};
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
        Some(Function { header, summary: summary?, parameters, variadic, returns })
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
