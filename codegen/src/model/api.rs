//! What a file says under `api`.

pub use schema_core::api::{
    Authentication, Call, Calls, Connection, Paging, Piece, Query, Setting, Verb, Wait, pieces,
    placeholders,
};

#[derive(Debug)]
pub enum Api {
    /// Of the provider block.
    Connection(Box<Connection>),
    /// Of a resource.
    Calls(Box<Calls>),
    /// Of a data source or a list resource.
    Query(Box<Query>),
}
