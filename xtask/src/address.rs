//! Carries the host and namespace in `schema/ADDRESS` to every file that names a provider.
//!
//! Rust reads them from the `provider-address` crate. Terraform takes only a literal as a `source`,
//! so modules, examples, pages and tests are rewritten in place.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use codegen::{Output, generated_notice};
use provider_address::Origin;
use testbed::files;

const SETTING: &str = "schema/ADDRESS";
/// It also records the origin that the other files were last given.
const CONSTANT: &str = "address/src/generated.rs";

const FOLDERS: [&str; 6] = ["docs", "examples", "modules", "provider", "schema", "tests"];
const EXTENSIONS: [&str; 4] = ["hcl", "md", "tf", "yaml"];

/// The origin of a checkout, once `gen` has carried it everywhere.
pub fn settled(root: &Path) -> Result<Origin> {
    let wanted = wanted(root)?;
    ensure!(
        last_written(root) == Some(wanted.to_string()),
        "{SETTING} has changed; run `cargo xtask gen` first"
    );
    Ok(wanted)
}

pub struct Readdress {
    wanted: Origin,
    outdated: BTreeSet<String>,
}

impl Readdress {
    pub fn read(root: &Path) -> Result<Self> {
        let wanted = wanted(root)?;
        // The generator was compiled with one origin, and files merged from upstream have the default.
        let mut outdated =
            BTreeSet::from([provider_address::OURS, provider_address::DEFAULT].map(str::to_owned));
        outdated.extend(last_written(root));
        outdated.remove(&wanted.to_string());
        Ok(Self { wanted, outdated })
    }

    /// Gives generated files the address, and adds the constant that Rust reads. That comes last,
    /// so that a run which is cut short can be repeated.
    pub fn complete(&self, generated: &mut Vec<Output>) {
        for output in generated.iter_mut() {
            output.text = self.rewrite(&output.text);
        }
        let notice = generated_notice(SETTING);
        let text = format!("// {notice}\n\npub const OURS: &str = \"{}\";\n", self.wanted);
        generated.push(Output { path: CONSTANT.into(), text });
    }

    /// The new text of each file that is not generated and has an outdated address.
    pub fn hand_written(&self, root: &Path, generated: &[Output]) -> Result<Vec<Output>> {
        let mut changed = Vec::new();
        if self.outdated.is_empty() {
            return Ok(changed);
        }
        for file in files_with_addresses(root)? {
            let path = file.strip_prefix(root)?.to_owned();
            if generated.iter().any(|output| output.path == path) {
                continue;
            }
            let old = fs::read_to_string(&file)
                .with_context(|| format!("cannot read {} as UTF-8", path.display()))?;
            let text = self.rewrite(&old);
            if text != old {
                changed.push(Output { path, text });
            }
        }
        Ok(changed)
    }

    fn rewrite(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for outdated in &self.outdated {
            text = replace_origin(&text, outdated, &self.wanted.to_string());
        }
        text
    }
}

/// Only where `old` is the whole start of an address, and not the end of a longer host.
fn replace_origin(text: &str, old: &str, new: &str) -> String {
    let mut replaced = String::new();
    let mut copied = 0;
    for (start, _) in text.match_indices(&format!("{old}/")) {
        let continues_a_host = text[..start]
            .ends_with(|before: char| before.is_alphanumeric() || before == '.' || before == '-');
        if !continues_a_host {
            replaced += &text[copied..start];
            replaced += new;
            copied = start + old.len();
        }
    }
    replaced + &text[copied..]
}

fn wanted(root: &Path) -> Result<Origin> {
    let text =
        fs::read_to_string(root.join(SETTING)).with_context(|| format!("cannot read {SETTING}"))?;
    let lines: Vec<_> = text
        .trim_start_matches('\u{feff}')
        .lines()
        .map(|line| line.split('#').next().unwrap_or_default().trim())
        .filter(|line| !line.is_empty())
        .collect();
    let [line] = lines[..] else {
        bail!("{SETTING} must hold one line of the form HOST/NAMESPACE, besides comments");
    };
    line.parse().with_context(|| format!("{line:?} in {SETTING} is not of the form HOST/NAMESPACE"))
}

fn last_written(root: &Path) -> Option<String> {
    let text = fs::read_to_string(root.join(CONSTANT)).ok()?;
    text.split('"').nth(1).map(str::to_owned)
}

fn files_with_addresses(root: &Path) -> Result<Vec<PathBuf>> {
    let mut found = files::entries(root)?;
    for folder in FOLDERS {
        add_files_below(&root.join(folder), &mut found)?;
    }
    found.retain(|file| {
        let extension = file.extension().unwrap_or_default();
        let is_test_code = extension == "rs" && file.starts_with(root.join("tests"));
        file.is_file() && (is_test_code || EXTENSIONS.iter().any(|known| extension == *known))
    });
    Ok(found)
}

fn add_files_below(folder: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
    for path in files::entries(folder)? {
        if path.is_symlink() {
            continue;
        }
        if path.is_dir() {
            add_files_below(&path, found)?;
        } else {
            found.push(path);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::replace_origin;

    #[test]
    fn only_the_whole_start_of_an_address_is_replaced() {
        let text =
            "a.b/c/value \"a.b/c/null\" mirror/a.b/c/x; not x.a.b/c/value, a.b/cd/x or a.b/c";
        assert_eq!(
            replace_origin(text, "a.b/c", "x.a.b/c"),
            "x.a.b/c/value \"x.a.b/c/null\" mirror/x.a.b/c/x; not x.a.b/c/value, a.b/cd/x or a.b/c"
        );
    }
}
