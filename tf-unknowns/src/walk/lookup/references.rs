//! Looking through a reference, to a local, an argument, a variable's value or the plan.

use super::expressions::{Lookup, set_of};
use crate::source::Type;
use crate::source::expr::Key;
use crate::walk::referent::{Iteration, Referent};
use crate::walk::scope::Scope;
use crate::walk::written::Written;

/// The most references that one lookup follows, which keeps the walk's time in proportion to the
/// size of the source.
const MAX_REFERENCES: usize = 120;
const MAX_IN_A_ROW: usize = 24;

impl<'a> Lookup<'a> {
    pub(super) fn reference(
        &self,
        name: &str,
        scope: &Scope<'a>,
        words: &[Key],
    ) -> Option<Written> {
        let (references, in_a_row) = (self.references.get(), self.in_a_row.get());
        if references >= MAX_REFERENCES || in_a_row >= MAX_IN_A_ROW {
            return None;
        }
        self.references.set(references + 1);
        self.in_a_row.set(in_a_row + 1);
        let written = self.referent(name, scope, words);
        self.in_a_row.set(in_a_row);
        written
    }

    fn referent(&self, name: &str, scope: &Scope<'a>, words: &[Key]) -> Option<Written> {
        let (referent, taken) = scope.resolve(name, words);
        let path = &words[taken..];
        match referent {
            Referent::Element(Iteration { collection, scope, key }) => {
                self.at(collection, &scope, &[&[key?], path].concat())
            }
            Referent::KeyOf(Iteration { key, .. }) | Referent::InstanceKey(key) => {
                key.map(Written::of_key)
            }
            Referent::Local(expr) => self.at(expr, scope.top(), path),
            Referent::Variable(name) => self.variable(&name, scope, path),
            Referent::Resource(name) => self.resource(&name, scope, path),
            Referent::Call(_) | Referent::AlwaysKnown | Referent::Undeclared => None,
        }
    }

    fn variable(&self, name: &str, scope: &Scope<'a>, path: &[Key]) -> Option<Written> {
        let declaration = scope.module().variable(name)?;
        let default = declaration.value("default");
        let given = |path: &[Key]| match scope.caller() {
            Some((call, outside)) => match call.value(name) {
                Some(argument) => self.at(argument, &outside, path),
                None => self.at(default?, scope.top(), path),
            },
            None => {
                let value = self.context.plan?.variable(name);
                // A variable that the plan leaves out may be ephemeral.
                let is_plain = declaration.value("ephemeral").is_none();
                value.map(|it| Written::in_json(it, path)).or(is_plain.then_some(Written::Null))
            }
        };
        if declaration.value("nullable").is_some() && given(&[])? == Written::Null {
            return None;
        }
        let mut of = scope.module().type_of_variable(name);
        for depth in 0..=path.len() {
            let (reached, rest) = path.split_at(depth);
            if let Type::Set(_) = of {
                return set_of(|inner| given(&[reached, inner].concat()), rest);
            }
            let [key, rest @ ..] = rest else { break };
            if let Some(field) = of.field(key)
                && let Some(Written::Absent | Written::Null) = given(&path[..=depth])
            {
                let nothing = if rest.is_empty() { Written::Null } else { Written::Absent };
                return field.default.map_or(Some(nothing), |it| self.at(it, scope.top(), rest));
            }
            of = of.element(Some(key));
        }
        given(path)?.converted(of)
    }

    fn resource(&self, name: &str, scope: &Scope<'a>, path: &[Key]) -> Option<Written> {
        let (plan, block) = (self.context.plan?, scope.module().block(name)?);
        let (key, path) = match (block.repetition(), path) {
            (None, _) => (None, path),
            (Some(_), [key, rest @ ..]) => (Some(key.clone()), rest),
            (Some(repetition), []) => {
                let keys = self.context.planned_keys(name, scope)?;
                let is_list = &*repetition.name == "count";
                return Some(if is_list { Written::List(keys.len()) } else { Written::Map(keys) });
            }
        };
        let selection = scope.select(name, key);
        match (&plan.instances_of(&selection)[..], &plan.stored_of(&selection)[..]) {
            ([(_, change)], _) => Written::in_plan(change.at(path)),
            ([], [read]) if name.starts_with("data.") => match Written::in_json(&read.values, path)
            {
                Written::List(_) => None,
                other => Some(other),
            },
            _ => None,
        }
    }
}
