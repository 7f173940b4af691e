//! What every provider of a REST API shares. No other provider links it.
//!
//! Generated code hands the `api` keys of a schema file to [`connect`], [`resource`] and [`query`].
//! Hand-written code replaces a method of [`ApiResource`], or sends a [`Request`] of its own.

mod answer;
mod client;
mod envelope;
mod import;
mod instance;
mod link;
mod paging;
mod patch;
mod path;
pub mod query;
mod redaction;
mod request;
pub mod resource;
mod retry;
mod settings;
mod transport;

pub use answer::Answer;
pub use client::{Client, Connected, Credentials};
pub use import::import;
pub use request::Request;
pub use resource::{ApiResource, HasCalls};
pub use schema_core::api::{self, Paging, Verb};
pub use settings::connect;
