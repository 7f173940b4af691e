//! The provider process against a gRPC client of our own, for what no CLI here would send.
#![cfg(unix)]

mod bad_input;
mod client;
mod deferral;
mod identity;
mod installer;
mod large_value;
mod limits;
mod logs;
mod moves;
mod panics;
mod planned_private;
mod process;
mod streams;
