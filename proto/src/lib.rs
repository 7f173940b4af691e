//! Messages, servers and clients for the two gRPC services that a provider offers.

/// Plugin protocol 6.
pub mod provider {
    tonic::include_proto!("tfplugin6");
}

/// The calls of the same service that only some providers have.
pub mod extension {
    tonic::include_proto!("extension/tfplugin6");

    /// Their names, as the last part of a request's path.
    pub const CALLS: &[&str] = include!(concat!(env!("OUT_DIR"), "/extension/calls.rs"));
}

/// The service through which the CLI ends a plugin process.
pub mod controller {
    tonic::include_proto!("plugin");
}
