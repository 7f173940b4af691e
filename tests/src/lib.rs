//! The acceptance harness: a [`Project`] is a working directory with a real CLI, and a [`Case`]
//! is a few steps for one, written as data. It tests the repository that it is run in, which may
//! be one that depends on this.

pub mod case;
mod lazy_sandbox;
mod live;
mod needs;
mod outcome;
mod pages;
mod preamble;
mod project;
mod shared_init;
pub mod suite;
mod unique_names;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, thread};

use anyhow::{Result, bail};
pub use case::{Case, Way};
use codegen::model::Provider;
pub use needs::Needs;
pub use outcome::{Change, Diagnostic, Outcome, Severity};
pub use project::{Project, THRIFTY_GO};
use testbed::cargo::{self, Binary};
use testbed::workspace;

/// Runs the repository's cases and the examples of its schema files.
pub fn main() -> ExitCode {
    suite::Suite::main(|_| Ok(()))
}

pub fn root() -> &'static Path {
    static ROOT: LazyLock<PathBuf> =
        LazyLock::new(|| workspace::root().expect("Cargo runs a test in its package's folder"));
    &ROOT
}

/// Every provider, freshly built. Cargo builds no other package's binaries for a test.
/// `TEST_PROVIDERS_FROM` names a folder of binaries to run instead, such as a release's.
pub fn binaries() -> &'static [Binary] {
    // One build for all: each alone would get other features, and compile the runtime again.
    static BUILT: LazyLock<Vec<Binary>> = LazyLock::new(|| {
        let names: Vec<_> = providers().iter().map(|provider| provider.name.clone()).collect();
        let mut build = cargo::build(root(), &names);
        let mut binaries = cargo::binaries(build.arg("--quiet")).expect("the providers build");
        if let Some(folder) = env::var_os("TEST_PROVIDERS_FROM") {
            for binary in &mut binaries {
                let file = format!("terraform-provider-{}", binary.provider);
                binary.path = root().join(&folder).join(file);
            }
        }
        binaries
    });
    &BUILT
}

pub fn binary(provider: &str) -> &'static Binary {
    binaries().iter().find(|binary| binary.provider == provider).expect("there is such a provider")
}

/// Waits for something that another process does. The limit is only there to end a failing test.
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) -> Result<()> {
    for _ in 0..3_000 {
        thread::sleep(Duration::from_millis(20));
        if has_happened() {
            return Ok(());
        }
    }
    bail!("gave up waiting until {what}")
}

fn providers() -> &'static [Provider] {
    static LOADED: LazyLock<Vec<Provider>> =
        LazyLock::new(|| codegen::load(root()).unwrap_or_else(|mistakes| panic!("{mistakes}")));
    &LOADED
}

fn provider(name: &str) -> Option<&'static Provider> {
    providers().iter().find(|provider| provider.name == name)
}
