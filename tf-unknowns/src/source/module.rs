//! The blocks of one folder.

use std::collections::HashMap;
use std::path::PathBuf;

use super::block::{Block, BlockKind};
use super::expr::{Expr, Key};
use super::overrides;
use super::types::Type;

/// What the files of one folder declare.
#[derive(Default)]
pub struct Module {
    /// Its folder relative to the root module, for which it is empty. Symbolic links are resolved.
    pub folder: PathBuf,
    /// Its blocks in the order of the files, without `locals`.
    pub blocks: Vec<Block>,
    /// Whether a file could not be read, so that a name may be missing.
    pub is_partial: bool,
    locals: HashMap<Key, Expr>,
    positions: HashMap<String, usize>,
}

impl Module {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, ..Self::default() }
    }

    /// Adds a block, which overrides any earlier one of its name.
    pub fn add(&mut self, block: Block) {
        match block.kind {
            BlockKind::Locals => {
                self.locals.extend(block.arguments.into_iter().map(|it| (it.name, it.value)));
            }
            BlockKind::Import | BlockKind::Terraform => self.blocks.push(block),
            _ => match self.positions.get(&block.name()) {
                Some(&position) => overrides::merge(&mut self.blocks[position], block),
                None => {
                    self.positions.insert(block.name(), self.blocks.len());
                    self.blocks.push(block);
                }
            },
        }
    }

    /// The block with this [`Block::name`].
    pub fn block(&self, name: &str) -> Option<&Block> {
        self.positions.get(name).map(|&position| &self.blocks[position])
    }

    pub fn blocks_of(&self, kind: BlockKind) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.kind == kind)
    }

    /// Every expression at any depth, in no order.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let arguments = self.blocks.iter().flat_map(|block| &block.arguments).map(|it| &it.value);
        arguments.chain(self.locals.values()).flat_map(Expr::descendants)
    }

    /// The expression of each local, in no order.
    pub fn locals(&self) -> impl Iterator<Item = &Expr> {
        self.locals.values()
    }

    pub fn local(&self, name: &str) -> Option<&Expr> {
        self.locals.get(name)
    }

    pub fn variable(&self, name: &str) -> Option<&Block> {
        self.block(&format!("var.{name}"))
    }

    pub fn type_of_variable(&self, name: &str) -> Type<'_> {
        self.variable(name).map_or(Type::Any, Type::declared_by)
    }

    pub fn output(&self, name: &str) -> Option<&Expr> {
        self.block(&format!("output.{name}"))?.value("value")
    }
}
