//! What `random_string` and `random_password` share beyond their recipe: the special cases that let
//! old configurations and old state keep their results.

use provider_runtime::{Attr, Diagnostic, Result};

/// `numeric` and its former name, `number`. Either one stands for both.
pub struct Digits {
    pub numeric: Attr<bool>,
    pub number: Attr<bool>,
}

impl Digits {
    /// Fills in whichever of the two is null.
    pub fn new(numeric: &Attr<bool>, number: &Attr<bool>) -> Result<Self> {
        let (numeric, number) = match (numeric, number) {
            (Attr::Null, Attr::Null) => (Attr::Known(true), Attr::Known(true)),
            (Attr::Null, given) | (given, Attr::Null) => (given.clone(), given.clone()),
            (Attr::Known(new), Attr::Known(old)) if new != old => {
                let detail = "`number` is the former name of `numeric`. Remove `number`.";
                return Err(Diagnostic::error("`number` and `numeric` differ", detail).at("number"));
            }
            (numeric, number) => (numeric.clone(), number.clone()),
        };
        Ok(Self { numeric, number })
    }
}

/// Whether this change of `override_special` leaves the result as it is.
pub fn keeps_result(prior: &Attr<String>, planned: &Attr<String>) -> bool {
    match planned {
        // hashicorp/random 3.4.1 and 3.4.2 stored "" where the configuration had nothing.
        Attr::Null => prior.known().is_some_and(String::is_empty),
        // It may turn out the same, and a failed apply is better than a needless new password.
        Attr::Unknown(_) => true,
        Attr::Known(_) => false,
    }
}

/// The `length` of a result that was not drawn here. It counts bytes, because the configurations
/// of people who imported with hashicorp/random have to say that number.
pub fn length_of(result: &str) -> Attr<i64> {
    Attr::Known(result.len() as i64)
}
