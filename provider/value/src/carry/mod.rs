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
use crate::generated::resource_is_known::IsKnown;

pub type Context<'a> = provider_runtime::Context<'a, ProviderConfig>;

/// `None` says that the plan could not tell. It is sent too, to replace an older plan's answer.
pub type Answer = Option<bool>;

/// An answer, or why none arrived, as part of a sentence.
pub type Received = std::result::Result<Answer, String>;

/// The way from plan to apply for one resource instance.
pub struct Carrier<'a> {
    session: &'a Session,
    plan_bytes: Option<&'a mut Vec<u8>>,
    seed: Seed<'a>,
}

impl<'a> Carrier<'a> {
    pub fn new<R: Described>(
        guid_seed: &'a Attr<String>,
        context: &'a mut Context,
    ) -> Result<Self> {
        let session = context.provider;
        let seed = Seed {
            provider_addition: known(session.addition(), "The provider's `guid_seed_addition`")?
                .to_owned(),
            module_addition: known(
                &context.meta.guid_seed_addition,
                "The `guid_seed_addition` of provider_meta",
            )?
            .to_owned(),
            resource_type: R::TYPE_NAME,
            guid_seed: known(guid_seed, "`guid_seed`")
                .map_err(|error| error.at(IsKnown::GUID_SEED))?,
        };
        Ok(Self { session, plan_bytes: context.plan_bytes(), seed })
    }

    pub fn send(self, answer: Answer) -> Result<()> {
        let Some(bytes) = self.plan_bytes else { return self.session.store(&self.seed, answer) };
        *bytes = record::encode(answer);
        Ok(())
    }

    pub fn receive(self) -> Result<Received> {
        match self.plan_bytes {
            Some(bytes) if bytes.is_empty() => Ok(Err("the plan file holds no answer".to_owned())),
            Some(bytes) => Ok(record::decode(bytes)
                .map_err(|fault| format!("the answer in the plan file {fault}"))),
            None => self.session.take(&self.seed),
        }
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
