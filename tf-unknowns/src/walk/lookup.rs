//! Following references to a value that is spelled out, such as the `false` that turns a branch off.
//!
//! This only spares bystanders. Wherever it gives up, the walk takes every way and says "one of".

use std::cell::Cell;

use super::Context;
use super::referent::{Iteration, Referent};
use super::scope::Scope;
use super::written::Written;
use crate::source::Type;
use crate::source::expr::{Access, Call, Entry, Expr, Key, Kind, Operator};

/// How many references one lookup follows, which keeps the walk in step with the source.
const MAX_REFERENCES: usize = 40;

pub fn written<'a>(context: Context<'a>, expr: &'a Expr, scope: &Scope<'a>) -> Option<Written> {
    Lookup { context, references: Cell::new(0) }.at(expr, scope, &[])
}

struct Lookup<'a> {
    context: Context<'a>,
    references: Cell<usize>,
}

impl<'a> Lookup<'a> {
    fn at(&self, expr: &'a Expr, scope: &Scope<'a>, path: &[Key]) -> Option<Written> {
        let whole = |expr| self.at(expr, scope, &[]);
        match (&expr.kind, path) {
            (Kind::Name(name), _) => self.reference(name, scope, path),
            (Kind::Traversal(base, accesses), _) => {
                let keys = accesses.iter().map(|access| match access {
                    Access::Index(key) => whole(key)?.as_key(),
                    Access::Splat => None,
                });
                let keys: Option<Vec<_>> = keys.chain(path.iter().cloned().map(Some)).collect();
                self.at(base, scope, &keys?)
            }
            (Kind::Conditional(it), _) => {
                let holds = whole(&it.condition)?.as_bool()?;
                self.at(if holds { &it.then } else { &it.otherwise }, scope, path)
            }
            (Kind::Call(call), _) => self.call(call, scope, path),
            (Kind::Tuple(items), []) => Some(Written::List(items.len())),
            (Kind::Tuple(items), [index, rest @ ..]) => {
                match items.get(index.parse::<usize>().ok()?) {
                    Some(item) => self.at(item, scope, rest),
                    None => Some(Written::Absent),
                }
            }
            (Kind::Object(entries), _) => self.object(entries, scope, path),
            (Kind::Blocks(_) | Kind::Loop(_), _) => None,
            (_, [_, ..]) => Some(Written::Absent),
            (Kind::Null, []) => Some(Written::Null),
            (Kind::Bool(value), []) => Some(Written::Bool(*value)),
            (Kind::Number(number), []) => Some(Written::Number(*number)),
            (Kind::Text(text), []) => Some(Written::Text(text.clone())),
            (Kind::Template(parts), []) => {
                let parts: Option<Vec<_>> = parts.iter().map(|it| whole(it)?.as_key()).collect();
                Some(Written::Text(parts?.concat().into()))
            }
            (Kind::Not(operand), []) => Some(Written::Bool(!whole(operand)?.as_bool()?)),
            (Kind::Negative(_), []) => None,
            (Kind::Binary(left, operator, right), []) => {
                self.test(whole(left), *operator, whole(right)).map(Written::Bool)
            }
        }
    }

    fn object(&self, entries: &'a [Entry], scope: &Scope<'a>, path: &[Key]) -> Option<Written> {
        let key_of = |entry: &'a Entry| self.at(&entry.key, scope, &[])?.as_key();
        let [wanted, rest @ ..] = path else {
            return entries.iter().map(key_of).collect::<Option<_>>().map(Written::Map);
        };
        for entry in entries.iter().rev() {
            if key_of(entry)? == *wanted {
                return self.at(&entry.value, scope, rest);
            }
        }
        Some(Written::Absent)
    }

    fn test(
        &self,
        left: Option<Written>,
        operator: Operator,
        right: Option<Written>,
    ) -> Option<bool> {
        if let Operator::And | Operator::Or = operator {
            let decisive = operator == Operator::Or;
            let sides = [left, right].map(|side| side?.as_bool());
            let is_settled = !sides.contains(&None) || self.context.short_circuits;
            return match sides.contains(&Some(decisive)) {
                true => is_settled.then_some(decisive),
                false => sides[0].and(sides[1]),
            };
        }
        let (left, right) = (left?, right?);
        match operator {
            Operator::Eq => left.equals(&right),
            Operator::NotEq => left.equals(&right).map(|is_equal| !is_equal),
            Operator::Greater => Some(left.as_number()? > right.as_number()?),
            Operator::Less => Some(left.as_number()? < right.as_number()?),
            _ => None,
        }
    }

    fn call(&self, call: &'a Call, scope: &Scope<'a>, path: &[Key]) -> Option<Written> {
        let whole = |expr| self.at(expr, scope, &[]);
        match (call.name.as_str(), &call.arguments[..], path) {
            ("tomap" | "nonsensitive", [value], _) => self.at(value, scope, path),
            ("toset", [list], _) => set_of(|path| self.at(list, scope, path), path),
            ("length", [value], []) => Some(Written::Number(whole(value)?.keys()?.len() as f64)),
            ("try", [first, second], _) => match whole(first)? {
                Written::Absent => self.at(second, scope, path),
                // An unknown inside a collection would make all of the result unknown.
                Written::List(1..) | Written::Map(_) => None,
                _ => self.at(first, scope, path),
            },
            ("lookup", [map, key, default], _) => {
                let key = whole(key)?.as_key()?;
                match whole(map)?.keys()?.contains(&key) {
                    true => self.at(map, scope, &[&[key], path].concat()),
                    false => self.at(default, scope, path),
                }
            }
            _ => None,
        }
    }

    fn reference(&self, name: &str, scope: &Scope<'a>, words: &[Key]) -> Option<Written> {
        if self.references.replace(self.references.get() + 1) >= MAX_REFERENCES {
            return None;
        }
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

/// The set of a list's elements, if they are all spelled out.
fn set_of(list: impl Fn(&[Key]) -> Option<Written>, path: &[Key]) -> Option<Written> {
    let elements = match list(&[])? {
        Written::Set(elements) => elements,
        other => {
            other.keys()?.into_iter().map(|at| list(&[at])?.as_key()).collect::<Option<_>>()?
        }
    };
    match path {
        [] => Some(Written::Set(elements)),
        [key] if elements.contains(key) => Some(Written::Text(key.clone())),
        _ => None,
    }
}
