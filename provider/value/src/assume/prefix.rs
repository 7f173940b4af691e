//! `assume_prefix`: says what an unknown string starts with, and checks a known one.

use provider_runtime::Attr;
use provider_runtime::value::shortened_prefix;

use super::contradiction::Contradiction;

pub fn prefix(mut value: Attr<String>, prefix: &str) -> Result<Attr<String>, Contradiction> {
    let can_hold = match &value {
        Attr::Null => true,
        Attr::Known(text) => text.starts_with(prefix),
        Attr::Unknown(refinements) => {
            let earlier = refinements.prefix.as_deref().unwrap_or_default();
            earlier.starts_with(prefix) || prefix.starts_with(earlier)
        }
    };
    if !can_hold {
        return Err(Contradiction::new("does not start with the prefix"));
    }

    // The CLI's own prefixes drop their last letter, which an accent could yet change. This one
    // stays whole, because apply refuses such a string.
    let prefix = shortened_prefix(prefix);
    if let Attr::Unknown(refinements) = &mut value
        && prefix.len() > refinements.prefix.as_ref().map_or(0, String::len)
    {
        refinements.prefix = Some(prefix.to_owned());
    }
    Ok(value)
}
