//! The facts of the schema language that the generator, the reference pages and the runtime all
//! need, each defined once.
//!
//! Text is `&'static str` here, because generated code writes these types as literals. No enum is
//! `non_exhaustive`, so that a new variant is a compile error wherever it has to be handled.

pub mod api;
mod attribute;
mod bounds;
mod constraint;
mod format;
mod group;
mod reference;
mod rule;
mod settings;
mod timeout;
pub mod value;

pub use attribute::{
    Attribute, Body, Mode, Nesting, Prefix, Promise, Refusal, Rename, Replace, Sent, Shape, Warning,
};
pub use constraint::{Constraint, Presence, Subject};
pub use format::{Format, parse_duration};
pub use group::{Group, Quota};
pub use reference::Reference;
pub use rule::{Fill, Known, Renew, Rule};
pub use settings::UnknownSettings;
pub use timeout::{Operation, TIMEOUTS, Timeout};
