//! Data sources and ephemeral resources. Neither has a prior state, so reading or opening one is a
//! creation that is planned and applied in one go.

use super::plan::Draft;
use super::{attributes_of, fit_for_state, rules, spelling, timeouts};
use crate::behaviour::Call;
use crate::diagnostic::Result;
use crate::registry::{DataSourceType, EphemeralType};
use crate::schema::{Body, Operation};
use crate::value::Value;

impl DataSourceType {
    pub fn read(&self, config: &Value, call: &mut Call) -> Result<Value> {
        let body = &self.schema.body;
        let mut state = fill_by_rules(body, config, call)?;
        if let Some(hooks) = &self.hooks {
            timeouts::start(&self.schema, Operation::Read, config, call);
            state = spelling::through(body, state, |state| (hooks.read)(state, &body.ty, call))?;
        }
        Ok(fit_for_state(body, state, call))
    }
}

impl EphemeralType {
    pub fn open(&self, config: &Value, call: &mut Call) -> Result<Value> {
        let body = &self.schema.body;
        let mut result = fill_by_rules(body, config, call)?;
        if let Some(hooks) = &self.hooks {
            timeouts::start(&self.schema, Operation::Open, config, call);
            result = spelling::through(body, result, |own| (hooks.open)(own, &body.ty, call))?;
        }
        Ok(fit_for_state(body, result, call))
    }

    pub fn renew(&self, call: &mut Call) -> Result<()> {
        match &self.hooks {
            Some(hooks) => (hooks.renew)(call),
            None => Ok(()),
        }
    }

    pub fn close(&self, call: &mut Call) -> Result<()> {
        match &self.hooks {
            Some(hooks) => (hooks.close)(call),
            None => Ok(()),
        }
    }
}

fn fill_by_rules(body: &Body, config: &Value, call: &mut Call) -> Result<Value> {
    let arguments = attributes_of(config)?;
    call.reply.diagnostics.extend(rules::warnings(body, arguments));
    let mut filled = Draft::new(body, None, arguments).planned;
    rules::settle(body, None, &mut filled);
    Ok(Value::Object(filled))
}
