//! Which assumption makes a need known.

use super::assumptions::Site;
use super::guesses;
use crate::address::syntax::quoted;
use crate::explain::finding::Finding;
use crate::walk::Aspect;

/// A call of one of the provider's functions.
#[derive(PartialEq)]
pub struct Claim {
    pub function: &'static str,
    /// Its arguments after the value, each with a comma in front.
    pub arguments: String,
    pub words: String,
    /// False if it has a word in capitals for the user to replace.
    pub is_ready: bool,
}

pub fn claim(aspect: &Aspect, finding: &Finding, site: &Site) -> Claim {
    let new = |function, arguments: &str, words: &str, is_ready| Claim {
        function,
        arguments: arguments.into(),
        words: words.into(),
        is_ready,
    };
    let starts = |prefix: &str| {
        new(
            "assume_prefix",
            &format!(", {}", quoted(prefix)),
            &format!("start with {}", quoted(prefix)),
            true,
        )
    };
    let resource_type = finding.instance.as_ref().map_or("", |it| &it.change.type_name);
    let last_word =
        site.hop.expr.reference().last().copied().filter(|_| site.hop.expr.reference().len() > 2);
    let guess = [last_word, finding.attribute.as_deref()]
        .into_iter()
        .find_map(|it| guesses::prefix(resource_type, it?));
    let not_empty = || guess.map_or_else(|| Claim { is_ready: false, ..starts("PREFIX") }, starts);
    match (aspect, site.conversion) {
        (Aspect::Null, _) => new("assume_not_null", "", "not be null", true),
        (Aspect::StartsWith(prefix), _) => {
            Claim { is_ready: guess == Some(prefix), ..starts(prefix) }
        }
        (Aspect::Equals(text), _) if guess.map_or(text.is_empty(), |it| !text.starts_with(it)) => {
            not_empty()
        }
        (Aspect::Empty, Some("tostring")) => not_empty(),
        (Aspect::Empty, conversion) => {
            let is_collection = conversion.is_some()
                || finding.attribute.as_ref().is_some_and(|it| it.ends_with('s'));
            new("assume_length", ", 1, null", "have at least one element", is_collection)
        }
        (Aspect::Keys, None | Some("tomap")) | (Aspect::Elements, Some("tomap")) => {
            new("assume_keys", ", [\"KEYS\"]", "have just those keys", false)
        }
        (Aspect::Length | Aspect::Elements, None | Some("tolist" | "tomap")) => {
            new("assume_length", ", LENGTH, LENGTH", "have that many elements", false)
        }
        _ => new("assume_equal", ", EXPECTED", "be just that", false),
    }
}
