//! Messages, servers and clients for the two gRPC services that a provider offers.

/// Plugin protocol 6.
pub mod provider {
    include!("generated/provider.rs");
}

/// The calls of the same service that only some providers have.
pub mod extension {
    include!("generated/extension.rs");

    /// Their names, as the last part of a request's path.
    pub const CALLS: &[&str] = include!("generated/extension_calls.rs");
}

/// The service through which the CLI ends a plugin process.
pub mod controller {
    include!("generated/controller.rs");
}
