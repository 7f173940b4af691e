//! Planning a draft in a mirror.

use std::cell::OnceCell;
use std::fs;
use std::path::Path;

use anyhow::Result;

use super::draft::Draft;
use super::layer::Layer;
use super::moves;
use super::proof::Objection;
use crate::remedy::{self, Proposal};
use crate::source::{Configuration, Span};
use crate::terraform::{self, Cli, InstalledProvider, LOCK_FILE, Options, Planned, Schemas};
use crate::trial::Trial;

pub struct Trials<'a> {
    pub cli: &'a Cli,
    pub options: &'a Options,
    pub schemas: Option<Schemas>,
    /// The `value` provider, once an edit needs it and the user's `init` has not installed it.
    pub provider: OnceCell<InstalledProvider>,
}

/// The result of a trial, or the objection to its edits. An objection rejects only the edits,
/// whereas the error of a `Result` around this ends the run.
pub type Tried<T> = Result<T, Objection>;

impl Trials<'_> {
    /// The layer that these edits make of another, with the `moved` blocks that they need.
    pub fn after(&self, layer: &Layer, proposal: &Proposal) -> Result<Tried<Layer>> {
        let cannot_try = |error: anyhow::Error| Ok(Err(Objection::CannotTry(format!("{error:#}"))));
        let (root, files) = (self.cli.folder(), &layer.configuration.files);
        let mut draft = layer.draft.clone();
        if let Err(error) = draft.apply(&remedy::edits(&proposal.changes, files), files, root) {
            return cannot_try(error);
        }
        if proposal.needs_init
            && let Err(error) = self.install_provider()?
        {
            return cannot_try(error.context("the `value` provider cannot be installed"));
        }
        if let Some(blocks) = self.moved_blocks(layer, &draft, proposal)?
            && let Err(error) = draft.append(moves::FILE, &blocks, root)
        {
            return cannot_try(error);
        }
        let configuration = self.load(&draft)?;
        let planned = self.plan(self.trial(&configuration, &draft))?;
        Layer::new(self.cli, self.schemas.as_ref(), draft, configuration, planned).map(Ok)
    }

    /// The `moved` blocks that a proposal needs, if any. Finding them takes a trial of its own,
    /// which is run only if instances exist whose keys change.
    fn moved_blocks(
        &self,
        layer: &Layer,
        draft: &Draft,
        proposal: &Proposal,
    ) -> Result<Option<String>> {
        let mut stored = layer.planned.plan.iter().flat_map(|plan| &plan.stored);
        if !stored.any(|it| moves::is_rekeyed(&it.address, &proposal.rekeyings)) {
            return Ok(None);
        }
        let configuration = self.load(draft)?;
        let mut trial = self.trial(&configuration, draft);
        for (number, rekeying) in proposal.rekeyings.iter().enumerate() {
            let beside = start_of(&rekeying.beside, &configuration);
            if let Some((beside, probe)) = beside.zip(moves::probe(number, rekeying)) {
                trial.add(beside, &probe);
            }
        }
        let found = self.plan(trial)?.plan.map(|plan| moves::find(&plan, &proposal.rekeyings));
        Ok(found.filter(|moves| !moves.is_empty()).map(|moves| moves::blocks(&moves)))
    }

    fn load(&self, draft: &Draft) -> Result<Configuration> {
        Configuration::load_edited(self.cli.folder(), self.cli.product, &draft.texts())
    }

    /// A trial that has the draft's files. A trial takes a file's text from its configuration only
    /// if it edits the file, so each gets an empty edit.
    fn trial<'c>(&'c self, configuration: &'c Configuration, draft: &Draft) -> Trial<'c> {
        let mut trial = Trial::new(self.cli, configuration);
        for start in draft.texts().keys().filter_map(|name| start_of(name, configuration)) {
            trial.replace(start, "");
        }
        trial
    }

    fn plan(&self, mut trial: Trial) -> Result<Planned> {
        let Some(provider) = self.provider.get() else { return trial.plan(self.options) };
        let data = terraform::data_folder(Path::new(""));
        let added = terraform::provider_versions(&provider.data_folder());
        let users = terraform::provider_versions(&terraform::data_folder(self.cli.folder()));
        trial.write(LOCK_FILE, &format!("{}\n{}", self.users_lock(), provider.lock));
        // The CLI follows no link above a provider's version. A file of the trial's own makes each
        // folder on the way to it a real one.
        for version in users.iter().chain(&added) {
            trial.write(&data.join(version).join(".trial").to_string_lossy(), "");
        }
        let mut mirror = trial.mirror()?;
        for version in &added {
            mirror.link_in(&data.join(version), &provider.data_folder().join(version))?;
        }
        mirror.set_variable("TF_DATA_DIR", mirror.path_of(&data));
        mirror.plan(self.cli, self.options)
    }

    /// Installs the `value` provider for the trials, unless they or the user have it already. The
    /// inner error is the CLI's complaint.
    fn install_provider(&self) -> Result<Result<()>> {
        let source = provider_address::of("value");
        if self.provider.get().is_some() || self.users_lock().contains(&format!("\"{source}\"")) {
            return Ok(Ok(()));
        }
        Ok(self.cli.install_privately(&source)?.map(|provider| _ = self.provider.set(provider)))
    }

    fn users_lock(&self) -> String {
        fs::read_to_string(self.cli.folder().join(LOCK_FILE)).unwrap_or_default()
    }
}

fn start_of(name: &str, configuration: &Configuration) -> Option<Span> {
    let file = configuration.files.iter().position(|file| file.name == name)?;
    Some(Span { file, start: 0, end: 0 })
}
