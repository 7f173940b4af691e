//! The type constraint of a variable or an output, read in place from its expression.

use super::block::Block;
use super::expr::{Entry, Expr, Key, Kind};

#[derive(Clone, Copy)]
pub enum Type<'a> {
    Any,
    Text,
    Number,
    Bool,
    List(&'a Expr),
    Set(&'a Expr),
    Map(&'a Expr),
    Tuple(&'a [Expr]),
    Object(&'a [Entry]),
}

/// An attribute of an object type.
pub struct Field<'a> {
    pub name: &'a Key,
    pub of: Type<'a>,
    pub default: Option<&'a Expr>,
}

impl<'a> Type<'a> {
    /// The `type` of a `variable` or an `output` block.
    pub fn declared_by(block: &'a Block) -> Self {
        block.value("type").map_or(Self::Any, Self::of)
    }

    pub fn of(constraint: &'a Expr) -> Self {
        match &constraint.kind {
            Kind::Name(word) | Kind::Text(word) => match &**word {
                "string" => Self::Text,
                "number" => Self::Number,
                "bool" => Self::Bool,
                _ => Self::Any,
            },
            Kind::Call(call) => match (call.name.as_str(), call.arguments.first()) {
                ("list", Some(element)) => Self::List(element),
                ("set", Some(element)) => Self::Set(element),
                ("map", Some(element)) => Self::Map(element),
                ("tuple", Some(elements)) => Self::Tuple(elements.items()),
                ("object", Some(Expr { kind: Kind::Object(fields), .. })) => Self::Object(fields),
                ("optional", Some(inner)) => Self::of(inner),
                _ => Self::Any,
            },
            _ => Self::Any,
        }
    }

    pub fn fields(self) -> impl Iterator<Item = Field<'a>> {
        let entries = if let Self::Object(entries) = self { entries } else { &[] };
        entries.iter().filter_map(|Entry { key, value }| {
            let default = value.as_call("optional").and_then(|arguments| arguments.get(1));
            Some(Field { name: key.as_word()?, of: Self::of(value), default })
        })
    }

    pub fn field(self, name: &str) -> Option<Field<'a>> {
        self.fields().find(|field| &**field.name == name)
    }

    /// The type of the element or attribute with this key, or of any of them.
    pub fn element(self, key: Option<&str>) -> Self {
        match self {
            Self::List(element) | Self::Set(element) | Self::Map(element) => Self::of(element),
            Self::Tuple(elements) => {
                let element = key.and_then(|key| elements.get(key.parse::<usize>().ok()?));
                element.map_or(Self::Any, Self::of)
            }
            Self::Object(_) => key.and_then(|key| self.field(key)).map_or(Self::Any, |it| it.of),
            Self::Any | Self::Text | Self::Number | Self::Bool => Self::Any,
        }
    }
}
