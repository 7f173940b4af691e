//! What an element is known by in state. Stored keys depend on this staying the same.

use provider_runtime::Value;
use sha2::{Digest, Sha256};

/// The length of a digest: enough that two elements never collide by chance, and half of what a
/// whole SHA-256 would take in state.
const DIGEST_BYTES: usize = 16;

/// The element's digest in hex, or `None` unless it is fully known.
///
/// Types do not count, so an element keeps its key when a variable's type turns its tuples into
/// lists.
pub fn digest(element: &Value) -> Option<String> {
    let mut hash = Sha256::new();
    feed(&mut hash, element)?;
    Some(hex::encode(&hash.finalize()[..DIGEST_BYTES]))
}

fn feed(hash: &mut Sha256, value: &Value) -> Option<()> {
    match value {
        Value::Unknown(..) => return None,
        Value::Null(_) => feed_header(hash, b'0', 0),
        Value::Bool(flag) => feed_text(hash, b'b', &flag.to_string()),
        Value::Number(number) => feed_text(hash, b'n', &number.to_string()),
        Value::String(text) => feed_text(hash, b's', text),
        Value::List(..) | Value::Set(..) | Value::Tuple(_) => {
            feed_header(hash, b'[', value.children().count());
            for (_, item) in value.children() {
                feed(hash, item)?;
            }
        }
        Value::Map(_, entries) | Value::Object(entries) => {
            feed_header(hash, b'{', entries.len());
            for (key, entry) in entries {
                feed_text(hash, b's', key);
                feed(hash, entry)?;
            }
        }
    }
    Some(())
}

fn feed_text(hash: &mut Sha256, tag: u8, text: &str) {
    feed_header(hash, tag, text.len());
    hash.update(text);
}

/// Hashes a value's tag and length. The length keeps `["ab", "c"]` apart from `["a", "bc"]`.
fn feed_header(hash: &mut Sha256, tag: u8, length: usize) {
    hash.update([tag]);
    hash.update((length as u64).to_be_bytes());
}
