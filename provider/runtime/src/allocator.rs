//! The allocator that a provider's `main.rs` names, so that its author can choose another.

/// The allocator on musl. musl's own maps and unmaps memory in every call, which slows a plan of
/// 1,000 instances by a tenth.
#[cfg(target_env = "musl")]
pub use dlmalloc::GlobalDlmalloc as Allocator;
#[cfg(not(target_env = "musl"))]
pub use std::alloc::System as Allocator;
