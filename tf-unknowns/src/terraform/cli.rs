//! Which CLI is in use, what it can do, and how to start it.

use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use super::options::Options;
use super::terragrunt::Unit;

#[derive(Clone, Debug)]
pub struct Cli {
    pub product: Product,
    /// The major and the minor version.
    pub version: (u32, u32),
    pub(super) program: Program,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    Terraform,
    OpenTofu,
}

/// What is started, before it has said which product it is.
#[derive(Clone, Debug)]
pub(super) enum Program {
    Direct(PathBuf),
    Terragrunt(Unit),
}

/// A folder to work in other than the root module's, and the variables that go with it.
#[derive(Clone, Debug)]
pub struct Elsewhere {
    pub folder: PathBuf,
    pub variables: Vec<(String, OsString)>,
}

impl Cli {
    /// The CLI at this path, or else the one on PATH. Of two, the lock file tells which is in use.
    pub fn find(path: Option<&Path>) -> Result<Self> {
        Self::of(&Program::locate(path)?)
    }

    /// The folder of the root module. Terragrunt works on a copy in its cache.
    pub fn folder(&self) -> &Path {
        self.program.folder()
    }

    pub fn is_under_terragrunt(&self) -> bool {
        matches!(self.program, Program::Terragrunt(_))
    }

    /// The command as a user would type it.
    pub fn name(&self) -> &'static str {
        match (&self.program, self.product) {
            (Program::Terragrunt(_), _) => "terragrunt",
            (Program::Direct(_), Product::Terraform) => "terraform",
            (Program::Direct(_), Product::OpenTofu) => "tofu",
        }
    }

    /// A command that has these options and no others, whatever `TF_CLI_ARGS` says.
    pub fn command(
        &self,
        verb: &str,
        options: &Options,
        elsewhere: Option<&Elsewhere>,
    ) -> Result<Command> {
        self.program.command(verb, options, elsewhere)
    }

    /// Whether an unknown can be known not to be null, or to have a prefix.
    pub fn refines_unknowns(&self) -> bool {
        self.version >= (1, 6)
    }

    pub fn has_provider_functions(&self) -> bool {
        self.is_at_least((1, 8), (1, 7))
    }

    /// Whether `convert` and `assumenotnull` with its kin are built in.
    pub fn has_assume_functions(&self) -> bool {
        self.product == Product::OpenTofu && self.version >= (1, 13)
    }

    pub fn has_plantimestamp(&self) -> bool {
        self.version >= (1, 5)
    }

    pub fn has_import_blocks(&self) -> bool {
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

    /// Whether `show` takes `-var`, which it needs to find modules and to decrypt a plan.
    pub fn takes_variables_at_show(&self) -> bool {
        self.is_at_least((1, 15), (1, 8))
    }

    /// Whether creating a resource sets off a `replace_triggered_by` that names it.
    pub fn triggers_on_create(&self) -> bool {
        self.product == Product::OpenTofu && self.version >= (1, 12)
    }

    fn is_at_least(&self, terraform: (u32, u32), opentofu: (u32, u32)) -> bool {
        match self.product {
            Product::Terraform => self.version >= terraform,
            Product::OpenTofu => self.version >= opentofu,
        }
    }

    pub(super) fn of(program: &Program) -> Result<Self> {
        let path = match program {
            Program::Direct(path) => path,
            Program::Terragrunt(unit) => &unit.cli,
        };
        let mut command = Program::Direct(path.clone()).command("version", &Options::NONE, None)?;
        // The check for a newer release is a call to the network.
        let output = match command.env("CHECKPOINT_DISABLE", "1").output() {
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
        Ok(Self { product, version, program: program.clone() })
    }
}

impl Program {
    pub fn locate(path: Option<&Path>) -> Result<Self> {
        match path {
            Some(path) if Unit::is_named_by(path) => Ok(Self::Terragrunt(Unit::here(path)?)),
            Some(path) => Ok(Self::Direct(path.to_owned())),
            None => on_path().map(Self::Direct),
        }
    }

    pub fn folder(&self) -> &Path {
        match self {
            Self::Direct(_) => Path::new("."),
            Self::Terragrunt(unit) => &unit.folder,
        }
    }

    pub fn command(
        &self,
        verb: &str,
        options: &Options,
        elsewhere: Option<&Elsewhere>,
    ) -> Result<Command> {
        let mut command = match (self, elsewhere) {
            (Self::Direct(path), None) => Command::new(path),
            (Self::Direct(path), Some(Elsewhere { folder, variables })) => {
                let mut command = Command::new(path);
                command.arg(format!("-chdir={}", folder.display())).envs(variables.iter().cloned());
                command
            }
            (Self::Terragrunt(unit), None) => unit.command(verb, None, &[])?,
            (Self::Terragrunt(unit), Some(Elsewhere { folder, variables })) => {
                unit.command(verb, Some(folder), variables)?
            }
        };
        command.arg(verb).stdin(Stdio::null());
        options.pass_to(&mut command, verb);
        Ok(command)
    }
}

fn on_path() -> Result<PathBuf> {
    let lock_file = fs::read_to_string(".terraform.lock.hcl").unwrap_or_default();
    let is_tofu_folder = lock_file.contains("\"tofu init\"");
    let names = if is_tofu_folder { ["tofu", "terraform"] } else { ["terraform", "tofu"] };
    let found = names.into_iter().find_map(|name| which::which(name).ok());
    found.context("neither terraform nor tofu is on PATH: name one with --cli")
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
