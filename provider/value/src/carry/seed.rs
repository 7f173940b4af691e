//! The name of an instance between plan and apply.

use provider_runtime::{Attr, Diagnostic, Result};
use sha2::{Digest, Sha256};

/// The attribute that every resource with a seed takes from shared.yaml.
pub const GUID_SEED: &str = "guid_seed";

pub struct Seed<'a> {
    pub provider_addition: String,
    pub module_addition: String,
    pub resource_type: &'static str,
    pub guid_seed: &'a str,
}

impl Seed<'_> {
    /// The name of the record's file: a hash, which is a valid name whatever the parts hold. Saved
    /// plans depend on it staying the same.
    pub fn digest(&self, workspace: &str, workdir: &str) -> String {
        let provider = self.provider_addition.replace("{workdir}", workdir);
        let module = self.module_addition.replace("{workdir}", workdir);
        let mut hash = Sha256::new();
        for part in [&provider, &module, self.resource_type, workspace, self.guid_seed] {
            // The length keeps `a|b` + `c` apart from `a` + `b|c`.
            hash.update((part.len() as u64).to_be_bytes());
            hash.update(part);
        }
        hex::encode(hash.finalize())
    }
}

/// Reads a setting that decides where a record is filed, and fails if it is unknown. Unset is the
/// same as empty.
pub fn known<'a>(setting: &'a Attr<String>, subject: &str) -> Result<&'a str> {
    if setting.is_unknown() {
        let detail = format!(
            "{subject} must be known at plan, because the answer is filed under it until apply. \
             Build it from constants and variables."
        );
        return Err(Diagnostic::error("Unknown at plan", detail));
    }
    Ok(setting.known().map_or("", String::as_str))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn digest(provider: &str, module: &str) -> String {
        let seed = Seed {
            provider_addition: provider.into(),
            module_addition: module.into(),
            resource_type: "value_is_known",
            guid_seed: "s",
        };
        seed.digest("default", ".")
    }

    #[test]
    fn parts_do_not_run_together() {
        assert_ne!(digest("a|b", "c"), digest("a", "b|c"));
        assert_ne!(digest("ab", ""), digest("a", "b"));
    }

    #[test]
    fn a_saved_plan_finds_its_record_under_the_same_name() {
        assert_eq!(
            digest("p", "{workdir}"),
            "12164da56306678958c9fcccb63aac991bc03b28e79d13415245570b3eb96409"
        );
    }
}
