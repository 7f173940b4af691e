//! The address of a resource or a module call, as a plan prints it and `-target` takes it.

pub mod syntax;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use hcl_edit::expr::{Expression, TraversalOperator};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub type Addresses = BTreeSet<Address>;

/// An address such as `module.net["a"].aws_subnet.this[0]`. A step without a key stands for all the
/// instances of its block, and the address without any step is the root module.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    steps: Vec<Segment>,
}

/// A module call or, as the last step of an address, a resource.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Segment {
    /// The block's name in its module, such as `module.net` or `data.aws_ami.base`.
    pub name: String,
    pub key: Option<InstanceKey>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum InstanceKey {
    /// The index of an instance of a block with `count`.
    Index(u64),
    /// The key of an instance of a block with `for_each`.
    Name(String),
}

impl Address {
    pub const ROOT: Self = Self { steps: Vec::new() };

    pub fn steps(&self) -> &[Segment] {
        &self.steps
    }

    /// The address of a block inside this module.
    pub fn join(&self, name: &str, key: Option<InstanceKey>) -> Self {
        let mut steps = self.steps.clone();
        steps.push(Segment { name: name.to_owned(), key });
        Self { steps }
    }

    /// The name of the last step, which is empty for the root module.
    pub fn name(&self) -> &str {
        self.steps.last().map_or("", |step| &step.name)
    }

    pub fn key(&self) -> Option<&InstanceKey> {
        self.steps.last()?.key.as_ref()
    }

    /// The instance of the module that declares the block.
    pub fn module(&self) -> Self {
        self.prefix(self.steps.len().saturating_sub(1))
    }

    /// The address made of the first `length` steps.
    pub fn prefix(&self, length: usize) -> Self {
        Self { steps: self.steps[..length].to_vec() }
    }

    /// All the instances of the block in the same instance of its module.
    pub fn without_key(&self) -> Self {
        let mut address = self.clone();
        if let Some(last) = address.steps.last_mut() {
            last.key = None;
        }
        address
    }

    /// The address without any key, which is how state records a dependency.
    pub fn block(&self) -> Self {
        let steps = self.steps.iter().map(|step| Segment { name: step.name.clone(), key: None });
        Self { steps: steps.collect() }
    }

    /// Whether `other` is this address, one of its instances, or inside it.
    pub fn contains(&self, other: &Self) -> bool {
        let covers = |(own, other): (&Segment, &Segment)| {
            own.name == other.name && (own.key.is_none() || own.key == other.key)
        };
        self.steps.len() <= other.steps.len() && self.steps.iter().zip(&other.steps).all(covers)
    }

    pub fn is_module(&self) -> bool {
        self.steps.last().is_none_or(|step| step.called().is_some())
    }

    /// Whether it is a `resource`, as opposed to a data source, an ephemeral resource or a module.
    pub fn is_managed(&self) -> bool {
        !self.is_module() && self.name().split('.').count() == 2
    }
}

impl Segment {
    /// The label of a module call, such as `net`.
    pub fn called(&self) -> Option<&str> {
        self.name.strip_prefix("module.")
    }
}

impl InstanceKey {
    /// The index in digits, or the name without quotes.
    pub fn text(&self) -> String {
        match self {
            Self::Index(index) => index.to_string(),
            Self::Name(name) => name.clone(),
        }
    }
}

impl FromStr for Address {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let steps = words_and_keys(text).and_then(steps_of);
        let steps = steps
            .with_context(|| format!("{text} is not the address of a resource or a module"))?;
        Ok(Self { steps })
    }
}

type KeyedWord = (String, Option<InstanceKey>);

fn words_and_keys(text: &str) -> Option<Vec<KeyedWord>> {
    // Most addresses have no key, and a large plan has thousands.
    if text.split('.').all(|word| hcl_edit::Ident::try_new(word).is_ok()) {
        return Some(text.split('.').map(|word| (word.to_owned(), None)).collect());
    }
    let Expression::Traversal(traversal) = hcl_edit::parser::parse_expr(text).ok()? else {
        return None;
    };
    let mut words = vec![(traversal.expr.as_variable()?.to_string(), None)];
    for operator in &traversal.operators {
        let key = match operator.value() {
            TraversalOperator::GetAttr(word) => {
                words.push((word.to_string(), None));
                continue;
            }
            TraversalOperator::Index(Expression::String(key)) => {
                InstanceKey::Name(key.value().clone())
            }
            TraversalOperator::Index(Expression::Number(index)) => {
                InstanceKey::Index(index.value().as_u64()?)
            }
            _ => return None,
        };
        let (_, free @ None) = words.last_mut()? else { return None };
        *free = Some(key);
    }
    Some(words)
}

fn steps_of(words: Vec<KeyedWord>) -> Option<Vec<Segment>> {
    let mut steps = Vec::new();
    let mut rest = &words[..];
    while let Some((first, _)) = rest.first() {
        let length = match first.as_str() {
            "data" | "ephemeral" | "action" => 3,
            _ => 2,
        };
        let (step, after) = rest.split_at_checked(length)?;
        let ((_, key), leading) = step.split_last()?;
        let is_last_or_a_call = after.is_empty() || first == "module";
        if !is_last_or_a_call || leading.iter().any(|(_, key)| key.is_some()) {
            return None;
        }
        let names: Vec<_> = step.iter().map(|(word, _)| word.as_str()).collect();
        steps.push(Segment { name: names.join("."), key: key.clone() });
        rest = after;
    }
    Some(steps)
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, Segment { name, key }) in self.steps.iter().enumerate() {
            write!(f, "{}{name}", if position == 0 { "" } else { "." })?;
            if let Some(key) = key {
                write!(f, "[{key}]")?;
            }
        }
        Ok(())
    }
}

/// Prints the key as a literal of the language.
impl fmt::Display for InstanceKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index(index) => write!(f, "{index}"),
            Self::Name(name) => f.write_str(&syntax::quoted(name)),
        }
    }
}

impl Serialize for Address {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Address {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
