//! Looking into an expression for a value that is spelled out.

use std::cell::Cell;

use crate::source::expr::{Access, Call, Entry, Expr, Key, Kind, Loop, Operator};
use crate::walk::context::Context;
use crate::walk::scope::Scope;
use crate::walk::written::Written;

impl<'a> Context<'a> {
    /// The expression's value, one level deep, if the source or the plan spells it out.
    pub fn written(self, expr: &'a Expr, scope: &Scope<'a>) -> Option<Written> {
        Lookup { context: self, references: Cell::new(0), in_a_row: Cell::new(0) }.at(
            expr,
            scope,
            &[],
        )
    }
}

/// One search for a value, with a count of the references that it has followed.
pub struct Lookup<'a> {
    pub context: Context<'a>,
    pub references: Cell<usize>,
    pub in_a_row: Cell<usize>,
}

impl<'a> Lookup<'a> {
    pub fn at(&self, expr: &'a Expr, scope: &Scope<'a>, path: &[Key]) -> Option<Written> {
        let whole = |expr| self.at(expr, scope, &[]);
        match (&expr.kind, path) {
            (Kind::Name(name), _) => self.reference(name, scope, path),
            (Kind::Traversal(base, accesses), _) if accesses.iter().any(is_splat) => {
                self.splat(base, accesses, scope).filter(|_| path.is_empty())
            }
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
            (Kind::Loop(it), _) => self.looping(it, scope, path),
            (Kind::Blocks(_), _) => None,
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

    /// The length of `base.keys[*].rest`, if what is before the `[*]` is a list.
    fn splat(&self, base: &'a Expr, accesses: &'a [Access], scope: &Scope<'a>) -> Option<Written> {
        let keys = accesses.iter().map_while(|access| match access {
            Access::Index(key) => Some(self.at(key, scope, &[]).and_then(|key| key.as_key())),
            Access::Splat => None,
        });
        let keys: Vec<_> = keys.collect::<Option<_>>()?;
        self.at(base, scope, &keys).filter(|written| matches!(written, Written::List(_)))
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

    fn looping(&self, it: &'a Loop, scope: &Scope<'a>, path: &[Key]) -> Option<Written> {
        let mut keys = Vec::new();
        for iteration in self.at(&it.collection, scope, &[])?.keys()? {
            let scope = scope.in_loop(it, Some(iteration));
            let holds = |filter| self.at(filter, &scope, &[])?.as_bool();
            if !it.filter.as_ref().map_or(Some(true), holds)? {
                continue;
            }
            let key = match &it.key {
                Some(key) => self.at(key, &scope, &[])?.as_key()?,
                None => keys.len().to_string().into(),
            };
            if path.first() == Some(&key) {
                return self.at(&it.value, &scope, &path[1..]).filter(|_| !it.is_grouping);
            }
            keys.push(key);
        }
        Some(match (path, &it.key) {
            ([], Some(_)) => Written::Map(keys),
            ([], None) => Written::List(keys.len()),
            ([_, ..], _) => Written::Absent,
        })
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
            Operator::GreaterEq => Some(left.as_number()? >= right.as_number()?),
            Operator::LessEq => Some(left.as_number()? <= right.as_number()?),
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
            ("concat", lists, []) if !call.spreads_last => {
                let length = |list| Some(whole(list)?.keys()?.len());
                lists.iter().map(length).sum::<Option<_>>().map(Written::List)
            }
            ("max", numbers, []) if !call.spreads_last => {
                let greatest = |all: f64, it| Some(all.max(whole(it)?.as_number()?));
                numbers.iter().try_fold(f64::MIN, greatest).map(Written::Number)
            }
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
}

fn is_splat(access: &Access) -> bool {
    matches!(access, Access::Splat)
}

/// The set of a list's elements, if they are all spelled out.
pub fn set_of(list: impl Fn(&[Key]) -> Option<Written>, path: &[Key]) -> Option<Written> {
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
