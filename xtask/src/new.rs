//! `cargo xtask new`: the first files of a type or a provider, from `xtask/templates`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use codegen::model::{Kind, Provider};
use codegen::{json_schema, rust};
use testbed::files;

use crate::{generate, repository};

#[derive(clap::Args)]
pub struct Options {
    /// PROVIDER_NAME, such as value_greeting. With --provider, the provider's name alone
    name: String,
    /// A data source instead of a resource
    #[arg(long, group = "kind")]
    data_source: bool,
    /// An ephemeral resource, whose values are stored in no plan or state
    #[arg(long, group = "kind")]
    ephemeral: bool,
    /// A function, called as provider::PROVIDER::NAME. Functions are always hand-written
    #[arg(long, group = "kind")]
    function: bool,
    /// A whole new provider, with one resource
    #[arg(long, group = "kind")]
    provider: bool,
    /// With behaviour in Rust, and a starter impl
    #[arg(long)]
    hand_written: bool,
}

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../templates/", $name))
    };
}

/// The templates of one kind.
struct Templates {
    /// `None` for a kind that is always hand-written.
    schema_with_rules: Option<&'static str>,
    hand_written_schema: &'static str,
    behaviour: &'static str,
}

/// The type or function to start.
struct Starter<'a> {
    provider: &'a str,
    name: &'a str,
    kind: Kind,
    hand_written: bool,
}

struct NewFile {
    path: PathBuf,
    text: String,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    // Mistakes that are there already would stop the generation halfway through this command.
    let providers = codegen::load(root)?;
    let mut new_files = Vec::new();
    let starter;
    if options.provider {
        starter = Starter::in_new_provider(options, &providers)?;
        new_files.extend(provider_files(starter.provider));
    } else {
        starter = Starter::in_existing_provider(options, &providers)?;
    }
    new_files.extend(starter.files());

    for NewFile { path, .. } in &new_files {
        let exists = root.join(path).symlink_metadata().is_ok();
        ensure!(!exists, "{} exists; nothing was written", path.display());
    }
    if let Err(error) = write_and_generate(root, &new_files) {
        for file in &new_files {
            _ = fs::remove_file(root.join(&file.path));
        }
        return Err(error);
    }

    println!("\nYours to edit:");
    for file in &new_files {
        println!("  {}", file.path.display());
    }
    let demo = format!("cargo xtask demo {}_{}", starter.provider, starter.name);
    println!("After an edit, run `cargo xtask gen`. To try it, run `{demo}`.");
    Ok(())
}

fn write_and_generate(root: &Path, new_files: &[NewFile]) -> Result<()> {
    for file in new_files {
        files::write(&root.join(&file.path), &file.text)?;
    }
    generate::run(root, &generate::Options::default())
}

impl Options {
    fn kind(&self) -> Kind {
        if self.data_source {
            Kind::DataSource
        } else if self.ephemeral {
            Kind::EphemeralResource
        } else if self.function {
            Kind::Function
        } else {
            Kind::Resource
        }
    }
}

impl<'a> Starter<'a> {
    fn in_new_provider(options: &'a Options, providers: &[Provider]) -> Result<Self> {
        let provider = options.name.as_str();
        codegen::check_provider_name(provider).map_err(|message| anyhow!(message))?;
        let exists = providers.iter().any(|other| other.name == provider);
        ensure!(!exists, "the provider {provider} exists; nothing was written");
        let hand_written = options.hand_written;
        Ok(Self { provider, name: "example", kind: Kind::Resource, hand_written })
    }

    fn in_existing_provider(options: &'a Options, providers: &[Provider]) -> Result<Self> {
        let (provider, name) = options
            .name
            .split_once('_')
            .context("start the name with its provider's, as in value_greeting")?;
        codegen::check_name(name).map_err(|message| anyhow!(message))?;
        ensure!(
            providers.iter().any(|other| other.name == provider && repository::is_shipped(other)),
            "there is no provider {provider:?}; start the name with value_, \
             or run `cargo xtask new --provider {provider}`"
        );
        Ok(Self { provider, name, kind: options.kind(), hand_written: options.hand_written })
    }

    fn files(&self) -> Vec<NewFile> {
        let templates = templates_of(self.kind);
        match templates.schema_with_rules {
            Some(schema) if !self.hand_written => vec![self.schema_file(schema)],
            _ => vec![
                self.schema_file(templates.hand_written_schema),
                self.behaviour_file(templates.behaviour),
            ],
        }
    }

    fn schema_file(&self, template: &str) -> NewFile {
        let path = format!("schema/{}/{}/{}.yaml", self.provider, self.kind.folder(), self.name);
        NewFile { path: path.into(), text: modeline("../..", self.kind) + &self.fill(template) }
    }

    fn behaviour_file(&self, template: &str) -> NewFile {
        let folder = Path::new("provider").join(self.provider);
        let path = folder.join(rust::behaviour_file(self.kind, self.name));
        NewFile { path, text: self.fill(template) }
    }

    fn fill(&self, template: &str) -> String {
        template
            .replace("%PROVIDER%", self.provider)
            .replace("%NAME%", self.name)
            .replace("%MODULE%", &rust::module_name(self.kind, self.name))
            .replace("%STRUCT%", &rust::struct_name(self.kind, self.name))
    }
}

fn templates_of(kind: Kind) -> Templates {
    match kind {
        Kind::Resource => Templates {
            schema_with_rules: Some(template!("resource.yaml")),
            hand_written_schema: template!("resource_by_hand.yaml"),
            behaviour: template!("resource.rs"),
        },
        Kind::DataSource => Templates {
            schema_with_rules: Some(template!("data_source.yaml")),
            hand_written_schema: template!("data_source_by_hand.yaml"),
            behaviour: template!("data_source.rs"),
        },
        Kind::EphemeralResource => Templates {
            schema_with_rules: Some(template!("ephemeral_resource.yaml")),
            hand_written_schema: template!("ephemeral_resource_by_hand.yaml"),
            behaviour: template!("ephemeral_resource.rs"),
        },
        Kind::Function => Templates {
            schema_with_rules: None,
            hand_written_schema: template!("function.yaml"),
            behaviour: template!("function.rs"),
        },
        Kind::Provider => unreachable!("a new provider starts with a resource"),
    }
}

fn provider_files(name: &str) -> [NewFile; 3] {
    let file = |path: String, template: &str| NewFile {
        path: path.into(),
        text: template.replace("%PROVIDER%", name),
    };
    let schema = modeline("..", Kind::Provider) + template!("provider.yaml");
    [
        file(format!("schema/{name}/provider.yaml"), &schema),
        file(format!("provider/{name}/Cargo.toml"), template!("manifest.toml")),
        file(format!("provider/{name}/src/main.rs"), template!("main.rs")),
    ]
}

/// The comment by which editors find a file's JSON Schema.
fn modeline(up_to_schema_folder: &str, kind: Kind) -> String {
    let path = json_schema::path(kind).replacen("schema", up_to_schema_folder, 1);
    format!("# yaml-language-server: $schema={path}\n")
}
