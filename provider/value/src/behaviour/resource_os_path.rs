use std::io::ErrorKind;

use provider_runtime::{Attr, ContextOf, Diagnostic, Resource, Result, Type, Value};

use crate::carry::{self, Answer, Carrier, Received};
use crate::generated::resource_os_path::OsPath;

impl Resource for OsPath {
    fn plan(&mut self, _: &Self, _: Option<&Self>, context: &mut ContextOf<Self>) -> Result<()> {
        let carrier = Carrier::new::<Self>(&self.guid_seed, context)?;
        let answer = if self.proposed_unknown.is_unknown() {
            let answer = self.look()?;
            carrier.send(answer, &Value::unknown(Type::Bool))?;
            answer
        } else {
            match carrier.receive()? {
                Received::Answer(Answer::Told(exists)) => Answer::Told(exists),
                Received::Answer(Answer::CouldNotTell) | Received::Nothing { .. } => self.look()?,
            }
        };
        self.exists = match answer {
            Answer::Told(exists) => exists.into(),
            Answer::CouldNotTell => Attr::unknown(),
        };
        Ok(())
    }

    fn delete(self, context: &mut ContextOf<Self>) -> Result<()> {
        carry::discard::<Self>(&self.guid_seed, context);
        Ok(())
    }
}

impl OsPath {
    /// Whether the path exists now.
    fn look(&self) -> Result<Answer> {
        let Some(path) = self.path.known() else { return Ok(Answer::CouldNotTell) };
        match std::fs::exists(path) {
            Ok(exists) => Ok(Answer::Told(exists)),
            Err(error) if error.kind() == ErrorKind::NotADirectory => Ok(Answer::Told(false)),
            Err(error) => {
                let detail = format!("Whether {path:?} exists cannot be told: {error}.");
                Err(Diagnostic::error("Cannot examine the path", detail).at(Self::PATH))
            }
        }
    }
}
