//! Reading a file in the native syntax.

use hcl_edit::Span as _;
use hcl_edit::parser::parse_body;
use hcl_edit::structure::{self as hcl, Structure};

use super::block::{Argument, Block, BlockKind, Body};
use super::expr::{Kind, Numbering};
use super::files::Span;
use super::gap::SyntaxError;
use super::lower::Lowering;
use super::respelling;

pub fn read(text: &str, file: usize, numbering: &mut Numbering) -> Result<Vec<Block>, SyntaxError> {
    let (body, originals) = respelling::parse(text, parse_body).map_err(|error| SyntaxError {
        position: error.location().offset(),
        message: error.message().to_owned(),
    })?;
    let mut lowering = Lowering { file, numbering, positions: None, originals: &originals };
    let mut blocks = Vec::new();
    // A data source inside a `check` has the address that it would have outside.
    let checks = body.get_blocks("check").flat_map(|check| check.body.get_blocks("data"));
    for block in body.blocks().chain(checks) {
        if let Some((kind, labels)) = BlockKind::of_keyword(&block.ident)
            && block.labels.len() == labels
        {
            blocks.push(top_level(block, kind, text, &mut lowering));
        }
    }
    Ok(blocks)
}

fn top_level(block: &hcl::Block, kind: BlockKind, text: &str, lowering: &mut Lowering) -> Block {
    let span = lowering.span(block.span());
    let header = text[span.range()].split('{').next().unwrap_or_default().trim_end();
    let header = Span { end: span.start + header.len(), ..span };
    Block {
        kind,
        labels: block.labels.iter().map(|label| label.as_str().to_owned()).collect(),
        header,
        span,
        arguments: body(&block.body, lowering).0,
        anchor: lowering.numbering.expr(header, Kind::Null),
    }
}

fn body(structures: &hcl::Body, lowering: &mut Lowering) -> Body {
    let mut body = Body::default();
    for structure in structures {
        match structure {
            Structure::Attribute(attribute) => {
                let name = lowering.span(attribute.key.span());
                let span = Span { end: lowering.span(attribute.value.span()).end, ..name };
                let value = lowering.expr(&attribute.value);
                body.0.push(Argument { name: attribute.key.as_str().into(), span, value });
            }
            Structure::Block(block) => {
                let span = lowering.span(block.span());
                let inner = self::body(&block.body, lowering);
                match (block.ident.as_str(), block.labels.first()) {
                    ("dynamic", Some(name)) => {
                        body.add_dynamic(name, span, inner, lowering.numbering);
                    }
                    ("backend", Some(label)) => {
                        let inner = inner.labelled(label, span, lowering.numbering);
                        body.add_block("backend", span, inner, lowering.numbering);
                    }
                    (name, _) => body.add_block(name, span, inner, lowering.numbering),
                }
            }
        }
    }
    body
}
