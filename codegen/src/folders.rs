//! Finds the schema files. A folder's name is its provider's, and a file's name is its type's.

use std::path::Path;
use std::{fs, io};

use provider_address::{Origin, SETTING};

use crate::grammar::Record;
use crate::grammar::file::{SHARED, record_of};
use crate::lower::{Lowering, Shared, api, names};
use crate::mistakes::{Mistakes, suggest};
use crate::model::{Kind, Provider};
use crate::node::Node;
use crate::{conform, rust, yaml};

/// The folders that hold a `schema` folder. `tests/` mirrors the layout of the root, for providers
/// that exist only to be tested.
const TREES: [&str; 2] = ["", "tests/"];

const PROVIDER_FILE: &str = "provider.yaml";
const SHARED_FILE: &str = "shared.yaml";

/// Every provider of the repository at `root`, or every mistake in their files.
pub fn load(root: &Path) -> Result<Vec<Provider>, Mistakes> {
    let mut loader = Loader { root, mistakes: Mistakes::default() };
    let origin = loader.origin();
    let mut providers: Vec<Provider> = Vec::new();
    for tree in TREES {
        for name in loader.list(&format!("{tree}schema")) {
            let folder = format!("{tree}schema/{name}");
            if providers.iter().any(|provider| provider.name == name) {
                let message = "there is another provider of this name; rename one";
                loader.mistakes.add_for_file(&folder, message);
            } else if root.join(&folder).is_dir() {
                providers.extend(loader.provider(tree, &name, &origin));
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
    fn origin(&mut self) -> Origin {
        let file = self.root.join(SETTING);
        if !file.exists() {
            return Origin::default();
        }
        let parse = |text: String| Origin::from_setting(&text).map_err(|why| format!("{why:#}"));
        read_text(&file).and_then(parse).unwrap_or_else(|message| {
            self.mistakes.add_for_file(SETTING, message);
            Origin::default()
        })
    }

    fn provider(&mut self, tree: &str, name: &str, origin: &Origin) -> Option<Provider> {
        let folder = format!("{tree}schema/{name}");
        if let Err(message) = names::check_provider_name(name) {
            self.mistakes.add_for_file(&folder, message);
        }
        let present = self.list(&folder);
        self.check_strays(&folder, &present);
        let shared = if present.iter().any(|file| file == SHARED_FILE) {
            let node = self.read(&format!("{folder}/{SHARED_FILE}"), &SHARED);
            node.map_or(Shared::Unreadable, Shared::Read)
        } else {
            Shared::Absent
        };

        let provider_file =
            self.read(&format!("{folder}/{PROVIDER_FILE}"), record_of(Kind::Provider));
        let mut definitions = Vec::new();
        let mut functions = Vec::new();
        for kind in Kind::TYPES {
            for (file, node) in self.files(&format!("{folder}/{}", kind.folder()), kind) {
                let mut lowering = Lowering::new(name, origin, kind, &shared, &mut self.mistakes)
                    .with_wire_case_of(provider_file.as_ref());
                if kind == Kind::Function {
                    functions.extend(lowering.function(&file, &node));
                    continue;
                }
                let mut definition = lowering.definition(&file, &node);
                lowering.take_attributes(&node, &mut definition.body, &definitions);
                lowering.check_listed(&definition.header, &definitions);
                definitions.push(definition);
            }
        }
        let node = provider_file?;
        let mut lowering = Lowering::new(name, origin, Kind::Provider, &shared, &mut self.mistakes)
            .with_wire_case_of(Some(&node));
        let provider = Provider {
            name: name.to_owned(),
            origin: origin.clone(),
            folder: format!("{tree}provider/{name}").into(),
            block: lowering.definition(name, &node),
            meta: lowering.meta(&node),
            definitions,
            functions,
        };
        self.check_unused_behaviour(&provider);
        api::check_across_files(&provider, &mut self.mistakes);
        Some(provider)
    }

    fn check_strays(&mut self, folder: &str, present: &[String]) {
        let mut expected = vec![PROVIDER_FILE, SHARED_FILE];
        expected.extend(Kind::TYPES.map(Kind::folder));
        for stray in present.iter().filter(|name| !expected.contains(&name.as_str())) {
            let path = format!("{folder}/{stray}");
            if is_yaml(stray) || self.root.join(&path).is_dir() {
                let advice = suggest(stray, expected.iter().copied());
                self.mistakes.add_for_file(&path, format!("`{stray}` would not be read; {advice}"));
            }
        }
    }

    /// Reports each behaviour file that would never be compiled, because its schema does not ask
    /// for it.
    fn check_unused_behaviour(&mut self, provider: &Provider) {
        for definition in [&provider.block].into_iter().chain(&provider.definitions) {
            let header = &definition.header;
            let file = provider.folder.join(rust::behaviour_file(header.kind, &header.name));
            if !definition.hand_written && self.root.join(&file).exists() {
                let message = format!(
                    "{} would never run; add `hand_written: true` here, or delete that file",
                    file.display()
                );
                self.mistakes.add_for_file(&header.source, message);
            }
        }
    }

    /// The name and the nodes of each readable file.
    fn files(&mut self, folder: &str, kind: Kind) -> Vec<(String, Node)> {
        let mut files = Vec::new();
        for file in self.list(folder).iter().filter(|file| is_yaml(file)) {
            let path = format!("{folder}/{file}");
            let Some(name) = file.strip_suffix(".yaml") else {
                let message = "the file would not be read; end its name in `.yaml`";
                self.mistakes.add_for_file(&path, message);
                continue;
            };
            if let Err(message) = names::check_name(name) {
                self.mistakes.add_for_file(&path, message);
            } else if let Some(node) = self.read(&path, record_of(kind)) {
                files.push((name.to_owned(), node));
            }
        }
        files
    }

    fn read(&mut self, path: &str, record: &Record) -> Option<Node> {
        let text = match read_text(&self.root.join(path)) {
            Ok(text) => text,
            Err(message) => {
                self.mistakes.add_for_file(path, message);
                return None;
            }
        };
        let mut node = yaml::parse(path, &text, &mut self.mistakes)?;
        conform::record(&mut node, record, &mut self.mistakes);
        Some(node)
    }

    /// The names in a folder, sorted and without hidden ones. A folder that is not there is empty.
    fn list(&mut self, folder: &str) -> Vec<String> {
        match visible_names(&self.root.join(folder)) {
            Ok(names) => names,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            Err(error) => {
                self.mistakes.add_for_file(folder, format!("cannot read the folder: {error}"));
                Vec::new()
            }
        }
    }
}

fn read_text(file: &Path) -> Result<String, String> {
    if fs::metadata(file).is_ok_and(|file| file.len() > yaml::MAX_FILE_BYTES) {
        return Err("the file is larger than 1 MiB; shorten it".to_owned());
    }
    fs::read_to_string(file)
        .map_err(|error| format!("cannot read the file: {error}; save it there as UTF-8"))
}

fn visible_names(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') {
            names.push(name);
        }
    }
    names.sort_unstable();
    Ok(names)
}

fn is_yaml(file: &str) -> bool {
    [".yaml", ".yml"].iter().any(|ending| file.to_lowercase().ends_with(ending))
}
