//! Refusing a change that could be applied, but after which the CLI's requests would be too large
//! to read. The resource could then be neither changed nor destroyed.

use plugin_proto::provider as proto;

use super::values::{decode, encode, length};
use crate::diagnostic::{Diagnostic, Result};
use crate::registry::ResourceType;
use crate::value::{Type, Value};
use crate::wire::{json, msgpack};

/// The largest request that the server reads, as in Go providers.
pub const MAX_MESSAGE_BYTES: usize = 256 << 20;

/// Room for a request's field tags, lengths and flags.
const FRAMING_BYTES: usize = 64;

/// The length of an escape such as `\u003c`, and so the most that a byte of text takes in state.
const ESCAPE_BYTES: usize = 6;

pub fn check_later_requests(
    resource: &ResourceType,
    planned: Value,
    request: proto::PlanRequest,
    response: &proto::PlanResponse,
) -> Result<()> {
    let body = &resource.schema.body;
    let config_bytes = length(&request.config);
    // Most plans are too small to matter even if each attribute copied everything.
    let everything = length(&request.prior_state) + config_bytes + length(&response.planned_state);
    if everything.saturating_mul(body.attributes.len() * ESCAPE_BYTES) < MAX_MESSAGE_BYTES {
        return Ok(());
    }
    let prior = decode("state", request.prior_state, &body.ty)?;
    if planned == prior {
        return Ok(());
    }

    let config = decode("configuration", request.config, &body.ty)?;
    let state = resource.expected_state(&prior, planned);
    let upgrade_bytes = stored_length(&state, &body.ty);
    let state_bytes = length(&encode(&state, &body.ty)?);
    let proposed_bytes = length(&encode(&resource.proposed_state(state, &config), &body.ty)?);
    let plan_bytes = state_bytes
        + proposed_bytes
        + config_bytes
        + length(&request.provider_meta)
        + response.planned_private.len();

    let needed = plan_bytes.max(upgrade_bytes) + request.type_name.len() + FRAMING_BYTES;
    if needed > MAX_MESSAGE_BYTES {
        return Err(too_large(needed, &config));
    }
    Ok(())
}

/// The length of the state as the CLI writes it, which escapes more than JSON requires.
fn stored_length(state: &Value, ty: &Type) -> usize {
    // A state with no JSON form is refused elsewhere, for its own cause.
    let json = json::encode(state, ty).unwrap_or_default();
    let mut length = 0;
    let mut rest = json.as_bytes();
    loop {
        let (stored, tail) = match rest {
            [] => return length,
            // The last two are U+2028 and U+2029.
            [b'<' | b'>' | b'&', tail @ ..] | [0xe2, 0x80, 0xa8 | 0xa9, tail @ ..] => {
                (ESCAPE_BYTES, tail)
            }
            [_, tail @ ..] => (1, tail),
        };
        length += stored;
        rest = tail;
    }
}

fn too_large(needed: usize, config: &Value) -> Diagnostic {
    let detail = format!(
        "Once this is applied, the CLI would need a message of {} MiB to plan or destroy the \
         resource, and a provider takes {} MiB at most. Pass less, such as a hash or a file's path.",
        needed.div_ceil(1 << 20),
        MAX_MESSAGE_BYTES >> 20,
    );
    let error = Diagnostic::error("Value too large", detail);
    let arguments = config.as_object().into_iter().flatten();
    let largest = arguments.max_by_key(|(_, value)| {
        msgpack::encode(value, &Type::Dynamic).map_or(0, |bytes| bytes.len())
    });
    match largest {
        Some((name, _)) => error.at(name.as_str()),
        None => error,
    }
}
