//! Expressions, in one form for both the native syntax and JSON.

use super::files::Span;
pub use crate::address::syntax::Key;

/// An expression, with its place in the source. Parentheses around it are outside its span.
pub struct Expr {
    /// Tells apart the expressions of a configuration, of which several can share a span.
    pub id: usize,
    pub span: Span,
    pub kind: Kind,
}

/// What an expression is, and its parts.
pub enum Kind {
    Null,
    Bool(bool),
    Number(f64),
    Text(Key),
    Template(Vec<Expr>),
    Tuple(Vec<Expr>),
    Object(Vec<Entry>),
    /// The nested blocks of one type. Each is an `Object`, or a `Loop` if it is `dynamic`.
    Blocks(Vec<Expr>),
    /// The first word of a reference, such as `var`.
    Name(Key),
    Traversal(Box<Expr>, Vec<Access>),
    Loop(Box<Loop>),
    Conditional(Box<Conditional>),
    Call(Call),
    Not(Box<Expr>),
    Negative(Box<Expr>),
    Binary(Box<Expr>, Operator, Box<Expr>),
}

/// One `key = value` of an object.
pub struct Entry {
    pub key: Expr,
    pub value: Expr,
}

/// One step of a traversal into a value.
pub enum Access {
    /// `.name` or `[key]`.
    Index(Expr),
    /// `[*]`, after which the other accesses apply to each element.
    Splat,
}

/// A `for` expression or directive, or a `dynamic` block.
pub struct Loop {
    pub names: LoopNames,
    pub collection: Expr,
    pub key: Option<Expr>,
    pub value: Expr,
    pub is_grouping: bool,
    pub filter: Option<Expr>,
}

/// The names that a loop binds.
pub enum LoopNames {
    Variables {
        key: Option<Key>,
        value: Key,
    },
    /// One name with the attributes `key` and `value`.
    Iterator(Key),
}

pub struct Conditional {
    pub condition: Expr,
    pub then: Expr,
    pub otherwise: Expr,
}

pub struct Call {
    /// The function's name with its namespace, as in `provider::value::assume_keys`.
    pub name: String,
    pub arguments: Vec<Expr>,
    /// Whether `...` follows the last argument.
    pub spreads_last: bool,
}

pub use hcl_edit::expr::BinaryOperator as Operator;

/// Numbers the expressions of a configuration.
#[derive(Default)]
pub struct Numbering(usize);

impl Numbering {
    pub fn expr(&mut self, span: Span, kind: Kind) -> Expr {
        self.0 += 1;
        Expr { id: self.0, span, kind }
    }
}

impl Expr {
    /// A literal string, or a bare word as in `iterator = rule`.
    pub fn as_word(&self) -> Option<&Key> {
        match &self.kind {
            Kind::Text(word) | Kind::Name(word) => Some(word),
            _ => None,
        }
    }

    pub fn as_call(&self, function: &str) -> Option<&[Expr]> {
        match &self.kind {
            Kind::Call(call) if call.name == function => Some(&call.arguments),
            _ => None,
        }
    }

    /// The words that a reference starts with, such as `module`, `network` and `id`.
    pub fn reference(&self) -> Vec<&str> {
        match &self.kind {
            Kind::Name(name) => vec![name],
            Kind::Traversal(base, accesses) if matches!(base.kind, Kind::Name(_)) => {
                let words = accesses.iter().map_while(|access| match access {
                    Access::Index(Expr { kind: Kind::Text(word), .. }) => Some(&**word),
                    Access::Index(_) | Access::Splat => None,
                });
                base.reference().into_iter().chain(words).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The elements of a literal list, or the nested blocks of one type.
    pub fn items(&self) -> &[Expr] {
        match &self.kind {
            Kind::Tuple(items) | Kind::Blocks(items) => items,
            _ => &[],
        }
    }

    /// An entry of a literal object, or an argument of a nested block.
    pub fn field(&self, name: &str) -> Option<&Expr> {
        match &self.kind {
            Kind::Object(entries) => {
                let is_it = |entry: &&Entry| entry.key.as_word().is_some_and(|key| &**key == name);
                entries.iter().find(is_it).map(|entry| &entry.value)
            }
            Kind::Blocks(blocks) => blocks.iter().find_map(|block| block.field(name)),
            _ => None,
        }
    }

    /// This expression and all that are inside it.
    pub fn descendants(&self) -> impl Iterator<Item = &Expr> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let expr = waiting.pop()?;
            waiting.extend(expr.children().into_iter().rev());
            Some(expr)
        })
    }

    pub fn children(&self) -> Vec<&Expr> {
        match &self.kind {
            Kind::Null | Kind::Bool(_) | Kind::Number(_) | Kind::Text(_) | Kind::Name(_) => vec![],
            Kind::Template(items) | Kind::Tuple(items) | Kind::Blocks(items) => {
                items.iter().collect()
            }
            Kind::Object(entries) => entries.iter().flat_map(|e| [&e.key, &e.value]).collect(),
            Kind::Traversal(base, accesses) => {
                let keys = accesses.iter().filter_map(|access| match access {
                    Access::Index(key) => Some(key),
                    Access::Splat => None,
                });
                [&**base].into_iter().chain(keys).collect()
            }
            Kind::Loop(it) => {
                let parts = [Some(&it.collection), it.key.as_ref(), Some(&it.value)];
                parts.into_iter().flatten().chain(&it.filter).collect()
            }
            Kind::Conditional(it) => vec![&it.condition, &it.then, &it.otherwise],
            Kind::Call(call) => call.arguments.iter().collect(),
            Kind::Not(operand) | Kind::Negative(operand) => vec![operand],
            Kind::Binary(left, _, right) => vec![left, right],
        }
    }
}
