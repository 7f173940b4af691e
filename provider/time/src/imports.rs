//! What the four imports share.

use std::collections::BTreeMap;

use provider_runtime::{Attr, Diagnostic, Result};

type Triggers = Attr<BTreeMap<String, Attr<String>>>;

/// The `triggers` of an import: empty, as in `hashicorp/time`, so that `triggers = {}` matches.
pub fn no_triggers() -> Triggers {
    Attr::Known(BTreeMap::new())
}

/// Whether `triggers` only goes from empty to null, which must not replace what was just imported.
pub fn drops_no_trigger(prior: &Triggers, planned: &Triggers) -> bool {
    *prior == no_triggers() && planned.is_null()
}

/// Reads the parts of an id as whole numbers. An empty part gives null, and at least one must be a
/// number.
pub fn amounts<const N: usize>(parts: [&str; N], form: &str) -> Result<[Attr<i64>; N]> {
    let amounts = parts.map(|part| Attr::from(part.parse::<i64>().ok()));
    let is_number = |(part, amount): (&&str, &Attr<i64>)| part.is_empty() || !amount.is_null();
    if amounts.iter().all(Attr::is_null) || !parts.iter().zip(&amounts).all(is_number) {
        return Err(invalid_id(form));
    }
    Ok(amounts)
}

pub fn invalid_id(form: &str) -> Diagnostic {
    Diagnostic::error("Invalid id to import", format!("Give {form}."))
}
