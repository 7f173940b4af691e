//! Calling a provider function.

use crate::diagnostic::{Diagnostic, Result};
use crate::registry::FunctionType;
use crate::schema::Parameter;
use crate::value::{Path, Step, Value};

impl FunctionType {
    /// The parameter that takes the argument at `position`.
    pub fn parameter(&self, position: usize) -> Result<&Parameter> {
        let signature = &self.signature;
        let parameter = signature.parameters.get(position).or(signature.variadic.as_ref());
        parameter.ok_or_else(|| self.wrong_count())
    }

    /// The position of the argument that a diagnostic points at.
    pub fn position(&self, path: &Path) -> Option<usize> {
        let Step::Attribute(name) = path.steps().first()? else { return None };
        self.signature.parameters.iter().position(|parameter| parameter.name == name)
    }

    pub fn invoke(&self, mut arguments: Vec<Value>) -> Result<Value> {
        let signature = &self.signature;
        if arguments.len() < signature.parameters.len() {
            return Err(self.wrong_count());
        }
        let rest = arguments.split_off(signature.parameters.len());
        let mut named = Vec::new();
        for (parameter, argument) in signature.parameters.iter().zip(arguments) {
            named.push((parameter.name, argument));
        }
        if let Some(variadic) = &signature.variadic {
            named.push((variadic.name, Value::List(variadic.ty.clone(), rest)));
        }
        (self.call)(Value::object(named), &signature.returns)
    }

    fn wrong_count(&self) -> Diagnostic {
        let name = self.signature.name;
        let count = self.signature.parameters.len();
        Diagnostic::error(
            "Wrong number of arguments",
            format!("{name} has {count} fixed parameter(s)."),
        )
    }
}
