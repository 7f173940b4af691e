//! What the schema files say, checked. Both emitters read this, and neither reads YAML.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use bigdecimal::BigDecimal;

#[derive(Debug)]
pub struct Provider {
    pub name: String,
    /// The provider's crate, from the repository's root.
    pub folder: PathBuf,
    pub block: Definition,
    pub meta: Body,
    /// Resources, then data sources, each sorted by name.
    pub definitions: Vec<Definition>,
    pub functions: Vec<Function>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Provider,
    Resource,
    DataSource,
    Function,
}

/// What every schema file has, whatever its kind.
#[derive(Debug)]
pub struct Header {
    pub kind: Kind,
    /// The file's name: `is_known`.
    pub name: String,
    /// The name in a configuration: `value_is_known` for a resource, `is_known` for a function.
    pub full_name: String,
    /// The schema file, from the repository's root.
    pub source: String,
    pub description: String,
    pub deprecated: Option<String>,
    pub examples: Vec<Example>,
    pub sections: Vec<Section>,
    pub also_written_to: Option<String>,
}

/// A resource, a data source or the provider block.
#[derive(Debug)]
pub struct Definition {
    pub header: Header,
    pub version: u32,
    pub hand_written: bool,
    pub body: Body,
    pub import: Option<Import>,
    pub moves: Vec<Move>,
}

#[derive(Debug, Default)]
pub struct Body {
    /// Attributes and blocks, sorted by name.
    pub attributes: Vec<Attribute>,
    pub exactly_one_of: Vec<Vec<String>>,
}

#[derive(Debug)]
pub struct Attribute {
    pub name: String,
    pub description: String,
    pub shape: Shape,
    pub mode: Mode,
    pub sensitive: bool,
    pub write_only: bool,
    pub deprecated: Option<String>,
    pub default: Option<Literal>,
    pub constraints: Vec<Constraint>,
    pub rule: Option<Rule>,
    pub stable: bool,
    pub replace: Option<Replace>,
    pub starts_afresh: bool,
    pub warning: Option<Warning>,
    pub renames: Vec<Rename>,
}

#[derive(Debug)]
pub enum Shape {
    Plain(Type),
    Attributes(Nesting, Body),
    Block(Nesting, Body),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    Single,
    Group,
    List,
    Set,
    Map,
}

/// An attribute with a default is `Optional` here, though the protocol calls it computed too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Required,
    Optional,
    Computed,
    OptionalComputed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Dynamic,
    Bool,
    Number,
    String,
    List(Box<Type>),
    Set(Box<Type>),
    Map(Box<Type>),
    Tuple(Vec<Type>),
    Object(BTreeMap<String, Type>),
}

/// A value written in a schema file. The attribute's type says which collection it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Literal {
    Null,
    Bool(bool),
    Number(BigDecimal),
    String(String),
    Sequence(Vec<Literal>),
    Mapping(BTreeMap<String, Literal>),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Constraint {
    OneOf(Vec<Literal>),
    Range(Bounds<BigDecimal>),
    Length(Bounds<u32>),
    Pattern(String),
    ConflictsWith(String),
    Requires(String),
}

/// Both ends count as inside.
#[derive(Debug, PartialEq, Eq)]
pub struct Bounds<T> {
    pub min: Option<T>,
    pub max: Option<T>,
}

#[derive(Debug)]
pub struct Rule {
    pub fill: Fill,
    pub known: Known,
    pub renew: Renew,
}

#[derive(Debug)]
pub enum Fill {
    Copy(String),
    Latest(String),
    Previous(String),
    Constant(Literal),
    RandomId,
    Token,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    AtPlan,
    AfterApply,
}

#[derive(Debug)]
pub enum Renew {
    Never,
    Always,
    OnChange(Vec<String>),
    While(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Replace {
    UnlessNullsAdded,
    OnChange,
}

#[derive(Debug)]
pub struct Warning {
    pub summary: String,
    pub detail: String,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Rename {
    pub from: String,
    pub in_version: u32,
}

#[derive(Debug)]
pub struct Import {
    /// The attribute that takes the id. Without one, the import is hand-written.
    pub into: Option<String>,
    pub example_id: String,
}

#[derive(Debug)]
pub struct Move {
    pub type_name: String,
    pub version: u32,
    pub attributes: Vec<MovedAttribute>,
}

#[derive(Debug)]
pub struct MovedAttribute {
    pub ours: String,
    pub theirs: String,
    pub ty: Type,
}

#[derive(Debug)]
pub struct Function {
    pub header: Header,
    pub summary: String,
    pub parameters: Vec<Parameter>,
    pub variadic: Option<Parameter>,
    pub returns: Type,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: String,
    pub description: String,
    pub ty: Type,
    pub allow_null: bool,
    pub allow_unknown: bool,
}

/// Printed on the reference page, and run by the acceptance tests.
#[derive(Clone, Debug)]
pub struct Example {
    pub title: Option<String>,
    /// A whole configuration, `required_providers` included.
    pub config: String,
    /// What outputs hold after apply: a string as it is, anything else as JSON.
    pub outputs: BTreeMap<String, String>,
    /// Part of a warning that the run gives.
    pub warning: Option<String>,
    /// Whether the plan after the apply is empty.
    pub settles: bool,
    /// The oldest CLI that can run it, as major and minor version.
    pub min_cli: Option<(u32, u32)>,
}

#[derive(Debug)]
pub struct Section {
    pub title: String,
    pub text: String,
}

impl Provider {
    pub fn headers(&self) -> impl Iterator<Item = &Header> {
        let definitions = [&self.block].into_iter().chain(&self.definitions);
        let functions = self.functions.iter().map(|function| &function.header);
        definitions.map(|definition| &definition.header).chain(functions)
    }
}

/// The block that makes a configuration use the provider `name`.
pub fn required_providers(name: &str) -> String {
    format!(
        "terraform {{\n  required_providers {{\n    \
         {name} = {{ source = \"terraform.local/local/{name}\" }}\n  }}\n}}\n"
    )
}

impl Kind {
    /// The kinds of which a provider has many.
    pub const TYPES: [Self; 3] = [Self::Resource, Self::DataSource, Self::Function];

    /// The folder of such files, among schemas and among reference pages alike.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Provider => "",
            Self::Resource => "resources",
            Self::DataSource => "data-sources",
            Self::Function => "functions",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Provider => "provider",
            Self::Resource => "resource",
            Self::DataSource => "data source",
            Self::Function => "function",
        })
    }
}

impl Body {
    pub fn find(&self, name: &str) -> Option<&Attribute> {
        let position =
            self.attributes.binary_search_by(|attribute| attribute.name.as_str().cmp(name));
        position.ok().map(|position| &self.attributes[position])
    }
}

impl Attribute {
    pub fn nested(&self) -> Option<(Nesting, &Body)> {
        match &self.shape {
            Shape::Plain(_) => None,
            Shape::Attributes(nesting, body) | Shape::Block(nesting, body) => {
                Some((*nesting, body))
            }
        }
    }

    pub fn ty(&self) -> Type {
        let (nesting, body) = match &self.shape {
            Shape::Plain(ty) => return ty.clone(),
            Shape::Attributes(nesting, body) | Shape::Block(nesting, body) => (nesting, body),
        };
        let object = Type::Object(
            body.attributes.iter().map(|inner| (inner.name.clone(), inner.ty())).collect(),
        );
        match nesting {
            Nesting::Single | Nesting::Group => object,
            Nesting::List => Type::List(object.into()),
            Nesting::Set => Type::Set(object.into()),
            Nesting::Map => Type::Map(object.into()),
        }
    }

    pub fn is_computed(&self) -> bool {
        matches!(self.mode, Mode::Computed | Mode::OptionalComputed)
    }

    /// Whether it, or an attribute nested in it, passes the test.
    pub fn any(&self, test: fn(&Attribute) -> bool) -> bool {
        test(self)
            || self
                .nested()
                .is_some_and(|(_, body)| body.attributes.iter().any(|inner| inner.any(test)))
    }

    /// Its name in state that was written under an older schema version.
    pub fn name_in(&self, version: u32) -> &str {
        let later = self.renames.iter().filter(|rename| rename.in_version > version);
        later.min_by_key(|rename| rename.in_version).map_or(&self.name, |rename| &rename.from)
    }
}

impl Type {
    pub fn has_dynamic(&self) -> bool {
        match self {
            Self::Dynamic => true,
            Self::Bool | Self::Number | Self::String => false,
            Self::List(element) | Self::Set(element) | Self::Map(element) => element.has_dynamic(),
            Self::Tuple(items) => items.iter().any(Self::has_dynamic),
            Self::Object(attributes) => attributes.values().any(Self::has_dynamic),
        }
    }
}

impl<T: Ord> Bounds<T> {
    pub fn contains(&self, value: &T) -> bool {
        self.min.as_ref().is_none_or(|min| min <= value)
            && self.max.as_ref().is_none_or(|max| value <= max)
    }
}

/// As a configuration would write it.
impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quote = |text: &str| {
            serde_json::Value::from(text).to_string().replace("${", "$${").replace("%{", "%%{")
        };
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Number(number) => number.write_plain_string(f),
            Self::String(text) => f.write_str(&quote(text)),
            Self::Sequence(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Mapping(entries) => {
                let entries =
                    entries.iter().map(|(key, entry)| format!("{} = {entry}", quote(key)));
                write!(f, "{{{}}}", entries.collect::<Vec<_>>().join(", "))
            }
        }
    }
}
