//! A resource's plan, apply and refresh: first the rules, then the behaviour.

use super::adoption::Adoption;
use super::inheritance::{Heirs, inherit};
use super::plan::Draft;
use super::promises::Promises;
use super::{
    Planned, attributes_of, fit_for_state, replace, rules, spelling, timeouts, unknowns, write_only,
};
use crate::behaviour::Call;
use crate::diagnostic::Result;
use crate::registry::{Change, ResourceType};
use crate::schema::Operation;
use crate::value::{Object, Path, Value};

impl ResourceType {
    pub fn plan(&self, mut prior: Value, config: Value, call: &mut Call) -> Result<Planned> {
        let body = &self.schema.body;
        timeouts::adopt(&self.schema, &mut prior, &config);
        let arguments = attributes_of(&config)?;
        call.reply.diagnostics.extend(rules::warnings(body, arguments));
        let adoption = Adoption::of(&self.schema, &call.private)?;
        let past = prior.as_object().map(|prior| adoption.past(prior, arguments));
        let draft = Draft::with_past(body, prior.as_object(), past.as_deref(), arguments);
        rules::refuse_changes(body, past.as_deref(), &draft.planned)?;
        rules::refuse_guess(body, past.as_deref(), &draft.planned)?;
        if call.replaces_unchecked {
            return Err(rules::unchecked_replacement(body));
        }
        call.reply.is_unchecked = rules::leaves_check_to_apply(body, past.as_deref(), arguments);
        let mut planned = self.finish_plan(draft, prior, &config, call)?;
        planned.requires_replace.retain(|path| !adoption.covers(path));
        call.reply.diagnostics.extend(rules::refusals(body, attributes_of(&planned.state)?));
        // Only now, since behaviour may have made more unknown.
        Promises::of(body, attributes_of(&planned.state)?, arguments).refine(&mut planned.state);
        Ok(planned)
    }

    fn finish_plan(
        &self,
        draft: Draft,
        prior: Value,
        config: &Value,
        call: &mut Call,
    ) -> Result<Planned> {
        let body = &self.schema.body;
        let Some(before) = prior.as_object() else {
            let state = self.plan_by_hand(draft.planned, prior, config, call)?;
            return Ok(Planned { state, requires_replace: Vec::new() });
        };
        if self.hooks.is_none() {
            let requires_replace = replace::paths(body, before, draft.at_rest());
            return Ok(Planned { state: Value::Object(draft.planned), requires_replace });
        }

        let planned = self.plan_by_hand(draft.planned.clone(), prior.clone(), config, call)?;
        let at_rest = draft.at_rest_after(body, attributes_of(&planned)?);
        let requires_replace = self.requires_replace(before, &at_rest, call);
        // If behaviour took back every change, there is no update to leave anything unknown for.
        let state = if at_rest == *before { prior } else { planned };
        Ok(Planned { state, requires_replace })
    }

    pub fn plan_destroy(&self, prior: Value, call: &mut Call) -> Result<()> {
        match &self.hooks {
            Some(hooks) if !prior.is_null() => (hooks.plan_destroy)(prior, call),
            _ => Ok(()),
        }
    }

    pub fn apply(&self, mut change: Change, call: &mut Call) -> Result<Value> {
        let body = &self.schema.body;
        let has_new_timeouts = timeouts::adopt(&self.schema, &mut change.prior, &change.planned);
        if has_new_timeouts && change.prior == change.planned {
            return Ok(change.planned);
        }
        let (operation, instance) = match (&change.prior, &change.planned) {
            (prior, Value::Null(_)) => (Operation::Delete, prior),
            (Value::Null(_), planned) => (Operation::Create, planned),
            (_, planned) => (Operation::Update, planned),
        };
        timeouts::start(&self.schema, operation, instance, call);

        let mut promises = Promises::default();
        if let Value::Object(planned) = &mut change.planned {
            promises = Promises::of(body, planned, attributes_of(&change.config)?);
            let adoption = Adoption::of(&self.schema, &call.private)?;
            let past = change.prior.as_object().map(|prior| adoption.past(prior, planned));
            rules::settle(body, past.as_deref(), planned);
            adoption.end_if_set(planned, &mut call.private);
        }
        let state = match &self.hooks {
            Some(hooks) => {
                write_only::restore(body, &mut change.planned, &change.config);
                let Change { prior, config, planned } = change;
                let may_inherit = operation == Operation::Update && body.any(|own| own.sensitive);
                let before = may_inherit.then(|| prior.clone());
                let mut applied = spelling::through(body, planned, |planned| {
                    (hooks.apply)(Change { prior, config, planned }, &body.ty, call)
                });
                // A secret that the API did not repeat is still unknown, in a checkpoint too.
                let checkpoint = call.reply.checkpoint.as_mut().map(|saved| &mut saved.state);
                for state in applied.iter_mut().chain(checkpoint) {
                    if let (Value::Object(state), Some(Value::Object(before))) = (state, &before) {
                        inherit(body, state, Some(before), Heirs::Secrets);
                    }
                }
                applied?
            }
            None => change.planned,
        };
        call.reply.diagnostics.extend(promises.check(&state));
        Ok(fit_for_state(body, state, call))
    }

    /// What to store after an apply that failed, if behaviour left a checkpoint.
    pub fn partial_state(&self, call: &mut Call) -> Option<Value> {
        let mut checkpoint = call.reply.checkpoint.take()?;
        write_only::remove(&self.schema.body, &mut checkpoint.state);
        unknowns::make_null(&mut checkpoint.state);
        call.private = checkpoint.private;
        Some(checkpoint.state)
    }

    /// The state that an apply of `planned` will store, as far as the rules can tell.
    pub fn expected_state(&self, prior: &Value, mut planned: Value) -> Value {
        if let Value::Object(planned) = &mut planned {
            rules::settle(&self.schema.body, prior.as_object(), planned);
        }
        unknowns::make_null(&mut planned);
        planned
    }

    /// The state that the CLI proposes when nothing has changed: write-only values are in it.
    pub fn proposed_state(&self, mut state: Value, config: &Value) -> Value {
        write_only::restore(&self.schema.body, &mut state, config);
        state
    }

    pub fn read(&self, state: Value, call: &mut Call) -> Result<Value> {
        let body = &self.schema.body;
        match &self.hooks {
            Some(_) if call.unconfigured.is_some() => {
                let said = call.unconfigured.as_ref().and_then(|why| why.skip_refresh());
                call.reply.diagnostics.extend(said);
                Ok(state)
            }
            Some(hooks) if !state.is_null() => {
                timeouts::start(&self.schema, Operation::Read, &state, call);
                let state =
                    spelling::through(body, state, |state| (hooks.read)(state, &body.ty, call))?;
                Ok(fit_for_state(body, state, call))
            }
            _ => Ok(state),
        }
    }

    fn plan_by_hand(
        &self,
        draft: Object,
        prior: Value,
        config: &Value,
        call: &mut Call,
    ) -> Result<Value> {
        // Without a session the hook waits for the second plan, at apply.
        let (Some(hooks), None) = (&self.hooks, &call.unconfigured) else {
            return Ok(Value::Object(draft));
        };
        let body = &self.schema.body;
        let mut planned = spelling::through(body, prior, |prior| {
            let change = Change { prior, config: config.clone(), planned: Value::Object(draft) };
            (hooks.plan)(change, &body.ty, call)
        })?;
        write_only::remove(body, &mut planned);
        Ok(planned)
    }

    /// The paths that force replacement: those by the schema that behaviour has not waived, and
    /// those that behaviour required.
    fn requires_replace(&self, prior: &Object, at_rest: &Object, call: &mut Call) -> Vec<Path> {
        let mut paths = replace::paths(&self.schema.body, prior, at_rest);
        paths.retain(|path| !call.reply.replace_waived.contains(path));
        paths.append(&mut call.reply.replace_required);
        paths
    }
}
