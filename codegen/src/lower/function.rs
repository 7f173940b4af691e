//! Provider functions.

use std::collections::BTreeSet;

use super::{Lowering, names};
use crate::model::{Function, Parameter};
use crate::yaml::Node;

impl Lowering<'_> {
    pub fn function(&mut self, name: &str, node: &Node) -> Option<Function> {
        let header = self.header(name, node);
        let summary = self.prose(node, "summary");
        let mut taken = BTreeSet::new();
        let parameters = node.items_of("parameters").iter();
        let parameters =
            parameters.filter_map(|parameter| self.parameter(parameter, &mut taken)).collect();
        let variadic =
            node.get("variadic").and_then(|parameter| self.parameter(parameter, &mut taken));
        let returns = self.ty(node.get("returns")?)?;
        Some(Function { header, summary: summary?, parameters, variadic, returns })
    }

    fn parameter(&mut self, node: &Node, taken: &mut BTreeSet<String>) -> Option<Parameter> {
        let (description, ty) =
            (self.prose(node, "description"), node.get("type").and_then(|ty| self.ty(ty)));
        let (at, name) = (&node.get("name")?.at, node.text_of("name")?);
        self.accept(at, names::check_name(name));
        if !taken.insert(name.to_owned()) {
            self.report(at, format!("there are two parameters named `{name}`; rename one"));
        }
        Some(Parameter {
            name: name.to_owned(),
            description: description?,
            ty: ty?,
            allow_null: node.is_on("allow_null"),
            allow_unknown: node.is_on("allow_unknown"),
        })
    }
}
