use std::io::ErrorKind;

use provider_runtime::{Attr, ContextOf, Diagnostic, Resource, Result};

use crate::carry::Carrier;
use crate::generated::resource_os_path::OsPath;

impl Resource for OsPath {
    fn plan(&mut self, _: &Self, _: Option<&Self>, context: &mut ContextOf<Self>) -> Result<()> {
        let carrier = Carrier::new::<Self>(&self.guid_seed, context)?;
        let exists = if self.proposed_unknown.is_unknown() {
            let exists = self.look()?;
            carrier.send(exists)?;
            exists
        } else {
            match carrier.receive()? {
                Ok(Some(planned)) => Some(planned),
                Ok(None) | Err(_) => self.look()?,
            }
        };
        self.exists = exists.map_or_else(Attr::unknown, Attr::Known);
        Ok(())
    }
}

impl OsPath {
    /// Whether the path exists now, or `None` while it is unknown.
    fn look(&self) -> Result<Option<bool>> {
        let Some(path) = self.path.known() else { return Ok(None) };
        match std::fs::exists(path) {
            Ok(exists) => Ok(Some(exists)),
            Err(error) if error.kind() == ErrorKind::NotADirectory => Ok(Some(false)),
            Err(error) => {
                let detail = format!("Whether {path:?} exists cannot be told: {error}.");
                Err(Diagnostic::error("Cannot examine the path", detail).at(Self::PATH))
            }
        }
    }
}
