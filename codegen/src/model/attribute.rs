use super::{
    Constraint, Group, Mode, Nesting, Promise, Rename, Replace, Rule, Type, Value, Warning,
};

/// The attributes and blocks of one object.
#[derive(Debug, Default)]
pub struct Body {
    /// Sorted by name.
    pub attributes: Vec<Attribute>,
    pub groups: Vec<Group>,
}

#[derive(Debug)]
pub struct Attribute {
    pub name: String,
    pub description: String,
    pub shape: Shape,
    /// One with a default is `Optional` here, though the protocol calls it computed too.
    pub mode: Mode,
    pub sensitive: bool,
    pub write_only: bool,
    pub deprecated: Option<String>,
    /// Only the provider's own modules use it.
    pub internal: bool,
    pub default: Option<Value>,
    pub constraints: Vec<Constraint>,
    pub rule: Option<Rule>,
    pub stable: bool,
    pub promise: Promise,
    pub replace: Option<Replace>,
    pub starts_afresh: bool,
    pub warning: Option<Warning>,
    pub renames: Vec<Rename>,
}

#[derive(Debug)]
pub enum Shape {
    Plain(Declared),
    Attributes(Nesting, Body),
    Block(Nesting, Body),
}

/// A type as a schema file writes it. To the CLI, an `integer` is a number like any other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declared {
    pub ty: Type,
    /// Whether the numbers in it were written as `integer`.
    pub has_integers: bool,
}

impl Body {
    pub fn find(&self, name: &str) -> Option<&Attribute> {
        let position =
            self.attributes.binary_search_by(|attribute| attribute.name.as_str().cmp(name));
        Some(&self.attributes[position.ok()?])
    }

    fn ty(&self) -> Type {
        Type::object(self.attributes.iter().map(|inner| (inner.name.as_str(), inner.ty())))
    }
}

impl Attribute {
    pub fn nested(&self) -> Option<(Nesting, &Body)> {
        match &self.shape {
            Shape::Plain(_) => None,
            Shape::Attributes(nesting, body) | Shape::Block(nesting, body) => {
                Some((*nesting, body))
            }
        }
    }

    pub fn ty(&self) -> Type {
        match &self.shape {
            Shape::Plain(declared) => declared.ty.clone(),
            Shape::Attributes(nesting, body) | Shape::Block(nesting, body) => {
                nesting.around(body.ty())
            }
        }
    }

    pub fn has_integers(&self) -> bool {
        matches!(&self.shape, Shape::Plain(declared) if declared.has_integers)
    }

    pub fn is_computed(&self) -> bool {
        self.mode.is_computed()
    }

    /// Whether it, or an attribute nested in it, passes the test.
    pub fn any(&self, test: fn(&Attribute) -> bool) -> bool {
        if test(self) {
            return true;
        }
        let Some((_, body)) = self.nested() else { return false };
        body.attributes.iter().any(|inner| inner.any(test))
    }

    /// Its name in state that was written under that schema version.
    pub fn name_in(&self, version: impl Into<i64>) -> &str {
        schema_core::name_in_version(&self.name, &self.renames, version.into())
    }
}
