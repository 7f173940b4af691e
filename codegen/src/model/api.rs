//! What a file says under `api`.

pub use schema_core::api::{
    Authentication, Call, Calls, Connection, Paging, Piece, Query, Setting, Verb, Wait, pieces,
    placeholders,
};

#[derive(Debug)]
pub enum Api {
    /// How the provider block reaches the API.
    Connection(Box<Connection>),
    /// The requests that manage a resource.
    Calls(Box<Calls>),
    /// The request of a data source or a list resource.
    Query(Box<Query>),
}
