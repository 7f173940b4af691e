//! Reading base64 in an id to import.

use base64::Engine;
use base64::alphabet::{STANDARD, URL_SAFE};
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD, PAD};

pub fn decode_standard(text: &str) -> Option<Vec<u8>> {
    decode(&GeneralPurpose::new(&STANDARD, PAD.with_decode_allow_trailing_bits(true)), text)
}

pub fn decode_url_safe(text: &str) -> Option<Vec<u8>> {
    decode(&GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true)), text)
}

/// Decodes an id to import.
///
/// Line breaks are skipped, as in Go: `openssl rand -base64` writes them. The decoder's error is
/// dropped because it quotes a part of what may be a secret.
fn decode(engine: &GeneralPurpose, text: &str) -> Option<Vec<u8>> {
    engine.decode(text.replace(['\r', '\n'], "")).ok()
}
