//! What the three kinds of UUID share.

use provider_runtime::{Diagnostic, Result};
use uuid::Uuid;

/// Reads an id to import: with or without hyphens, in braces, or as a URN. Any version will do.
pub fn parse(id: &str) -> Result<Uuid> {
    Uuid::try_parse(id).map_err(|_| invalid_id())
}

pub fn invalid_id() -> Diagnostic {
    Diagnostic::error(
        "Invalid id to import",
        "Give a UUID: groups of 8, 4, 4, 4 and 12 hexadecimal digits, with hyphens between them.",
    )
}
