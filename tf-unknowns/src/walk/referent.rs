//! What a reference names.

use super::scope::{Opening, Scope};
use crate::source::Block;
use crate::source::expr::{Expr, Key, LoopNames};

pub enum Referent<'a> {
    /// A loop's value, or `each.value`.
    Element(Iteration<'a>),
    /// A loop's key.
    KeyOf(Iteration<'a>),
    /// `each.key` or `count.index`, which are known once there is an instance.
    InstanceKey(Option<Key>),
    Local(&'a Expr),
    Variable(Key),
    Call(&'a Block),
    /// A resource of any mode, by its name in the module.
    Resource(String),
    /// A name that every plan knows, such as `path.module`.
    AlwaysKnown,
    /// It is declared in a file that could not be read, or nowhere.
    Undeclared,
}

pub struct Iteration<'a> {
    pub collection: &'a Expr,
    pub scope: Scope<'a>,
    pub key: Option<Key>,
}

impl<'a> Scope<'a> {
    /// The referent, and how many of the words after the first it takes to name it.
    pub fn resolve(&self, first: &str, words: &[Key]) -> (Referent<'a>, usize) {
        if let Some(found) = self.binding(first, words.first().map(|word| &**word)) {
            return found;
        }
        let module = self.module();
        let declared = |found: Option<Referent<'a>>| (found.unwrap_or(Referent::Undeclared), 1);
        match (first, words) {
            ("path" | "terraform" | "tofu" | "self" | "each" | "count", _) | (_, []) => {
                (Referent::AlwaysKnown, 0)
            }
            ("local", [name, ..]) => declared(module.local(name).map(Referent::Local)),
            ("var", [name, ..]) => (Referent::Variable(name.clone()), 1),
            ("module", [name, ..]) => {
                declared(module.block(&format!("module.{name}")).map(Referent::Call))
            }
            ("data" | "ephemeral", [kind, name, ..]) => {
                (Referent::Resource(format!("{first}.{kind}.{name}")), 2)
            }
            ("resource", [kind, name, ..]) => (Referent::Resource(format!("{kind}.{name}")), 2),
            (kind, [name, ..]) => (Referent::Resource(format!("{kind}.{name}")), 1),
        }
    }

    /// Whether a loop or the block gives this name its meaning.
    pub fn binds(&self, name: &str) -> bool {
        self.binding(name, None).is_some()
    }

    fn binding(&self, first: &str, second: Option<&str>) -> Option<(Referent<'a>, usize)> {
        let taken = usize::from(second.is_some());
        self.frames_in_module().find_map(|frame| {
            let key = frame.key.clone();
            let over = |collection| {
                Some(Iteration { collection, scope: frame.outer.clone()?, key: key.clone() })
            };
            match frame.opening {
                Opening::Loop(it) => match &it.names {
                    LoopNames::Variables { value, .. } if **value == *first => {
                        Some((Referent::Element(over(&it.collection)?), 0))
                    }
                    LoopNames::Variables { key: Some(name), .. } if **name == *first => {
                        Some((Referent::KeyOf(over(&it.collection)?), 0))
                    }
                    LoopNames::Iterator(name) if **name == *first => Some(match second {
                        Some("key") => (Referent::KeyOf(over(&it.collection)?), taken),
                        _ => (Referent::Element(over(&it.collection)?), taken),
                    }),
                    LoopNames::Variables { .. } | LoopNames::Iterator(_) => None,
                },
                Opening::Block(block) => match (first, second) {
                    ("count", _) | ("each", Some("key")) => {
                        Some((Referent::InstanceKey(key.clone()), taken))
                    }
                    ("each", _) => {
                        Some((Referent::Element(over(block.value("for_each")?)?), taken))
                    }
                    _ => None,
                },
                Opening::Root | Opening::Call(_) => None,
            }
        })
    }
}
