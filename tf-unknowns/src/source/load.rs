//! Finding and reading every module that a root module calls.

use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::expr::{Expr, Numbering};
use super::files::{File, Files};
use super::{Block, BlockKind, Configuration, Gap, Module, Tree, folder, json, native};
use crate::terraform::Product;

const MAX_DEPTH: usize = 64;
const MAX_CALLS: usize = 50_000;
/// Other people's code that was copied into the repository.
const VENDOR_FOLDERS: [&str; 3] = ["vendor", "third_party", ".terraform"];

pub fn load(root: &Path, product: Product) -> Result<Configuration> {
    let mut loader = Loader {
        root,
        product,
        installed: installed_modules(root),
        modules: HashMap::new(),
        calls: 0,
        numbering: Numbering::default(),
        files: Files::default(),
        gaps: Vec::new(),
    };
    let tree = loader.tree(Path::new(""), &[], true)?;
    Ok(Configuration { root: tree, files: loader.files, gaps: loader.gaps })
}

struct Loader<'a> {
    root: &'a Path,
    product: Product,
    /// The folder of each call, by its names from the root, such as `network.subnets`.
    installed: HashMap<String, PathBuf>,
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
            let local = local_source(call).map(|source| normalised(&folder.join(source)));
            let is_local = local.is_some();
            let found = local.or_else(|| self.installed.get(&names.join(".")).cloned());
            let Some(folder) = found.filter(|folder| self.root.join(folder).is_dir()) else {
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

    fn module(&mut self, folder: &Path, is_users: bool) -> Result<Rc<Module>> {
        if let Some(module) = self.modules.get(folder) {
            return Ok(Rc::clone(module));
        }
        let path = self.root.join(folder);
        let names = folder::configuration_files(&path, self.product)
            .with_context(|| format!("cannot read {}", path.display()))?;
        let mut module = Module::default();
        for name in names {
            match self.blocks(&folder.join(name), is_users)? {
                Some(blocks) => blocks.into_iter().for_each(|block| module.add(block)),
                None => module.is_partial = true,
            }
        }
        Ok(Rc::clone(self.modules.entry(folder.to_owned()).or_insert(Rc::new(module))))
    }

    /// Nothing if the parser refuses the file, which leaves a gap.
    fn blocks(&mut self, name: &Path, is_users: bool) -> Result<Option<Vec<Block>>> {
        let path = self.root.join(name);
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let name = name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let file = File::new(name, path, &String::from_utf8_lossy(&bytes), is_users);
        let number = self.files.add(file);
        let file = self.files.get(number);
        let read = if file.is_json() { json::read } else { native::read };
        match read(&file.text, number, &mut self.numbering) {
            Ok(blocks) => Ok(Some(blocks)),
            Err(error) => {
                let place =
                    super::Place { file: file.name.clone(), line: file.line_of(error.position) };
                self.gaps.push(Gap::Syntax { place, message: error.message });
                Ok(None)
            }
        }
    }
}

fn local_source(call: &Block) -> Option<String> {
    let source = call.value("source").and_then(Expr::as_word)?.replace('\\', "/");
    (source.starts_with("./") || source.starts_with("../")).then_some(source)
}

/// Without `.`, and with `..` only at the start, as the CLI names files.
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

/// An absolute `TF_DATA_DIR` gives absolute folders, and files are named from the root module.
fn relative(folder: &Path, root: &Path) -> PathBuf {
    let from = |(levels, ancestor): (usize, &Path)| {
        let below = folder.strip_prefix(ancestor).ok().filter(|_| folder.is_absolute())?;
        Some(Path::new(&"../".repeat(levels)).join(below))
    };
    normalised(&root.ancestors().enumerate().find_map(from).unwrap_or_else(|| folder.to_owned()))
}

/// What `init` has downloaded. Before it has run, that is nothing.
fn installed_modules(root: &Path) -> HashMap<String, PathBuf> {
    #[derive(Default, Deserialize)]
    #[serde(rename_all = "PascalCase")]
    struct Manifest {
        modules: Vec<Record>,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "PascalCase")]
    struct Record {
        key: String,
        dir: PathBuf,
    }

    let data = env::var_os("TF_DATA_DIR").filter(|folder| !folder.is_empty());
    let data = root.join(data.unwrap_or_else(|| ".terraform".into()));
    let text = fs::read(data.join("modules/modules.json")).unwrap_or_default();
    let manifest: Manifest = serde_json::from_slice(&text).unwrap_or_default();
    let absolute_root = fs::canonicalize(root).unwrap_or_default();
    manifest
        .modules
        .into_iter()
        .map(|record| (record.key, relative(&record.dir, &absolute_root)))
        .collect()
}
