//! An action's plan and invocation.

use super::{arguments, attributes_of, rules, timeouts};
use crate::behaviour::Call;
use crate::diagnostic::Result;
use crate::registry::ActionType;
use crate::schema::Operation;
use crate::value::Value;

impl ActionType {
    pub fn plan(&self, config: Value, call: &mut Call) -> Result<()> {
        let body = &self.schema.body;
        let arguments = arguments(body, config);
        call.reply.diagnostics.extend(rules::warnings(body, attributes_of(&arguments)?));
        if call.unconfigured.is_some() {
            return Ok(());
        }
        (self.hooks.plan)(arguments, call)
    }

    pub fn invoke(&self, config: Value, call: &mut Call) -> Result<()> {
        timeouts::start(&self.schema, Operation::Invoke, &config, call);
        (self.hooks.invoke)(arguments(&self.schema.body, config), call)
    }
}
