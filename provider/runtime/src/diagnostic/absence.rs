//! The error of [`Attr::get`](crate::Attr::get).
//!
//! An `Attr` does not know its name, so the error gives the line of code that asked. When the error
//! leaves the hook, the attributes that it could be about are added to it.

use std::panic::Location;

use super::Diagnostic;
use crate::value::Value;

/// Why an attribute has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    Null,
    Unknown,
}

impl Absence {
    #[track_caller]
    pub fn error(self) -> Diagnostic {
        let (word, caller) = (self.word(), Location::caller());
        let detail =
            format!("An attribute is {word}, but the provider needs its value at {caller}.");
        let mut error = Diagnostic::error("Missing value", detail);
        error.absence = Some(self);
        error
    }

    fn word(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Unknown => "unknown",
        }
    }

    fn fits(self, value: &Value) -> bool {
        match self {
            Self::Null => value.is_null(),
            Self::Unknown => !value.is_known(),
        }
    }
}

/// The top-level attributes that an absence could be about: those that are null, or unknown, in
/// whole or in part.
pub struct Candidates {
    absence: Absence,
    whole: Vec<String>,
    in_part: Vec<String>,
}

impl Candidates {
    pub fn of(instance: &Value, absence: Absence) -> Self {
        let mut candidates = Self { absence, whole: Vec::new(), in_part: Vec::new() };
        for (name, value) in instance.as_object().into_iter().flatten() {
            if absence.fits(value) {
                candidates.whole.push(name.clone());
            } else if value.contains(&|part| absence.fits(part)) {
                candidates.in_part.push(name.clone());
            }
        }
        candidates
    }

    pub fn add_to(self, mut error: Diagnostic) -> Diagnostic {
        if error.absence.take_if(|absence| *absence == self.absence).is_none() {
            return error;
        }
        let word = self.absence.word();
        let whole = self.whole.iter().map(|name| format!("`{name}`"));
        let in_part = self.in_part.iter().map(|name| format!("a part of `{name}`"));
        match &whole.chain(in_part).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => {
                error.detail += &format!(" In this block, only {only} is {word}.");
                if let Some(name) = self.whole.first().or(self.in_part.first())
                    && error.path.steps().is_empty()
                {
                    error.path = name.as_str().into();
                }
            }
            all => {
                error.detail += &format!(" In this block, these are {word}: {}.", all.join(", "))
            }
        }
        error
    }
}
