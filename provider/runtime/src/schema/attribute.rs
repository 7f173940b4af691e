use super::{Body, Rule};
use crate::value::{Number, Type, Value};

/// An attribute or a nested block. In values the two look alike.
#[derive(Clone, Debug)]
#[must_use]
pub struct Attribute {
    pub(crate) name: &'static str,
    pub(crate) mode: Mode,
    pub(crate) shape: Shape,
    pub(crate) description: &'static str,
    pub(crate) sensitive: bool,
    pub(crate) write_only: bool,
    pub(crate) deprecated: Option<&'static str>,
    pub(crate) default: Option<Value>,
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) rule: Option<Rule>,
    pub(crate) stable: bool,
    pub(crate) replace: Option<Replace>,
    pub(crate) starts_afresh: bool,
    pub(crate) warning: Option<(&'static str, &'static str)>,
    /// Each former name, after the schema version that dropped it.
    pub(crate) former_names: Vec<(i64, &'static str)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Required,
    Optional,
    Computed,
    OptionalComputed,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Plain(Type),
    Attributes(Nested),
    Block(Nested),
}

#[derive(Clone, Debug)]
pub(crate) struct Nested {
    pub nesting: Nesting,
    pub body: Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    Single,
    /// A single block that is never null: when it is left out, its attributes are.
    Group,
    List,
    Set,
    Map,
}

/// Which changes to an attribute replace the resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Replace {
    OnChange,
    /// For a map, of which old SDKs stored no null entries: adding some is no real change.
    UnlessNullsAdded,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Constraint {
    OneOf(Vec<Value>),
    Range { min: Option<Number>, max: Option<Number> },
    Length { min: Option<usize>, max: Option<usize> },
    Pattern(&'static str),
    ConflictsWith(&'static str),
    Requires(&'static str),
}

impl Attribute {
    pub fn new(name: &'static str, mode: Mode, ty: Type) -> Self {
        Self::shaped(name, mode, Shape::Plain(ty))
    }

    pub fn nested(name: &'static str, mode: Mode, nesting: Nesting, body: Body) -> Self {
        Self::shaped(name, mode, Shape::Attributes(Nested { nesting, body }))
    }

    pub fn block(name: &'static str, mode: Mode, nesting: Nesting, body: Body) -> Self {
        Self::shaped(name, mode, Shape::Block(Nested { nesting, body }))
    }

    pub fn description(self, description: &'static str) -> Self {
        Self { description, ..self }
    }

    pub fn sensitive(self) -> Self {
        Self { sensitive: true, ..self }
    }

    pub fn write_only(self) -> Self {
        Self { write_only: true, ..self }
    }

    pub fn deprecated(self, advice: &'static str) -> Self {
        Self { deprecated: Some(advice), ..self }
    }

    /// The CLI lets a provider fill in computed attributes only, so this makes it one.
    pub fn default(self, value: Value) -> Self {
        Self { default: Some(value), mode: Mode::OptionalComputed, ..self }
    }

    pub fn constraint(mut self, constraint: Constraint) -> Self {
        self.constraints.push(constraint);
        self
    }

    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// Hand-written behaviour fills it once, so it stays known when the resource is updated.
    pub fn stable(self) -> Self {
        Self { stable: true, ..self }
    }

    pub fn forces_replacement(self, replace: Replace) -> Self {
        Self { replace: Some(replace), ..self }
    }

    /// When it changes, the rules forget the prior state.
    pub fn starts_afresh(self) -> Self {
        Self { starts_afresh: true, ..self }
    }

    /// Each plan carries this warning while the attribute is neither null nor false.
    pub fn warning(self, summary: &'static str, detail: &'static str) -> Self {
        Self { warning: Some((summary, detail)), ..self }
    }

    pub fn renamed(mut self, from: &'static str, in_version: i64) -> Self {
        self.former_names.push((in_version, from));
        self
    }

    pub(crate) fn ty(&self) -> Type {
        match &self.shape {
            Shape::Plain(ty) => ty.clone(),
            Shape::Attributes(nested) | Shape::Block(nested) => {
                nested.nesting.around(nested.body.ty.clone())
            }
        }
    }

    pub(crate) fn nested_part(&self) -> Option<&Nested> {
        match &self.shape {
            Shape::Plain(_) => None,
            Shape::Attributes(nested) | Shape::Block(nested) => Some(nested),
        }
    }

    pub(crate) fn body(&self) -> Option<&Body> {
        self.nested_part().map(|nested| &nested.body)
    }

    pub(crate) fn is_computed(&self) -> bool {
        matches!(self.mode, Mode::Computed | Mode::OptionalComputed)
    }

    pub(crate) fn is_filled_by_hand(&self) -> bool {
        self.is_computed() && self.rule.is_none() && self.default.is_none()
    }

    fn shaped(name: &'static str, mode: Mode, shape: Shape) -> Self {
        Self {
            name,
            mode,
            shape,
            description: "",
            sensitive: false,
            write_only: false,
            deprecated: None,
            default: None,
            constraints: Vec::new(),
            rule: None,
            stable: false,
            replace: None,
            starts_afresh: false,
            warning: None,
            former_names: Vec::new(),
        }
    }
}

impl Nesting {
    pub(crate) fn around(self, object: Type) -> Type {
        match self {
            Self::Single | Self::Group => object,
            Self::List => Type::list(object),
            Self::Set => Type::set(object),
            Self::Map => Type::map(object),
        }
    }
}
