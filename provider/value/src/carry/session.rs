//! The plan records of one provider configuration, for one plan or one apply.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{env, fs, io};

use provider_runtime::{Attr, Diagnostic, Result};

use super::folder::Folder;
use super::proposers::Proposers;
use super::record::{Answer, Found, Record};
use super::seed::{GUID_SEED, Seed, known};
use crate::generated::provider::ProviderConfig;

pub struct Session {
    pub proposers: Proposers,
    config: ProviderConfig,
    workspace: String,
    /// The folder of records, opened on first use: most configurations need none.
    folder: OnceLock<Result<Folder>>,
    stored: Mutex<HashMap<String, Answer>>,
    /// The records that were read, and so removed from the folder. They are kept because a
    /// replacement, or an instance with an equal seed, asks again.
    taken: Mutex<HashMap<String, Found>>,
}

impl Session {
    pub fn new(config: ProviderConfig) -> Self {
        Self {
            proposers: Proposers::default(),
            config,
            workspace: selected_workspace(),
            folder: OnceLock::new(),
            stored: Mutex::default(),
            taken: Mutex::default(),
        }
    }

    pub fn addition(&self) -> &Attr<String> {
        &self.config.guid_seed_addition
    }

    pub fn store(&self, seed: &Seed<'_>, record: Record) -> Result<()> {
        let folder = self.folder()?;
        let name = seed.digest(&self.workspace, &folder.workdir);
        let mut stored = self.stored.lock().unwrap_or_else(PoisonError::into_inner);
        match stored.get(&name) {
            Some(earlier) if *earlier == record.answer => return Ok(()),
            Some(_) => return Err(seed_used_twice(seed)),
            None if stored.is_empty() => folder.prune(),
            None => {}
        }
        folder.write(&name, record).map_err(|error| unusable("write", &folder.path, &error))?;
        log::debug!("wrote plan record {name}");
        stored.insert(name, record.answer);
        Ok(())
    }

    /// Lets the next answer for this seed differ from the one before.
    pub fn withdraw(&self, seed: &Seed<'_>) -> Result<()> {
        let name = seed.digest(&self.workspace, &self.folder()?.workdir);
        self.stored.lock().unwrap_or_else(PoisonError::into_inner).remove(&name);
        Ok(())
    }

    pub fn take(&self, seed: &Seed<'_>) -> Result<Found> {
        let folder = self.folder()?;
        let name = seed.digest(&self.workspace, &folder.workdir);
        let mut taken = self.taken.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = taken.get(&name) {
            return Ok(found.clone());
        }
        let found = folder
            .take(&name)
            .map_err(|error| unusable("read and remove", &folder.path, &error))?;
        log::debug!("took plan record {name}");
        taken.insert(name, found.clone());
        Ok(found)
    }

    fn folder(&self) -> Result<&Folder> {
        self.folder.get_or_init(|| self.open_folder()).as_ref().map_err(Clone::clone)
    }

    fn open_folder(&self) -> Result<Folder> {
        let configured = known(&self.config.plan_record_dir, "The provider's `plan_record_dir`")?;
        let path = if !configured.is_empty() {
            PathBuf::from(configured)
        } else if let Some(path) = variable("VALUE_PLAN_RECORD_DIR") {
            PathBuf::from(path)
        } else {
            return Ok(Folder::own(data_directory().join("value-plan-records")));
        };
        Folder::shared(path.clone()).map_err(|error| unusable("write", &path, &error))
    }
}

fn selected_workspace() -> String {
    let name = match variable("TF_WORKSPACE") {
        Some(name) => name,
        None => fs::read_to_string(data_directory().join("environment")).unwrap_or_default(),
    };
    match name.trim() {
        "" => "default".to_owned(),
        name => name.to_owned(),
    }
}

/// The CLI's data directory. A provider runs in the root module, so a relative path means the same
/// to it as to the CLI.
fn data_directory() -> PathBuf {
    variable("TF_DATA_DIR").unwrap_or_else(|| ".terraform".to_owned()).into()
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn unusable(verb: &str, folder: &Path, error: &io::Error) -> Diagnostic {
    let detail = format!(
        "The folder {} cannot be used: {error}. Mend that, or name another in the provider's \
         `plan_record_dir` or in VALUE_PLAN_RECORD_DIR.",
        folder.display()
    );
    Diagnostic::error(format!("Cannot {verb} the plan record"), detail)
}

fn seed_used_twice(seed: &Seed<'_>) -> Diagnostic {
    let detail = format!(
        "Two {} instances have the guid_seed {:?} and different answers. Give each its own seed: put \
         count.index or each.key in it, and in a module put path.module in it too.",
        seed.resource_type, seed.guid_seed
    );
    Diagnostic::error("Seed used twice", detail).at(GUID_SEED)
}
