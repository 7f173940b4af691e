//! `cargo xtask new`: the first files of a type or a provider, from `xtask/templates`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use codegen::model::Kind;
use codegen::{json_schema, rust};
use testbed::files;

use crate::generate;

#[derive(clap::Args)]
pub struct Options {
    /// PROVIDER_NAME, such as value_greeting. With --provider, the provider's name alone
    name: String,
    /// A data source instead of a resource
    #[arg(long, group = "kind")]
    data_source: bool,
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

type NewFile = (PathBuf, String);

pub fn run(root: &Path, options: &Options) -> Result<()> {
    // Mistakes that are there already would stop the generation halfway through this command.
    let providers = codegen::load(root)?;
    let exists = |name: &str| providers.iter().any(|provider| provider.name == name);
    let (files, example) = if options.provider {
        codegen::check_provider_name(&options.name).map_err(|message| anyhow!(message))?;
        ensure!(
            !exists(&options.name),
            "the provider {} exists; nothing was written",
            options.name
        );
        (provider_files(&options.name, options.hand_written), format!("{}_example", options.name))
    } else {
        let (provider, name) = options
            .name
            .split_once('_')
            .context("start the name with its provider's, as in value_greeting")?;
        codegen::check_name(name).map_err(|message| anyhow!(message))?;
        ensure!(
            exists(provider) && root.join("schema").join(provider).is_dir(),
            "there is no provider {provider:?}; start the name with value_, or run `cargo xtask new --provider {provider}`"
        );
        let kind = match options {
            Options { data_source: true, .. } => Kind::DataSource,
            Options { function: true, .. } => Kind::Function,
            _ => Kind::Resource,
        };
        (type_files(provider, kind, name, options.hand_written), options.name.clone())
    };
    for (path, _) in &files {
        ensure!(
            root.join(path).symlink_metadata().is_err(),
            "{} exists; nothing was written",
            path.display()
        );
    }

    let written = files.iter().try_for_each(|(path, text)| files::write(&root.join(path), text));
    if let Err(error) = written.and_then(|()| generate::run(root, &generate::Options::default())) {
        files.iter().for_each(|(path, _)| _ = fs::remove_file(root.join(path)));
        return Err(error);
    }
    println!("\nYours to edit:");
    files.iter().for_each(|(path, _)| println!("  {}", path.display()));
    println!("After an edit, run `cargo xtask gen`. To try it, run `cargo xtask demo {example}`.");
    Ok(())
}

fn type_files(provider: &str, kind: Kind, name: &str, hand_written: bool) -> Vec<NewFile> {
    let (schema, behaviour) = match (kind, hand_written) {
        (Kind::Function, _) => (template!("function.yaml"), Some(template!("function.rs"))),
        (Kind::DataSource, true) => {
            (template!("hand_written.yaml"), Some(template!("data_source.rs")))
        }
        (_, true) => (template!("hand_written.yaml"), Some(template!("resource.rs"))),
        (Kind::DataSource, false) => (template!("data_source.yaml"), None),
        (_, false) => (template!("resource.yaml"), None),
    };
    let fill = |template: &str| {
        let (block, prefix) =
            if kind == Kind::DataSource { ("data", "data.") } else { ("resource", "") };
        template
            .replace("%BLOCK%", block)
            .replace("%PREFIX%", prefix)
            .replace("%PROVIDER%", provider)
            .replace("%NAME%", name)
            .replace("%MODULE%", &rust::module_name(kind, name))
            .replace("%STRUCT%", &rust::struct_name(kind, name))
    };
    let schema = (
        format!("schema/{provider}/{}/{name}.yaml", kind.folder()).into(),
        modeline("../../..", kind) + &fill(schema),
    );
    let behaviour = behaviour.map(|code| {
        (Path::new("provider").join(provider).join(rust::behaviour_file(kind, name)), fill(code))
    });
    [schema].into_iter().chain(behaviour).collect()
}

fn provider_files(name: &str, hand_written: bool) -> Vec<NewFile> {
    let files = [
        (
            format!("schema/{name}/provider.yaml"),
            modeline("../..", Kind::Provider) + template!("provider.yaml"),
        ),
        (format!("provider/{name}/Cargo.toml"), template!("manifest.toml").to_owned()),
        (format!("provider/{name}/src/main.rs"), template!("main.rs").to_owned()),
    ];
    let files = files.map(|(path, text)| (path.into(), text.replace("%PROVIDER%", name)));
    [files.into(), type_files(name, Kind::Resource, "example", hand_written)].concat()
}

/// The comment by which editors find a file's JSON Schema.
fn modeline(to_root: &str, kind: Kind) -> String {
    let path = format!("{to_root}/{}", json_schema::path(kind)).replacen("../schema/", "", 1);
    format!("# yaml-language-server: $schema={path}\n")
}
