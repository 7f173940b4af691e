//! What the source tells of an expression's type. The CLI goes by types where a value is unknown.

use std::cell::Cell;

use super::built_in::{BuiltIn, CollectionRule, Rule};
use super::context::Context;
use super::referent::{Iteration, Referent};
use super::scope::Scope;
use super::value_type::ValueType;
use crate::source::expr::{Access, Call, Expr, Key, Kind, Operator};
use crate::source::{Block, Type};

/// The most references that one search follows, which keeps the walk's time in proportion to the
/// size of the source.
const MAX_REFERENCES: usize = 32;

/// What the source tells of a value's type. The default says nothing.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub of: Option<ValueType>,
    /// While it is unknown, it may have no type. No function knows anything of its result then.
    pub may_lose_type: bool,
    /// While it is unknown, the CLI may know its range or its start, which can settle a comparison.
    pub may_be_bounded: bool,
    /// It is the length of something, and so is never negative.
    pub is_length: bool,
}

/// The keys that lead into a value. `None` stands for any element.
type Path<'p> = &'p [Option<Key>];

impl Shape {
    fn of(value_type: ValueType) -> Self {
        Self { of: Some(value_type), ..Self::default() }
    }

    /// The shape of a value that has one of these two.
    fn or(self, other: Self) -> Self {
        Self {
            of: self.of.filter(|&own| other.of.is_some_and(|other| is_alike(own, other))),
            may_lose_type: self.may_lose_type || other.may_lose_type,
            may_be_bounded: self.may_be_bounded || other.may_be_bounded,
            is_length: self.is_length || other.is_length,
        }
    }
}

fn is_alike(one: ValueType, other: ValueType) -> bool {
    use ValueType::{List, Map, Object, Tuple};

    one == other
        || matches!((one, other), (List | Tuple, List | Tuple) | (Map | Object, Map | Object))
}

impl<'a> Context<'a> {
    /// The shape of the part of an expression that these keys lead to.
    pub fn shape(self, expr: &'a Expr, scope: &Scope<'a>, keys: &[Key]) -> Shape {
        let path: Vec<_> = keys.iter().cloned().map(Some).collect();
        ShapeSearch { context: self, references: Cell::new(0) }.at(expr, scope, &path)
    }
}

struct ShapeSearch<'a> {
    context: Context<'a>,
    references: Cell<usize>,
}

impl<'a> ShapeSearch<'a> {
    fn at(&self, expr: &'a Expr, scope: &Scope<'a>, path: Path) -> Shape {
        match (&expr.kind, path) {
            (Kind::Name(name), _) => self.reference(name, scope, path),
            (Kind::Traversal(base, accesses), _) => self.traversal(base, accesses, scope, path),
            (Kind::Call(call), _) => self.call(call, scope, path),
            (Kind::Conditional(it), _) => {
                match self.context.written(&it.condition, scope).and_then(|it| it.as_bool()) {
                    Some(true) => self.at(&it.then, scope, path),
                    Some(false) => self.at(&it.otherwise, scope, path),
                    None => {
                        let either = self.any_of([&it.then, &it.otherwise], scope, path);
                        Shape { may_be_bounded: true, ..either }
                    }
                }
            }
            (Kind::Tuple(items), [index, rest @ ..]) => {
                match index.as_ref().and_then(|index| items.get(index.parse::<usize>().ok()?)) {
                    Some(item) => self.at(item, scope, rest),
                    None => self.any_of(items, scope, rest),
                }
            }
            (Kind::Object(entries), [key, rest @ ..]) => {
                match key.as_ref().and_then(|key| expr.field(key)) {
                    Some(value) => self.at(value, scope, rest),
                    None => self.any_of(entries.iter().map(|entry| &entry.value), scope, rest),
                }
            }
            (Kind::Loop(it), [_, rest @ ..]) if !it.is_grouping => {
                Shape { may_lose_type: true, ..self.at(&it.value, &scope.in_loop(it, None), rest) }
            }
            (_, [_, ..]) | (Kind::Null | Kind::Blocks(_), []) => Shape::default(),
            (Kind::Loop(it), []) => {
                let of = if it.key.is_some() { ValueType::Object } else { ValueType::Tuple };
                Shape { may_lose_type: true, ..Shape::of(of) }
            }
            (Kind::Tuple(_), []) => Shape::of(ValueType::Tuple),
            (Kind::Object(entries), []) => {
                let is_computed = |key: &Expr| !matches!(key.kind, Kind::Text(_));
                let may_lose_type = entries.iter().any(|entry| is_computed(&entry.key));
                Shape { may_lose_type, ..Shape::of(ValueType::Object) }
            }
            (Kind::Text(_), []) => Shape::of(ValueType::Text),
            (Kind::Template(_), []) => Shape { may_be_bounded: true, ..Shape::of(ValueType::Text) },
            (Kind::Bool(_) | Kind::Not(_), []) => Shape::of(ValueType::Bool),
            (Kind::Number(_) | Kind::Negative(_), []) => Shape::of(ValueType::Number),
            (Kind::Binary(_, operator, _), []) => {
                use Operator::{Div, Minus, Mod, Mul, Plus};

                let is_sum = matches!(operator, Div | Minus | Mod | Mul | Plus);
                Shape::of(if is_sum { ValueType::Number } else { ValueType::Bool })
            }
        }
    }

    fn any_of(
        &self,
        exprs: impl IntoIterator<Item = &'a Expr>,
        scope: &Scope<'a>,
        path: Path,
    ) -> Shape {
        let shapes = exprs.into_iter().map(|expr| self.at(expr, scope, path));
        shapes.reduce(Shape::or).unwrap_or_default()
    }

    fn traversal(
        &self,
        base: &'a Expr,
        accesses: &'a [Access],
        scope: &Scope<'a>,
        path: Path,
    ) -> Shape {
        let mut keys = Vec::new();
        for access in accesses {
            match access {
                Access::Index(key) => {
                    keys.push(self.context.written(key, scope).and_then(|key| key.as_key()));
                }
                Access::Splat if path.is_empty() => {
                    return Shape { may_lose_type: true, ..Shape::of(ValueType::Tuple) };
                }
                Access::Splat => return Shape::default(),
            }
        }
        let shape = self.at(base, scope, &[&keys[..], path].concat());
        Shape { may_lose_type: shape.may_lose_type || keys.contains(&None), ..shape }
    }

    fn call(&self, call: &'a Call, scope: &Scope<'a>, path: Path) -> Shape {
        let Some(function) = BuiltIn::named(&call.name) else {
            return Shape { may_lose_type: true, may_be_bounded: true, ..Shape::default() };
        };
        let arguments = self.any_of(&call.arguments, scope, &[]);
        let shape = match (function.rule, &call.arguments[..], path) {
            (Rule::Identity, [value], _) => return self.at(value, scope, path),
            (Rule::Convert, [value, of], _) => {
                return self.converted(Type::of(of), path, || self.at(value, scope, path));
            }
            (Rule::Coalesce | Rule::Try, all, _) if !call.spreads_last => {
                Shape { of: self.any_of(all, scope, path).of, ..Shape::default() }
            }
            (_, _, [_, ..]) => Shape::default(),
            (Rule::Length, _, []) => Shape {
                may_be_bounded: arguments.may_be_bounded || arguments.of == Some(ValueType::Set),
                is_length: true,
                ..Shape::of(ValueType::Number)
            },
            (Rule::Collection(CollectionRule::SetProduct), lists, []) if !call.spreads_last => {
                let types = lists.iter().map(|list| self.at(list, scope, &[]).of);
                Shape { of: product_type(types), may_be_bounded: true, ..Shape::default() }
            }
            (Rule::Assumes(_) | Rule::Format | Rule::JsonEncode, _, []) => {
                Shape { of: function.returns, may_be_bounded: true, ..Shape::default() }
            }
            (Rule::Collection(_) | Rule::ToScalar, _, []) => Shape {
                of: function.returns,
                may_be_bounded: arguments.may_be_bounded,
                ..Shape::default()
            },
            (_, _, []) => Shape { of: function.returns, ..Shape::default() },
        };
        Shape { may_lose_type: function.may_lose_type() || arguments.may_lose_type, ..shape }
    }

    fn reference(&self, name: &str, scope: &Scope<'a>, path: Path) -> Shape {
        if self.references.replace(self.references.get() + 1) >= MAX_REFERENCES {
            return Shape::default();
        }
        let words: Vec<_> = path.iter().take(2).map_while(Clone::clone).collect();
        let (referent, taken) = scope.resolve(name, &words);
        let path = &path[taken..];
        match referent {
            Referent::Element(Iteration { collection, scope, key }) => {
                let element = self.at(collection, &scope, &[&[key][..], path].concat());
                // There is no iteration while the collection is unknown.
                Shape { may_lose_type: false, ..element }
            }
            Referent::Local(expr) => self.at(expr, scope.top(), path),
            Referent::Variable(name) => {
                let argument = || {
                    let (call, outside) = scope.caller()?;
                    Some(self.at(call.value(&name)?, &outside, path))
                };
                let declared = scope.module().type_of_variable(&name);
                self.converted(declared, path, || argument().unwrap_or_default())
            }
            Referent::Call(call) => self.output(call, scope, path).unwrap_or_default(),
            Referent::Resource(name) => self.attribute(&name, scope, path).unwrap_or_default(),
            Referent::KeyOf(_)
            | Referent::InstanceKey(_)
            | Referent::AlwaysKnown
            | Referent::Undeclared => Shape::default(),
        }
    }

    fn output(&self, call: &'a Block, scope: &Scope<'a>, path: Path) -> Option<Shape> {
        let (name, path) = in_instance(call, path)?.split_first()?;
        let inside = scope.in_call(call, None)?;
        let output = inside.module().block(&format!("output.{}", name.as_ref()?))?;
        let value = output.value("value")?;
        Some(self.converted(Type::declared_by(output), path, || self.at(value, &inside, path)))
    }

    /// The shape of a resource's attribute. It can be told only for `terraform_data`, whose schema
    /// is the only one known here.
    fn attribute(&self, name: &str, scope: &Scope<'a>, path: Path) -> Option<Shape> {
        let block = scope.module().block(name).filter(|it| it.is_terraform_data())?;
        let (attribute, path) = in_instance(block, path)?.split_first()?;
        let setting = match attribute.as_deref()? {
            "id" => return Some(Shape::of(ValueType::Text)),
            "output" => "input",
            other => other,
        };
        Some(self.at(block.value(setting)?, &scope.in_block(block, None), path))
    }

    fn converted(&self, declared: Type, path: Path, given: impl FnOnce() -> Shape) -> Shape {
        let declared = path.iter().fold(declared, |of, key| of.element(key.as_deref()));
        match ValueType::declared(declared) {
            Some(of) => Shape { of: Some(of), may_lose_type: false, ..given() },
            None => given(),
        }
    }
}

/// The path after the instance key, if the block has one.
fn in_instance<'p>(block: &Block, path: Path<'p>) -> Option<Path<'p>> {
    path.get(usize::from(block.repetition().is_some())..)
}

/// The type of what `setproduct` gives: a set if any of its arguments is one, and else a list.
fn product_type(arguments: impl Iterator<Item = Option<ValueType>>) -> Option<ValueType> {
    let arguments: Vec<_> = arguments.collect();
    if arguments.contains(&Some(ValueType::Set)) {
        return Some(ValueType::Set);
    }
    (!arguments.contains(&None)).then_some(ValueType::List)
}
