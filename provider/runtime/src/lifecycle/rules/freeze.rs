//! What the `freeze` rule does to the argument that it watches.

use super::change::{may_turn_out_as, remembered, resets, surely_starts_afresh};
use crate::diagnostic::{Diagnostic, Result};
use crate::schema::{Body, Fill};
use crate::value::Object;

/// Fails if a frozen argument has changed, however the unknowns of the plan turn out.
pub fn refuse_changes(body: &Body, prior: Option<&Object>, planned: &Object) -> Result<()> {
    for name in frozen(body) {
        let Ok(Some(prior)) = remembered(body, prior, planned) else { break };
        if may_turn_out_as(&planned[name], &prior[name]) {
            continue;
        }
        let detail = format!(
            "`{name}` is not what it was when it was stored. Restore it. To change it on purpose, \
             change `{}` in the same run.",
            resets(body).join("` or `")
        );
        return Err(Diagnostic::error("Immutable value changed", detail).at(name));
    }
    Ok(())
}

/// Plans the stored value for a frozen argument that is unknown, since no other can be applied.
///
/// Otherwise the CLI would plan to replace whatever is built on the argument, and would destroy
/// that before the check at apply could fail.
pub fn hold(body: &Body, prior: Option<&Object>, planned: &mut Object) {
    let Some(stored) = prior else { return };
    for name in frozen(body) {
        let stored = &stored[name];
        let current = &planned[name];
        let is_bound = matches!(remembered(body, prior, planned), Ok(Some(_)));
        let stays = current.is_same_as(stored) || is_bound && may_turn_out_as(current, stored);
        // The CLI takes a stored value in place of the configured one only if it is not null.
        if stays && !stored.is_null() {
            planned.insert(name.to_owned(), stored.clone());
        }
    }
}

/// Whether only the apply can tell that a frozen argument has not changed.
pub fn leaves_check_to_apply(body: &Body, prior: Option<&Object>, config: &Object) -> bool {
    frozen(body).any(|name| is_in_doubt(body, name, prior, config))
}

/// The error for a replacement whose check was left to the apply. The CLI destroys the old instance
/// first, and with it the value to compare with.
pub fn unchecked_replacement(body: &Body) -> Diagnostic {
    let names: Vec<_> = frozen(body).collect();
    let detail = format!(
        "Only the apply can tell whether `{}` has changed, and replacing this resource discards the \
         stored value before then. Apply without replacing it. To change the value on purpose, \
         change `{}` to a known value in the same run.",
        names.join("` or `"),
        resets(body).join("` or `")
    );
    Diagnostic::error("Immutable value cannot be checked", detail)
}

/// Whether the argument may yet turn out changed, with nothing that starts afresh to excuse it.
pub fn is_in_doubt(body: &Body, name: &str, prior: Option<&Object>, config: &Object) -> bool {
    let Some(prior) = prior else { return false };
    !surely_starts_afresh(body, prior, config) && !config[name].is_same_as(&prior[name])
}

fn frozen(body: &Body) -> impl Iterator<Item = &'static str> {
    body.attributes.iter().filter_map(|attribute| {
        let Fill::Freeze(source) = attribute.rule.as_ref()?.fill else { return None };
        Some(source)
    })
}
