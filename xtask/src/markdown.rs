//! Reading the manual, for the tests that hold it to its word.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

/// A fenced code block.
pub struct CodeBlock<'a> {
    pub language: String,
    /// The lines between the fences, as they stand in the page.
    pub code: &'a str,
    /// The code spans in the prose between the block before and this one.
    pub spans_before: Vec<String>,
}

pub fn all_code_blocks(markdown: &str) -> Vec<CodeBlock<'_>> {
    let mut blocks = Vec::new();
    let mut spans = Vec::new();
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        match event {
            Event::Code(span) => spans.push(span.into_string()),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                blocks.push(CodeBlock {
                    language: language.into_string(),
                    code: between_fences(&markdown[range]),
                    spans_before: std::mem::take(&mut spans),
                });
            }
            _ => {}
        }
    }
    blocks
}

/// The code of each block in one language.
pub fn code_blocks<'a>(markdown: &'a str, language: &str) -> Vec<&'a str> {
    let blocks = all_code_blocks(markdown).into_iter();
    blocks.filter(|block| block.language == language).map(|block| block.code).collect()
}

/// The target of each link and image.
pub fn links(markdown: &str) -> Vec<String> {
    let mut targets = Vec::new();
    for event in Parser::new(markdown) {
        if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
            targets.push(dest_url.into_string());
        }
    }
    targets
}

/// The code of a fenced block: all but its first line and its last.
fn between_fences(block: &str) -> &str {
    match (block.find('\n'), block.rfind('\n')) {
        (Some(first), Some(last)) => &block[first + 1..last + 1],
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_may_hold_backticks_or_sit_in_a_list() {
        let page = "````text\n```\n````\n\n- In `a.tf`:\n\n  ```terraform\n  x = 1\n  ```\n";
        assert_eq!(code_blocks(page, "text"), ["```\n"]);
        assert_eq!(code_blocks(page, "terraform"), ["  x = 1\n"]);
        assert_eq!(all_code_blocks(page)[1].spans_before, ["a.tf"]);
    }

    #[test]
    fn code_holds_no_links() {
        assert_eq!(links("[a](a.md#b) ![c](c.svg) `x[0](y)`"), ["a.md#b", "c.svg"]);
    }
}
