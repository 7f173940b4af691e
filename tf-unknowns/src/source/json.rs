//! Reading a file in the JSON syntax.
//!
//! Without a provider's schema, a nested block cannot be told from an object, and need not be.

use hcl_edit::parser::{parse_expr, parse_template};

use super::block::{Argument, Block, BlockKind, Body};
use super::expr::{Entry, Expr, Kind, Numbering};
use super::json_tree::{self, Content, Member, Node};
use super::lower::Lowering;
use super::{Span, SyntaxError};

pub fn read(text: &str, file: usize, numbering: &mut Numbering) -> Result<Vec<Block>, SyntaxError> {
    let root = json_tree::parse(text)?;
    let mut reader = Reader { text, file, numbering, blocks: Vec::new() };
    for member in members(&root) {
        if let Some((kind, labels)) = BlockKind::of_keyword(&member.name) {
            reader.top_level(member, kind, labels, Vec::new())?;
        }
    }
    Ok(reader.blocks)
}

struct Reader<'a> {
    text: &'a str,
    file: usize,
    numbering: &'a mut Numbering,
    blocks: Vec<Block>,
}

/// What a string stands for, which goes by the argument that it is in.
#[derive(Clone, Copy)]
enum Strings {
    Templates,
    Expressions,
    Literals,
}

impl Reader<'_> {
    fn top_level(
        &mut self,
        member: &Member,
        kind: BlockKind,
        label_count: usize,
        labels: Vec<String>,
    ) -> Result<(), SyntaxError> {
        if labels.len() < label_count {
            for inner in members(&member.value) {
                let labels = [&labels[..], std::slice::from_ref(&inner.name)].concat();
                self.top_level(inner, kind, label_count, labels)?;
            }
            return Ok(());
        }
        for object in objects(&member.value) {
            let (header, span) = (self.span(&member.key), self.span(object));
            let arguments = self.body(object, kind)?.0;
            let (labels, anchor) = (labels.clone(), self.numbering.expr(header, Kind::Null));
            self.blocks.push(Block { kind, labels, header, span, arguments, anchor });
        }
        Ok(())
    }

    fn body(&mut self, object: &Node, kind: BlockKind) -> Result<Body, SyntaxError> {
        let mut body = Body::default();
        let has_blocks = !matches!(kind, BlockKind::Locals | BlockKind::Module);
        for member in members(object) {
            match member.name.as_str() {
                "dynamic" if has_blocks => {
                    for labelled in members(&member.value) {
                        for object in objects(&labelled.value) {
                            let (span, inner) = (self.span(object), self.body(object, kind)?);
                            body.add_dynamic(&labelled.name, span, inner, self.numbering);
                        }
                    }
                }
                name if has_blocks && is_block(member) => {
                    for object in objects(&member.value) {
                        let (span, inner) = (self.span(object), self.body(object, kind)?);
                        body.add_block(name, span, inner, self.numbering);
                    }
                }
                name => {
                    let value = self.expr(&member.value, strings_in(kind, name))?;
                    let span = Span { end: member.value.range.end, ..self.span(&member.key) };
                    body.0.push(Argument { name: name.into(), span, value });
                }
            }
        }
        Ok(body)
    }

    fn expr(&mut self, node: &Node, strings: Strings) -> Result<Expr, SyntaxError> {
        let kind = match &node.content {
            Content::Text(text) => return self.string(node, text, strings),
            Content::Null => Kind::Null,
            Content::Bool(value) => Kind::Bool(*value),
            Content::Number(number) => Kind::Number(*number),
            Content::Array(items) => {
                let items = items.iter().map(|item| self.expr(item, strings));
                Kind::Tuple(items.collect::<Result<_, _>>()?)
            }
            Content::Object(members) => {
                let mut entries = Vec::new();
                for member in members {
                    let key = self.expr(&member.key, strings)?;
                    entries.push(Entry { key, value: self.expr(&member.value, strings)? });
                }
                Kind::Object(entries)
            }
        };
        Ok(self.numbering.expr(self.span(node), kind))
    }

    fn string(&mut self, node: &Node, text: &str, strings: Strings) -> Result<Expr, SyntaxError> {
        let span = self.span(node);
        let positions = json_tree::positions(self.text, node, text);
        let mut lowering =
            Lowering { file: self.file, numbering: self.numbering, positions: Some(&positions) };
        let expr = match strings {
            Strings::Templates => parse_template(text).map(|it| lowering.template(&it, span)),
            Strings::Expressions => parse_expr(text).map(|it| lowering.expr(&it)),
            Strings::Literals => Ok(self.numbering.expr(span, Kind::Text(text.into()))),
        };
        expr.map_err(|error| SyntaxError { position: span.start, message: error.message().into() })
    }

    fn span(&self, node: &Node) -> Span {
        Span { file: self.file, start: node.range.start, end: node.range.end }
    }
}

fn strings_in(kind: BlockKind, argument: &str) -> Strings {
    match (kind, argument) {
        (BlockKind::Locals, _) => Strings::Templates,
        (BlockKind::Variable, "type") | (BlockKind::Import, "to") => Strings::Expressions,
        (BlockKind::Variable | BlockKind::Terraform, _) | (BlockKind::Output, "description") => {
            Strings::Literals
        }
        (_, "depends_on" | "ignore_changes" | "replace_triggered_by") => Strings::Expressions,
        _ => Strings::Templates,
    }
}

/// The blocks that the language itself defines, and those with a `dynamic` block inside.
fn is_block(member: &Member) -> bool {
    let has_dynamic = |inner: &Member| inner.name == "dynamic" && is_block(inner);
    let is_named = matches!(&*member.name, "content" | "dynamic" | "lifecycle");
    !objects(&member.value).is_empty() && (is_named || members(&member.value).any(has_dynamic))
}

/// Wherever a block can stand, an array of blocks can.
fn objects(node: &Node) -> Vec<&Node> {
    match &node.content {
        Content::Object(_) => vec![node],
        Content::Array(items) => items.iter().flat_map(objects).collect(),
        Content::Null | Content::Bool(_) | Content::Number(_) | Content::Text(_) => Vec::new(),
    }
}

/// Without comments, which are members named `//`.
fn members(node: &Node) -> impl Iterator<Item = &Member> {
    let all = objects(node).into_iter().flat_map(|object| match &object.content {
        Content::Object(members) => members.as_slice(),
        _ => &[],
    });
    all.filter(|member| member.name != "//")
}
