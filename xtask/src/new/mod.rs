//! `cargo xtask new`: the first files of a type, a provider or a repository.

mod files;
mod from_openapi;
mod from_schema;
mod input;
mod notes;
mod repository;
mod starter;
mod upstream;
mod yaml;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use codegen::model::{Kind, Provider};
use toolbox::workspace;

use self::files::{NewFile, template};
use self::starter::Starter;
use self::upstream::Upstream;
use crate::repository::is_shipped;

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
    /// An action, which a resource triggers or a user invokes. Actions are always hand-written
    #[arg(long, group = "kind")]
    action: bool,
    /// A function, called as provider::PROVIDER::NAME. Functions are always hand-written
    #[arg(long, group = "kind")]
    function: bool,
    /// A whole new provider, with one resource
    #[arg(long, group = "kind")]
    provider: bool,
    /// With behaviour in Rust, and a starter impl
    #[arg(long)]
    hand_written: bool,
    /// Start the provider from what `terraform providers schema -json` prints
    #[arg(long, value_name = "FILE", requires = "provider")]
    from_schema: Option<PathBuf>,
    /// Start the provider from an API's description in OpenAPI 3 or Swagger 2, as JSON or YAML
    #[arg(long, value_name = "FILE", requires_all = ["provider", "paths"], conflicts_with_all = ["from_schema", "hand_written"])]
    from_openapi: Option<PathBuf>,
    /// The collections of that API that become resources, such as /orgs
    #[arg(long = "path", value_name = "PATH", num_args = 1.., requires = "from_openapi")]
    paths: Vec<String>,
    /// Put the provider into a repository of its own, which depends on this one
    #[arg(long, value_name = "FOLDER", requires = "provider")]
    repository: Option<PathBuf>,
    /// The URL from which that repository gets this one [default: this checkout's]
    #[arg(long, value_name = "URL", requires = "repository")]
    git: Option<String>,
}

pub fn run(root: &Path, options: &Options) -> Result<()> {
    // `requires` lets a flag of the same group stand in for --provider.
    let is_for_a_provider = options.repository.is_some()
        || options.from_schema.is_some()
        || options.from_openapi.is_some();
    ensure!(
        options.provider || !is_for_a_provider,
        "--repository, --from-schema and --from-openapi need --provider"
    );
    if let Some(folder) = &options.repository {
        return start_repository(root, folder, options);
    }
    // Mistakes that are there already would stop the generation halfway through this command.
    let providers = codegen::load(root)?;
    let start = if options.provider {
        let name = &options.name;
        let exists = providers.iter().any(|other| other.name == *name);
        ensure!(!exists, "the provider {name} exists; nothing was written");
        Start::of_provider(options, workspace::is_upstream(root))?
    } else {
        Start::of_type(options, &providers)?
    };
    files::create(root, &start.files)?;
    println!("{}", start.advice);
    Ok(())
}

fn start_repository(root: &Path, folder: &Path, options: &Options) -> Result<()> {
    let mut start = Start::of_provider(options, false)?;
    let upstream = Upstream::of_checkout(root, options.git.as_deref())?;
    start.files.extend(repository::files(root, &options.name, &upstream)?);
    files::create(&std::path::absolute(folder)?, &start.files)?;
    println!("{} depends on {} at {}.", folder.display(), upstream.url, upstream.commit);
    for caveat in &upstream.caveats {
        println!("Note: {caveat}");
    }
    println!("Run further commands in that folder.\n");
    println!("{}", start.advice);
    Ok(())
}

/// The files to write, and what to tell their author.
struct Start {
    files: Vec<NewFile>,
    advice: String,
}

impl Start {
    fn of_type(options: &Options, providers: &[Provider]) -> Result<Self> {
        let shipped = providers.iter().filter(|provider| is_shipped(provider));
        let names: Vec<_> = shipped.map(|provider| provider.name.as_str()).collect();
        let likely = names.last().unwrap_or(&"PROVIDER");
        let (provider, name) = options.name.split_once('_').with_context(|| {
            format!("start the name with its provider's, as in {likely}_greeting")
        })?;
        codegen::check_name(name).map_err(|message| anyhow!(message))?;
        ensure!(
            names.contains(&provider),
            "there is no provider {provider:?}; start the name with {likely}_, \
             or run `cargo xtask new --provider {provider}`"
        );
        let hand_written = options.hand_written;
        Ok(Self::of_starter(&Starter { provider, name, kind: options.kind(), hand_written }))
    }

    fn of_provider(options: &Options, is_upstream: bool) -> Result<Self> {
        let provider = options.name.as_str();
        codegen::check_provider_name(provider).map_err(|message| anyhow!(message))?;
        let mut start = match (&options.from_schema, &options.from_openapi) {
            (Some(file), _) => from_schema::start(provider, file)?,
            (None, Some(file)) => from_openapi::start(provider, file, &options.paths)?,
            (None, None) => Self::with_one_resource(provider, options.hand_written),
        };
        start.files.push(manifest(provider, is_upstream, options.from_openapi.is_some()));
        Ok(start)
    }

    fn with_one_resource(provider: &str, hand_written: bool) -> Self {
        let starter = Starter { provider, name: "example", kind: Kind::Resource, hand_written };
        let mut start = Self::of_starter(&starter);
        let schema = template!("provider.yaml").replace("%PROVIDER%", provider);
        start.files.push(NewFile::schema(provider, Kind::Provider, provider, &schema));
        start
            .files
            .push(NewFile::new(format!("provider/{provider}/src/main.rs"), template!("main.rs")));
        start
    }

    fn of_starter(starter: &Starter<'_>) -> Self {
        let files = starter.files();
        let mut advice = String::from("Yours to edit:\n");
        for file in &files {
            advice += &format!("  {}\n", file.path.display());
        }
        advice += &format!(
            "After an edit, run `cargo xtask gen`. To try it, run `cargo xtask demo {}_{}`.",
            starter.provider, starter.name
        );
        Self { files, advice }
    }
}

fn manifest(provider: &str, is_upstream: bool, has_api: bool) -> NewFile {
    let mut manifest = template!("manifest.toml").replace("%PROVIDER%", provider);
    if has_api {
        manifest = manifest
            .replace("[dependencies]\n", "[dependencies]\nprovider-rest.workspace = true\n");
    }
    if !is_upstream {
        // The licence of another repository is its author's to choose.
        manifest = manifest.replace("license.workspace = true\n", "");
    }
    NewFile::new(format!("provider/{provider}/Cargo.toml"), manifest)
}

impl Options {
    fn kind(&self) -> Kind {
        if self.data_source {
            Kind::DataSource
        } else if self.ephemeral {
            Kind::EphemeralResource
        } else if self.action {
            Kind::Action
        } else if self.function {
            Kind::Function
        } else {
            Kind::Resource
        }
    }
}
