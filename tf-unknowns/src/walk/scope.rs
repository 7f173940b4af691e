//! Where an expression stands: in which instance of which module, block and loops.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use crate::address::{Address, InstanceKey};
use crate::plan::Selection;
use crate::source::expr::{Key, Loop};
use crate::source::{Block, Module, Span, Tree};

/// The module instance, block instance and loop iterations that give names their meaning.
#[derive(Clone)]
pub struct Scope<'a>(Rc<Frame<'a>>);

pub(super) struct Frame<'a> {
    tree: &'a Tree,
    pub outer: Option<Scope<'a>>,
    pub opening: Opening<'a>,
    /// The instance or the iteration. `None` stands for all of them.
    pub key: Option<Key>,
}

#[derive(Clone, Copy)]
pub(super) enum Opening<'a> {
    Root,
    /// The inside of the module that this block calls.
    Call(&'a Block),
    /// This block's own arguments, where `each` and `count` have a meaning.
    Block(&'a Block),
    Loop(&'a Loop),
}

impl<'a> Scope<'a> {
    pub fn root(tree: &'a Tree) -> Self {
        Self(Rc::new(Frame { tree, outer: None, opening: Opening::Root, key: None }))
    }

    /// The scope inside an instance of a call. Nothing if the module is not installed.
    pub fn in_call(&self, call: &'a Block, key: Option<Key>) -> Option<Self> {
        let tree = self.0.tree.children.get(&call.labels[0])?;
        Some(self.top().open(tree, Opening::Call(call), key))
    }

    pub fn in_block(&self, block: &'a Block, key: Option<Key>) -> Self {
        self.top().open(self.0.tree, Opening::Block(block), key)
    }

    pub fn in_loop(&self, it: &'a Loop, key: Option<Key>) -> Self {
        self.open(self.0.tree, Opening::Loop(it), key)
    }

    pub fn module(&self) -> &'a Module {
        &self.0.tree.module
    }

    /// The module's instance, outside any block.
    pub fn top(&self) -> &Self {
        match (self.0.opening, &self.0.outer) {
            (Opening::Block(_) | Opening::Loop(_), Some(outer)) => outer.top(),
            _ => self,
        }
    }

    /// The block that calls this module, and the scope of its arguments.
    pub fn caller(&self) -> Option<(&'a Block, Self)> {
        let frame = &self.top().0;
        let (Opening::Call(call), Some(outer)) = (frame.opening, &frame.outer) else { return None };
        Some((call, outer.in_block(call, frame.key.clone())))
    }

    /// The block whose arguments these are.
    pub fn block(&self) -> Option<&'a Block> {
        self.frames_in_module().find_map(|frame| match frame.opening {
            Opening::Block(block) => Some(block),
            Opening::Root | Opening::Call(_) | Opening::Loop(_) => None,
        })
    }

    /// The address of something in this module. A call whose instance is open has no key.
    pub fn address(&self, name: &str) -> Address {
        self.module_address().join(name, None)
    }

    /// The address of this instance of the module.
    pub fn module_address(&self) -> Address {
        self.calls().into_iter().fold(Address::ROOT, |outer, (call, key)| {
            let key = call.repetition().zip(key).map(|(repetition, key)| match key.parse() {
                Ok(index) if &*repetition.name == "count" => InstanceKey::Index(index),
                _ => InstanceKey::Name(key.to_string()),
            });
            outer.join(&call.name(), key)
        })
    }

    /// Whether it is in one instance of its module, and does not stand for them all.
    pub fn is_one_instance(&self) -> bool {
        self.calls().iter().all(|(call, key)| key.is_some() || call.repetition().is_none())
    }

    /// The instances of a resource in this module.
    pub fn select(&self, name: &str, key: Option<Key>) -> Selection {
        let calls = self.calls();
        let prefix: String = calls.iter().map(|(call, _)| call.name() + ".").collect();
        let keys = calls.into_iter().map(|(call, key)| match call.repetition() {
            Some(_) => key,
            None => Some(Key::default()),
        });
        Selection { block: prefix + name, keys: keys.chain([key]).collect() }
    }

    pub(super) fn frames_in_module(&self) -> impl Iterator<Item = &Frame<'a>> {
        self.frames().take_while(|it| matches!(it.opening, Opening::Block(_) | Opening::Loop(_)))
    }

    /// The module calls around it, from the root down, each with its instance.
    fn calls(&self) -> Vec<(&'a Block, Option<Key>)> {
        let calls = self.frames().filter_map(|frame| match frame.opening {
            Opening::Call(call) => Some((call, frame.key.clone())),
            Opening::Root | Opening::Block(_) | Opening::Loop(_) => None,
        });
        let mut calls: Vec<_> = calls.collect();
        calls.reverse();
        calls
    }

    fn frames(&self) -> impl Iterator<Item = &Frame<'a>> {
        std::iter::successors(Some(&*self.0), |frame| frame.outer.as_ref().map(|it| &*it.0))
    }

    fn open(&self, tree: &'a Tree, opening: Opening<'a>, key: Option<Key>) -> Self {
        Self(Rc::new(Frame { tree, outer: Some(self.clone()), opening, key }))
    }

    fn identity(&self) -> impl Iterator<Item = (Option<Span>, Option<&Key>)> {
        self.frames().map(|frame| {
            let span = match frame.opening {
                Opening::Root => None,
                Opening::Call(block) => Some(block.header),
                Opening::Block(block) => Some(block.span),
                Opening::Loop(it) => Some(it.collection.span),
            };
            (span, frame.key.as_ref())
        })
    }
}

impl PartialEq for Scope<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.identity().eq(other.identity())
    }
}

impl Eq for Scope<'_> {}

impl Hash for Scope<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().for_each(|frame| frame.hash(state));
    }
}
