//! Which errors of a plan may come from a provider block that has an unknown argument.

use std::collections::HashMap;

use crate::address::Address;
use crate::terraform::Diagnostic;

/// Whether an error may come from a provider block, such as `provider.google.east` in some module.
pub fn is_providers_error(
    error: &Diagnostic,
    provider: &Address,
    provider_types: Option<&HashMap<String, String>>,
) -> bool {
    let Some(name) = provider.name().split('.').nth(1) else { return false };
    // `google-beta` serves `google_*`.
    let family = |word: &str| word.split(['_', '-']).next().map(str::to_owned);
    let is_it = |word: &str| {
        let kind = provider_types.and_then(|types| types.get(name)).map_or(name, String::as_str);
        family(word) == family(name) || family(word) == family(kind)
    };
    let context = error.snippet.as_ref().and_then(|it| it.context.as_deref()).unwrap_or_default();
    let resource = error.address.as_ref().and_then(|text| text.parse::<Address>().ok());
    let subject = match context.strip_prefix("provider ") {
        Some(label) => Some(label.trim_matches('"')),
        None => resource.as_ref().and_then(|address| address.name().rsplit('.').nth(1)),
    };
    // The CLI gives no address when a provider fails to import.
    let may_be_of_import = error.range.is_none() || context == "import";
    (error.may_be_a_providers() || may_be_of_import && !error.asks_for_init())
        && subject.is_none_or(is_it)
}
