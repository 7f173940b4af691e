use provider_runtime::{Attr, ContextOf, Resource, Result};

use crate::draw::Generator;
use crate::generated::resource_shuffle::Shuffle;

impl Resource for Shuffle {
    /// Plans the result as a list of unknown strings, since every CLI can tell the length of that.
    fn plan(&mut self, _: &Self, _: Option<&Self>, _: &mut ContextOf<Self>) -> Result<()> {
        if !self.result.is_unknown() || self.input.is_unknown() || self.result_count.is_unknown() {
            return Ok(());
        }
        let mut element = Attr::unknown();
        if self.input.get()?.iter().all(|item| item.known().is_some()) {
            element.refine().not_null();
        }
        self.result = vec![element; self.result_length()?].into();
        Ok(())
    }

    fn create(&mut self, _: &mut ContextOf<Self>) -> Result<()> {
        let length = self.result_length()?;
        let mut generator = Generator::new(self.seed.known());
        let mut result = Vec::new();
        while result.len() < length {
            let mut round = self.input.get()?.clone();
            generator.shuffle(&mut round);
            result.extend(round);
        }
        result.truncate(length);
        self.result = result.into();
        Ok(())
    }
}

impl Shuffle {
    fn result_length(&self) -> Result<usize> {
        let input = self.input.get()?;
        match self.result_count.known() {
            Some(count) if !input.is_empty() => Ok(usize::try_from(*count)?),
            _ => Ok(input.len()),
        }
    }
}
