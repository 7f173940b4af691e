use std::borrow::Cow;
use std::fmt;

/// The way from a value to one of its parts. It prints as it is written after an expression:
/// `.tags["a b"]`, `[0].id`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Path(Vec<Step<'static>>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step<'a> {
    Attribute(Cow<'a, str>),
    Key(Cow<'a, str>),
    Index(usize),
    /// Some element of a set. Elements have no address.
    Element,
}

impl Path {
    pub fn steps(&self) -> &[Step<'static>] {
        &self.0
    }

    /// This path, one step longer.
    pub fn join(&self, step: Step<'_>) -> Self {
        let mut path = self.clone();
        path.0.push(step.into_owned());
        path
    }

    /// This path, on to the attribute of that name.
    pub fn attribute(&self, name: &str) -> Self {
        self.join(Step::Attribute(name.into()))
    }

    /// Puts a step at the front. Errors gain their path this way as they return, so that values
    /// without errors pay nothing for it.
    pub fn prepend(&mut self, step: Step<'_>) {
        self.0.insert(0, step.into_owned());
    }
}

impl From<&str> for Path {
    fn from(attribute: &str) -> Self {
        Self::default().attribute(attribute)
    }
}

impl Step<'_> {
    pub fn into_owned(self) -> Step<'static> {
        match self {
            Self::Attribute(name) => Step::Attribute(name.into_owned().into()),
            Self::Key(key) => Step::Key(key.into_owned().into()),
            Self::Index(index) => Step::Index(index),
            Self::Element => Step::Element,
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| step.fmt(f))
    }
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Attribute(name) if is_identifier(name) => write!(f, ".{name}"),
            Self::Attribute(key) | Self::Key(key) => {
                write!(f, "[{}]", serde_json::Value::from(key.as_ref()))
            }
            Self::Index(index) => write!(f, "[{index}]"),
            Self::Element => f.write_str("[*]"),
        }
    }
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-'))
}
