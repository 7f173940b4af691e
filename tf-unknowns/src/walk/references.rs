//! The rules of references: into locals, out to a module's caller, and into a module's outputs.

use super::hop::End;
use super::narrow::narrow;
use super::need::{Aspect, Need};
use super::referent::{Iteration, Referent};
use super::rules::Rules;
use super::scope::Scope;
use super::value_type::ValueType;
use super::written::Written;
use crate::source::expr::{Expr, Key};
use crate::source::{Block, BlockKind, Type};

impl<'a> Rules<'a> {
    pub fn reference(&mut self, name: &str, need: &Need) {
        let scope = self.hop.scope.clone();
        let (referent, taken) = scope.resolve(name, &need.keys());
        let need = need.without_steps(taken);
        match referent {
            _ if need.is(&Aspect::Way) => {}
            Referent::Element(Iteration { collection, scope, key }) => {
                self.need(collection, need.under_key(key)).within(&scope);
            }
            Referent::KeyOf(Iteration { collection, scope, key: None }) => {
                if !matches!(self.written_in(collection, &scope), Some(Written::List(_))) {
                    self.need(collection, Need::of(Aspect::Keys)).within(&scope);
                }
            }
            Referent::Local(expr) => _ = self.need(expr, need).within(scope.top()),
            Referent::Variable(name) => self.variable(name, need),
            Referent::Call(call) => self.outputs(call, &need),
            Referent::Resource(name) => self.ends.push(End::Resource(name, need)),
            Referent::KeyOf(_)
            | Referent::InstanceKey(_)
            | Referent::AlwaysKnown
            | Referent::Undeclared => {}
        }
    }

    fn variable(&mut self, name: Key, need: Need) {
        let Some((call, outside)) = self.hop.scope.caller() else {
            return self.ends.push(End::Input(name, need));
        };
        let Some(argument) = call.value(&name) else { return };
        let declared = self.hop.scope.module().type_of_variable(&name);
        self.converted(argument, &outside, declared, &need);
    }

    /// The rule of a value that a variable, an output or `convert` converts to a type.
    pub fn converted(&mut self, value: &'a Expr, scope: &Scope<'a>, declared: Type, need: &Need) {
        // A set becomes a list only once its length is known.
        if matches!(declared, Type::List(_))
            && self.context.shape(value, scope, &[]).of == Some(ValueType::Set)
        {
            let is_certain = !need.is_about_a_refinement();
            self.need(value, Need::of(Aspect::Length)).within(scope).exact_if(is_certain);
        }
        let keys = need.keys();
        let of_part = keys.iter().fold(declared, |of, key| of.element(Some(key)));
        let is_certain = match ValueType::declared(of_part) {
            // A set of one element has a length, whatever the element is.
            Some(ValueType::Set) if keys.is_empty() && need.counts_elements() => {
                self.need(value, Need::of(Aspect::Elements)).within(scope);
                match self.written_in(value, scope).and_then(|it| it.keys()) {
                    Some(elements) if elements.len() < 2 => {
                        self.need(value, need.clone()).within(scope);
                        return;
                    }
                    Some(_) => true,
                    None => false,
                }
            }
            Some(ValueType::Set) => !need.without_steps(keys.len()).counts_elements(),
            Some(of) if of.has_fixed_size() => !need.is_about_size(),
            _ => true,
        };
        for need in narrow(declared, need) {
            self.need(value, need).within(scope).exact_if(is_certain);
        }
    }

    fn outputs(&mut self, call: &'a Block, need: &Need) {
        let Some((key, need)) = of_instance(call, need) else { return };
        let Some((output, need)) = need.of_entry() else { return };
        let instances = match key {
            Some(_) => self.hop.scope.in_call(call, key).into_iter().collect(),
            None => self.context.instances_of_call(call, &self.hop.scope),
        };
        for inside in instances {
            let module = inside.module();
            let outputs = match &output {
                Some(name) => Vec::from_iter(module.block(&format!("output.{name}"))),
                None => module.blocks_of(BlockKind::Output).collect(),
            };
            for output in outputs {
                if let Some(value) = output.value("value") {
                    self.converted(value, &inside, Type::declared_by(output), &need);
                }
            }
        }
    }
}

/// Which instance of a resource or module matters, if not all do, and what is needed of it.
pub fn of_instance(block: &Block, need: &Need) -> Option<(Option<Key>, Need)> {
    let (key, need) = match block.repetition().map(|argument| &*argument.name) {
        Some("count") => need.of_element()?,
        Some(_) => need.of_entry()?,
        None => (None, need.clone()),
    };
    Some((key, need.of_non_list()))
}
