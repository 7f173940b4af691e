//! A resource's create, read, update and delete, as its schema describes them.

use std::time::{Duration, Instant};

use provider_runtime::schema::{Attribute, Sent};
use provider_runtime::{
    Context, ContextOf, Described, Diagnostic, Request as Purpose, Result, Value, Wire,
};
use schema_core::api::{Call, Calls, Verb, Wait};

use crate::answer::Answer;
use crate::client::Connected;
use crate::envelope::Fields;
use crate::instance::Instance;
use crate::patch::with_removals;
use crate::path;
use crate::request::{Request, with_lost_object};

/// How long a new object may stay unseen by reads, as it does on an API with replicas.
const TIME_TO_APPEAR: Duration = Duration::from_secs(30);

/// Gives a resource the calls that its `api` describes. Generated code implements it.
pub trait HasCalls: Described<Provider: Connected> + Clone + Default {
    fn calls() -> Calls;
}

/// The hooks of a resource that has `api`. They mean what those of
/// [`Resource`](provider_runtime::Resource) do, and each one that is left out makes the schema's
/// call. A hand-written one can still make that call, through this module's function of the same
/// name.
#[allow(unused_variables)]
pub trait ApiResource: HasCalls {
    fn validate(&self) -> Result<()> {
        Ok(())
    }

    fn plan(
        &mut self,
        config: &Self,
        prior: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        Ok(())
    }

    fn plan_destroy(&self, context: &mut ContextOf<Self>) -> Result<()> {
        Ok(())
    }

    fn create(&mut self, context: &mut ContextOf<Self>) -> Result<()> {
        create(self, context)
    }

    fn read(self, context: &mut ContextOf<Self>) -> Result<Option<Self>> {
        read(self, context)
    }

    fn update(&mut self, prior: &Self, context: &mut ContextOf<Self>) -> Result<()> {
        update(self, prior, context)
    }

    fn delete(self, context: &mut ContextOf<Self>) -> Result<()> {
        delete(self, context)
    }
}

pub fn create<R: ApiResource>(state: &mut R, context: &mut ContextOf<R>) -> Result<()> {
    let calls = R::calls();
    let call = described(calls.create.as_ref(), "create")?;
    let planned = Instance::of(state);
    let body = state.to_json(Purpose::Create)?;
    let request = Request::new(call.verb, call.path, state)?.with_body_of(call, body);
    let answer = request.creating().send(context)?;

    // The object exists now, so it is stored before a fault in the answer is reported. But state
    // that lacks the id could be neither read nor destroyed.
    let taken = take_answer(state, call, &answer);
    if let Some(read) = &calls.read
        && let Err(no_id) = path::fill(read.path, &Instance::of(state))
    {
        // The error of the merge itself would have the runtime store it.
        let Diagnostic { summary, detail, .. } = taken.err().unwrap_or(no_id);
        return Err(with_lost_object(Diagnostic::error(summary, detail)));
    }
    context.checkpoint(state);
    taken?;
    settle(state, call, &planned, context)?;
    send_the_rest(state, &planned, context)
}

pub fn read<R: ApiResource>(mut state: R, context: &mut ContextOf<R>) -> Result<Option<R>> {
    let calls = R::calls();
    let call = described(calls.read.as_ref(), "read")?;
    let Some(answer) = Request::new(call.verb, call.path, &state)?.find(context)? else {
        return Ok(None);
    };
    state.merge_wire(&answer.at(call.envelope)?)?;
    Ok(Some(state))
}

pub fn update<R: ApiResource>(state: &mut R, prior: &R, context: &mut ContextOf<R>) -> Result<()> {
    let planned = Instance::of(state);
    let changes = state.to_json(Purpose::Patch(prior))?;
    if serde_json::from_str::<Fields<'_>>(&changes)?.is_empty() {
        // Only something that the API does not take has changed.
        state.merge_partial_wire(&Fields::new())?;
        return read_what_is_missing(state, &planned, context);
    }
    let calls = R::calls();
    let call = described(calls.update.as_ref(), "update")?;
    let body = match call.verb {
        _ if call.sends_changes_only => changes,
        Verb::Patch => with_removals(&state.to_json(Purpose::Update)?, &changes)?,
        Verb::Get | Verb::Post | Verb::Put | Verb::Delete => state.to_json(Purpose::Update)?,
    };
    // The path is the old one, since the update may rename the object.
    let request = Request::new(call.verb, call.path, prior)?.hiding(state);
    let answer = request.with_body_of(call, body).send(context)?;
    let taken = take_answer(state, call, &answer);
    context.checkpoint(state);
    taken?;
    settle(state, call, &planned, context)
}

pub fn delete<R: ApiResource>(state: R, context: &mut ContextOf<R>) -> Result<()> {
    let calls = R::calls();
    let call = described(calls.delete.as_ref(), "delete")?;
    let answer = Request::new(call.verb, call.path, &state)?.find(context)?;
    let (Some(_), Some(wait)) = (answer, &call.wait) else { return Ok(()) };
    poll(context, |context| match state.clone().read(context)? {
        Some(current) => Ok(has_ended(wait, &current)?.then_some(())),
        None => Ok(Some(())),
    })
}

fn described<'a>(call: Option<&'a Call>, name: &str) -> Result<&'a Call> {
    call.ok_or_else(|| {
        let detail = format!("The schema has no `{name}` call, and no hook stands in for it.");
        Diagnostic::error("Bug in the provider", detail)
    })
}

/// Merges the answer to a create or an update into the state. It leaves nothing unknown, even if
/// the answer has no body.
fn take_answer(state: &mut impl Wire, call: &Call, answer: &Answer) -> Result<()> {
    if answer.is_empty() {
        return state.merge_partial_wire(&Fields::new());
    }
    state.merge_partial_wire(&answer.at(call.envelope)?)
}

/// Finishes a create or an update. It waits if the call has a `wait`, and otherwise reads the
/// object if the answer left out something that the plan did not know.
fn settle<R: ApiResource>(
    state: &mut R,
    call: &Call,
    planned: &Instance,
    context: &mut ContextOf<R>,
) -> Result<()> {
    let Some(wait) = &call.wait else { return read_what_is_missing(state, planned, context) };
    // Each read starts from the same state, since an early one may lack what was just sent.
    *state = poll(context, |context| {
        let current = read_again(state, context)?;
        Ok(has_ended(wait, &current)?.then_some(current))
    })?;
    Ok(())
}

fn read_what_is_missing<R: ApiResource>(
    state: &mut R,
    planned: &Instance,
    context: &mut ContextOf<R>,
) -> Result<()> {
    let answered = Instance::of(state);
    let is_missing = |(attribute, planned): (&Attribute, &Value)| {
        let has_null = |value: &Value| value.contains(&Value::is_null);
        !planned.is_fully_known() && answered.get(attribute.name).is_some_and(has_null)
    };
    if planned.attributes().any(is_missing) {
        *state = read_again(state, context)?;
    }
    Ok(())
}

/// Reads an object that has just been written.
fn read_again<R: ApiResource>(state: &R, context: &mut ContextOf<R>) -> Result<R> {
    let start = Instant::now();
    poll(context, |context| match state.clone().read(context)? {
        None if start.elapsed() > TIME_TO_APPEAR => {
            let detail = "The API took the request, and then could not find the object.";
            Err(Diagnostic::error("The object is missing", detail))
        }
        found => Ok(found),
    })
}

/// Sends the arguments that only an update can set, in an update straight after the create.
fn send_the_rest<R: ApiResource>(
    state: &mut R,
    planned: &Instance,
    context: &mut ContextOf<R>,
) -> Result<()> {
    let mut before = Instance::of(state);
    let mut after = before.clone();
    let mut is_needed = false;
    for (attribute, value) in planned.attributes() {
        let is_set = value.is_known() && !value.is_null();
        if is_set && attribute.any(|part| part.sent == Sent::Update) {
            before.set(attribute.name, Value::Null(attribute.ty()));
            after.set(attribute.name, value.clone());
            is_needed = true;
        } else if !value.is_known()
            && attribute.read_back
            && !attribute.stable
            && !attribute.sensitive
        {
            // As in any update, it may change again.
            after.set(attribute.name, value.clone());
        }
    }
    if is_needed {
        *state = after.typed()?;
        state.update(&before.typed()?, context)?;
    }
    Ok(())
}

fn has_ended(wait: &Wait, state: &impl Wire) -> Result<bool> {
    let Some(attribute) = wait.attribute else { return Ok(false) };
    let Some(status) = Instance::of(state).text(attribute) else { return Ok(false) };
    if wait.fails_on.contains(&status.as_str()) {
        let detail = format!("The object's `{attribute}` became `{status}`.");
        return Err(Diagnostic::error("The API could not finish", detail));
    }
    Ok(wait.until.contains(&status.as_str()))
}

/// Like [`Context::poll`], for a check that runs a hook, and so
/// needs the context itself.
fn poll<P: Connected, T>(
    context: &mut Context<'_, P>,
    mut check: impl FnMut(&mut Context<'_, P>) -> Result<Option<T>>,
) -> Result<T> {
    let mut pause = Duration::from_millis(100);
    loop {
        if let Some(found) = check(context)? {
            return Ok(found);
        }
        context.sleep(pause)?;
        pause = Duration::from_secs(5).min(pause * 2);
    }
}
