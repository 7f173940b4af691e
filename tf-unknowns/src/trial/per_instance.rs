//! Edits that hold in one instance of a module, although all its instances share their files.
//!
//! Each call on the way tells the module which instance it is, through a variable of the trial's.

use super::draft::Trial;
use crate::address::Address;
use crate::address::syntax::quoted;
use crate::source::{Block, Span};

const VARIABLE: &str = "tf_unknowns_instance";

impl Trial<'_> {
    /// Gives an expression another value in these instances of its module, and keeps what it
    /// depends on.
    pub fn substitute(&mut self, span: Span, modules: &[Address], value: &str) {
        let tests: Vec<_> = modules.iter().map(|module| self.is_in(span, module)).collect();
        let choice = self.local(span, &format!("anytrue([{}]) ? 1 : 0", tests.join(", ")));
        let value = self.local(span, value);
        self.wrap(span, "[(", &format!("), {value}][{choice}]"));
    }

    /// A condition, for the module that has this span, that holds in the instances at this address.
    pub fn is_in(&mut self, beside: Span, module: &Address) -> String {
        let mut tests = vec!["true".to_owned()];
        for (depth, step) in module.steps().iter().enumerate() {
            let Some(call) = self.block(&module.prefix(depth + 1)) else { return "false".into() };
            self.pass_instance(call);
            let part = |field| format!("try(var.{VARIABLE}[{depth}].{field}, null)");
            tests.push(format!("{} == {}", part("call"), quoted(&step.name)));
            tests.extend(step.key.iter().map(|key| format!("{} == {key}", part("key"))));
        }
        self.declare_instance(beside);
        tests.push(format!("length(var.{VARIABLE}) == {}", module.steps().len()));
        tests.join(" && ")
    }

    fn pass_instance(&mut self, call: &Block) {
        let key = match call.repetition().map(|argument| &*argument.name) {
            Some("count") => "count.index",
            Some(_) => "each.key",
            None => "null",
        };
        let step = format!("{{ call = {}, key = {key} }}", quoted(&call.name()));
        self.declare_instance(call.header);
        self.override_block(call, &format!("{VARIABLE} = concat(var.{VARIABLE}, [{step}])"));
    }

    fn declare_instance(&mut self, beside: Span) {
        self.add(beside, &format!("variable \"{VARIABLE}\" {{\ndefault = []\n}}"));
    }
}
