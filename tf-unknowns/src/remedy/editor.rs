//! Changes to the user's files, in the syntax of each file.

use super::Edit;
use crate::source::expr::{Expr, Kind};
use crate::source::{Argument, BlockKind, Files, Place, Span};
use crate::walk::Scope;

/// New blocks go here if the file that they belong in is JSON.
const NEW_FILE: &str = "unknowns.tf";

#[derive(Clone, PartialEq)]
pub enum Change {
    Replace(Span, String),
    /// A top-level block for the module of that span's file.
    Add {
        beside: usize,
        block: String,
    },
}

#[derive(Clone, Copy)]
pub struct Editor<'a>(pub &'a Files);

impl Change {
    pub fn conflicts_with(&self, other: &Self) -> bool {
        match (self, other) {
            _ if self == other => false,
            (Self::Replace(a, _), Self::Replace(b, _)) => {
                a.file == b.file && a.start < b.end && b.start < a.end
            }
            (Self::Add { block: a, .. }, Self::Add { block: b, .. }) => {
                a.lines().next() == b.lines().next() && !a.starts_with("locals") && a != b
            }
            _ => false,
        }
    }
}

impl Editor<'_> {
    /// Whether it is the user's, and written as an expression. JSON's own arrays and objects are not.
    pub fn can_edit(self, expr: &Expr) -> bool {
        let file = self.0.of(expr.span);
        let is_in_string = matches!(
            expr.kind,
            Kind::Traversal(..) | Kind::Call(_) | Kind::Loop(_) | Kind::Conditional(_)
        );
        file.is_users && (is_in_string || !file.is_json())
    }

    pub fn text(self, span: Span) -> String {
        self.text_with(span, &mut Vec::new())
    }

    /// An expression's text, with those of the changes made and taken out that are inside it.
    pub fn text_with(self, span: Span, changes: &mut Vec<Change>) -> String {
        let mut inside = Vec::new();
        changes.retain(|change| match change {
            Change::Replace(at, new) if span.contains(*at) => {
                inside.push((*at, new.clone()));
                false
            }
            Change::Replace(..) | Change::Add { .. } => true,
        });
        inside.sort_unstable();
        let mut text = self.0.text(span).to_owned();
        for (at, new) in inside.iter().rev() {
            text.replace_range(at.start - span.start..at.end - span.start, new);
        }
        match self.0.of(span).is_json() {
            true => serde_json::from_str(&format!("\"{text}\"")).unwrap_or(text),
            false => text,
        }
    }

    /// Puts an expression in place of another.
    pub fn replace(self, span: Span, expression: &str) -> Change {
        if !self.0.of(span).is_json() {
            return Change::Replace(span, expression.to_owned());
        }
        let quoted = serde_json::Value::from(expression).to_string();
        Change::Replace(span, quoted[1..quoted.len() - 1].to_owned())
    }

    pub fn add_block(self, beside: Span, block: String) -> Change {
        Change::Add { beside: beside.file, block }
    }

    /// Leaves the items of a list of references that `keeps` accepts, or else no argument at all.
    pub fn keep_items(self, argument: &Argument, keeps: impl Fn(&Expr) -> bool) -> Change {
        let kept: Vec<_> = argument
            .value
            .items()
            .iter()
            .filter(|it| keeps(it))
            .map(|it| self.text(it.span))
            .collect();
        let file = self.0.of(argument.span);
        if file.is_json() {
            return Change::Replace(argument.value.span, serde_json::Value::from(kept).to_string());
        }
        if !kept.is_empty() {
            return Change::Replace(argument.value.span, format!("[{}]", kept.join(", ")));
        }
        let lines = file.lines_around(argument.span);
        let is_alone = file.text[lines.clone()].trim() == self.0.text(argument.span);
        let whole_lines = Span { start: lines.start, end: lines.end + 1, ..argument.span };
        Change::Replace(if is_alone { whole_lines } else { argument.span }, String::new())
    }

    /// Adds lines at the top of a block in the native syntax, which may have been written on one line.
    pub fn add_to_block(self, block: Span, lines: &str) -> Option<Change> {
        let file = self.0.of(block);
        let line = &file.text[file.lines_around(block.at(block.start))];
        let outer = &line[..line.len() - line.trim_start().len()];
        let added: String = lines.lines().map(|line| format!("\n{outer}  {line}")).collect();
        let (header, body) = self.0.text(block).split_once('{').filter(|_| !file.is_json())?;
        let brace = block.start + header.len();
        let first_line = body.lines().next().unwrap_or_default().trim();
        if first_line.is_empty() || first_line.starts_with(['#', '/']) {
            let opening = Span { start: brace, end: brace + 1 + body.find('\n')?, ..block };
            return Some(Change::Replace(opening, format!("{}{added}", self.0.text(opening))));
        }
        let inner = body.strip_suffix('}')?.trim();
        let inner = if inner.is_empty() { String::new() } else { format!("\n{outer}  {inner}") };
        Some(Change::Replace(
            Span { start: brace, ..block },
            format!("{{{added}{inner}\n{outer}}}"),
        ))
    }

    /// A module can call `provider::value::` only if its one `required_providers` names it.
    pub fn require_provider(self, scope: &Scope, beside: Span) -> Option<Change> {
        let source = provider_address::of("value");
        let entry = format!("value = {{ source = \"{source}\" }}");
        let mut settings = scope.module().blocks_of(BlockKind::Terraform);
        let Some(required) = settings.find_map(|block| block.value("required_providers")) else {
            let block = format!("terraform {{\n  required_providers {{\n    {entry}\n  }}\n}}");
            return Some(self.add_block(beside, block));
        };
        let block = required.items().first().unwrap_or(required);
        if required.field("value").is_some() {
            return None;
        }
        self.add_to_block(block.span, &entry).or_else(|| {
            let comma = if block.children().is_empty() { "" } else { "," };
            let brace = Span { end: block.span.start + 1, ..block.span };
            Some(Change::Replace(
                brace,
                format!("{{ \"value\": {{ \"source\": \"{source}\" }}{comma}"),
            ))
        })
    }

    /// The replacements in the order of the source, and then one addition for each file.
    pub fn edits(self, changes: &[Change]) -> Vec<Edit> {
        let (mut replacements, mut additions) = (Vec::new(), Vec::<Edit>::new());
        for change in changes {
            match change {
                Change::Replace(span, new) => replacements.push(self.edit(*span, new.clone())),
                Change::Add { beside, block } => {
                    let edit = self.addition(*beside, block);
                    match additions.iter_mut().find(|it| it.place == edit.place) {
                        Some(earlier) => earlier.new += &edit.new,
                        None => additions.push(edit),
                    }
                }
            }
        }
        replacements.sort_by_key(|edit| edit.span);
        [replacements, additions].concat()
    }

    fn addition(self, beside: usize, block: &str) -> Edit {
        let (file, new) = (self.0.get(beside), format!("\n{block}\n"));
        if !file.is_json() {
            return self
                .edit(Span { file: beside, start: file.text.len(), end: file.text.len() }, new);
        }
        let folder = &file.name[..file.name.rfind('/').map_or(0, |slash| slash + 1)];
        let place = Place { file: format!("{folder}{NEW_FILE}"), line: 1 };
        Edit { place, column: 1, old: String::new(), new, span: None }
    }

    fn edit(self, span: Span, new: String) -> Edit {
        let (place, column) = (self.0.place(span), self.0.of(span).column_of(span.start));
        Edit { place, column, old: self.0.text(span).to_owned(), new, span: Some(span) }
    }
}

/// Whether the expression means the same outside its block and its loops.
pub fn stands_alone(expr: &Expr, scope: &Scope) -> bool {
    expr.descendants().all(|it| !matches!(&it.kind, Kind::Name(name) if scope.binds(name)))
}

/// A name from these words that no block with this prefix, and no local, has yet.
pub fn free_name(words: &[&str], prefix: &str, scope: &Scope) -> String {
    let name = words.join("_").replace(|it: char| !it.is_alphanumeric() && it != '-', "_");
    let module = scope.module();
    let is_free = |name: &String| {
        module.block(&format!("{prefix}.{name}")).is_none() && module.local(name).is_none()
    };
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    [name.clone()].into_iter().chain(numbered).find(is_free).unwrap_or(name.clone())
}
