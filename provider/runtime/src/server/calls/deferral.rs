//! Putting a call off until the provider's settings are known.

use plugin_proto::provider::{ClientCapabilities, Deferred, deferred::Reason};

use crate::behaviour::Call;

/// The mark for the response, if the call has to wait and the CLI allows that.
pub fn deferral(call: &Call, cli: Option<ClientCapabilities>) -> Option<Deferred> {
    let is_deferred = call.unconfigured.is_some() && cli?.deferral_allowed;
    is_deferred.then(|| Deferred { reason: Reason::UnknownSettings.into() })
}
