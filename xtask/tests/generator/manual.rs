use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use testbed::files;
use xtask::markdown::{code_blocks, links};

use crate::{Checkout, root};

#[test]
fn every_snippet_of_the_manual_is_part_of_an_example() -> Result<()> {
    let mut examples = String::new();
    for folder in files::entries(&root().join("examples"))? {
        for file in files::entries(&folder)?.iter().filter(|file| file.is_file()) {
            examples += &fs::read_to_string(file)?;
        }
    }
    for page in [
        "modules/stable_keys/README.md",
        "docs/unknown-values.md",
        "modules/is_known/README.md",
        "modules/last_known/README.md",
    ] {
        let text = fs::read_to_string(root().join(page))?;
        let snippets = code_blocks(&text, "terraform");
        assert!(!snippets.is_empty(), "{page} has no snippet");
        for snippet in snippets {
            assert!(
                examples.contains(snippet),
                "{page} has a snippet that no example holds:\n{snippet}"
            );
        }
    }
    Ok(())
}

#[test]
fn the_key_tables_follow_the_grammar() -> Result<()> {
    let checkout = Checkout::new()?;
    let page = checkout.read("docs/schema.md")?;
    checkout.edit("docs/schema.md", "| `one_of` |", "| `any_of` |")?;
    assert!(checkout.refusal("gen --check").contains("stale: docs/schema.md"));
    checkout.xtask("gen")?;
    assert_eq!(checkout.read("docs/schema.md")?, page);
    Ok(())
}

#[test]
fn a_page_past_the_stated_limit_is_refused() -> Result<()> {
    let checkout = Checkout::new()?;
    let with_section = |bytes: usize| {
        let section = format!("sections: [{{ title: t, text: {} }}]", "x".repeat(bytes));
        let file = format!("description: d\nexamples: [{{ config: '' }}]\n{section}");
        checkout.write("schema/null/resources/long.yaml", &file)
    };
    with_section(499_000)?;
    checkout.xtask("gen")?;
    with_section(500_000)?;
    assert!(checkout.refusal("gen").contains("500000 bytes; shorten it"));
    Ok(())
}

#[test]
fn every_schema_file_leads_editors_to_its_json_schema() -> Result<()> {
    let checkout = Checkout::new()?;
    checkout.xtask("new acme --provider")?;
    for provider in codegen::load(checkout.path())? {
        for header in provider.headers() {
            let text = checkout.read(&header.source)?;
            let named = text
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("# yaml-language-server: $schema="));
            let named = beside(
                &checkout.path().join(&header.source),
                named.context(header.source.clone())?,
            );
            assert_eq!(
                named.canonicalize()?,
                checkout.path().join(codegen::json_schema::path(header.kind)).canonicalize()?
            );
        }
    }
    Ok(())
}

#[test]
fn every_link_of_the_manual_leads_somewhere() -> Result<()> {
    let others = ["README.md", "modules/is_known/README.md", "modules/last_known/README.md"]
        .map(|page| root().join(page));
    let pages = files::entries(&root().join("docs"))?.into_iter().chain(others);
    for page in pages.filter(|page| page.extension() == Some("md".as_ref())) {
        for link in links(&fs::read_to_string(&page)?) {
            let file = link.split('#').next().unwrap_or_default();
            let is_sound = link.contains("://") || beside(&page, file).exists();
            assert!(is_sound, "{} links to {link}", page.display());
        }
    }
    Ok(())
}

fn beside(file: &Path, relative: &str) -> PathBuf {
    file.with_file_name("").join(relative)
}
