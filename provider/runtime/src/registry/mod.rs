//! A provider as a table of its types, with each type's Rust struct erased.

mod hooks;
mod table;

use std::any::Any;
use std::sync::Arc;

use hooks::{ActionHooks, DataSourceHooks, EphemeralHooks, ImportHook, ListHooks, ResourceHooks};
pub(crate) use hooks::{Change, ValidateHook};
pub(crate) use table::Table;

use crate::behaviour::{
    Action, AnySession, Configure, DataSource, Described, EphemeralResource, Function, Import,
    ListResource, MoveState, Resource, Upgrade,
};
use crate::diagnostic::Result;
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
    pub(crate) resources: Table<ResourceType>,
    pub(crate) data_sources: Table<DataSourceType>,
    pub(crate) ephemeral_resources: Table<EphemeralType>,
    pub(crate) list_resources: Table<ListType>,
    pub(crate) actions: Table<ActionType>,
    pub(crate) functions: Table<FunctionType>,
    /// What the server needs for the calls that only some providers have, if this one has any.
    pub(crate) extension: Option<Box<dyn Any + Send + Sync>>,
}

pub(crate) struct ResourceType {
    pub schema: Schema,
    pub hooks: Option<ResourceHooks>,
    pub import: Option<ImportHook>,
}

/// A type that stores nothing.
pub(crate) struct Stateless<Hooks> {
    pub schema: Schema,
    pub hooks: Hooks,
}

pub(crate) type DataSourceType = Stateless<Option<DataSourceHooks>>;
pub(crate) type EphemeralType = Stateless<Option<EphemeralHooks>>;
pub(crate) type ListType = Stateless<ListHooks>;
pub(crate) type ActionType = Stateless<ActionHooks>;

pub(crate) struct FunctionType {
    pub signature: Signature,
    pub call: fn(Value, &Type) -> Result<Value>,
}

impl Provider {
    /// A provider with no types yet. `origin` is the `[HOST/]NAMESPACE` under which the binary
    /// installs itself.
    pub fn new<P: Configure>(
        origin: &'static str,
        name: &'static str,
        version: &'static str,
    ) -> Self {
        Self {
            name,
            version,
            origin,
            schema: P::schema(),
            meta_schema: P::meta_schema(),
            configure: |config| Ok(Arc::new(P::from_value(config)?.configure()?)),
            resources: Table::new("resource type", [name, version]),
            data_sources: Table::new("data source", [name, version]),
            ephemeral_resources: Table::new("ephemeral resource", [name, version]),
            list_resources: Table::new("list resource", [name, version]),
            actions: Table::new("action", [name, version]),
            functions: Table::new("function", [name, version]),
            extension: None,
        }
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

    /// Adds the upgrade of a resource.
    ///
    /// # Panics
    ///
    /// Unless `R` has been added as a hand-written resource.
    pub fn add_upgrade<R: Upgrade>(&mut self) {
        self.hooks_of::<R>().upgrade = Some(hooks::upgrade::<R>);
    }

    /// Adds the moves of a resource.
    ///
    /// # Panics
    ///
    /// Unless `R` has been added as a hand-written resource.
    pub fn add_move_state<R: MoveState>(&mut self) {
        self.hooks_of::<R>().move_state = Some(hooks::move_state::<R>);
    }

    pub fn add_rule_data_source<D: Described>(&mut self) {
        self.data_sources.add::<D>(None);
    }

    pub fn add_data_source<D: DataSource>(&mut self) {
        self.data_sources.add::<D>(Some(DataSourceHooks::of::<D>()));
    }

    pub fn add_rule_ephemeral_resource<E: Described>(&mut self) {
        self.ephemeral_resources.add::<E>(None);
    }

    pub fn add_ephemeral_resource<E: EphemeralResource>(&mut self) {
        self.ephemeral_resources.add::<E>(Some(EphemeralHooks::of::<E>()));
    }

    /// Adds a list resource. It is served only after [`Self::serve_extension`].
    pub fn add_list_resource<L: ListResource>(&mut self) {
        self.list_resources.add::<L>(ListHooks::of::<L>());
    }

    /// Adds an action. It is served only after [`Self::serve_extension`].
    pub fn add_action<A: Action>(&mut self) {
        self.actions.add::<A>(ActionHooks::of::<A>());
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
            || self.list_resources.get(type_name).is_some()
            || self.actions.get(type_name).is_some()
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

impl<Hooks> Table<Stateless<Hooks>> {
    fn add<T: Described>(&mut self, hooks: Hooks) {
        let schema = T::schema();
        self.insert(schema.name, Stateless { schema, hooks });
    }
}
