//! How generated code builds an attribute.

use super::{
    Attribute, Mode, Nesting, Prefix, Promise, Refusal, Rename, Replace, Sent, Shape, Warning,
};
use crate::value::{Type, Value};
use crate::{Body, Constraint, Rule};

impl Attribute {
    pub fn new(name: &'static str, mode: Mode, ty: Type) -> Self {
        Self::shaped(name, mode, Shape::Plain(ty))
    }

    pub fn nested(name: &'static str, mode: Mode, nesting: Nesting, body: Body) -> Self {
        Self::shaped(name, mode, Shape::Attributes(nesting, body))
    }

    pub fn block(name: &'static str, mode: Mode, nesting: Nesting, body: Body) -> Self {
        Self::shaped(name, mode, Shape::Block(nesting, body))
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

    pub fn default(self, value: Value) -> Self {
        Self { default: Some(value), mode: Mode::Optional, ..self }
    }

    pub fn constraint(mut self, constraint: Constraint) -> Self {
        self.constraints.push(constraint);
        self
    }

    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// Marks it as filled only once by hand-written behaviour, so that it stays known when the
    /// resource is updated.
    pub fn stable(self) -> Self {
        Self { stable: true, ..self }
    }

    pub fn forces_replacement(self, replace: Replace) -> Self {
        Self { replace: Some(replace), ..self }
    }

    /// Makes the rules forget the prior state when this attribute changes.
    pub fn starts_afresh(self) -> Self {
        Self { starts_afresh: true, ..self }
    }

    /// Makes plans keep its stored value, unless that is null or the rules start afresh.
    pub fn keeps_first(self) -> Self {
        Self { keeps_first: true, ..self }
    }

    /// Makes a plan fail if it does not fully know the attribute, or warn if the argument `switch`
    /// is `false`.
    pub fn must_be_known(
        self,
        summary: &'static str,
        detail: &'static str,
        switch: Option<&'static str>,
    ) -> Self {
        Self { must_be_known: Some(Refusal { summary, detail, switch }), ..self }
    }

    /// Promises that it will not be null, in each plan that leaves it unknown.
    pub fn never_null(mut self) -> Self {
        self.promise.never_null = true;
        self
    }

    /// Promises that it will start with this text, in each plan that leaves it unknown.
    pub fn prefix(mut self, text: &'static str) -> Self {
        self.promise.prefix = Some(Prefix::Text(text));
        self
    }

    /// Like [`Self::prefix`], with the value of an argument.
    pub fn prefix_from(mut self, argument: &'static str) -> Self {
        self.promise.prefix = Some(Prefix::Argument(argument));
        self
    }

    /// Adds a warning that each plan shows while the attribute is neither null nor false.
    pub fn warning(self, summary: &'static str, detail: &'static str) -> Self {
        Self { warning: Some(Warning { summary, detail }), ..self }
    }

    pub fn renamed(mut self, from: &'static str, in_version: i64) -> Self {
        self.renames.push(Rename { from, in_version });
        self
    }

    pub fn matched_by(self, argument: &'static str) -> Self {
        Self { matched_by: Some(argument), ..self }
    }

    pub fn wire_name(self, name: &'static str) -> Self {
        Self { wire_name: Some(name), ..self }
    }

    /// Marks it as an attribute that the API does not have.
    pub fn off_wire(self) -> Self {
        Self { wire_name: None, ..self }
    }

    pub fn sent(self, sent: Sent) -> Self {
        Self { sent, ..self }
    }

    /// Marks it as an attribute that no answer of the API changes.
    pub fn not_read_back(self) -> Self {
        Self { read_back: false, ..self }
    }

    pub fn shaped(name: &'static str, mode: Mode, shape: Shape) -> Self {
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
            keeps_first: false,
            must_be_known: None,
            promise: Promise::default(),
            warning: None,
            renames: Vec::new(),
            matched_by: None,
            wire_name: Some(name),
            sent: Sent::usual(mode),
            read_back: true,
            internal: false,
            has_integers: false,
            shared_as: None,
        }
    }
}
