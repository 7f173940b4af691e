use provider_runtime::{ContextOf, Diagnostic, Resource, Result};

use crate::generated::resource_immutable::Immutable;

const RISK: &str = "Only the apply can tell whether `value` changes while `triggers` stays. By then it \
                    may have destroyed what the value comes from, such as a key that is replaced.";

impl Resource for Immutable {
    fn plan(&mut self, _: &Self, _: Option<&Self>, context: &mut ContextOf<Self>) -> Result<()> {
        if !self.checked.is_unknown() {
            return Ok(());
        }
        // A setting that is itself unknown might ask for the refusal.
        let refuses = self.refuse_unknown.is_unknown() || self.refuse_unknown == true.into();
        let diagnostic = if refuses {
            let detail = format!(
                "{RISK} Undo the change that makes it unknown. To go on, change `triggers` to a \
                 known value in the same run, or turn `refuse_unknown` off."
            );
            Diagnostic::error("Immutable value may change", detail)
        } else {
            let detail = format!(
                "{RISK} Read the plan for replacements. `refuse_unknown = true` makes this an error."
            );
            Diagnostic::warning("Immutable value may change", detail)
        };
        context.report(diagnostic.at(Self::VALUE));
        Ok(())
    }
}
