use std::fmt;

/// What a schema file defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Provider,
    Resource,
    DataSource,
    EphemeralResource,
    Function,
}

impl Kind {
    /// The kinds of which a provider has many.
    pub const TYPES: [Self; 4] =
        [Self::Resource, Self::DataSource, Self::EphemeralResource, Self::Function];

    /// The folder of such files, among schemas and among reference pages alike.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Provider => "",
            Self::Resource => "resources",
            Self::DataSource => "data-sources",
            Self::EphemeralResource => "ephemeral-resources",
            Self::Function => "functions",
        }
    }

    /// What a configuration calls the provider's file of that name.
    pub fn full_name(self, provider: &str, name: &str) -> String {
        match self {
            Self::Resource | Self::DataSource | Self::EphemeralResource => {
                format!("{provider}_{name}")
            }
            Self::Provider | Self::Function => name.to_owned(),
        }
    }

    /// Whether each run starts from the state that the last one stored.
    pub fn has_prior_state(self) -> bool {
        match self {
            Self::Resource => true,
            Self::Provider | Self::DataSource | Self::EphemeralResource | Self::Function => false,
        }
    }

    /// The names that the CLI reads for itself at the top of such a block.
    pub fn reserved_names(self) -> &'static [&'static str] {
        match self {
            Self::Provider => &[
                "alias",
                "count",
                "depends_on",
                "for_each",
                "lifecycle",
                "locals",
                "source",
                "version",
            ],
            Self::Resource | Self::DataSource | Self::EphemeralResource => &[
                "connection",
                "count",
                "depends_on",
                "for_each",
                "lifecycle",
                "locals",
                "provider",
                "provisioner",
            ],
            Self::Function => &[],
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Provider => "provider",
            Self::Resource => "resource",
            Self::DataSource => "data source",
            Self::EphemeralResource => "ephemeral resource",
            Self::Function => "function",
        })
    }
}
