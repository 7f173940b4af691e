//! The schema model as reference pages, in the format that the registries read.

mod attributes;
mod markdown;
mod page;
mod wording;

use codegen::Output;
use codegen::model::{Header, Kind, Provider};

/// The registries cut a page off here.
const MAX_PAGE_BYTES: usize = 500_000;

/// Every page of a provider, or the name of one that is too long.
pub fn files(provider: &Provider) -> Result<Vec<Output>, String> {
    let index = (&provider.block.header, page::index(provider));
    let definitions =
        provider.definitions.iter().map(|own| (&own.header, page::definition(provider, own)));
    let functions =
        provider.functions.iter().map(|own| (&own.header, page::function(provider, own)));
    let mut files = Vec::new();
    for (header, text) in [index].into_iter().chain(definitions).chain(functions) {
        if text.len() >= MAX_PAGE_BYTES {
            return Err(format!(
                "the page of {} passes the registries' {MAX_PAGE_BYTES} bytes; shorten it",
                header.source
            ));
        }
        files.extend(
            header
                .also_written_to
                .iter()
                .map(|path| Output { path: path.into(), text: text.clone() }),
        );
        files.push(Output { path: provider.folder.join("docs").join(file_of(header)), text });
    }
    Ok(files)
}

fn file_of(header: &Header) -> String {
    if header.kind == Kind::Provider {
        return "index.md".to_owned();
    }
    format!("{}/{}.md", header.kind.folder(), header.name)
}
