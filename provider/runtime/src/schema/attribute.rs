use schema_core::{Prefix, Promise, Rename, Warning};

use super::{Body, Constraint, Mode, Nesting, Replace, Rule};
use crate::value::{Type, Value};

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
    pub(crate) promise: Promise,
    pub(crate) warning: Option<Warning>,
    pub(crate) renames: Vec<Rename>,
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

    /// A plan that leaves it unknown says that it will not be null.
    pub fn never_null(mut self) -> Self {
        self.promise.never_null = true;
        self
    }

    /// A plan that leaves it unknown says what it will start with.
    pub fn prefix(mut self, text: &'static str) -> Self {
        self.promise.prefix = Some(Prefix::Text(text));
        self
    }

    /// Like [`Self::prefix`], with the value of an argument.
    pub fn prefix_from(mut self, argument: &'static str) -> Self {
        self.promise.prefix = Some(Prefix::Argument(argument));
        self
    }

    /// Each plan carries this warning while the attribute is neither null nor false.
    pub fn warning(self, summary: &'static str, detail: &'static str) -> Self {
        Self { warning: Some(Warning { summary, detail }), ..self }
    }

    pub fn renamed(mut self, from: &'static str, in_version: i64) -> Self {
        self.renames.push(Rename { from, in_version });
        self
    }

    /// Its name in state that was written under that schema version.
    pub(crate) fn name_in(&self, version: i64) -> &'static str {
        schema_core::name_in_version(self.name, &self.renames, version)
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
        self.mode.is_computed()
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
            promise: Promise::default(),
            warning: None,
            renames: Vec::new(),
        }
    }
}
