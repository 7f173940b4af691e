//! `--from-schema`: schema files, and behaviour to fill in, from what a CLI lists of a provider.

mod function;
mod gaps;
mod identity;
mod listing;
mod members;
mod place;
mod size;
#[cfg(test)]
mod tests;
mod types;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use codegen::model::Kind;

use self::gaps::{Gap, Gaps};
use self::listing::{Named, Schema};
use self::place::Place;
use super::Start;
use super::files::{NewFile, template};
use super::starter::Starter;
use super::yaml::{Mapping, NOT_DESCRIBED, indented};

/// The files of the provider that a listing describes: all but the crate's manifest.
pub fn start(provider: &str, file: &Path) -> Result<Start> {
    let listed =
        listing::read(file, provider).with_context(|| format!("cannot use {}", file.display()))?;
    Ok(convert(provider, listed))
}

fn convert(provider: &str, listed: listing::Provider) -> Start {
    let mut conversion = Conversion {
        provider,
        files: Vec::new(),
        gaps: Gaps::default(),
        types: 0,
        identities: listed.resource_identity_schemas,
        identified: BTreeSet::new(),
    };
    conversion.definition(Kind::Provider, provider, listed.provider, None);
    conversion.definitions(Kind::Resource, listed.resource_schemas);
    conversion.definitions(Kind::DataSource, listed.data_source_schemas);
    conversion.definitions(Kind::EphemeralResource, listed.ephemeral_resource_schemas);
    conversion.definitions(Kind::ListResource, listed.list_resource_schemas);
    conversion.definitions(Kind::Action, listed.action_schemas);
    conversion.functions(&listed.functions);
    for (key, entries) in &listed.others {
        for name in entries.keys() {
            conversion.gaps.add(Gap::Feature(key.escape_debug().to_string()), name);
        }
    }
    conversion.finish()
}

struct Conversion<'a> {
    provider: &'a str,
    files: Vec<NewFile>,
    gaps: Gaps,
    /// How many types and functions have behaviour to fill in.
    types: usize,
    /// The identities, by the listed name of their resource, until that resource is written.
    identities: Named<listing::Identity>,
    /// The resources that were given an identity, by our name for them.
    identified: BTreeSet<String>,
}

impl Conversion<'_> {
    fn definitions(&mut self, kind: Kind, listed: Named<Schema>) {
        let mut taken = BTreeSet::new();
        for (full_name, schema) in listed {
            // The first word is the provider's name, which may be another than ours.
            let name = full_name.split_once('_').map_or("", |(_, name)| name);
            if codegen::check_name(name).is_err() || !taken.insert(name.to_owned()) {
                self.gaps.add(Gap::Name, &format!("{kind} {full_name}"));
            } else if kind == Kind::ListResource && !self.identified.contains(name) {
                self.gaps.add(Gap::Unidentified, &format!("{kind} {full_name}"));
            } else {
                let identity =
                    self.identities.remove(&full_name).filter(|_| kind == Kind::Resource);
                self.definition(kind, name, schema, identity);
            }
        }
    }

    fn definition(
        &mut self,
        kind: Kind,
        name: &str,
        Schema { version, mut block }: Schema,
        identity: Option<listing::Identity>,
    ) {
        let full_name = kind.full_name(self.provider, name);
        let path = format!("{kind} {full_name}");
        for removed in size::shrink_to_fit(&mut block) {
            self.gaps.add(Gap::TooLarge, &format!("{path}.{removed}"));
        }

        let mut keys = Mapping::default();
        keys.prose("description", &block.description, NOT_DESCRIBED);
        if kind != Kind::Provider {
            write_deprecation(&mut keys, block.deprecated, &block.deprecation_message);
            keys.flag("hand_written", !kind.is_request());
        }
        // Older state is not opened by guesswork: only its author knows what changed.
        let upgrades = version > 0 && kind == Kind::Resource;
        if upgrades {
            keys.number("version", version);
            keys.text("upgrade", "hand_written");
        } else if version > 0 {
            self.gaps.add(Gap::Version, &path);
        }
        let place = Place::top(kind, path);
        if let Some(listed) = identity
            && let Some(identity) = identity::keys(&listed, &block, &place, &mut self.gaps)
        {
            keys.nested("identity", &identity);
            self.identified.insert(name.to_owned());
        }
        let lines = members::write_body(&mut keys, &block, &place, &mut self.gaps);
        let example = self.example(kind, &full_name, lines);
        if kind == Kind::ListResource {
            let config = format!("provider \"{}\" {{}}", self.provider);
            keys.made_up_example(&[("config", &config), ("query", &example)]);
        } else {
            keys.made_up_example(&[("config", &example)]);
        }
        self.add(kind, name, &keys, upgrades);
    }

    /// The block that a configuration writes, around the lines that it must have.
    fn example(&self, kind: Kind, full_name: &str, mut lines: String) -> String {
        if kind.is_request() && !lines.is_empty() {
            lines = format!("config {{\n{}}}\n", indented(&lines));
        }
        if kind == Kind::ListResource {
            lines = format!("provider = {}\n{lines}", self.provider);
        }
        let label = if kind == Kind::Provider { "" } else { " \"example\"" };
        format!("{} \"{full_name}\"{label} {{\n{}}}", kind.keyword(), indented(&lines))
    }

    fn functions(&mut self, listed: &Named<listing::Function>) {
        for (name, function) in listed {
            let checked = codegen::check_name(name).map_err(|_| Gap::Name);
            match checked
                .and_then(|()| function::keys(self.provider, name, function, &mut self.gaps))
            {
                Ok(keys) => self.add(Kind::Function, name, &keys, false),
                Err(gap) => self.gaps.add(gap, &format!("function {name}")),
            }
        }
    }

    fn add(&mut self, kind: Kind, name: &str, keys: &Mapping, upgrades: bool) {
        self.files.push(NewFile::schema(self.provider, kind, name, &keys.to_yaml()));
        // The templates import only names that no generated struct can have.
        let behaviour = match kind {
            Kind::Provider => return,
            Kind::Resource if upgrades => template!("unwritten/upgraded_resource.rs"),
            Kind::Resource => template!("unwritten/resource.rs"),
            Kind::DataSource => template!("unwritten/data_source.rs"),
            Kind::EphemeralResource => template!("unwritten/ephemeral_resource.rs"),
            Kind::ListResource => template!("unwritten/list_resource.rs"),
            Kind::Action => template!("unwritten/action.rs"),
            Kind::Function => template!("unwritten/function.rs"),
        };
        let starter = Starter { provider: self.provider, name, kind, hand_written: true };
        self.files.push(starter.behaviour_file(behaviour));
        self.types += 1;
    }

    fn finish(self) -> Start {
        let Self { provider, mut files, gaps, types, .. } = self;
        let main = if types > 0 { template!("unwritten/main.rs") } else { template!("main.rs") };
        files.push(NewFile::new(format!("provider/{provider}/src/main.rs"), main));

        let mut advice = format!(
            "Types and functions: {types}. Each has a file in schema/{provider}/, and hooks to fill \
             in under provider/{provider}/src/behaviour/.\n\
             A listing does not tell defaults, constraints, import, or what forces replacement; \
             add those to the schema files.\n"
        );
        if gaps.is_empty() {
            advice += "Nothing was left out.";
        } else {
            let list = format!("schema/{provider}/left-out.txt");
            advice += &format!("\n{}The whole list is {list}.", gaps.list(3));
            files.push(NewFile::new(list, gaps.list(usize::MAX)));
        }
        Start { files, advice }
    }
}

/// Adds `deprecated` if it applies, with a stock message if there is none. Older CLIs list that
/// something is deprecated, and not why.
fn write_deprecation(keys: &mut Mapping, is_deprecated: bool, message: &str) {
    if is_deprecated || !message.is_empty() {
        keys.prose("deprecated", message, "It will be removed.");
    }
}
