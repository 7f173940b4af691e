//! Finds the schema files. A folder's name is its provider's, and a file's name is its type's.

use std::fs;
use std::path::Path;

use crate::conform;
use crate::grammar::{self, Record};
use crate::lower::{self, Lowering, names};
use crate::mistakes::{Mistakes, suggest};
use crate::model::{Kind, Provider};
use crate::yaml::{self, Node};

/// `tests/` mirrors the layout of the root, for providers that exist only to be tested.
const TREES: [&str; 2] = ["", "tests/"];

/// Every provider of the repository at `root`, or every mistake in their files.
pub fn load(root: &Path) -> Result<Vec<Provider>, Mistakes> {
    let mut loader = Loader { root, mistakes: Mistakes::default() };
    let mut providers: Vec<Provider> = Vec::new();
    for tree in TREES {
        for name in loader.list(&format!("{tree}schema")) {
            let folder = format!("{tree}schema/{name}");
            if providers.iter().any(|provider| provider.name == name) {
                loader
                    .mistakes
                    .add_for_file(&folder, "there is another provider of this name; rename one");
            } else if root.join(&folder).is_dir() {
                providers.extend(loader.provider(tree, &name));
            }
        }
    }
    if loader.mistakes.is_empty() { Ok(providers) } else { Err(loader.mistakes) }
}

struct Loader<'a> {
    root: &'a Path,
    mistakes: Mistakes,
}

impl Loader<'_> {
    fn provider(&mut self, tree: &str, provider: &str) -> Option<Provider> {
        let folder = format!("{tree}schema/{provider}");
        if let Err(message) = names::check_provider_name(provider) {
            self.mistakes.add_for_file(&folder, message);
        }
        let expected =
            [["provider.yaml", "shared.yaml"].as_slice(), &Kind::TYPES.map(Kind::folder)].concat();
        let present = self.list(&folder);
        for stray in present.iter().filter(|name| !expected.contains(&name.as_str())) {
            let path = format!("{folder}/{stray}");
            if is_yaml(stray) || self.root.join(&path).is_dir() {
                let advice = suggest(stray, expected.iter().copied());
                self.mistakes.add_for_file(&path, format!("`{stray}` would not be read; {advice}"));
            }
        }
        let shared = match present.iter().any(|name| name == "shared.yaml") {
            true => {
                lower::Shared::new(self.read(&format!("{folder}/shared.yaml"), &grammar::SHARED))
            }
            false => lower::Shared::none(),
        };

        let (mut definitions, mut functions) = (Vec::new(), Vec::new());
        for kind in Kind::TYPES {
            for (name, node) in self.files(&format!("{folder}/{}", kind.folder()), kind) {
                let mut lowering = Lowering::new(provider, kind, &shared, &mut self.mistakes);
                match kind {
                    Kind::Function => functions.extend(lowering.function(&name, &node)),
                    _ => definitions.push(lowering.definition(&name, &node)),
                }
            }
        }
        let node =
            self.read(&format!("{folder}/provider.yaml"), grammar::file_of(Kind::Provider))?;
        let mut lowering = Lowering::new(provider, Kind::Provider, &shared, &mut self.mistakes);
        Some(Provider {
            name: provider.to_owned(),
            folder: format!("{tree}provider/{provider}").into(),
            block: lowering.definition(provider, &node),
            meta: lowering.meta(&node),
            definitions,
            functions,
        })
    }

    fn files(&mut self, folder: &str, kind: Kind) -> Vec<(String, Node)> {
        let files = self.list(folder).into_iter().filter(|file| is_yaml(file));
        let read = |file: String| {
            let path = format!("{folder}/{file}");
            let name = file
                .strip_suffix(".yaml")
                .ok_or("the file would not be read; end its name in `.yaml`".into());
            match name.and_then(|name| names::check_name(name).map(|()| name)) {
                Ok(name) => Some((name.to_owned(), self.read(&path, grammar::file_of(kind))?)),
                Err(message) => {
                    self.mistakes.add_for_file(&path, message);
                    None
                }
            }
        };
        files.filter_map(read).collect()
    }

    fn read(&mut self, path: &str, record: &Record) -> Option<Node> {
        let file = self.root.join(path);
        let text = if fs::metadata(&file).is_ok_and(|file| file.len() > yaml::MAX_FILE_BYTES) {
            Err("the file is larger than 1 MiB; shorten it".to_owned())
        } else {
            fs::read_to_string(file)
                .map_err(|error| format!("cannot read the file: {error}; save it there as UTF-8"))
        };
        let text = text.map_err(|message| self.mistakes.add_for_file(path, message)).ok()?;
        let mut node = yaml::parse(path, &text, &mut self.mistakes)?;
        conform::record(&mut node, record, &mut self.mistakes);
        Some(node)
    }

    /// The names in a folder, sorted and without hidden ones. A folder that is not there is empty.
    fn list(&mut self, folder: &str) -> Vec<String> {
        let entries =
            fs::read_dir(self.root.join(folder)).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let entries = entries.unwrap_or_else(|error| {
            if error.kind() != std::io::ErrorKind::NotFound {
                self.mistakes.add_for_file(folder, format!("cannot read the folder: {error}"));
            }
            Vec::new()
        });
        let names = entries.iter().map(|entry| entry.file_name().to_string_lossy().into_owned());
        let mut names: Vec<_> = names.filter(|name| !name.starts_with('.')).collect();
        names.sort_unstable();
        names
    }
}

fn is_yaml(file: &str) -> bool {
    [".yaml", ".yml"].iter().any(|ending| file.to_lowercase().ends_with(ending))
}
