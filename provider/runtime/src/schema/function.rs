//! The descriptors of a provider function and its parameters.

use crate::value::Type;

/// A provider function.
#[derive(Clone, Debug)]
#[must_use]
pub struct Signature {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) description: &'static str,
    pub(crate) deprecated: Option<&'static str>,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) variadic: Option<Parameter>,
    pub(crate) returns: Type,
}

impl Signature {
    pub fn new(name: &'static str, returns: Type) -> Self {
        Self {
            name,
            summary: "",
            description: "",
            deprecated: None,
            parameters: Vec::new(),
            variadic: None,
            returns,
        }
    }

    pub fn description(self, summary: &'static str, description: &'static str) -> Self {
        Self { summary, description, ..self }
    }

    pub fn deprecated(self, advice: &'static str) -> Self {
        Self { deprecated: Some(advice), ..self }
    }

    pub fn parameter(mut self, parameter: Parameter) -> Self {
        self.parameters.push(parameter);
        self
    }

    pub fn variadic(self, parameter: Parameter) -> Self {
        Self { variadic: Some(parameter), ..self }
    }
}

#[derive(Clone, Debug)]
#[must_use]
pub struct Parameter {
    pub(crate) name: &'static str,
    pub(crate) ty: Type,
    pub(crate) description: &'static str,
    pub(crate) allow_null: bool,
    pub(crate) allow_unknown: bool,
}

impl Parameter {
    pub fn new(name: &'static str, ty: Type, description: &'static str) -> Self {
        Self { name, ty, description, allow_null: false, allow_unknown: false }
    }

    pub fn allow_null(self) -> Self {
        Self { allow_null: true, ..self }
    }

    pub fn allow_unknown(self) -> Self {
        Self { allow_unknown: true, ..self }
    }
}
