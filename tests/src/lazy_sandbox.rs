use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
use testbed::cli::Cli;
use testbed::conda::Package;
use testbed::sandbox::Sandbox;

use crate::root;

/// A sandbox that is made when the first test asks for it.
pub struct LazySandbox {
    cli: Cli,
    other_providers: Vec<Package>,
    made: OnceLock<Result<Sandbox>>,
}

impl LazySandbox {
    pub fn new(cli: &Cli, other_providers: &[Package]) -> Arc<Self> {
        let other_providers = other_providers.to_vec();
        Arc::new(Self { cli: cli.clone(), other_providers, made: OnceLock::new() })
    }

    pub fn get(&self) -> Result<&Sandbox> {
        let made = self.made.get_or_init(|| self.make());
        made.as_ref().map_err(|error| anyhow!("there is no sandbox: {error:#}"))
    }

    fn make(&self) -> Result<Sandbox> {
        let mut mirrors = Vec::new();
        for provider in &self.other_providers {
            mirrors.push(provider.mirror(root())?);
        }
        Sandbox::new(self.cli.clone(), crate::binaries(), &mirrors)
    }
}
