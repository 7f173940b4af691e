//! Each method of behaviour as a function of plain values.

use crate::behaviour::{
    Action, Call, Checkpoint, Context, DataSource, EphemeralResource, Import, ListResource,
    MoveState, Occasion, PrivateState, Receiver, Resource, Results, StoredState, Upgrade,
};
use crate::diagnostic::{Absence, Candidates, Diagnostic, Result};
use crate::typed::Typed;
use crate::value::{Type, Value};

pub type ValidateHook = fn(Value) -> Result<()>;
pub type ImportHook = fn(&str, &Type, &mut Call) -> Result<Value>;
type ChangeHook = fn(Change, &Type, &mut Call) -> Result<Value>;
type StateHook = fn(Value, &Type, &mut Call) -> Result<Value>;
type UpgradeHook = fn(StoredState, &Type) -> Result<Value>;
type MoveHook = fn(StoredState, &Type, &mut PrivateState) -> Result<Value>;

/// The three views of one resource. `prior` is null for a create and `planned` for a destroy.
pub struct Change {
    pub prior: Value,
    pub config: Value,
    pub planned: Value,
}

pub struct ResourceHooks {
    pub validate: ValidateHook,
    pub plan: ChangeHook,
    pub plan_destroy: fn(Value, &mut Call) -> Result<()>,
    pub apply: ChangeHook,
    pub read: StateHook,
    pub upgrade: Option<UpgradeHook>,
    pub move_state: Option<MoveHook>,
}

pub struct DataSourceHooks {
    pub validate: ValidateHook,
    pub read: StateHook,
}

pub struct EphemeralHooks {
    pub validate: ValidateHook,
    pub open: StateHook,
    pub renew: fn(&mut Call) -> Result<()>,
    pub close: fn(&mut Call) -> Result<()>,
}

pub struct ListHooks {
    pub validate: ValidateHook,
    pub list: fn(Value, &mut dyn Receiver, &mut Call) -> Result<()>,
}

pub struct ActionHooks {
    pub validate: ValidateHook,
    pub plan: fn(Value, &mut Call) -> Result<()>,
    pub invoke: fn(Value, &mut Call) -> Result<()>,
}

impl ResourceHooks {
    pub fn of<R: Resource>() -> Self {
        Self {
            validate: |config| inspect(config, R::validate),
            plan: plan::<R>,
            plan_destroy: |prior, call| {
                inspect(prior, |prior: &R| prior.plan_destroy(&mut Context::of(call)?))
            },
            apply: apply::<R>,
            read: read::<R>,
            upgrade: None,
            move_state: None,
        }
    }
}

impl DataSourceHooks {
    pub fn of<D: DataSource>() -> Self {
        Self {
            validate: |config| inspect(config, D::validate),
            read: |planned, ty, call| {
                let read = |data: &mut D| data.read(&mut Context::of(call)?);
                Occasion::Lookup.during(|| fill(planned, ty, read))
            },
        }
    }
}

impl EphemeralHooks {
    pub fn of<E: EphemeralResource>() -> Self {
        Self {
            validate: |config| inspect(config, E::validate),
            open: |planned, ty, call| {
                let open = |resource: &mut E| resource.open(&mut Context::of(call)?);
                Occasion::Lookup.during(|| fill(planned, ty, open))
            },
            renew: |call| E::renew(&mut Context::of(call)?),
            close: |call| E::close(&mut Context::of(call)?),
        }
    }
}

impl ListHooks {
    pub fn of<L: ListResource>() -> Self {
        Self {
            validate: |config| inspect(config, L::validate),
            list: |config, receiver, call| {
                let results = &mut Results::new(receiver);
                inspect(config, |list: &L| list.list(results, &mut Context::of(call)?))
            },
        }
    }
}

impl ActionHooks {
    pub fn of<A: Action>() -> Self {
        Self {
            validate: |config| inspect(config, A::validate),
            plan: |config, call| inspect(config, |action: &A| action.plan(&mut Context::of(call)?)),
            invoke: |config, call| {
                inspect(config, |action: &A| action.invoke(&mut Context::of(call)?))
            },
        }
    }
}

pub fn import<R: Import>(id: &str, ty: &Type, call: &mut Call) -> Result<Value> {
    Ok(R::import(id, &mut Context::of(call)?)?.into_value(ty))
}

pub fn upgrade<R: Upgrade>(stored: StoredState, ty: &Type) -> Result<Value> {
    Ok(R::upgrade(stored)?.into_value(ty))
}

pub fn move_state<R: MoveState>(
    source: StoredState,
    ty: &Type,
    private: &mut PrivateState,
) -> Result<Value> {
    Ok(R::move_state(source, private)?.into_value(ty))
}

fn plan<R: Resource>(change: Change, ty: &Type, call: &mut Call) -> Result<Value> {
    let config = R::from_value(change.config)?;
    let prior = if change.prior.is_null() { None } else { Some(R::from_value(change.prior)?) };
    let context = &mut Context::of(call)?;
    fill(change.planned, ty, |planned: &mut R| planned.plan(&config, prior.as_ref(), context))
}

fn apply<R: Resource>(change: Change, ty: &Type, call: &mut Call) -> Result<Value> {
    match (change.prior, change.planned) {
        (Value::Null(_), gone @ Value::Null(_)) => Ok(gone),
        (Value::Null(_), planned) => create::<R>(planned, ty, call),
        (prior, gone @ Value::Null(_)) => {
            consume(prior, |prior: R| prior.delete(&mut Context::of(call)?))?;
            Ok(gone)
        }
        (prior, planned) => inspect(prior, |prior: &R| {
            let update = |planned: &mut R| planned.update(prior, &mut Context::of(call)?);
            Occasion::Update.during(|| fill(planned, ty, update))
        }),
    }
}

fn create<R: Resource>(planned: Value, ty: &Type, call: &mut Call) -> Result<Value> {
    let mut resource = R::from_value(planned)?;
    let outcome = Occasion::Create.during(|| resource.create(&mut Context::of(call)?));
    let state = resource.into_value(ty);
    let Err(error) = outcome else { return Ok(state) };
    let error = with_candidates(error, &state);
    // The API has answered, so the object exists, though a part of the answer was unreadable.
    if error.follows_answer {
        call.reply.checkpoint = Some(Checkpoint { state, private: call.private.clone() });
    }
    Err(error)
}

fn read<R: Resource>(state: Value, ty: &Type, call: &mut Call) -> Result<Value> {
    match consume(state, |state: R| state.read(&mut Context::of(call)?))? {
        Some(current) => Ok(current.into_value(ty)),
        None => Ok(Value::Null(ty.clone())),
    }
}

/// Runs a method that takes `&self`.
fn inspect<S: Typed, T>(value: Value, method: impl FnOnce(&S) -> Result<T>) -> Result<T> {
    let typed = S::from_value(value)?;
    method(&typed).map_err(|error| with_candidates(error, &typed.into_value(&Type::Dynamic)))
}

/// Runs a method that takes `&mut self`, and gives what it made of the value.
fn fill<S: Typed>(
    value: Value,
    ty: &Type,
    method: impl FnOnce(&mut S) -> Result<()>,
) -> Result<Value> {
    let mut typed = S::from_value(value)?;
    let outcome = method(&mut typed);
    let filled = typed.into_value(ty);
    outcome.map_err(|error| with_candidates(error, &filled))?;
    Ok(filled)
}

/// Runs a method that takes `self`.
fn consume<S: Typed, T>(value: Value, method: impl FnOnce(S) -> Result<T>) -> Result<T> {
    let nulls = Candidates::of(&value, Absence::Null);
    method(S::from_value(value)?).map_err(|error| nulls.add_to(error))
}

fn with_candidates(error: Diagnostic, instance: &Value) -> Diagnostic {
    match error.absence {
        Some(absence) => Candidates::of(instance, absence).add_to(error),
        None => error,
    }
}
