//! The calls of ephemeral resources.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use plugin_proto::provider as proto;

use super::Instance;
use super::deferral::deferral;
use super::private::PrivateBytes;
use super::values::{decode, encode};
use crate::behaviour::Call;
use crate::diagnostic::{Diagnostic, Result};
use crate::server::panics;
use crate::value::Value;

/// What `renew` had to say, kept for `close` to report. Terraform drops the diagnostics of a
/// renewal, and OpenTofu drops the private state of one that fails.
#[derive(Default)]
pub struct Renewals {
    openings: AtomicU64,
    /// The diagnostics, by the number of the opening, which travels in the private bytes.
    unreported: Mutex<BTreeMap<u64, Vec<Diagnostic>>>,
}

impl Renewals {
    fn unreported(&self) -> MutexGuard<'_, BTreeMap<u64, Vec<Diagnostic>>> {
        self.unreported.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Instance {
    pub fn open(
        &self,
        request: proto::OpenRequest,
        call: &mut Call,
    ) -> Result<proto::OpenResponse> {
        let resource = self.provider.ephemeral_resources.find(&request.type_name)?;
        log::debug!("opening a {}", request.type_name);
        let ty = &resource.schema.body.ty;
        if let deferred @ Some(_) = deferral(call, request.capabilities) {
            let result = encode(&Value::unknown(ty.clone()), ty)?;
            return Ok(proto::OpenResponse { result, deferred, ..Default::default() });
        }
        self.read_meta(None, call)?;
        let result = resource.open(&decode("configuration", request.config, ty)?, call)?;
        let bytes = PrivateBytes {
            private_state: take(&mut call.private),
            opening: Some(self.renewals.openings.fetch_add(1, Ordering::Relaxed)),
            ..PrivateBytes::default()
        };
        Ok(proto::OpenResponse {
            result: encode(&result, ty)?,
            renew_at: renew_at(call),
            private: bytes.encode()?,
            ..Default::default()
        })
    }

    pub fn renew(
        &self,
        request: proto::OpenedRequest,
        call: &mut Call,
    ) -> Result<proto::RenewResponse> {
        let resource = self.provider.ephemeral_resources.find(&request.type_name)?;
        log::debug!("renewing a {}", request.type_name);
        self.read_meta(None, call)?;
        let mut bytes = PrivateBytes::decode(request.private)?;
        call.private = bytes.private_state.clone();
        match panics::catch(|| resource.renew(call)) {
            Ok(()) => bytes.private_state = take(&mut call.private),
            Err(reason) => {
                log::error!("the renewal failed: {}", reason.summary);
                call.reply.fail(reason);
            }
        }
        if let Some(opening) = bytes.opening {
            let mut unreported = self.renewals.unreported();
            unreported.entry(opening).or_default().append(&mut call.reply.diagnostics);
        }
        Ok(proto::RenewResponse {
            renew_at: renew_at(call),
            private: bytes.encode()?,
            ..Default::default()
        })
    }

    pub fn close(
        &self,
        request: proto::OpenedRequest,
        call: &mut Call,
    ) -> Result<proto::DiagnosticsResponse> {
        let resource = self.provider.ephemeral_resources.find(&request.type_name)?;
        log::debug!("closing a {}", request.type_name);
        self.read_meta(None, call)?;
        let bytes = PrivateBytes::decode(request.private)?;
        if let Some(opening) = bytes.opening {
            let from_renewals = self.renewals.unreported().remove(&opening);
            call.reply.diagnostics.extend(from_renewals.unwrap_or_default());
        }
        call.private = bytes.private_state;
        resource.close(call)?;
        Ok(Default::default())
    }
}

/// When the CLI is to call `renew`. `None` if behaviour asked for no renewal, or for one later than
/// a clock can say.
fn renew_at(call: &Call) -> Option<proto::Timestamp> {
    let due = SystemTime::now().checked_add(call.reply.renew_after?)?;
    let since_epoch = due.duration_since(UNIX_EPOCH).ok()?;
    Some(proto::Timestamp {
        seconds: since_epoch.as_secs().try_into().ok()?,
        nanoseconds: since_epoch.subsec_nanos().try_into().ok()?,
    })
}
