//! A provider as a table of its types, with each type's Rust struct erased.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::behaviour::{
    AnySession, Call, Configure, Context, DataSource, Described, Function, Import, Resource,
};
use crate::diagnostic::{Diagnostic, Result};
use crate::schema::{Schema, Signature};
use crate::typed::Typed;
use crate::value::{Type, Value};

/// Everything that one provider binary serves. Generated code fills it.
pub struct Provider {
    pub(crate) name: &'static str,
    pub(crate) version: &'static str,
    pub(crate) schema: Schema,
    pub(crate) meta_schema: Schema,
    pub(crate) configure: fn(Value) -> Result<AnySession>,
    pub(crate) resources: BTreeMap<&'static str, ResourceType>,
    pub(crate) data_sources: BTreeMap<&'static str, DataSourceType>,
    pub(crate) functions: BTreeMap<&'static str, FunctionType>,
}

pub(crate) struct ResourceType {
    pub schema: Schema,
    pub hooks: Option<ResourceHooks>,
    pub import: Option<ImportHook>,
}

pub(crate) struct ResourceHooks {
    pub validate: fn(Value) -> Result<()>,
    pub plan: fn(Change, &Type, &mut Call) -> Result<Value>,
    pub apply: fn(Change, &Type, &mut Call) -> Result<Value>,
    pub read: StateHook,
}

pub(crate) struct DataSourceType {
    pub schema: Schema,
    pub hooks: Option<DataSourceHooks>,
}

pub(crate) struct DataSourceHooks {
    pub validate: fn(Value) -> Result<()>,
    pub read: StateHook,
}

pub(crate) struct FunctionType {
    pub signature: Signature,
    pub call: fn(Value, &Type) -> Result<Value>,
}

type StateHook = fn(Value, &Type, &mut Call) -> Result<Value>;
type ImportHook = fn(&str, &Type, &mut Call) -> Result<Value>;

/// The three views of one resource. `prior` is null for a create and `planned` for a destroy.
pub(crate) struct Change {
    pub prior: Value,
    pub config: Value,
    pub planned: Value,
}

impl Provider {
    pub fn new<P: Configure>(name: &'static str, version: &'static str) -> Self {
        Self {
            name,
            version,
            schema: P::schema(),
            meta_schema: P::meta_schema(),
            configure: |config| Ok(Arc::new(P::from_value(config)?.configure()?)),
            resources: BTreeMap::new(),
            data_sources: BTreeMap::new(),
            functions: BTreeMap::new(),
        }
    }

    pub fn add_rule_resource<R: Described>(&mut self) {
        self.insert_resource(R::schema(), None, None);
    }

    pub fn add_resource<R: Resource>(&mut self) {
        self.insert_resource(R::schema(), Some(ResourceHooks::of::<R>()), None);
    }

    pub fn add_importing_resource<R: Import>(&mut self) {
        let import: ImportHook =
            |id, ty, call| Ok(R::import(id, &mut Context::of(call)?)?.into_value(ty));
        self.insert_resource(R::schema(), Some(ResourceHooks::of::<R>()), Some(import));
    }

    pub fn add_rule_data_source<D: Described>(&mut self) {
        let schema = D::schema();
        self.data_sources.insert(schema.name, DataSourceType { schema, hooks: None });
    }

    pub fn add_data_source<D: DataSource>(&mut self) {
        let hooks = Some(DataSourceHooks {
            validate: |config| D::from_value(config)?.validate(),
            read: |planned, ty, call| {
                let mut data = D::from_value(planned)?;
                data.read(&mut Context::of(call)?)?;
                Ok(data.into_value(ty))
            },
        });
        let schema = D::schema();
        self.data_sources.insert(schema.name, DataSourceType { schema, hooks });
    }

    pub fn add_function<F: Function>(&mut self) {
        let function = FunctionType {
            signature: F::signature(),
            call: |arguments, returns| Ok(F::from_value(arguments)?.call()?.into_value(returns)),
        };
        self.functions.insert(function.signature.name, function);
    }

    pub(crate) fn binary_name(&self) -> String {
        format!("terraform-provider-{}", self.name)
    }

    /// The host is no public registry, so nobody else can publish under this address.
    pub(crate) fn address(&self) -> String {
        format!("terraform.local/local/{}", self.name)
    }

    pub(crate) fn has_behaviour_for(&self, type_name: &str) -> bool {
        self.resources.get(type_name).is_some_and(|resource| resource.hooks.is_some())
            || self.data_sources.get(type_name).is_some_and(|source| source.hooks.is_some())
    }

    pub(crate) fn resource(&self, name: &str) -> Result<&ResourceType> {
        self.find(&self.resources, "resource type", name)
    }

    pub(crate) fn data_source(&self, name: &str) -> Result<&DataSourceType> {
        self.find(&self.data_sources, "data source", name)
    }

    pub(crate) fn function(&self, name: &str) -> Result<&FunctionType> {
        self.find(&self.functions, "function", name)
    }

    fn find<'a, T>(&self, table: &'a BTreeMap<&str, T>, kind: &str, name: &str) -> Result<&'a T> {
        table.get(name).ok_or_else(|| {
            let detail = format!("Provider {} {} has no {kind} {name:?}.", self.name, self.version);
            Diagnostic::error(format!("Unknown {kind}"), detail)
        })
    }

    fn insert_resource(
        &mut self,
        schema: Schema,
        hooks: Option<ResourceHooks>,
        import: Option<ImportHook>,
    ) {
        self.resources.insert(schema.name, ResourceType { schema, hooks, import });
    }
}

impl ResourceHooks {
    fn of<R: Resource>() -> Self {
        Self {
            validate: |config| R::from_value(config)?.validate(),
            plan: |change, ty, call| {
                let (config, prior) = (R::from_value(change.config)?, unless_null(change.prior)?);
                let mut planned = R::from_value(change.planned)?;
                planned.plan(&config, prior.as_ref(), &mut Context::of(call)?)?;
                Ok(planned.into_value(ty))
            },
            apply: |change, ty, call| {
                let context = &mut Context::of(call)?;
                let mut planned = unless_null::<R>(change.planned)?;
                match (unless_null::<R>(change.prior)?, &mut planned) {
                    (None, Some(planned)) => planned.create(context)?,
                    (Some(prior), Some(planned)) => planned.update(&prior, context)?,
                    (Some(prior), None) => prior.delete(context)?,
                    (None, None) => {}
                }
                Ok(or_null(planned, ty))
            },
            read: |state, ty, call| {
                Ok(or_null(R::from_value(state)?.read(&mut Context::of(call)?)?, ty))
            },
        }
    }
}

fn unless_null<T: Typed>(value: Value) -> Result<Option<T>> {
    (!value.is_null()).then(|| T::from_value(value)).transpose()
}

fn or_null(state: Option<impl Typed>, ty: &Type) -> Value {
    state.map_or_else(|| Value::Null(ty.clone()), |state| state.into_value(ty))
}
