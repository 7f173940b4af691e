//! Finding and reading every module that a root module calls.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use super::block::{Block, BlockKind};
use super::configuration::{Configuration, Tree};
use super::expr::{Kind, Numbering};
use super::files::{File, Files, Place};
use super::gap::Gap;
use super::installed::{self, Installed};
use super::module::Module;
use super::{folder, json, native};
use crate::terraform::Product;

const MAX_DEPTH: usize = 64;
const MAX_CALLS: usize = 50_000;
/// The names of folders that hold other people's code, copied into the repository.
const VENDOR_FOLDERS: [&str; 3] = ["vendor", "third_party", ".terraform"];

impl Configuration {
    /// Reads the root module in this folder. The product decides whether `.tofu` files count.
    pub fn load(root: &Path, product: Product) -> Result<Self> {
        Self::load_edited(root, product, &BTreeMap::new())
    }

    /// Reads the root module as if the files in `edited` had been saved. Each text there goes by
    /// its [`File::name`].
    pub fn load_edited(
        root: &Path,
        product: Product,
        edited: &BTreeMap<String, String>,
    ) -> Result<Self> {
        let mut loader = Loader {
            root,
            edited,
            product,
            installed: installed::modules(root),
            modules: HashMap::new(),
            calls: 0,
            numbering: Numbering::default(),
            files: Files::default(),
            gaps: Vec::new(),
        };
        let tree = loader.tree(Path::new(""), &[], true)?;
        Ok(Self { folder: root.to_owned(), root: tree, files: loader.files, gaps: loader.gaps })
    }
}

/// Where a call's module should be.
struct Location {
    /// The module's folder. Missing if only `init` can tell, and it has not run.
    folder: Option<PathBuf>,
    is_local: bool,
}

struct Loader<'a> {
    root: &'a Path,
    edited: &'a BTreeMap<String, String>,
    product: Product,
    installed: HashMap<String, Installed>,
    modules: HashMap<PathBuf, Rc<Module>>,
    calls: usize,
    numbering: Numbering,
    files: Files,
    gaps: Vec<Gap>,
}

impl Loader<'_> {
    fn tree(&mut self, folder: &Path, names: &[&str], is_users: bool) -> Result<Tree> {
        self.calls += 1;
        ensure!(self.calls <= MAX_CALLS, "there are more than {MAX_CALLS} module calls");
        ensure!(
            names.len() <= MAX_DEPTH,
            "modules are nested more than {MAX_DEPTH} deep below module.{}: does one call itself?",
            names[0]
        );
        let module = self.module(folder, is_users)?;
        let mut children = BTreeMap::new();
        for call in module.blocks_of(BlockKind::Module) {
            let names = [names, &[call.labels[0].as_str()]].concat();
            let Location { folder, is_local } = self.locate(call, folder, &names.join("."));
            let Some(folder) = folder.filter(|folder| self.root.join(folder).is_dir()) else {
                let place = self.files.place(call.header);
                self.gaps.push(Gap::Module { name: call.name(), place, is_local });
                continue;
            };
            let is_vendored = folder.iter().any(|part| VENDOR_FOLDERS.iter().any(|it| part == *it));
            let child = self.tree(&folder, &names, is_users && is_local && !is_vendored)?;
            children.insert(call.labels[0].clone(), child);
        }
        Ok(Tree { module, children })
    }

    fn locate(&self, call: &Block, caller: &Path, key: &str) -> Location {
        let installed = self.installed.get(key);
        // A source with a variable in it is the one that `init` worked out.
        let source = match call.value("source").map(|source| &source.kind) {
            Some(Kind::Text(source)) => Some(&**source),
            _ => installed.map(|module| module.source.as_str()),
        };
        let source = source.unwrap_or_default().replace('\\', "/");
        let is_local = source.starts_with("./") || source.starts_with("../");
        let folder = if is_local {
            // The CLI follows a symbolic link, so a `../` in the module starts where the link ends.
            fs::canonicalize(self.root.join(normalised(&caller.join(source)))).ok()
        } else {
            installed.map(|module| module.folder.clone())
        };
        Location { folder: folder.map(|folder| relative(&folder, self.root)), is_local }
    }

    fn module(&mut self, folder: &Path, is_users: bool) -> Result<Rc<Module>> {
        if let Some(module) = self.modules.get(folder) {
            return Ok(Rc::clone(module));
        }
        let path = self.root.join(folder);
        let mut names =
            folder::file_names(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let edited =
            self.edited.keys().filter_map(|name| Path::new(name).strip_prefix(folder).ok());
        let edited = edited.filter(|name| name.components().count() == 1);
        names.extend(edited.map(|name| name.to_string_lossy().into_owned()));
        let mut module = Module::new(folder.to_owned());
        for name in folder::configuration_files(names, self.product) {
            match self.blocks(&folder.join(name), is_users)? {
                Some(blocks) => blocks.into_iter().for_each(|block| module.add(block)),
                None => module.is_partial = true,
            }
        }
        Ok(Rc::clone(self.modules.entry(folder.to_owned()).or_insert(Rc::new(module))))
    }

    /// The blocks of a file. Nothing if the parser refuses it, which leaves a gap.
    fn blocks(&mut self, name: &Path, is_users: bool) -> Result<Option<Vec<Block>>> {
        let path = self.root.join(name);
        let name = name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let bytes = match self.edited.get(&name) {
            Some(text) => text.clone().into_bytes(),
            None => fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?,
        };
        let file = File::new(name, path, String::from_utf8_lossy(&bytes).into_owned(), is_users);
        let number = self.files.add(file);
        let file = self.files.get(number);
        let read = if file.is_json() { json::read } else { native::read };
        match read(&file.text, number, &mut self.numbering) {
            Ok(blocks) => Ok(Some(blocks)),
            Err(error) => {
                let place = Place { file: file.name.clone(), line: file.line_of(error.position) };
                self.gaps.push(Gap::Syntax { place, message: error.message });
                Ok(None)
            }
        }
    }
}

/// The path without `.`, and with `..` only at the start, as the CLI names files.
fn normalised(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if result.file_name().is_some() => _ = result.pop(),
            other => result.push(other),
        }
    }
    result
}

/// The way from the root module to a folder, which may be absolute.
fn relative(folder: &Path, root: &Path) -> PathBuf {
    let root = fs::canonicalize(root).unwrap_or_default();
    let from = |(levels, ancestor): (usize, &Path)| {
        let below = folder.strip_prefix(ancestor).ok().filter(|_| folder.is_absolute())?;
        Some(Path::new(&"../".repeat(levels)).join(below))
    };
    normalised(&root.ancestors().enumerate().find_map(from).unwrap_or_else(|| folder.to_owned()))
}
