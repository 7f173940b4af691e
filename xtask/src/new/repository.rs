//! The files that make a folder a repository of providers, from `xtask/templates/repository`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::files::{NewFile, template};
use super::upstream::Upstream;

const TEMPLATES: [(&str, &str); 13] = [
    ("README.md", template!("repository/readme.md")),
    ("Cargo.toml", template!("repository/workspace.toml")),
    ("rustfmt.toml", "use_small_heuristics = \"Max\"\n"),
    (".cargo/config.toml", "[alias]\nxtask = \"run --quiet --bin tasks --\"\n"),
    (".gitattributes", "* text=auto eol=lf\n"),
    (".gitignore", "target/\n.terraform/\n*.tfstate\n*.tfstate.*\n*.tfplan\n"),
    (".github/workflows/ci.yml", template!("repository/ci.yml")),
    ("schema/ADDRESS", template!("repository/ADDRESS")),
    ("tests/Cargo.toml", template!("repository/tests.toml")),
    ("tests/cli.rs", "fn main() -> std::process::ExitCode {\n    acceptance::main()\n}\n"),
    ("tests/cases/%PROVIDER%.yaml", template!("repository/cases.yaml")),
    ("xtask/Cargo.toml", template!("repository/tasks.toml")),
    ("xtask/src/main.rs", "fn main() -> std::process::ExitCode {\n    xtask::main()\n}\n"),
];

/// The files of a new repository for this provider. `checkout` is the root of this repository.
pub fn files(checkout: &Path, provider: &str, upstream: &Upstream) -> Result<Vec<NewFile>> {
    // A JSON string is a TOML string too.
    let url = serde_json::Value::from(upstream.url.as_str());
    let dependency = format!("{{ git = {url}, rev = \"{}\" }}", upstream.commit);
    let fill = |text: &str| text.replace("%PROVIDER%", provider).replace("%UPSTREAM%", &dependency);
    let mut files = Vec::from(TEMPLATES.map(|(path, text)| NewFile::new(fill(path), fill(text))));
    files.push(NewFile::new("Cargo.lock", tested_versions(checkout)?));
    Ok(files)
}

/// The published crates of our lock file, so that the new repository starts from the versions that
/// were tested. Its first build drops those that it does not use.
fn tested_versions(checkout: &Path) -> Result<String> {
    let lock = fs::read_to_string(checkout.join("Cargo.lock")).context("cannot read Cargo.lock")?;
    let is_ours = |entry: &str| entry.starts_with("[[package]]") && !entry.contains("\nsource = ");
    let entries: Vec<_> = lock.split("\n\n").filter(|entry| !is_ours(entry)).collect();
    Ok(entries.join("\n\n"))
}
