//! The backward walk from an expression to what it is made of, carrying what is needed.
//!
//! Each expression has a rule: to know this much of me, know that much of my parts. The walk ends
//! at resources, at functions that are never known at plan, and at the root module's variables.

mod assumptions;
mod built_in;
mod collections;
mod context;
mod functions;
mod hop;
mod instances;
mod lookup;
mod loops;
mod narrow;
mod need;
mod operators;
mod queue;
mod references;
mod referent;
mod rules;
mod scope;
mod shape;
mod through;
mod value_type;
mod written;

pub use context::Context;
pub use hop::{Arrival, Breadth, End, Hop};
pub use narrow::as_declared;
pub use need::{Aspect, Need, Step};
pub use queue::Walk;
pub use references::of_instance;
pub use scope::Scope;
pub use value_type::ValueType;
pub use written::Written;
