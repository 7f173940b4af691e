use provider_runtime::{Attr, ContextOf, Diagnostic, PrivateState, Resource, Result, ResultExt};

use crate::generated::resource_secret_version::SecretVersion;
use crate::secret_hash;

/// The key of the secret's hash in private state.
const HASH: &str = "hash";

impl Resource for SecretVersion {
    fn plan(
        &mut self,
        config: &Self,
        prior: Option<&Self>,
        context: &mut ContextOf<Self>,
    ) -> Result<()> {
        let Some(prior) = prior else {
            if let Some(replaced) = context.replaced_private() {
                refuse_unsent_change(&config.value_wo, replaced)?;
            }
            self.version = 1.into();
            return Ok(());
        };
        let current = *prior.version.get()?;
        let next = current.checked_add(1).context("The version cannot go any higher")?;
        match &config.value_wo {
            // The argument is required, so only `ignore_changes` makes it null.
            Attr::Null => self.version = current.into(),
            Attr::Unknown(_) => {
                self.version = Attr::unknown();
                self.version.refine().range(current..=next);
            }
            Attr::Known(secret) if is_stored(secret, context)? => self.version = current.into(),
            Attr::Known(_) => self.version = next.into(),
        }
        Ok(())
    }

    fn create(&mut self, context: &mut ContextOf<Self>) -> Result<()> {
        store(self.value_wo.get()?, context)
    }

    fn update(&mut self, _: &Self, context: &mut ContextOf<Self>) -> Result<()> {
        store(self.value_wo.get()?, context)
    }
}

fn store(secret: &str, context: &mut ContextOf<SecretVersion>) -> Result<()> {
    let mut salt = [0; 16];
    getrandom::getrandom(&mut salt).context("Cannot make a salt")?;
    let hash = secret_hash::of(secret, &salt).context("Cannot hash the secret")?;
    context.private.set(HASH, hash)
}

/// Fails if a replacement may change the secret. The version starts again at 1, which may be the
/// one that the old secret was sent under.
fn refuse_unsent_change(secret: &Attr<String>, replaced: &PrivateState) -> Result<()> {
    let hash: String = replaced.get(HASH)?.unwrap_or_default();
    if secret.known().is_some_and(|secret| secret_hash::matches(secret, &hash).unwrap_or(false)) {
        return Ok(());
    }
    let detail = "Replacing this resource starts the version again at 1, which may be no change, and \
                  the secret may have changed. Apply without replacing it first.";
    Err(Diagnostic::error("A new secret might not be sent", detail).at(SecretVersion::VALUE_WO))
}

/// Whether this is the secret whose hash is stored. Without a hash the answer is no: a secret that
/// is sent once more than needed does less harm than a new one that is never sent.
fn is_stored(secret: &str, context: &mut ContextOf<SecretVersion>) -> Result<bool> {
    let hash: String = context.private.get(HASH)?.unwrap_or_default();
    match secret_hash::matches(secret, &hash) {
        Ok(is_same) => Ok(is_same),
        Err(_) => {
            let detail = "The state holds no readable hash of the last secret, so a change cannot \
                          be ruled out. The version goes up once, and a new hash is stored.";
            let warning = Diagnostic::warning("The secret's hash is lost", detail);
            context.report(warning.at(SecretVersion::VALUE_WO));
            Ok(false)
        }
    }
}
