//! Adopting the arguments that an import leaves null: the first values that a configuration then
//! gives them do not count as a change.

use std::borrow::Cow;

use crate::behaviour::PrivateState;
use crate::diagnostic::Result;
use crate::schema::{Attribute, Schema};
use crate::value::{Object, Path};

/// The key that marks an instance in its private state, from the import until an update sets one of
/// the arguments.
const IMPORTED: &str = "imported";

/// The arguments that an instance is still waiting for.
pub struct Adoption<'a> {
    awaited: Vec<&'a Attribute>,
}

impl<'a> Adoption<'a> {
    pub fn begin(schema: &Schema, private: &mut PrivateState) -> Result<()> {
        if schema.import_adopts.is_empty() { Ok(()) } else { private.set(IMPORTED, true) }
    }

    pub fn of(schema: &'a Schema, private: &PrivateState) -> Result<Self> {
        let is_waiting = !schema.import_adopts.is_empty() && private.get(IMPORTED)? == Some(true);
        let names = if is_waiting { schema.import_adopts } else { &[] };
        Ok(Self { awaited: names.iter().filter_map(|name| schema.body.find(name)).collect() })
    }

    /// The prior state as the rules see it: as if it had always held the awaited arguments.
    pub fn past<'p>(&self, prior: &'p Object, config: &Object) -> Cow<'p, Object> {
        let mut past = Cow::Borrowed(prior);
        for argument in &self.awaited {
            let given = match &argument.default {
                Some(default) if config[argument.name].is_null() => default,
                _ => &config[argument.name],
            };
            past.to_mut().insert(argument.name.to_owned(), given.clone());
        }
        past
    }

    pub fn covers(&self, path: &Path) -> bool {
        self.awaited.iter().any(|argument| *path == argument.name.into())
    }

    pub fn end_if_set(&self, planned: &Object, private: &mut PrivateState) {
        if self.awaited.iter().any(|argument| !planned[argument.name].is_null()) {
            private.remove(IMPORTED);
        }
    }
}
