use provider_runtime::{ContextOf, DataSource, Result};

use crate::generated::data_source_warning::Warning;

impl DataSource for Warning {
    fn read(&mut self, context: &mut ContextOf<Self>) -> Result<()> {
        context.warn(self.summary.get()?, self.detail.get()?);
        Ok(())
    }
}
