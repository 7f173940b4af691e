//! The rules of references: into locals, out to a module's caller, and into a module's outputs.

use super::narrow::narrow;
use super::referent::{Iteration, Referent};
use super::rules::Rules;
use super::{Aspect, End, Need, Step, Written};
use crate::source::expr::Key;
use crate::source::{Block, BlockKind};

impl<'a> Rules<'a> {
    pub fn reference(&mut self, name: &str, need: &Need) {
        let words = need.path.iter().take(2).map_while(|step| match step {
            Step::Key(word) => Some(word.clone()),
            Step::Any | Step::Splat(_) | Step::Flattened => None,
        });
        let scope = self.hop.scope.clone();
        let (referent, taken) = scope.resolve(name, &words.collect::<Vec<_>>());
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
        for need in narrow(declared, &need) {
            self.need(argument, need).within(&outside);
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
            let values = match &output {
                Some(name) => Vec::from_iter(module.output(name)),
                None => {
                    module.blocks_of(BlockKind::Output).filter_map(|it| it.value("value")).collect()
                }
            };
            for value in values {
                self.need(value, need.clone()).within(&inside);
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
