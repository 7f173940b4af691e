//! Moves to `value_stash` from `null_resource` or `terraform_data`. A move must neither drop the
//! triggers nor fire them.

use provider_runtime::{
    ContextOf, Diagnostic, MoveState, PrivateState, Resource, Result, StoredState, Type, Value,
};
use serde::{Deserialize, Serialize};

use crate::generated::resource_stash::Stash;

/// The key in private state of an instance's [`Origin`]. It lasts until the instance is replaced.
const MOVED_FROM: &str = "moved_from";

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Origin {
    NullResource,
    TerraformData,
}

impl MoveState for Stash {
    fn move_state(mut source: StoredState, private: &mut PrivateState) -> Result<Self> {
        if source.type_name() == "null_resource" {
            private.set(MOVED_FROM, Origin::NullResource)?;
            let triggers = source.take_value("triggers", &Type::map(Type::String))?;
            let triggers_replace = if triggers.is_null() { Value::default() } else { triggers };
            return Ok(Self { value: Value::default(), triggers_replace });
        }
        private.set(MOVED_FROM, Origin::TerraformData)?;
        Ok(Self {
            value: source.take_value("input", &Type::Dynamic)?,
            triggers_replace: source.take_value("triggers_replace", &Type::Dynamic)?,
        })
    }
}

impl Resource for Stash {
    fn plan(
        &mut self,
        _: &Self,
        prior: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        let (Some(prior), Some(origin)) = (prior, context.private.get(MOVED_FROM)?) else {
            return Ok(());
        };
        let stored = &prior.triggers_replace;
        if self.triggers_replace.is_null() && !stored.is_null() {
            return Err(dropped_triggers(origin));
        }
        if origin == Origin::NullResource && converts_to(&self.triggers_replace, stored) {
            self.triggers_replace = stored.clone();
        }
        Ok(())
    }
}

/// Whether the CLI would convert `configured` to the stored map of strings, as it did for the
/// `triggers` of a `null_resource`.
fn converts_to(configured: &Value, stored: &Value) -> bool {
    let (Value::Map(_, configured) | Value::Object(configured), Value::Map(_, stored)) =
        (configured, stored)
    else {
        return false;
    };
    let is_spelled = |(entry, text): (&Value, &Value)| match entry {
        Value::Bool(flag) => *text == flag.to_string().into(),
        Value::Number(number) => *text == number.to_string().into(),
        other => other.is_same_as(text),
    };
    configured.keys().eq(stored.keys()) && configured.values().zip(stored.values()).all(is_spelled)
}

fn dropped_triggers(origin: Origin) -> Diagnostic {
    let (type_name, argument) = match origin {
        Origin::NullResource => ("null_resource", "triggers"),
        Origin::TerraformData => ("terraform_data", "triggers_replace"),
    };
    let detail = format!(
        "This value_stash was moved from a {type_name} with `{argument}`, whose change ran its \
         provisioners again. Write `triggers_replace = ` and the expression that `{argument}` had, \
         and nothing is replaced. To do without triggers, write `triggers_replace = []`, which \
         replaces it once."
    );
    Diagnostic::error("The move would drop the triggers", detail)
}
