//! Each Rust example of docs/behaviour.md is a part of a provider, so it compiles and is tested.

use std::fs;
use std::path::Path;

use anyhow::Result;
use testbed::files;
use xtask::markdown::code_blocks;

#[test]
fn every_example_is_a_part_of_real_behaviour() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut sources = String::new();
    for provider in ["tests/provider/fixture", "provider/value"] {
        for file in files::entries(&root.join(provider).join("src/behaviour"))? {
            sources += &unindented(&fs::read_to_string(file)?);
        }
    }

    let page = fs::read_to_string(root.join("docs/behaviour.md"))?;
    let examples = code_blocks(&page, "rust");
    assert!(!examples.is_empty());
    for example in &examples {
        assert!(sources.contains(&unindented(example)), "no behaviour holds this:\n{example}");
    }
    Ok(())
}

fn unindented(code: &str) -> String {
    code.lines().map(|line| format!("{}\n", line.trim_start())).collect()
}
