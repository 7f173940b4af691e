//! The kinds of schema file, such as resource or function, and what follows from each.

use std::fmt;

use heck::ToTitleCase;

/// What a schema file defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Provider,
    Resource,
    DataSource,
    EphemeralResource,
    ListResource,
    Action,
    Function,
}

/// What tells one kind from another. Folders, pages, modules and registration all follow from it.
struct Facts {
    noun: &'static str,
    folder: &'static str,
    /// The word that opens its block.
    keyword: &'static str,
    reserved_names: &'static [&'static str],
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Settings,
    /// Has results, and keeps them from one run to the next.
    Stored,
    /// Has results, and makes them anew in each run.
    Fresh,
    /// Has only arguments, for behaviour to act on. They stand in a `config` block.
    Request,
    Call,
}

const OF_PROVIDERS: &[&str] =
    &["alias", "count", "depends_on", "for_each", "lifecycle", "locals", "source", "version"];

const OF_RESOURCES: &[&str] = &[
    "connection",
    "count",
    "depends_on",
    "for_each",
    "lifecycle",
    "locals",
    "provider",
    "provisioner",
];

impl Kind {
    /// The kinds of which a provider has many, in the order of loading. A file may refer to those
    /// of an earlier kind.
    pub const TYPES: [Self; 6] = [
        Self::Resource,
        Self::DataSource,
        Self::EphemeralResource,
        Self::ListResource,
        Self::Action,
        Self::Function,
    ];

    fn facts(self) -> Facts {
        use Role::{Call, Fresh, Request, Settings, Stored};

        let (noun, folder, keyword, reserved_names, role) = match self {
            Self::Provider => ("provider", "", "provider", OF_PROVIDERS, Settings),
            Self::Resource => ("resource", "resources", "resource", OF_RESOURCES, Stored),
            Self::DataSource => ("data source", "data-sources", "data", OF_RESOURCES, Fresh),
            Self::EphemeralResource => {
                ("ephemeral resource", "ephemeral-resources", "ephemeral", OF_RESOURCES, Fresh)
            }
            Self::ListResource => ("list resource", "list-resources", "list", &[][..], Request),
            Self::Action => ("action", "actions", "action", &[][..], Request),
            Self::Function => ("function", "functions", "", &[][..], Call),
        };
        Facts { noun, folder, keyword, reserved_names, role }
    }

    /// The folder of such files, among schemas and among reference pages alike.
    pub fn folder(self) -> &'static str {
        self.facts().folder
    }

    /// The word that opens its block in a configuration. A function has none.
    pub fn keyword(self) -> &'static str {
        self.facts().keyword
    }

    /// The name by which a configuration refers to the provider's type or function `name`.
    pub fn full_name(self, provider: &str, name: &str) -> String {
        match self.facts().role {
            Role::Stored | Role::Fresh | Role::Request => format!("{provider}_{name}"),
            Role::Settings | Role::Call => name.to_owned(),
        }
    }

    /// Whether each run starts from the state that the last one stored.
    pub fn has_prior_state(self) -> bool {
        self.facts().role == Role::Stored
    }

    /// Whether its attributes may be computed.
    pub fn has_results(self) -> bool {
        matches!(self.facts().role, Role::Stored | Role::Fresh)
    }

    /// Whether it is always hand-written, and takes its arguments in a `config` block.
    pub fn is_request(self) -> bool {
        self.facts().role == Role::Request
    }

    /// The names that the CLI reads for itself at the top of such a block.
    pub fn reserved_names(self) -> &'static [&'static str] {
        self.facts().reserved_names
    }

    /// The kind's name as a page's title spells it: `Data Source`.
    pub fn title(self) -> String {
        self.facts().noun.to_title_case()
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.facts().noun)
    }
}
