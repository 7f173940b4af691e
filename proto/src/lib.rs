//! Messages, servers and clients for the two gRPC services that a provider offers.

/// Plugin protocol 6.
pub mod provider {
    tonic::include_proto!("tfplugin6");
}

/// The service through which the CLI ends a plugin process.
pub mod controller {
    tonic::include_proto!("plugin");
}
