use provider_runtime::{ContextOf, Resource, Result};

use crate::generated::resource_unknown_proposer::UnknownProposer;

impl Resource for UnknownProposer {
    fn plan(&mut self, _: &Self, _: Option<&Self>, context: &mut ContextOf<Self>) -> Result<()> {
        context.provider.proposers.note_planned();
        Ok(())
    }

    fn create(&mut self, context: &mut ContextOf<Self>) -> Result<()> {
        context.provider.proposers.note_applied();
        Ok(())
    }

    fn update(&mut self, _: &Self, context: &mut ContextOf<Self>) -> Result<()> {
        context.provider.proposers.note_applied();
        Ok(())
    }
}
