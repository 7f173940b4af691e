//! Running Terraform or OpenTofu, by itself or under Terragrunt.

mod applying;
mod backend;
mod cli;
mod creations;
mod diagnostic;
mod environment;
mod formatting;
mod installing;
pub mod interrupt;
mod log;
mod options;
mod planned;
mod planning;
mod private_folder;
mod progress;
mod pulling;
mod schemas;
mod showing;
pub mod terragrunt;

pub use backend::{data_folder, refuse_remote_runs, runs_remotely};
pub use cli::{Cli, Elsewhere, Product};
pub use diagnostic::Diagnostic;
pub use installing::{InstalledProvider, LOCK_FILE, provider_versions};
pub use options::{Options, Setting, Source};
pub use planned::{PlanFile, Planned};
pub use private_folder::PrivateFolder;
pub use schemas::{Schemas, TypeKind};
