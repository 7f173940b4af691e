//! Carrying an answer from plan to apply: in the plan file where the CLI allows it, and otherwise
//! in a plan record.

mod folder;
mod proposers;
mod record;
mod seed;
mod session;

use provider_runtime::{Attr, Described, Result, Type, Value};

pub use self::record::Answer;
use self::record::{Found, Record};
use self::seed::{GUID_SEED, Seed, known};
pub use self::session::Session;
use crate::generated::provider::ProviderConfig;

pub type Context<'a> = provider_runtime::Context<'a, ProviderConfig>;

#[derive(Clone, Debug, PartialEq)]
pub enum Received {
    Answer(Answer),
    /// No answer came. `why` is part of a sentence.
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

    /// Sends the plan's answer on. `proposed_unknown` is the argument that shows this to be a plan.
    pub fn send(self, answer: Answer, proposed_unknown: &Value) -> Result<()> {
        if let Some(bytes) = self.plan_bytes {
            *bytes = record::encode(Record { answer, awaits_proposer: false });
            return Ok(());
        }
        // The CLI has just planned this instance as an update, where `ignore_changes` can have
        // given it another value.
        if self.is_replacing {
            self.session.withdraw(&self.seed)?;
        }
        let awaits_proposer = matches!(proposed_unknown, Value::Unknown(Type::Bool, _))
            && self.session.proposers.any_planned();
        self.session.store(&self.seed, Record { answer, awaits_proposer })
    }

    pub fn receive(self) -> Result<Received> {
        let found = match self.plan_bytes {
            None => self.session.take(&self.seed)?,
            Some(bytes) if bytes.is_empty() => {
                Found::Nothing { why: "the plan file holds no answer".to_owned() }
            }
            Some(bytes) => record::decode(bytes, "the answer in the plan file"),
        };
        Ok(match found {
            Found::Record(it) if it.awaits_proposer && !self.session.proposers.any_applied() => {
                let why = "there is no plan record for it, other than an earlier plan's";
                Received::Nothing { why: why.to_owned() }
            }
            Found::Record(record) => Received::Answer(record.answer),
            Found::Nothing { why } => Received::Nothing { why },
        })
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
