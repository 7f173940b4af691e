//! A provider that has no session in this plan, because some of its settings are unknown.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::diagnostic::Diagnostic;
use crate::schema::UnknownSettings;
use crate::value::Value;

pub struct Unconfigured {
    /// The first half of each message. It names the settings.
    cause: String,
    choice: UnknownSettings,
    has_spoken: AtomicBool,
}

impl Unconfigured {
    /// Names the settings that are unknown. `None` if every setting is known.
    pub fn by(settings: &Value, choice: UnknownSettings) -> Option<Self> {
        let mut names = Vec::new();
        for (name, value) in settings.as_object()? {
            if !value.is_fully_known() {
                names.push(format!("`{name}`"));
            }
        }
        let cause =
            format!("The provider's {} will be known only after apply", names.join(" and "));
        (!names.is_empty()).then(|| Self { cause, choice, has_spoken: AtomicBool::new(false) })
    }

    /// Why a call that needs the session fails.
    pub fn refusal(&self) -> Diagnostic {
        let detail = format!(
            "{}, so it cannot reach its service in this plan. First apply what the provider block \
             refers to, with -target, and then plan again.",
            self.cause
        );
        Diagnostic::error("Provider settings are unknown", detail)
    }

    /// The error or warning for a refresh that was left out. Only the first call gives one: a
    /// single error fails the whole plan, and one for each instance would bury it.
    pub fn skip_refresh(&self) -> Option<Diagnostic> {
        if self.has_spoken.swap(true, Ordering::Relaxed) {
            return None;
        }
        Some(match self.choice {
            UnknownSettings::Accept | UnknownSettings::Refuse => self.refusal(),
            UnknownSettings::KeepState => Diagnostic::warning(
                "Resources were not refreshed",
                format!("{}, so this plan takes its resources to be as stored.", self.cause),
            ),
        })
    }
}
