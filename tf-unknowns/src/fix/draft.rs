//! The user's files as they would be after the edits so far.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::remedy::Edit;
use crate::source::Files;
use crate::source::line_endings::{in_style_of, plain};
use crate::terraform::Cli;

/// The edited files, by their paths relative to the root module.
#[derive(Clone, Default)]
pub struct Draft(BTreeMap<String, EditedFile>);

/// A file's text before and after the edits, both as on disk, with any byte-order mark and CRLF.
#[derive(Clone)]
pub struct EditedFile {
    /// The file's absolute path, with no symbolic link in it.
    pub path: PathBuf,
    /// The text before the edits. Missing for a new file.
    pub old: Option<String>,
    pub new: String,
}

impl Draft {
    /// Makes the edits in the draft. `files` are those that the edits were made for. An error says
    /// why a file cannot be edited.
    pub fn apply(&mut self, edits: &[Edit], files: &Files, root: &Path) -> Result<()> {
        let mut by_file = BTreeMap::<&str, Vec<&Edit>>::new();
        for edit in edits {
            by_file.entry(&edit.place.file).or_default().push(edit);
        }
        for (name, edits) in by_file {
            let file = self.open(name, root)?;
            let mut text = plain(&file.new);
            let read = files.iter().find(|it| it.name == name).map_or("", |it| &it.text);
            ensure!(text == read, "{name} has changed since it was read");
            for edit in edits.into_iter().rev() {
                let range = edit.span.map_or(text.len()..text.len(), |span| span.range());
                text.replace_range(range, &edit.new);
            }
            file.new = in_style_of(&file.new, &text);
        }
        Ok(())
    }

    pub fn append(&mut self, name: &str, blocks: &str, root: &Path) -> Result<()> {
        let file = self.open(name, root)?;
        let text = plain(&file.new);
        let gap = match text.chars().last() {
            None => "",
            Some('\n') => "\n",
            Some(_) => "\n\n",
        };
        file.new = in_style_of(&file.new, &format!("{text}{gap}{blocks}\n"));
        Ok(())
    }

    pub fn texts(&self) -> BTreeMap<String, String> {
        self.0.iter().map(|(name, file)| (name.clone(), file.new.clone())).collect()
    }

    /// Returns the edited files. Each that was laid out as `fmt` wants before the edits is
    /// formatted again.
    pub fn finish(mut self, cli: &Cli) -> Result<Vec<EditedFile>> {
        let native = self.0.iter_mut().filter(|(name, _)| !name.ends_with(".json"));
        let files: Vec<_> = native.map(|(_, file)| file).collect();
        let before_and_after = |file: &&mut EditedFile| {
            [plain(file.old.as_deref().unwrap_or_default()), plain(&file.new)]
        };
        let texts: Vec<_> = files.iter().flat_map(before_and_after).collect();
        if !texts.is_empty() {
            let formatted = cli.formatted(&texts)?;
            for ((file, text), formatted) in
                files.into_iter().zip(texts.chunks(2)).zip(formatted.chunks(2))
            {
                if text[0] == formatted[0] {
                    file.new = in_style_of(&file.new, &formatted[1]);
                }
            }
        }
        Ok(self.0.into_values().collect())
    }

    fn open(&mut self, name: &str, root: &Path) -> Result<&mut EditedFile> {
        let file = match self.0.remove(name) {
            Some(file) => file,
            None => EditedFile::read(&root.join(name))
                .with_context(|| format!("{name} cannot be edited"))?,
        };
        Ok(self.0.entry(name.to_owned()).or_insert(file))
    }
}

impl EditedFile {
    fn read(path: &Path) -> Result<Self> {
        let old = match fs::symlink_metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error.into()),
            Ok(it) if it.is_symlink() => bail!("it is a link to a file that others may use too"),
            Ok(it) if it.permissions().readonly() => bail!("it is read-only"),
            Ok(_) => Some(fs::read_to_string(path)?),
        };
        let (folder, name) = path.parent().zip(path.file_name()).context("it has no name")?;
        let path = fs::canonicalize(folder)?.join(name);
        Ok(Self { path, new: old.clone().unwrap_or_default(), old })
    }
}
