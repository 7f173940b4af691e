use provider_runtime::{ContextOf, DataSource, Result};

use crate::generated::data_source_temp_dir::TempDir;

impl DataSource for TempDir {
    fn read(&mut self, _: &mut ContextOf<Self>) -> Result<()> {
        self.path = std::env::temp_dir().display().to_string().into();
        Ok(())
    }
}
