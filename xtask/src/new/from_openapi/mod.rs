//! `--from-openapi`: a provider in YAML alone, from an API's own description.

mod calls;
mod collection;
mod data_source;
mod dialect;
mod document;
mod guess;
mod members;
mod operation;
mod provider;
mod resource;
mod shape;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use codegen::model::Kind;

use self::collection::{Collection, singular, words};
use self::document::Document;
use self::guess::Guesses;
use super::files::{NewFile, template};
use super::{Start, input};

/// The files of a provider for these collections of an API: all but the crate's manifest.
pub fn start(provider: &str, file: &Path, paths: &[String]) -> Result<Start> {
    let document = input::read(file).and_then(|text| Document::parse(&text));
    convert(provider, &document.with_context(|| format!("cannot use {}", file.display()))?, paths)
}

fn convert(provider: &str, document: &Document, paths: &[String]) -> Result<Start> {
    let mut guesses = Guesses::default();
    let block = provider::keys(provider, document, &mut guesses)?;
    let mut files = vec![NewFile::schema(provider, Kind::Provider, provider, &block.to_yaml())];
    for path in paths {
        let types = plural_name(path, paths).and_then(|plural| {
            types_of(provider, &plural, &Collection::find(document, path)?, &mut guesses)
        });
        files.extend(types.with_context(|| format!("cannot make a resource of {path}"))?);
    }

    let mut advice = String::from("Yours to edit:\n");
    for file in &files {
        advice += &format!("  {}\n", file.path.display());
    }
    let list = format!("schema/{provider}/guesses.txt");
    advice += &format!(
        "\n{}The whole list is {list}. After an edit, run `cargo xtask gen`.",
        guesses.list(3)
    );
    files.push(NewFile::new(list, guesses.list(usize::MAX)));
    files.push(NewFile::new(format!("provider/{provider}/src/main.rs"), template!("main.rs")));
    Ok(Start { files, advice })
}

/// The resource, and a data source if the collection can be listed.
fn types_of(
    provider: &str,
    plural: &str,
    collection: &Collection,
    guesses: &mut Guesses,
) -> Result<Vec<NewFile>> {
    let name = singular(plural);
    let keys = resource::keys(&Kind::Resource.full_name(provider, &name), collection, guesses)?;
    let mut files = vec![NewFile::schema(provider, Kind::Resource, &name, &keys.to_yaml())];
    let full_name = Kind::DataSource.full_name(provider, plural);
    if let Some(keys) =
        collection.list.as_ref().and_then(|list| data_source::keys(&full_name, list, guesses))
    {
        files.push(NewFile::schema(provider, Kind::DataSource, plural, &keys.to_yaml()));
    }
    Ok(files)
}

/// A collection's name: the last word of its path, after the word before it if another path ends
/// alike.
fn plural_name(path: &str, all: &[String]) -> Result<String> {
    let own = words(path);
    let alike =
        |ending: &[String]| all.iter().filter(|other| words(other).ends_with(ending)).count();
    let name = match own.as_slice() {
        [.., parent, last] if alike(&own[own.len() - 1..]) > 1 => {
            ensure!(alike(&own[own.len() - 2..]) == 1, "another path would give the same name");
            format!("{}_{last}", singular(parent))
        }
        _ => own.last().context("it has no word to name it by")?.clone(),
    };
    ensure!(all.iter().filter(|other| words(other) == own).count() == 1, "it is given twice");
    codegen::check_name(&singular(&name)).map_err(|message| anyhow!(message))?;
    Ok(name)
}
