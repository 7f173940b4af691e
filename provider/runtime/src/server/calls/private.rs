//! The one field of bytes that the CLI keeps for a provider, in state and in a plan.

use serde::{Deserialize, Serialize};

use crate::behaviour::PrivateState;
use crate::diagnostic::{Diagnostic, Result};

/// How the JSON of a [`PrivateBytes`] starts. Any other bytes are plan bytes alone.
const JSON_START: &[u8] = br#"{"private_state":"#;

#[derive(Default, Serialize, Deserialize)]
pub struct PrivateBytes {
    pub private_state: PrivateState,
    /// In the plan of a replacement, the private state of the old instance. The CLI sends the new
    /// instance's plan with both the create and the destroy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaced: Option<PrivateState>,
    /// Marks the plan of an update. In a replacement, its bytes come back as the prior bytes of the
    /// create.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_update: bool,
    /// Marks the plan of an update that leaves the check of a frozen argument to the apply.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_unchecked: bool,
    /// What behaviour passes from plan to apply. Only a plan has any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plan_bytes: Vec<u8>,
    /// For an ephemeral resource, the number that tells this opening from the others of the
    /// process.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<u64>,
}

impl PrivateBytes {
    pub fn decode(bytes: Vec<u8>) -> Result<Self> {
        if !bytes.starts_with(JSON_START) {
            return Ok(Self { plan_bytes: bytes, ..Self::default() });
        }
        serde_json::from_slice(&bytes).map_err(|_| {
            let detail = "The `private` field of this instance is damaged. Restore the state from \
                          a backup, or remove that field from it.";
            Diagnostic::error("Unreadable private state", detail)
        })
    }

    pub fn encode(self) -> Result<Vec<u8>> {
        let has_private_state = !self.private_state.is_empty()
            || self.replaced.as_ref().is_some_and(|replaced| !replaced.is_empty());
        let has_flag = self.is_update || self.is_unchecked || self.opening.is_some();
        if has_private_state || has_flag || self.plan_bytes.starts_with(JSON_START) {
            Ok(serde_json::to_vec(&self)?)
        } else {
            Ok(self.plan_bytes)
        }
    }
}

/// Reads the private state from an instance's stored bytes. What another provider stored there is
/// dropped.
pub fn decode(bytes: Vec<u8>) -> Result<PrivateState> {
    Ok(PrivateBytes::decode(bytes)?.private_state)
}

/// The bytes that store this private state with an instance.
pub fn encode(private_state: &PrivateState) -> Result<Vec<u8>> {
    PrivateBytes { private_state: private_state.clone(), ..PrivateBytes::default() }.encode()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plan_bytes_come_back_whatever_they_hold_and_whatever_is_beside_them() -> Result<()> {
        let mut some = PrivateState::default();
        some.set("n", u128::MAX)?;
        for plan_bytes in [&b""[..], b"\xff\x00", br#"{"version":1,"answer":true}"#, JSON_START] {
            for (private_state, n) in
                [(PrivateState::default(), None), (some.clone(), Some(u128::MAX))]
            {
                let sent = PrivateBytes {
                    private_state,
                    plan_bytes: plan_bytes.into(),
                    ..Default::default()
                };
                let received = PrivateBytes::decode(sent.encode()?)?;
                assert_eq!(received.plan_bytes, plan_bytes);
                assert_eq!(received.private_state.get("n")?, n);
            }
        }
        Ok(())
    }

    #[test]
    fn the_stored_forms_stay_as_they_are() -> Result<()> {
        let record = br#"{"version":1,"answer":true}"#;
        assert_eq!(PrivateBytes::decode(record.into())?.encode()?, record);
        let stored = br#"{"private_state":{"key":[1]}}"#;
        assert_eq!(decode(stored.into())?.get("key")?, Some([1]));
        assert_eq!(encode(&decode(stored.into())?)?, stored);
        Ok(())
    }

    #[test]
    fn the_bytes_of_another_provider_are_dropped_and_damaged_ones_refused() -> Result<()> {
        assert!(decode(br#"{"schema_version":"1"}"#.into())?.is_empty());
        assert_eq!(decode(JSON_START.into()).unwrap_err().summary, "Unreadable private state");
        Ok(())
    }
}
