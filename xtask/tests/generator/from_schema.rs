//! `cargo xtask new --from-schema`, on the fixture provider, which has every kind of attribute.

use std::process::Command;

use anyhow::Result;
use codegen::model::required_providers_from;
use serde_json::Value;
use testbed::cli::Cli;
use testbed::sandbox::Sandbox;
use testbed::{cargo, files, process};

use crate::{Checkout, root};

/// Arguments with a default where nothing is computed: as each is reported, and its place in the
/// listing. Older CLIs list only the first.
const WITH_DEFAULT: [(&str, &str); 3] = [
    ("provider own-twin.folder", "/provider/block/attributes/folder"),
    (
        "list resource own-twin_record.prefix",
        "/list_resource_schemas/record/block/attributes/prefix",
    ),
    ("action own-twin_append.line", "/action_schemas/append/block/attributes/line"),
];

/// `own` is a repository that has been built already.
pub fn a_twin_of_the_fixture_serves_its_schema(own: &Checkout) -> Result<()> {
    // Built together, as the tests with a CLI build them.
    let ours: Vec<_> = codegen::load(root())?.into_iter().map(|provider| provider.name).collect();
    let original =
        Served::new(&mut cargo::build(root(), &ours), provider_address::OURS, "fixture")?;
    own.write(".fixture.json", &original.listing)?;
    let printed = own.xtask("new own-twin --provider --from-schema .fixture.json")?;
    // A listing shows an argument with a default as computed, and does not show the default.
    let mut expected = original.schema()?;
    for (place, pointer) in WITH_DEFAULT {
        let attribute = expected.pointer_mut(pointer).and_then(Value::as_object_mut);
        let is_listed = attribute.and_then(|attribute| attribute.remove("computed")).is_some();
        assert_eq!(printed.contains(place), is_listed, "{printed}");
    }

    let mut build = own.building(cargo::build(own.path(), &["own-twin".to_owned()]));
    let twin = Served::new(&mut build, "acme", "own-twin")?;
    assert_eq!(twin.schema()?, expected);

    files::write(&twin.sandbox.path().join("disk.tf"), &example_of_disk(own)?)?;
    let mut apply = twin.command(&["apply", "-auto-approve", "-json"]);
    let said = process::read(&mut apply).expect_err("nothing creates a disk").to_string();
    let file = "`create` goes into provider/own-twin/src/behaviour/resource_disk.rs";
    assert!(said.contains("Not written yet") && said.contains(file), "{said}");
    Ok(())
}

/// The example that was made up for it, without its `required_providers`.
fn example_of_disk(own: &Checkout) -> Result<String> {
    let page = own.read("provider/own-twin/docs/resources/disk.md")?;
    let example = xtask::markdown::code_blocks(&page, "terraform")[0];
    Ok(example[example.find("resource ").unwrap_or_default()..].to_owned())
}

/// A provider in a working directory that requires it.
struct Served {
    sandbox: Sandbox,
    name: &'static str,
    listing: String,
}

impl Served {
    fn new(build: &mut Command, origin: &str, name: &'static str) -> Result<Self> {
        let mut binaries = cargo::binaries(build.arg("--quiet"))?;
        binaries.retain(|binary| binary.provider == name);
        let sandbox = Sandbox::new(Cli::find(root())?, &binaries, &[])?;
        let required = required_providers_from(&origin.parse()?, name);
        files::write(&sandbox.path().join("main.tf"), required)?;
        let mut served = Self { sandbox, name, listing: String::new() };
        process::read(&mut served.command(&["init"]))?;
        served.listing = process::read(&mut served.command(&["providers", "schema", "-json"]))?;
        Ok(served)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.sandbox.command(self.sandbox.path());
        command.args(arguments);
        command
    }

    /// With the provider's name taken off the names of its types.
    fn schema(&self) -> Result<Value> {
        let listing = self.listing.replace(&format!("\"{}_", self.name), "\"");
        let listing: Value = serde_json::from_str(&listing)?;
        let providers = listing["provider_schemas"].as_object().into_iter().flatten();
        Ok(providers.map(|(_, schema)| schema.clone()).next().unwrap_or_default())
    }
}
