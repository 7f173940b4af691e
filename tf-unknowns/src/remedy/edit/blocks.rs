//! New blocks, and new lines in a block.

use super::change::{TextChange, folder_of};
use super::editor::Editor;
use crate::source::{BlockKind, Module, Span};

/// The file that gets new blocks if the file beside them is JSON or an override file.
const NEW_FILE: &str = "unknowns.tf";

impl Editor<'_> {
    /// Adds a top-level block to the module in which the span is.
    pub fn add_block(self, beside: Span, declares: String, block: String) -> TextChange {
        let file = self.files.of(beside);
        let folder = folder_of(&file.name);
        let stem = file.name[folder.len()..].rsplit_once('.').map_or("", |(stem, _)| stem);
        let takes_blocks = !file.is_json() && stem != "override" && !stem.ends_with("_override");
        let file = if takes_blocks { file.name.clone() } else { format!("{folder}{NEW_FILE}") };
        TextChange::Add { file, declares, block }
    }

    /// Adds lines at the top of a block, which may be written on one line. Nothing in JSON.
    pub fn add_to_block(self, block: Span, lines: &str) -> Option<TextChange> {
        if self.files.of(block).is_json() {
            return None;
        }
        let outer = self.indent_at(block);
        let added: String = lines.lines().map(|line| format!("\n{outer}  {line}")).collect();
        let (header, body) = self.files.text(block).split_once('{')?;
        let brace = block.start + header.len();
        let first_line = body.lines().next().unwrap_or_default().trim();
        if first_line.is_empty() || first_line.starts_with('#') || first_line.starts_with("//") {
            let opening = Span { start: brace, end: brace + 1 + body.find('\n')?, ..block };
            return Some(TextChange::Replace(
                opening,
                format!("{}{added}", self.files.text(opening)),
            ));
        }
        let inner = body.strip_suffix('}')?.trim();
        let inner = if inner.is_empty() { String::new() } else { format!("\n{outer}  {inner}") };
        let new = format!("{{{added}{inner}\n{outer}}}");
        Some(TextChange::Replace(Span { start: brace, ..block }, new))
    }

    /// Names the `value` provider in the module's one `required_providers`, unless it is there.
    pub fn require_provider(self, module: &Module) -> Option<TextChange> {
        let source = provider_address::of("value");
        let entry = format!("value = {{ source = \"{source}\" }}");
        let mut settings = module.blocks_of(BlockKind::Terraform);
        let Some(required) = settings.find_map(|block| block.value("required_providers")) else {
            let block = format!("terraform {{\n  required_providers {{\n    {entry}\n  }}\n}}");
            let beside = module.blocks.first()?.span;
            return Some(self.add_block(beside, "required_providers".to_owned(), block));
        };
        if required.field("value").is_some() {
            return None;
        }
        let block = required.items().first().unwrap_or(required);
        self.add_to_block(block.span, &entry).or_else(|| {
            let comma = if block.children().is_empty() { "" } else { "," };
            let brace = Span { end: block.span.start + 1, ..block.span };
            let member = format!("{{ \"value\": {{ \"source\": \"{source}\" }}{comma}");
            Some(TextChange::Replace(brace, member))
        })
    }
}

/// A block with its arguments lined up.
pub fn block_text(header: &str, arguments: &[(&str, String)]) -> String {
    let width = arguments.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
    let lines: String =
        arguments.iter().map(|(name, value)| format!("  {name:width$} = {value}\n")).collect();
    format!("{header} {{\n{lines}}}")
}
