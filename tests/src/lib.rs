//! The acceptance harness: a [`Project`] is a working directory with a real CLI, and a [`Case`]
//! is a few steps for one, written as data.

pub mod case;
mod needs;
mod outcome;
mod preamble;
mod project;

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, thread};

use anyhow::{Result, bail};
pub use case::{Case, Way};
pub use needs::Needs;
pub use outcome::{Change, Diagnostic, Outcome, Severity};
pub use project::Project;
use testbed::cargo::{self, Binary};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("the tests are a folder of the repository")
}

/// Every provider, freshly built. Cargo builds no other package's binaries for a test.
/// `TEST_PROVIDERS_FROM` names a folder of binaries to run instead, such as a release's.
pub fn binaries() -> &'static [Binary] {
    // One build for all: each alone would get other features, and compile the runtime again.
    static BUILT: LazyLock<Vec<Binary>> = LazyLock::new(|| {
        let mut build = cargo::build(root(), provider_names());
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

fn provider_names() -> &'static [String] {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let providers = codegen::load(root()).unwrap_or_else(|mistakes| panic!("{mistakes}"));
        providers.into_iter().map(|provider| provider.name).collect()
    });
    &NAMES
}
