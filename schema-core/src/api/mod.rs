//! What a schema file says under `api`: how to reach a REST API, and the calls of each type.

mod template;

use std::fmt;

pub use template::{Piece, pieces, placeholders};

/// How a provider reaches its API.
#[derive(Clone, Debug, Default)]
pub struct Connection {
    pub url: Setting,
    /// What stands between the URL and the path of each call.
    pub base_path: &'static str,
    /// The ways to sign in, of which a run uses one. An open API has none.
    pub authentications: Vec<Authentication>,
    /// The names and values of the headers that are sent with every request.
    pub headers: Vec<(&'static str, &'static str)>,
}

/// A text that comes from the first of three places that has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Setting {
    /// An attribute of the provider block.
    pub attribute: Option<&'static str>,
    /// An environment variable.
    pub variable: Option<&'static str>,
    pub default: Option<&'static str>,
}

#[derive(Clone, Copy, Debug)]
pub enum Authentication {
    Bearer { token: Setting },
    Header { name: &'static str, prefix: &'static str, value: Setting },
    Basic { username: Setting, password: Setting },
}

/// The calls of a resource.
#[derive(Clone, Debug, Default)]
pub struct Calls {
    pub create: Option<Call>,
    pub read: Option<Call>,
    pub update: Option<Call>,
    pub delete: Option<Call>,
    /// The form of an import's id, as a template.
    pub import_id: Option<&'static str>,
}

/// The one call of a data source or a list resource.
#[derive(Clone, Debug)]
pub struct Query {
    pub call: Call,
    pub paging: Option<Paging>,
    /// In a data source, the attribute that takes the answer, if the whole block does not.
    pub into: Option<&'static str>,
    /// In a list resource, the resource's attribute by which a result is shown.
    pub display_name: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub verb: Verb,
    /// The path as a template, which may end in a query.
    pub path: &'static str,
    /// The fields around the object in the answer, joined by dots.
    pub envelope: Option<&'static str>,
    /// The fields around the object in the request's body, joined by dots.
    pub request_envelope: Option<&'static str>,
    pub content_type: Option<&'static str>,
    /// Whether an update sends a merge patch, and not the whole object.
    pub sends_changes_only: bool,
    pub wait: Option<Wait>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Get,
    Post,
    Put,
    Patch,
    Delete,
}

/// Reading an object again and again after a call, until the API has finished with it.
#[derive(Clone, Debug)]
pub struct Wait {
    /// The attribute that holds its status. A delete that has none waits until it is gone.
    pub attribute: Option<&'static str>,
    pub until: Vec<&'static str>,
    pub fails_on: Vec<&'static str>,
}

/// How the next page of a list is found.
#[derive(Clone, Copy, Debug)]
pub enum Paging {
    /// The `Link` header names it.
    Link,
    /// A query parameter counts up from `first`, until a page is empty.
    Number { parameter: &'static str, first: u32 },
    /// The answer has a cursor at `next`, which goes back in a query parameter.
    Cursor { parameter: &'static str, next: &'static str },
}

impl Connection {
    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        let credentials = self.authentications.iter().flat_map(Authentication::settings);
        [self.url].into_iter().chain(credentials)
    }
}

impl Authentication {
    pub fn settings(&self) -> Vec<Setting> {
        match *self {
            Self::Bearer { token } => vec![token],
            Self::Header { value, .. } => vec![value],
            Self::Basic { username, password } => vec![username, password],
        }
    }
}

impl Call {
    pub fn new(verb: Verb, path: &'static str) -> Self {
        Self {
            verb,
            path,
            envelope: None,
            request_envelope: None,
            content_type: None,
            sends_changes_only: false,
            wait: None,
        }
    }
}

impl Verb {
    pub fn name(self) -> &'static str {
        match self {
            Self::Get => "GET",
            Self::Post => "POST",
            Self::Put => "PUT",
            Self::Patch => "PATCH",
            Self::Delete => "DELETE",
        }
    }
}

impl fmt::Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// As a message names it: "`token` or `ACME_TOKEN`".
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.attribute.into_iter().chain(self.variable);
        write!(f, "`{}`", Vec::from_iter(names).join("` or `"))
    }
}
