//! A provider as a table of its types, with each type's Rust struct erased.

mod hooks;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use hooks::{Change, ValidateHook};
use hooks::{DataSourceHooks, EphemeralHooks, ImportHook, ResourceHooks};

use crate::behaviour::{
    AnySession, Configure, DataSource, Described, EphemeralResource, Function, Import, MoveState,
    Resource, Upgrade,
};
use crate::diagnostic::{Diagnostic, Result};
use crate::schema::{Schema, Signature};
use crate::typed::Typed;
use crate::value::{Type, Value};

/// Everything that one provider binary serves. Generated code fills it.
pub struct Provider {
    pub(crate) name: &'static str,
    pub(crate) version: &'static str,
    origin: &'static str,
    pub(crate) schema: Schema,
    pub(crate) meta_schema: Schema,
    pub(crate) configure: fn(Value) -> Result<AnySession>,
    pub(crate) resources: BTreeMap<&'static str, ResourceType>,
    pub(crate) data_sources: BTreeMap<&'static str, DataSourceType>,
    pub(crate) ephemeral_resources: BTreeMap<&'static str, EphemeralType>,
    pub(crate) functions: BTreeMap<&'static str, FunctionType>,
}

pub(crate) struct ResourceType {
    pub schema: Schema,
    pub hooks: Option<ResourceHooks>,
    pub import: Option<ImportHook>,
}

pub(crate) struct DataSourceType {
    pub schema: Schema,
    pub hooks: Option<DataSourceHooks>,
}

pub(crate) struct EphemeralType {
    pub schema: Schema,
    pub hooks: Option<EphemeralHooks>,
}

pub(crate) struct FunctionType {
    pub signature: Signature,
    pub call: fn(Value, &Type) -> Result<Value>,
}

impl Provider {
    pub fn new<P: Configure>(name: &'static str, version: &'static str) -> Self {
        Self {
            name,
            version,
            origin: provider_address::OURS,
            schema: P::schema(),
            meta_schema: P::meta_schema(),
            configure: |config| Ok(Arc::new(P::from_value(config)?.configure()?)),
            resources: BTreeMap::new(),
            data_sources: BTreeMap::new(),
            ephemeral_resources: BTreeMap::new(),
            functions: BTreeMap::new(),
        }
    }

    /// The `[HOST/]NAMESPACE` under which the binary installs itself and serves a debugger.
    pub fn set_origin(&mut self, origin: &'static str) {
        self.origin = origin;
    }

    /// Its address, as a configuration writes it.
    pub(crate) fn source(&self) -> String {
        format!("{}/{}", self.origin, self.name)
    }

    /// Every address that a CLI may take [`Self::source`] for.
    pub(crate) fn full_addresses(&self) -> anyhow::Result<Vec<String>> {
        Ok(self.origin.parse::<provider_address::Origin>()?.full_addresses(self.name))
    }

    pub fn add_rule_resource<R: Described>(&mut self) {
        self.insert_resource(R::schema(), None, None);
    }

    pub fn add_resource<R: Resource>(&mut self) {
        self.insert_resource(R::schema(), Some(ResourceHooks::of::<R>()), None);
    }

    pub fn add_importing_resource<R: Import>(&mut self) {
        self.insert_resource(R::schema(), Some(ResourceHooks::of::<R>()), Some(hooks::import::<R>));
    }

    /// # Panics
    ///
    /// Unless `R` has been added as a hand-written resource.
    pub fn add_upgrade<R: Upgrade>(&mut self) {
        self.hooks_of::<R>().upgrade = Some(hooks::upgrade::<R>);
    }

    /// # Panics
    ///
    /// Unless `R` has been added as a hand-written resource.
    pub fn add_move_state<R: MoveState>(&mut self) {
        self.hooks_of::<R>().move_state = Some(hooks::move_state::<R>);
    }

    pub fn add_rule_data_source<D: Described>(&mut self) {
        let schema = D::schema();
        self.data_sources.insert(schema.name, DataSourceType { schema, hooks: None });
    }

    pub fn add_data_source<D: DataSource>(&mut self) {
        let schema = D::schema();
        let hooks = Some(DataSourceHooks::of::<D>());
        self.data_sources.insert(schema.name, DataSourceType { schema, hooks });
    }

    pub fn add_rule_ephemeral_resource<E: Described>(&mut self) {
        let schema = E::schema();
        self.ephemeral_resources.insert(schema.name, EphemeralType { schema, hooks: None });
    }

    pub fn add_ephemeral_resource<E: EphemeralResource>(&mut self) {
        let schema = E::schema();
        let hooks = Some(EphemeralHooks::of::<E>());
        self.ephemeral_resources.insert(schema.name, EphemeralType { schema, hooks });
    }

    pub fn add_function<F: Function>(&mut self) {
        let function = FunctionType {
            signature: F::signature(),
            call: |arguments, returns| {
                let output = F::from_value(arguments)?.call()?;
                Ok(output.into_value(returns))
            },
        };
        self.functions.insert(function.signature.name, function);
    }

    pub(crate) fn binary_name(&self) -> String {
        format!("terraform-provider-{}", self.name)
    }

    pub(crate) fn has_behaviour_for(&self, type_name: &str) -> bool {
        self.resources.get(type_name).is_some_and(|resource| resource.hooks.is_some())
            || self.data_sources.get(type_name).is_some_and(|source| source.hooks.is_some())
            || self.ephemeral_resources.get(type_name).is_some_and(|own| own.hooks.is_some())
    }

    pub(crate) fn resource(&self, name: &str) -> Result<&ResourceType> {
        self.find(&self.resources, "resource type", name)
    }

    pub(crate) fn data_source(&self, name: &str) -> Result<&DataSourceType> {
        self.find(&self.data_sources, "data source", name)
    }

    pub(crate) fn ephemeral_resource(&self, name: &str) -> Result<&EphemeralType> {
        self.find(&self.ephemeral_resources, "ephemeral resource", name)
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

    fn hooks_of<R: Resource>(&mut self) -> &mut ResourceHooks {
        let resource = self.resources.get_mut(R::TYPE_NAME);
        let hooks = resource.and_then(|resource| resource.hooks.as_mut());
        hooks.expect("a resource is added before its further hooks")
    }
}
