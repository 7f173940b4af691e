//! What a provider does while its settings are unknown.

/// How a plan goes on if the CLI cannot defer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UnknownSettings {
    /// `configure` is given the unknown settings. If it fails because it needs one of them, the
    /// plan goes on as with `Refuse`.
    #[default]
    Accept,
    /// The provider stays unconfigured, and a refresh fails.
    Refuse,
    /// The provider stays unconfigured, and a refresh keeps the state.
    KeepState,
}
