use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use testbed::cli::{Cli, Version};
use testbed::{cargo, files, process};
use xtask::markdown::code_blocks;

use crate::{Checkout, root};

#[test]
fn the_walk_through_and_every_starter_work() -> Result<()> {
    let _turn = Checkout::wait_to_build();
    let checkout = Checkout::new()?;
    let page = checkout.read("docs/add-a-resource.md")?;
    // The copy has no target/tools, and must not fetch a CLI again.
    let cli = Cli::find(root())?;
    let xtask = |arguments: &str| {
        process::read(checkout.xtask_command(arguments).env("TF_ACC_TERRAFORM_PATH", &cli.path))
    };

    let (mut printed, mut demos) = (String::new(), 0);
    let pieces: Vec<_> = page.split("```").collect();
    for pair in pieces.chunks_exact(2) {
        let (language, block) = pair[1].split_once('\n').context("an empty code block")?;
        match language {
            "shell" => {
                for arguments in block.lines().map(|line| line.trim_start_matches("cargo xtask ")) {
                    printed = xtask(arguments)?;
                }
            }
            "text" => {
                assert!(printed.contains(block), "{printed}");
                demos += 1;
            }
            // The file is the last path that the text before the block names.
            _ => checkout.write(
                pair[0]
                    .rsplit('`')
                    .find(|span| span.starts_with(['s', 'p']) && span.contains('/'))
                    .context("no file is named")?,
                block,
            )?,
        }
    }
    assert_eq!(demos, 2);

    let starters = [
        "value_a",
        "value_type --hand-written",
        "value_b --data-source",
        "value_string --data-source --hand-written",
        "value_self --function",
        "null_mod --hand-written",
        "acme --provider",
    ];
    starters.iter().try_for_each(|starter| xtask(&format!("new {starter}")).map(drop))?;
    let function = (cli.version >= Version::new(1, 8)).then_some("value_self");
    for example in ["value_a", "value_type", "value_b", "value_string", "null_mod", "acme_example"]
        .into_iter()
        .chain(function)
    {
        let printed = xtask(&format!("demo {example}"))?;
        assert!(printed.to_lowercase().trim_end().ends_with("\"hello\""), "{printed}");
    }
    process::read(
        checkout.building(cargo::command(checkout.path())).args(["fmt", "--all", "--check"]),
    )
    .map(drop)
}

#[test]
fn every_snippet_of_the_manual_is_part_of_an_example() -> Result<()> {
    let mut examples = String::new();
    for folder in files::entries(&root().join("examples"))? {
        for file in files::entries(&folder)?.iter().filter(|file| file.is_file()) {
            examples += &fs::read_to_string(file)?;
        }
    }
    for page in [
        "README.md",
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
fn the_reference_names_every_key() -> Result<()> {
    let reference = fs::read_to_string(root().join("docs/schema.md"))?;
    for file in codegen::json_schema::files() {
        let schema: serde_json::Value = serde_json::from_str(&file.text)?;
        let records = schema["definitions"]
            .as_object()
            .into_iter()
            .flat_map(|records| records.values())
            .chain([&schema]);
        for key in records
            .filter_map(|record| record["properties"].as_object())
            .flat_map(|keys| keys.keys())
        {
            let is_named = [format!("`{key}`"), format!("{key}:")]
                .iter()
                .any(|spelling| reference.contains(spelling));
            assert!(is_named, "docs/schema.md lacks `{key}`");
        }
    }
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
        for link in fs::read_to_string(&page)?
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
        {
            assert!(
                link.contains("://") || beside(&page, link).exists(),
                "{} links to {link}",
                page.display()
            );
        }
    }
    Ok(())
}

fn beside(file: &Path, relative: &str) -> PathBuf {
    file.with_file_name("").join(relative)
}
