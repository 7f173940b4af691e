//! A top-level block, with its nested blocks folded into arguments.

use super::expr::{Entry, Expr, Key, Kind, Loop, LoopNames, Numbering};
use super::files::Span;

/// A top-level block, after any override file has been merged into it.
pub struct Block {
    pub kind: BlockKind,
    pub labels: Vec<String>,
    /// The block's type and labels.
    pub header: Span,
    pub span: Span,
    pub arguments: Vec<Argument>,
    /// A null at the header, where the trail to an attribute that is not written out can start.
    pub anchor: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Resource,
    Data,
    Ephemeral,
    Action,
    Module,
    Import,
    Provider,
    Variable,
    Locals,
    Output,
    Terraform,
}

/// A `name = value`, or all the nested blocks of one type.
pub struct Argument {
    pub name: Key,
    /// From the name to the end of the value.
    pub span: Span,
    pub value: Expr,
}

/// The arguments that the CLI reads itself, and passes to no provider.
const META_ARGUMENTS: [&str; 7] =
    ["connection", "count", "depends_on", "for_each", "lifecycle", "provider", "provisioner"];

impl BlockKind {
    /// The kind of block that a keyword starts, and its number of labels. `None` for blocks that
    /// play no part in what is unknown.
    pub fn of_keyword(keyword: &str) -> Option<(Self, usize)> {
        Some(match keyword {
            "resource" => (Self::Resource, 2),
            "data" => (Self::Data, 2),
            "ephemeral" => (Self::Ephemeral, 2),
            "action" => (Self::Action, 2),
            "module" => (Self::Module, 1),
            "import" => (Self::Import, 0),
            "provider" => (Self::Provider, 1),
            "variable" => (Self::Variable, 1),
            "locals" => (Self::Locals, 0),
            "output" => (Self::Output, 1),
            "terraform" => (Self::Terraform, 0),
            _ => return None,
        })
    }
}

impl Block {
    /// The block's address inside its module, such as `data.aws_ami.base`.
    pub fn name(&self) -> String {
        let labels = self.labels.join(".");
        match self.kind {
            BlockKind::Resource => labels,
            BlockKind::Data => format!("data.{labels}"),
            BlockKind::Ephemeral => format!("ephemeral.{labels}"),
            BlockKind::Action => format!("action.{labels}"),
            BlockKind::Module => format!("module.{labels}"),
            BlockKind::Variable => format!("var.{labels}"),
            BlockKind::Output => format!("output.{labels}"),
            BlockKind::Provider => match self.value("alias").and_then(Expr::as_word) {
                Some(alias) => format!("provider.{labels}.{alias}"),
                None => format!("provider.{labels}"),
            },
            BlockKind::Import => "import".to_owned(),
            BlockKind::Locals => "locals".to_owned(),
            BlockKind::Terraform => "terraform".to_owned(),
        }
    }

    pub fn argument(&self, name: &str) -> Option<&Argument> {
        self.arguments.iter().find(|argument| &*argument.name == name)
    }

    pub fn value(&self, name: &str) -> Option<&Expr> {
        self.argument(name).map(|argument| &argument.value)
    }

    /// Whether it is the resource that is built into the CLI, whose schema is the same everywhere.
    pub fn is_terraform_data(&self) -> bool {
        self.kind == BlockKind::Resource && self.labels[0] == "terraform_data"
    }

    /// Its `count` or `for_each`.
    pub fn repetition(&self) -> Option<&Argument> {
        self.argument("for_each").or_else(|| self.argument("count"))
    }

    /// The arguments that go to the provider or the module.
    pub fn settings(&self) -> impl Iterator<Item = &Argument> {
        self.arguments.iter().filter(|argument| !META_ARGUMENTS.contains(&&*argument.name))
    }

    pub fn setting(&self, name: &str) -> Option<&Argument> {
        self.settings().find(|argument| &*argument.name == name)
    }
}

/// Collects the arguments and nested blocks of a body.
#[derive(Default)]
pub struct Body(pub Vec<Argument>);

impl Body {
    pub fn add_block(&mut self, name: &str, span: Span, body: Self, numbering: &mut Numbering) {
        let object = body.into_object(span, numbering);
        self.add_to_blocks(name, object, numbering);
    }

    /// Puts the body under a block's label, as an object with that one key, as JSON does.
    pub fn labelled(self, label: &str, span: Span, numbering: &mut Numbering) -> Self {
        Self(vec![Argument { name: label.into(), span, value: self.into_object(span, numbering) }])
    }

    /// Adds a `dynamic` block, as a loop that makes blocks.
    pub fn add_dynamic(&mut self, name: &str, span: Span, body: Self, numbering: &mut Numbering) {
        let (mut iterator, mut collection, mut content) = (name.into(), None, None);
        for argument in body.0 {
            match (&*argument.name, argument.value) {
                ("iterator", value) => iterator = value.as_word().cloned().unwrap_or(iterator),
                ("for_each", value) => collection = Some(value),
                ("content", Expr { kind: Kind::Blocks(mut blocks), .. }) => content = blocks.pop(),
                _ => {}
            }
        }
        let (Some(collection), Some(value)) = (collection, content) else { return };
        let names = LoopNames::Iterator(iterator);
        let it = Loop { names, collection, key: None, value, is_grouping: false, filter: None };
        let blocks = numbering.expr(span, Kind::Loop(Box::new(it)));
        self.add_to_blocks(name, blocks, numbering);
    }

    pub fn into_object(self, span: Span, numbering: &mut Numbering) -> Expr {
        let entries = self.0.into_iter().map(|argument| Entry {
            key: numbering.expr(argument.span, Kind::Text(argument.name)),
            value: argument.value,
        });
        let kind = Kind::Object(entries.collect());
        numbering.expr(span, kind)
    }

    fn add_to_blocks(&mut self, name: &str, block: Expr, numbering: &mut Numbering) {
        let earlier = self.0.iter_mut().find(|argument| &*argument.name == name);
        if let Some(Kind::Blocks(blocks)) = earlier.map(|argument| &mut argument.value.kind) {
            return blocks.push(block);
        }
        let span = block.span;
        let value = numbering.expr(span, Kind::Blocks(vec![block]));
        self.0.push(Argument { name: name.into(), span, value });
    }
}
