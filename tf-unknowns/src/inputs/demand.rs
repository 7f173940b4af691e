//! One thing that must be known of an input, and when one such thing includes another.

use serde::{Deserialize, Serialize};

use crate::address::syntax::access;
use crate::source::{Place, Type};
use crate::walk::{Aspect, Need, Step};

/// The step of a path that stands for every element.
const EVERY: &str = "*";

/// One part of an input that has to be known at plan.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Demand {
    /// Attributes, keys and indices from the input down.
    pub path: Vec<String>,
    pub part: Portion,
    #[serde(flatten)]
    pub demander: Demander,
}

/// How much of a value is demanded, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Portion {
    Null,
    Empty,
    Length,
    Keys,
    Value,
}

/// The first `count`, `for_each` or import that makes the demand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Demander {
    pub address: String,
    pub argument: String,
    #[serde(flatten)]
    pub place: Place,
    /// The reference to the input through which the demand reaches it.
    pub reference: Place,
}

impl Demand {
    pub fn new(need: &Need, declared: Type, demander: Demander) -> Option<Self> {
        let (mut steps, mut aspect) = (&need.path[..], &need.aspect);
        // To be able to take the last step is to know the elements of what is before it.
        if *aspect == Aspect::Way {
            (steps, aspect) = (steps.split_last()?.1, &Aspect::Elements);
        }
        let (mut path, mut of) = (Vec::new(), declared);
        for step in steps {
            let key = match step {
                Step::Key(key) | Step::Splat(Some(key)) => Some(&**key),
                Step::Any | Step::Splat(None) | Step::Flattened => None,
            };
            of = of.element(key);
            path.push(key.unwrap_or(EVERY).to_owned());
        }
        let part = match (aspect, of) {
            (Aspect::Null, _) => Portion::Null,
            (Aspect::Empty, _) => Portion::Empty,
            (Aspect::Equals(text), _) if text.is_empty() => Portion::Empty,
            (Aspect::Value | Aspect::Zero | Aspect::Equals(_) | Aspect::StartsWith(_), _) => {
                Portion::Value
            }
            (_, Type::Text | Type::Number | Type::Bool) => Portion::Value,
            (Aspect::Keys, _) | (_, Type::Map(_) | Type::Object(_)) => Portion::Keys,
            (Aspect::Length | Aspect::Elements | Aspect::Way, _) => Portion::Length,
        };
        Some(Self { path, part, demander })
    }

    /// The part of the input as the language spells it, such as `rules[*].name`.
    pub fn subject(&self, input: &str) -> String {
        let accesses =
            self.path.iter().map(|key| if key == EVERY { "[*]".to_owned() } else { access(key) });
        input.to_owned() + &accesses.collect::<String>()
    }

    /// Whether a caller who meets this demand meets the other one too.
    pub fn covers(&self, other: &Self) -> bool {
        let is_on_the_way =
            self.path.iter().zip(&other.path).all(|(own, key)| own == EVERY || own == key);
        let includes = match self.path.get(other.path.len()) {
            _ if self.path.len() < other.path.len() => self.part == Portion::Value,
            // A string can be known to have a prefix and still turn out null.
            None => {
                self.part >= other.part
                    && (self.part, other.part) != (Portion::Empty, Portion::Null)
            }
            Some(_) => other.part == Portion::Null,
        };
        is_on_the_way && includes
    }
}

/// The demands that no other one covers, and of equal ones the first.
pub fn strongest(demands: Vec<Demand>) -> Vec<Demand> {
    let mut kept: Vec<Demand> = Vec::new();
    for demand in demands {
        if !kept.iter().any(|it| it.covers(&demand)) {
            kept.retain(|it| !demand.covers(it));
            kept.push(demand);
        }
    }
    kept.sort_by(|a, b| (&a.path, a.part).cmp(&(&b.path, b.part)));
    kept
}
