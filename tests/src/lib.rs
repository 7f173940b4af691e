//! The acceptance harness: a [`Project`] is a working directory with a real CLI, and a [`Case`]
//! is a few steps for one, written as data.

mod case;
mod project;

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Result, ensure};
pub use case::{Case, Needs, Step};
pub use project::{Outcome, Plan, Project};
use xtask::cargo::{self, Binary};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("the tests are a folder of the repository")
}

/// Every provider, freshly built. Cargo builds no other package's binaries for a test.
pub fn binaries() -> &'static [Binary] {
    static BUILT: LazyLock<Vec<Binary>> = LazyLock::new(|| {
        let providers = codegen::load(root()).unwrap_or_else(|mistakes| panic!("{mistakes}"));
        let names: Vec<_> = providers.into_iter().map(|provider| provider.name).collect();
        cargo::binaries(cargo::build(root(), &names).arg("--quiet")).expect("the providers build")
    });
    &BUILT
}

pub fn binary(provider: &str) -> &'static Binary {
    binaries().iter().find(|binary| binary.provider == provider).expect("there is such a provider")
}

/// Waits for something that another process does. The limit is only there to end a failing test.
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) -> Result<()> {
    let happened = (0..3_000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        has_happened()
    });
    ensure!(happened, "gave up waiting until {what}");
    Ok(())
}
