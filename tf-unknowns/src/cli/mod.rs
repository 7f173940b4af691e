//! Running Terraform or OpenTofu.

mod diagnostic;
pub mod interrupt;
mod log;
mod options;
mod planning;
mod progress;
mod saved;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail};
pub use diagnostic::Diagnostic;
pub use options::{option_name, options_from_environment, options_in};
pub use planning::{PlanFile, Planned};

#[derive(Clone, Debug)]
pub struct Cli {
    pub path: PathBuf,
    pub product: Product,
    /// Major and minor.
    pub version: (u32, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    Terraform,
    OpenTofu,
}

impl Cli {
    /// The CLI at this path, or else the one on PATH. Of two, the lock file tells which is in use.
    pub fn find(path: Option<&Path>) -> Result<Self> {
        Self::at(&locate(path)?)
    }

    /// The command as a user would type it.
    pub fn name(&self) -> &'static str {
        match self.product {
            Product::Terraform => "terraform",
            Product::OpenTofu => "tofu",
        }
    }

    /// It takes no options from the environment: the caller passes on those that apply.
    pub fn command(&self, verb: &str) -> Command {
        command(&self.path, verb)
    }

    /// Whether an unknown can be known not to be null, or to have a prefix.
    pub fn refines_unknowns(&self) -> bool {
        self.version >= (1, 6)
    }

    pub fn has_provider_functions(&self) -> bool {
        self.is_at_least((1, 8), (1, 7))
    }

    pub fn has_plantimestamp(&self) -> bool {
        self.version >= (1, 5)
    }

    /// Whether `true || x` is known while `x` is not.
    pub fn short_circuits(&self) -> bool {
        self.is_at_least((1, 12), (1, 10))
    }

    /// Whether the apply of a saved plan takes `-var`, which an ephemeral variable needs again.
    pub fn takes_variables_at_apply(&self) -> bool {
        self.is_at_least((1, 10), (1, 11))
    }

    fn is_at_least(&self, terraform: (u32, u32), opentofu: (u32, u32)) -> bool {
        match self.product {
            Product::Terraform => self.version >= terraform,
            Product::OpenTofu => self.version >= opentofu,
        }
    }

    fn at(path: &Path) -> Result<Self> {
        // The check for a newer release is a call to the network.
        let output = match command(path, "version").env("CHECKPOINT_DISABLE", "1").output() {
            Ok(output) => output,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                bail!("there is no {}", path.display())
            }
            Err(error) => return Err(error).context(format!("cannot start {}", path.display())),
        };
        let about = String::from_utf8_lossy(&output.stdout);
        let Some((product, version)) = about.lines().find_map(product_and_version) else {
            let complaint = String::from_utf8_lossy(&output.stderr);
            bail!("{} is neither Terraform nor OpenTofu\n{}", path.display(), complaint.trim());
        };
        Ok(Self { path: path.to_owned(), product, version })
    }
}

fn locate(path: Option<&Path>) -> Result<PathBuf> {
    if let Some(path) = path {
        return Ok(path.to_owned());
    }
    let lock_file = fs::read_to_string(".terraform.lock.hcl").unwrap_or_default();
    let is_tofu_folder = lock_file.contains("\"tofu init\"");
    let names = if is_tofu_folder { ["tofu", "terraform"] } else { ["terraform", "tofu"] };
    let folders = env::var_os("PATH").unwrap_or_default();
    let is_on_path = |name: &&str| {
        let file = format!("{name}{}", env::consts::EXE_SUFFIX);
        env::split_paths(&folders).any(|folder| folder.join(&file).is_file())
    };
    let name = names.into_iter().find(is_on_path);
    name.map(PathBuf::from).context("neither terraform nor tofu is on PATH: name one with --cli")
}

fn command(program: &Path, verb: &str) -> Command {
    let mut command = Command::new(program);
    command.arg(verb).stdin(Stdio::null());
    command.env_remove("TF_CLI_ARGS").env_remove(format!("TF_CLI_ARGS_{verb}"));
    command
}

fn product_and_version(line: &str) -> Option<(Product, (u32, u32))> {
    let (product, release) = match line.split_once(" v")? {
        ("Terraform", release) => (Product::Terraform, release),
        ("OpenTofu", release) => (Product::OpenTofu, release),
        _ => return None,
    };
    let mut numbers = release.split('.').map(str::parse);
    Some((product, (numbers.next()?.ok()?, numbers.next()?.ok()?)))
}
