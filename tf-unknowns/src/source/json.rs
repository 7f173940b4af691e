//! Reading a file in the JSON syntax.
//!
//! Without a provider's schema, a nested block cannot be told from an object, and need not be.

use hcl_edit::parser::{Error, parse_expr, parse_template};
use jsonc_parser::ast::{ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::block::{Argument, Block, BlockKind, Body};
use super::expr::{Entry, Expr, Kind, Numbering};
use super::files::Span;
use super::gap::SyntaxError;
use super::lower::Lowering;
use super::respelling;

/// JSON with none of the parser's extensions, which the CLI refuses.
const PLAIN_JSON: ParseOptions = ParseOptions {
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub fn read(text: &str, file: usize, numbering: &mut Numbering) -> Result<Vec<Block>, SyntaxError> {
    let parsed = parse_to_ast(text, &CollectOptions::default(), &PLAIN_JSON).map_err(|error| {
        SyntaxError { position: error.range().start, message: error.kind().to_string() }
    })?;
    let Some(root @ (Value::Object(_) | Value::Array(_))) = &parsed.value else {
        return Err(SyntaxError { position: 0, message: "expected a JSON object".to_owned() });
    };
    let mut reader = Reader { text, file, numbering, blocks: Vec::new() };
    // A data source inside a `check` has the address that it would have outside.
    let checks = members(root).filter(|it| it.name.as_str() == "check");
    let in_checks = checks.flat_map(|it| members(&it.value)).flat_map(|it| members(&it.value));
    for member in members(root).chain(in_checks.filter(|it| it.name.as_str() == "data")) {
        if let Some((kind, labels)) = BlockKind::of_keyword(member.name.as_str()) {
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
        member: &ObjectProp,
        kind: BlockKind,
        label_count: usize,
        labels: Vec<String>,
    ) -> Result<(), SyntaxError> {
        if labels.len() < label_count {
            for inner in members(&member.value) {
                let labels = [&labels[..], &[inner.name.as_str().to_owned()]].concat();
                self.top_level(inner, kind, label_count, labels)?;
            }
            return Ok(());
        }
        for object in objects(&member.value) {
            let (header, span) = (self.span(&member.name), self.span(object));
            let arguments = self.body(object, kind)?.0;
            let (labels, anchor) = (labels.clone(), self.numbering.expr(header, Kind::Null));
            self.blocks.push(Block { kind, labels, header, span, arguments, anchor });
        }
        Ok(())
    }

    fn body(&mut self, object: &Value, kind: BlockKind) -> Result<Body, SyntaxError> {
        let mut body = Body::default();
        let has_blocks = !matches!(kind, BlockKind::Locals | BlockKind::Module);
        for member in members(object) {
            match member.name.as_str() {
                "dynamic" if has_blocks => {
                    for labelled in members(&member.value) {
                        for object in objects(&labelled.value) {
                            let (span, inner) = (self.span(object), self.body(object, kind)?);
                            body.add_dynamic(labelled.name.as_str(), span, inner, self.numbering);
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
                    let span = Span { end: member.value.end(), ..self.span(&member.name) };
                    body.0.push(Argument { name: name.into(), span, value });
                }
            }
        }
        Ok(body)
    }

    fn expr(&mut self, value: &Value, strings: Strings) -> Result<Expr, SyntaxError> {
        let span = self.span(value);
        let kind = match value {
            Value::StringLit(text) => return self.string(&text.value, span, strings),
            Value::NullKeyword(_) => Kind::Null,
            Value::BooleanLit(boolean) => Kind::Bool(boolean.value),
            Value::NumberLit(number) => Kind::Number(number.value.parse().unwrap_or(f64::NAN)),
            Value::Array(array) => {
                let items = array.elements.iter().map(|item| self.expr(item, strings));
                Kind::Tuple(items.collect::<Result<_, _>>()?)
            }
            Value::Object(object) => {
                let mut entries = Vec::new();
                for ObjectProp { name, value, .. } in &object.properties {
                    let key = self.string(name.as_str(), self.span(name), strings)?;
                    entries.push(Entry { key, value: self.expr(value, strings)? });
                }
                Kind::Object(entries)
            }
        };
        Ok(self.numbering.expr(span, kind))
    }

    fn string(&mut self, decoded: &str, span: Span, strings: Strings) -> Result<Expr, SyntaxError> {
        match strings {
            Strings::Templates => self
                .native(decoded, span, parse_template, |lowering, it| lowering.template(it, span)),
            Strings::Expressions => {
                self.native(decoded, span, parse_expr, |lowering, it| lowering.expr(it))
            }
            Strings::Literals => Ok(self.numbering.expr(span, Kind::Text(decoded.into()))),
        }
    }

    /// Reads the native syntax that a string holds.
    fn native<T>(
        &mut self,
        decoded: &str,
        span: Span,
        parser: fn(&str) -> Result<T, Error>,
        lower: impl FnOnce(&mut Lowering, &T) -> Expr,
    ) -> Result<Expr, SyntaxError> {
        let (syntax, originals) = respelling::parse(decoded, parser).map_err(|error| {
            SyntaxError { position: span.start, message: error.message().into() }
        })?;
        let positions = positions(self.text, span, decoded);
        let mut lowering = Lowering {
            file: self.file,
            numbering: self.numbering,
            positions: Some(&positions),
            originals: &originals,
        };
        Ok(lower(&mut lowering, &syntax))
    }

    fn span(&self, node: &impl Ranged) -> Span {
        Span { file: self.file, start: node.start(), end: node.end() }
    }
}

/// Where in the file each byte of a decoded string was written, and then where the string ends.
fn positions(text: &str, string: Span, decoded: &str) -> Vec<usize> {
    let mut position = string.start + 1;
    let mut positions = Vec::with_capacity(decoded.len() + 1);
    for character in decoded.chars() {
        positions.extend(std::iter::repeat_n(position, character.len_utf8()));
        position += match text.as_bytes()[position..] {
            [b'\\', b'u', ..] => r"\u0000".len() * character.len_utf16(),
            [b'\\', ..] => 2,
            _ => character.len_utf8(),
        };
    }
    positions.push(position);
    positions
}

fn strings_in(kind: BlockKind, argument: &str) -> Strings {
    match (kind, argument) {
        (BlockKind::Locals, _) => Strings::Templates,
        (BlockKind::Variable | BlockKind::Output, "type")
        | (BlockKind::Import, "to")
        | (BlockKind::Resource | BlockKind::Data | BlockKind::Ephemeral, "provider")
        | (BlockKind::Module, "providers") => Strings::Expressions,
        (BlockKind::Variable | BlockKind::Terraform, _) | (BlockKind::Output, "description") => {
            Strings::Literals
        }
        (_, "depends_on" | "ignore_changes" | "replace_triggered_by") => Strings::Expressions,
        _ => Strings::Templates,
    }
}

/// Whether it is a block that the language itself defines, or has a `dynamic` block inside.
fn is_block(member: &ObjectProp) -> bool {
    let has_dynamic = |inner: &ObjectProp| inner.name.as_str() == "dynamic" && is_block(inner);
    let is_named =
        ["action_trigger", "content", "dynamic", "lifecycle"].contains(&member.name.as_str());
    !objects(&member.value).is_empty() && (is_named || members(&member.value).any(has_dynamic))
}

/// The bodies in a value. Wherever a block can stand, an array of blocks can.
fn objects<'v, 't>(value: &'v Value<'t>) -> Vec<&'v Value<'t>> {
    match value {
        Value::Object(_) => vec![value],
        Value::Array(array) => array.elements.iter().flat_map(objects).collect(),
        Value::NullKeyword(_)
        | Value::BooleanLit(_)
        | Value::NumberLit(_)
        | Value::StringLit(_) => Vec::new(),
    }
}

/// The members of those bodies, but for comments, which are members named `//`.
fn members<'v, 't>(value: &'v Value<'t>) -> impl Iterator<Item = &'v ObjectProp<'t>> {
    let bodies = objects(value).into_iter().filter_map(Value::as_object);
    bodies.flat_map(|body| &body.properties).filter(|member| member.name.as_str() != "//")
}
