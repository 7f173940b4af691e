//! The facts of the schema language that the generator, the reference pages and the runtime all
//! need, each defined once.
//!
//! Text is `&'static str` here, because generated code writes these types as literals. No enum is
//! `non_exhaustive`, so that a new variant is a compile error wherever it has to be handled.

mod attribute;
mod constraint;
mod group;
mod rule;
pub mod value;

pub use attribute::{Mode, Nesting, Prefix, Promise, Rename, Replace, Warning, name_in_version};
pub use constraint::{Constraint, Presence, Subject};
pub use group::{Group, Quota};
pub use rule::{Fill, Known, Renew, Rule};
