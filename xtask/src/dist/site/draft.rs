//! The changes to a site, held back until all of them are known to be sound.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use toolbox::files;

pub struct Draft<'a> {
    site: &'a Path,
    /// The files in the order of writing, so an index goes in after what it lists.
    files: Vec<File>,
}

struct File {
    path: String,
    contents: Vec<u8>,
}

impl<'a> Draft<'a> {
    pub fn of(site: &'a Path) -> Self {
        Self { site, files: Vec::new() }
    }

    pub fn set(&mut self, path: String, contents: impl Into<Vec<u8>>) {
        self.files.push(File { path, contents: contents.into() });
    }

    pub fn set_json(&mut self, path: String, document: &impl Serialize) -> Result<()> {
        self.set(path, serde_json::to_string_pretty(document)? + "\n");
        Ok(())
    }

    /// Adds a file that must never change once it is out, because lock files and users rely on it.
    pub fn publish(&mut self, path: String, contents: Vec<u8>) -> Result<()> {
        match self.existing(&path)? {
            None => self.set(path, contents),
            Some(published) => ensure!(
                published == contents,
                "{path} is published with other contents. Raise the version in the provider's \
                 Cargo.toml, or name only the provider that you are releasing"
            ),
        }
        Ok(())
    }

    /// The site's index at `path`, or an empty one.
    pub fn index<T: DeserializeOwned + Default>(&self, path: &str) -> Result<T> {
        let Some(text) = self.existing(path)? else { return Ok(T::default()) };
        serde_json::from_slice(&text).with_context(|| format!("the site's {path} is damaged"))
    }

    /// Writes each file by way of a rename, since a server may be reading the folder.
    pub fn write(self) -> Result<()> {
        for File { path, contents } in self.files {
            let file = self.site.join(&path);
            let unfinished = file.with_file_name(".unfinished");
            files::write(&unfinished, contents)?;
            fs::rename(unfinished, file).with_context(|| format!("cannot replace {path}"))?;
        }
        Ok(())
    }

    fn existing(&self, path: &str) -> Result<Option<Vec<u8>>> {
        match fs::read(self.site.join(path)) {
            Ok(contents) => Ok(Some(contents)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error).with_context(|| format!("cannot read the site's {path}")),
        }
    }
}
