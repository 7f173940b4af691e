//! The schema model as reference pages, in the format that the registries read.

mod api;
mod attributes;
mod examples;
mod facts;
mod identity;
mod markdown;
mod page;
mod rules;
mod signature;
mod wording;

use codegen::Output;
use codegen::model::{Header, Kind, Provider};

/// The size at which the registries cut a page off.
const MAX_PAGE_BYTES: usize = 500_000;

/// Every page of a provider, or the name of one that is too long.
pub fn files(provider: &Provider) -> Result<Vec<Output>, String> {
    let mut files = copies(provider, &provider.block.header, page::index(provider))?;
    for definition in &provider.definitions {
        files.extend(copies(provider, &definition.header, page::definition(provider, definition))?);
    }
    for function in &provider.functions {
        files.extend(copies(provider, &function.header, page::function(provider, function))?);
    }
    Ok(files)
}

/// A page in each place where it belongs.
fn copies(provider: &Provider, header: &Header, text: String) -> Result<Vec<Output>, String> {
    if text.len() >= MAX_PAGE_BYTES {
        return Err(format!(
            "the page of {} passes the registries' {MAX_PAGE_BYTES} bytes; shorten it",
            header.source
        ));
    }
    let mut copies = Vec::new();
    if let Some(path) = &header.also_written_to {
        copies.push(Output { path: path.into(), text: text.clone() });
    }
    copies.push(Output { path: provider.folder.join("docs").join(file_of(header)), text });
    Ok(copies)
}

fn file_of(header: &Header) -> String {
    if header.kind == Kind::Provider {
        return "index.md".to_owned();
    }
    format!("{}/{}.md", header.kind.folder(), header.name)
}
