//! Carrying an answer from plan to apply: in the plan file where the CLI allows it, and otherwise
//! in a plan record.

mod folder;
mod record;
mod seed;
mod session;

use provider_runtime::{Attr, Described, Diagnostic, Result};

use self::seed::Seed;
pub use self::session::Session;
use crate::generated::provider::ProviderConfig;

pub type Context<'a> = provider_runtime::Context<'a, ProviderConfig>;

/// The attribute that every resource with a seed takes from shared.yaml.
const GUID_SEED: &str = "guid_seed";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Told(bool),
    /// This is sent too, to replace the answer of an older plan.
    CouldNotTell,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Received {
    Answer(Answer),
    /// `why` is part of a sentence.
    Nothing {
        why: String,
    },
}

/// The way from plan to apply for one resource instance.
pub struct Carrier<'a> {
    session: &'a Session,
    plan_bytes: Option<&'a mut Vec<u8>>,
    seed: Seed<'a>,
    is_replacing: bool,
}

impl<'a> Carrier<'a> {
    pub fn new<R: Described>(
        guid_seed: &'a Attr<String>,
        context: &'a mut Context,
    ) -> Result<Self> {
        let session = context.provider;
        let provider_addition = known(session.addition(), "The provider's `guid_seed_addition`")?;
        let module_addition =
            known(&context.meta.guid_seed_addition, "The `guid_seed_addition` of provider_meta")?;
        let seed = Seed {
            provider_addition: provider_addition.to_owned(),
            module_addition: module_addition.to_owned(),
            resource_type: R::TYPE_NAME,
            guid_seed: known(guid_seed, "`guid_seed`").map_err(|error| error.at(GUID_SEED))?,
        };
        let is_replacing = context.is_replacing();
        Ok(Self { session, plan_bytes: context.plan_bytes(), seed, is_replacing })
    }

    pub fn send(self, answer: Answer) -> Result<()> {
        if let Some(bytes) = self.plan_bytes {
            *bytes = record::encode(answer);
            return Ok(());
        }
        // The CLI has just planned this instance as an update, where `ignore_changes` can have
        // given it another value.
        if self.is_replacing {
            self.session.withdraw(&self.seed)?;
        }
        self.session.store(&self.seed, answer)
    }

    pub fn receive(self) -> Result<Received> {
        let Some(bytes) = self.plan_bytes else {
            return self.session.take(&self.seed);
        };
        if bytes.is_empty() {
            return Ok(Received::Nothing { why: "the plan file holds no answer".to_owned() });
        }
        Ok(record::decode(bytes, "the answer in the plan file"))
    }
}

/// Removes the record of an instance that is being deleted: a destroy first makes an ordinary plan,
/// which writes one. An instance that takes over the seed in this apply still gets the answer.
pub fn discard<R: Described>(guid_seed: &Attr<String>, context: &mut Context) {
    if let Err(error) = Carrier::new::<R>(guid_seed, context).and_then(Carrier::receive) {
        // The record will be pruned, so it is no reason to keep the instance.
        log::debug!("left a plan record: {}", error.summary);
    }
}

/// A setting that names a record. Unset is the same as empty.
fn known<'a>(setting: &'a Attr<String>, subject: &str) -> Result<&'a str> {
    if setting.is_unknown() {
        let detail = format!(
            "{subject} must be known at plan, because the answer is filed under it until apply. \
             Build it from constants and variables."
        );
        return Err(Diagnostic::error("Unknown at plan", detail));
    }
    Ok(setting.known().map_or("", String::as_str))
}
