//! What every provider of this repository shares: exact values and their wire formats, plan
//! rules, and the plugin server. It knows no provider and no type name.
//!
//! Generated code builds a [`Provider`] from [`schema`] descriptors and hands it to [`run`].
//! Hand-written code implements [`Resource`], [`DataSource`], [`EphemeralResource`],
//! [`ListResource`], [`Action`] or [`Function`] on generated structs.

mod allocator;
mod behaviour;
mod command;
mod console;
mod convert;
mod diagnostic;
mod install;
mod lifecycle;
mod logging;
mod registry;
pub mod schema;
mod server;
mod testing;
mod typed;
pub mod wire;

pub use allocator::Allocator;
pub use behaviour::{
    Action, Arguments, Configure, Context, ContextOf, DataSource, Described, EphemeralResource,
    Function, Import, ListResource, Lists, MoveState, PrivateState, ProviderBlock, Resource,
    Results, StoredState, Upgrade, block_on,
};
pub use command::run;
pub use convert::{Request, Wire};
pub use diagnostic::{Diagnostic, Diagnostics, Result, ResultExt, Severity};
pub use log;
pub use registry::Provider;
pub use schema_core::{parse_duration, value};
pub use testing::TestContext;
pub use typed::{Attr, Fields, Refine, Typed};
pub use value::{Number, Type, Value};

/// Everything that generated code names.
pub mod prelude {
    pub use std::collections::BTreeMap;

    pub use crate::schema::*;
    pub use crate::{
        Arguments, Attr, Configure, Described, Fields, Number, ProviderBlock, Result, Type, Typed,
        Value,
    };
}
