//! Carries the host and namespace in `schema/ADDRESS` to every file that names a provider.
//!
//! Generated files take them from the model. Terraform takes only a literal as a `source`, so this
//! repository's modules, examples, pages and tests are rewritten in place. Those of another
//! repository are not, since the addresses in them may well be of our providers.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use codegen::{Output, generated_notice};
use provider_address::{Origin, SETTING};
use toolbox::files;

/// The generated file with the providers' origin as a Rust constant. It also records the origin
/// that the other files were last given.
const CONSTANT: &str = "address/src/generated.rs";

const FOLDERS: [&str; 7] =
    ["docs", "examples", "modules", "provider", "schema", "tests", "tf-unknowns"];
const EXTENSIONS: [&str; 4] = ["hcl", "md", "tf", "yaml"];

/// The origin of a checkout, once `gen` has carried it to every provider's code.
pub fn settled(root: &Path) -> Result<Origin> {
    let origin = wanted(root)?;
    for provider in codegen::load(root)? {
        let registration = root.join(&provider.folder).join("src/generated/mod.rs");
        let code = fs::read_to_string(registration).unwrap_or_default();
        ensure!(
            code.split_whitespace().collect::<String>().contains(&format!("(\"{origin}\",")),
            "{SETTING} has changed; run `cargo xtask gen` first"
        );
    }
    Ok(origin)
}

fn wanted(root: &Path) -> Result<Origin> {
    let failure = || format!("cannot read {SETTING}");
    let text = fs::read_to_string(root.join(SETTING)).with_context(failure)?;
    Origin::from_setting(&text).with_context(failure)
}

pub struct Readdress {
    wanted: String,
    outdated: BTreeSet<String>,
    providers: Vec<String>,
}

impl Readdress {
    pub fn read(root: &Path) -> Result<Self> {
        let wanted = wanted(root)?.to_string();
        // The generator was compiled with one origin, and files merged from upstream have the default.
        let mut outdated =
            BTreeSet::from([provider_address::OURS, provider_address::DEFAULT].map(str::to_owned));
        outdated.extend(last_written(root));
        outdated.remove(&wanted);
        let mut providers = Vec::new();
        for folder in ["schema", "tests/schema"] {
            let entries = files::entries(&root.join(folder))?.into_iter();
            providers
                .extend(entries.filter_map(|entry| Some(entry.file_name()?.to_str()?.to_owned())));
        }
        Ok(Self { wanted, outdated, providers })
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
            text = self.replace_origin(&text, outdated);
        }
        text
    }

    fn replace_origin(&self, text: &str, old: &str) -> String {
        let mut replaced = String::new();
        let mut copied = 0;
        for (start, found) in text.match_indices(&format!("{old}/")) {
            if self.starts_an_address(&text[..start], old, &text[start + found.len()..]) {
                replaced += &text[copied..start];
                replaced += &self.wanted;
                copied = start + old.len();
            }
        }
        replaced + &text[copied..]
    }

    fn starts_an_address(&self, before: &str, origin: &str, after: &str) -> bool {
        let continues_a_host =
            before.ends_with(|last: char| last.is_alphanumeric() || last == '.' || last == '-');
        if origin.contains('/') {
            return !continues_a_host;
        }
        // A namespace alone is a plain word, which may also be a folder or a part of a URL.
        let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '-';
        let name = after.split(|letter| !is_in_name(letter)).next().unwrap_or_default();
        let names_a_provider =
            after.starts_with(['{', '*']) || self.providers.iter().any(|own| own == name);
        !continues_a_host && !before.ends_with('/') && names_a_provider
    }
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
    use super::Readdress;

    fn readdressed(text: &str, old: &str, new: &str) -> String {
        let outdated = [old.to_owned()].into();
        Readdress { wanted: new.into(), outdated, providers: vec!["value".into()] }.rewrite(text)
    }

    #[test]
    fn only_the_whole_start_of_an_address_is_replaced() {
        let text =
            "a.b/c/value \"a.b/c/null\" mirror/a.b/c/x; not x.a.b/c/value, a.b/cd/x or a.b/c";
        assert_eq!(
            readdressed(text, "a.b/c", "x.a.b/c"),
            "x.a.b/c/value \"x.a.b/c/null\" mirror/x.a.b/c/x; not x.a.b/c/value, a.b/cd/x or a.b/c"
        );
    }

    #[test]
    fn a_namespace_alone_is_replaced_only_before_a_provider() {
        assert_eq!(
            readdressed("\"c/value\" c/{name}; not a.b/c/value, c/values or c/x", "c", "a.b/c"),
            "\"a.b/c/value\" a.b/c/{name}; not a.b/c/value, c/values or c/x"
        );
    }
}
