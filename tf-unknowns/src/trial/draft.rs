//! The edits of a trial, and the mirror that has them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::mirror::Mirror;
use super::splice::{Splice, SpliceChange, spliced};
use crate::address::Address;
use crate::address::syntax::quoted;
use crate::source::line_endings::in_style_of;
use crate::source::{Block, BlockKind, Configuration, Span, Tree};
use crate::terraform::{self, Cli, Options, Planned};

/// An expression of any type whose value no plan knows. In an apply it is null.
pub const UNKNOWN: &str = "jsondecode(replace(timestamp(), \"/.+/\", \"null\"))";

const ADDED_FILE: &str = "tf_unknowns_trial.tf";
/// The file for a trial's overrides. Its name sorts last, since the CLI merges override files in
/// the order of their names.
const OVERRIDE_FILE: &str = "zzz_tf_unknowns_override.tf";

/// A set of edits to the configuration, to be planned in a mirror. No edit of an expression moves a
/// line, so the errors of its plan still point into the user's files.
#[derive(Clone)]
pub struct Trial<'a> {
    pub cli: &'a Cli,
    pub configuration: &'a Configuration,
    /// The edits inside files, by the number of the file.
    splices: BTreeMap<usize, Vec<Splice>>,
    /// The texts of whole files, by their paths relative to the root module.
    files: BTreeMap<PathBuf, String>,
    /// The blocks to add, by the file that gets them.
    blocks: BTreeMap<PathBuf, BTreeSet<String>>,
    locals: usize,
}

impl<'a> Trial<'a> {
    pub fn new(cli: &'a Cli, configuration: &'a Configuration) -> Self {
        let (splices, files, blocks) = Default::default();
        Self { cli, configuration, splices, files, blocks, locals: 0 }
    }

    /// Makes a plan that is only looked at.
    pub fn plan(&self, options: &Options) -> Result<Planned> {
        self.mirror()?.plan(self.cli, options)
    }

    /// Makes a plan that may be applied from the user's folder. `looks` say how to render it.
    pub fn plan_to_apply(&self, options: &Options, looks: &Options) -> Result<Planned> {
        if self.splices.is_empty() && self.files.is_empty() && self.blocks.is_empty() {
            return self.cli.plan_aloud(options, looks, None);
        }
        let mirror = self.mirror()?;
        let planned = self.cli.plan_aloud(options, looks, Some(mirror.elsewhere()))?;
        let top = mirror.top().to_string_lossy();
        let mut changes = planned.plan.iter().flat_map(|plan| &plan.changes);
        if let Some(change) = changes.find(|it| it.whole().after.to_string().contains(&*top)) {
            bail!(
                "{} takes the absolute path of its folder, so it cannot be planned in a copy",
                change.address
            );
        }
        Ok(planned)
    }

    pub fn mirror(&self) -> Result<Mirror> {
        let mut mirror = Mirror::new(self.cli.folder())?;
        let mut trial = self.clone();
        let moves_modules = trial.move_downloaded_modules(&mut mirror)?;
        trial.keep_real_paths(&mirror, moves_modules);
        mirror.fill(&trial.into_files())?;
        Ok(mirror)
    }

    /// Puts this text, as it is, in the place of a span.
    pub fn replace(&mut self, span: Span, text: &str) {
        self.splice(span, SpliceChange::Replace(text.to_owned()));
    }

    /// Puts an expression in the place of another, in a file of either syntax.
    pub fn replace_expression(&mut self, span: Span, expression: &str) {
        let lines = self.configuration.files.text(span).matches('\n').count();
        let text = match lines {
            0 => expression.to_owned(),
            _ => format!("({expression}{})", "\n".repeat(lines)),
        };
        self.splice(span, SpliceChange::Replace(self.escaped(span, &text)));
    }

    /// Makes an expression part of a larger one, in which it stands between brackets.
    pub fn wrap(&mut self, span: Span, before: &str, after: &str) {
        // A heredoc's marker has to end its line.
        let last_line = self.configuration.files.text(span).rsplit_once('\n').map(|(_, it)| it);
        let ends_in_marker =
            last_line.is_some_and(|it| hcl_edit::Ident::try_new(it.trim()).is_ok());
        let after = if ends_in_marker { format!("\n{after}") } else { after.to_owned() };
        let (before, after) = (self.escaped(span, before), self.escaped(span, &after));
        self.splice(span, SpliceChange::Wrap { before, after });
    }

    /// Gives a file, named from the root module, this whole text. It need not exist.
    pub fn write(&mut self, name: &str, text: &str) {
        self.files.insert(name.into(), text.to_owned());
    }

    /// Adds blocks to the module that has this span.
    pub fn add(&mut self, beside: Span, blocks: &str) {
        let file = self.folder_of(beside).join(ADDED_FILE);
        self.blocks.entry(file).or_default().insert(blocks.to_owned());
    }

    pub fn add_to_root(&mut self, blocks: &str) {
        self.blocks.entry(ADDED_FILE.into()).or_default().insert(blocks.to_owned());
    }

    /// Adds a local to the module that has this span, and returns a reference to it.
    pub fn local(&mut self, beside: Span, expression: &str) -> String {
        self.locals += 1;
        let name = format!("tf_unknowns_{}", self.locals);
        self.add(beside, &format!("locals {{\n{name} = {expression}\n}}"));
        format!("local.{name}")
    }

    /// Sets arguments of a block in an override file.
    pub fn override_block(&mut self, block: &Block, arguments: &str) {
        let keyword = match block.kind {
            BlockKind::Resource => "resource",
            BlockKind::Data => "data",
            BlockKind::Ephemeral => "ephemeral",
            BlockKind::Action => "action",
            BlockKind::Module => "module",
            BlockKind::Import => "import",
            BlockKind::Provider => "provider",
            BlockKind::Variable => "variable",
            BlockKind::Locals => "locals",
            BlockKind::Output => "output",
            BlockKind::Terraform => "terraform",
        };
        let labels: Vec<_> = block.labels.iter().map(|label| quoted(label)).collect();
        let text = format!("{keyword} {} {{\n{arguments}\n}}", labels.join(" "));
        let file = self.folder_of(block.header).join(OVERRIDE_FILE);
        self.blocks.entry(file).or_default().insert(text);
    }

    /// The source of the module at this address, unless it is not installed.
    pub fn module(&self, address: &Address) -> Option<&'a Tree> {
        let mut steps = address.steps().iter();
        steps.try_fold(&self.configuration.root, |tree, step| tree.children.get(step.called()?))
    }

    /// The block of a resource or a module call, unless the source no longer has it.
    pub fn block(&self, address: &Address) -> Option<&'a Block> {
        self.module(&address.module())?.module.block(address.name())
    }

    /// The source of each module, once for each call.
    pub fn modules(&self) -> Vec<(Address, &'a Tree)> {
        let mut modules = vec![(Address::ROOT, &self.configuration.root)];
        let mut next = 0;
        while let Some((address, tree)) = modules.get(next).cloned() {
            let child = |(name, tree)| (address.join(&format!("module.{name}"), None), tree);
            modules.extend(tree.children.iter().map(child));
            next += 1;
        }
        modules
    }

    fn splice(&mut self, span: Span, change: SpliceChange) {
        let splice = Splice { range: span.range(), change };
        let splices = self.splices.entry(span.file).or_default();
        if !splices.contains(&splice) {
            splices.push(splice);
        }
    }

    /// The text as it has to be written at this span. In a JSON file it is escaped, since an
    /// expression there stands inside a string.
    fn escaped(&self, span: Span, text: &str) -> String {
        if !self.configuration.files.of(span).is_json() {
            return text.to_owned();
        }
        let string = serde_json::Value::from(text).to_string();
        string[1..string.len() - 1].to_owned()
    }

    fn folder_of(&self, span: Span) -> &'a Path {
        Path::new(&self.configuration.files.of(span).name).parent().unwrap_or(Path::new(""))
    }

    /// Points the recorded paths of downloaded modules into the mirror, and says whether it had to.
    /// Under an absolute `TF_DATA_DIR`, `init` records absolute paths, which would lead the CLI out
    /// of the mirror.
    fn move_downloaded_modules(&mut self, mirror: &mut Mirror) -> Result<bool> {
        let data = terraform::data_folder(Path::new(""));
        let manifest = data.join("modules/modules.json");
        if data.is_relative() || !manifest.exists() {
            return Ok(false);
        }
        let mut records: serde_json::Value = serde_json::from_slice(&fs::read(&manifest)?)?;
        for record in records["Modules"].as_array_mut().into_iter().flatten() {
            if let Some(folder) =
                record["Dir"].as_str().map(Path::new).filter(|it| it.is_absolute())
            {
                record["Dir"] = mirror.path_of(folder).to_string_lossy().into();
            }
        }
        self.files.insert(manifest, records.to_string());
        mirror.set_variable("TF_DATA_DIR", mirror.path_of(&data));
        Ok(true)
    }

    /// Strips the mirror's folder from the absolute paths that the source computes, where it would
    /// look like a change.
    fn keep_real_paths(&mut self, mirror: &Mirror, moves_modules: bool) {
        let without_top = format!(", {}, \"\")", quoted(&mirror.top().to_string_lossy()));
        let mut seen = BTreeSet::new();
        for (_, tree) in self.modules() {
            if !seen.insert(std::rc::Rc::as_ptr(&tree.module)) {
                continue;
            }
            for expr in tree.module.expressions() {
                let is_module_path = moves_modules && expr.reference() == ["path", "module"];
                if is_module_path || expr.as_call("abspath").is_some() {
                    self.wrap(expr.span, "replace(", &without_top);
                }
            }
        }
    }

    fn into_files(self) -> BTreeMap<PathBuf, String> {
        let edited = self.splices.iter().map(|(&number, splices)| {
            let file = self.configuration.files.get(number);
            let text = spliced(&file.text, splices);
            (PathBuf::from(&file.name), in_style_of(&file.saved, &text))
        });
        let added = self.blocks.into_iter().map(|(file, blocks)| {
            (file, blocks.into_iter().map(|block| block + "\n").collect::<String>())
        });
        edited.chain(added).chain(self.files).collect()
    }
}
