//! The folder of plan records, one file for each seed.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use super::record::{self, Found, Record};

/// The age at which a record is pruned. It is longer than a saved plan is likely to wait for its
/// approval.
const MAX_AGE: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const EXTENSION: &str = "plan-record";

pub struct Folder {
    pub path: PathBuf,
    /// What `{workdir}` stands for.
    pub workdir: String,
}

impl Folder {
    /// The folder in the CLI's data directory. Only one working directory uses it, so the names of
    /// its records hold no path, and a copy of the project at another path finds them.
    pub fn own(path: PathBuf) -> Self {
        Self { path, workdir: ".".to_owned() }
    }

    /// A folder that projects may share. Each project is known by its path relative to the folder,
    /// which stays the same when a whole checkout moves.
    pub fn shared(path: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(&path)?;
        let here = env::current_dir()?.canonicalize()?;
        let workdir = pathdiff::diff_paths(&here, path.canonicalize()?).unwrap_or(here);
        Ok(Self { path, workdir: workdir.display().to_string() })
    }

    /// Writes a record. It is not synced to disk: one that a crash cuts short gives an error at
    /// apply, never an answer.
    pub fn write(&self, name: &str, record: Record) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        // Opened the ordinary way, because a pipeline may apply as another user than it planned.
        let suffix = format!(".{EXTENSION}");
        let mut draft = tempfile::Builder::new()
            .suffix(&suffix)
            .make_in(&self.path, |path| fs::File::create_new(path))?;
        draft.as_file_mut().write_all(&record::encode(record))?;
        Ok(draft.into_temp_path().persist(self.file(name))?)
    }

    /// Reads a record and removes it. One that stayed would answer for a later, miswired plan.
    pub fn take(&self, name: &str) -> io::Result<Found> {
        let file = self.file(name);
        let bytes = match fs::read(&file) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                let why = format!("there is no plan record for it in {}", self.path.display());
                return Ok(Found::Nothing { why });
            }
            read => read?,
        };
        fs::remove_file(&file)?;
        Ok(record::decode(&bytes, &format!("its plan record {}", file.display())))
    }

    /// Removes old records, and old drafts of killed providers. Other files are not ours.
    pub fn prune(&self) {
        for entry in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
            if entry.path().extension() == Some(EXTENSION.as_ref()) && age() > Some(MAX_AGE) {
                _ = fs::remove_file(entry.path());
            }
        }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.path.join(name).with_extension(EXTENSION)
    }
}
