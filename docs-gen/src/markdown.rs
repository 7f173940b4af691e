//! Putting a schema's text into Markdown and front matter so that it stays text.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// Makes a description safe to put into a page. `<name>` is shown instead of being taken for HTML,
/// and a code block that is left open is closed.
pub fn prose(text: &str) -> String {
    let mut safe = text.to_owned();
    // An HTML block hides the Markdown in it, which may show more to escape once it is text.
    while let Some(escaped) = escape_html(&safe) {
        safe = escaped;
    }
    match open_fence(&safe) {
        Some(fence) => format!("{safe}\n{fence}"),
        None => safe,
    }
}

/// Whether the text is a single paragraph, so that a further sentence can follow on its last line.
pub fn is_one_paragraph(text: &str) -> bool {
    let mut events = Parser::new(text);
    if events.next() != Some(Event::Start(Tag::Paragraph)) {
        return false;
    }
    let from_its_end = events.skip_while(|event| *event != Event::End(TagEnd::Paragraph));
    from_its_end.count() == 1
}

/// The text with its HTML escaped. `None` if the text has no HTML.
fn escape_html(text: &str) -> Option<String> {
    let mut escaped = String::new();
    let mut copied = 0;
    for (event, range) in Parser::new(text).into_offset_iter() {
        let is_html = matches!(event, Event::InlineHtml(_) | Event::Start(Tag::HtmlBlock));
        if is_html && let Some(offset) = text[range.clone()].find('<') {
            let bracket = range.start + offset;
            escaped += &text[copied..bracket];
            escaped += "&lt;";
            copied = bracket + 1;
        }
    }
    if escaped.is_empty() {
        return None;
    }
    Some(escaped + &text[copied..])
}

/// The fence of a code block that would swallow whatever follows the text.
fn open_fence(text: &str) -> Option<String> {
    let followed = format!("{text}\n\nend");
    let (_, block) = Parser::new(&followed).into_offset_iter().find(|(event, range)| {
        matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))))
            && range.end == followed.len()
    })?;
    Some(followed[block].chars().take_while(|letter| matches!(letter, '`' | '~')).collect())
}

/// The text without its markup, tables and code blocks. Links keep their target, and list items
/// their dash.
pub fn plain(text: &str) -> String {
    let mut plain = String::new();
    let mut targets = Vec::new();
    let mut is_left_out = false;
    for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Table(_) | Tag::CodeBlock(_)) => is_left_out = true,
            Event::End(TagEnd::Table | TagEnd::CodeBlock) => is_left_out = false,
            _ if is_left_out => {}
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                plain += &text
            }
            Event::SoftBreak => plain.push(' '),
            Event::Start(Tag::Item) if plain.is_empty() || plain.ends_with('\n') => plain += "- ",
            Event::Start(Tag::Item) => plain += "\n- ",
            Event::Start(Tag::Link { dest_url, .. }) => targets.push(dest_url),
            Event::End(TagEnd::Link) => {
                if let Some(target) = targets.pop().filter(|target| !plain.ends_with(&**target)) {
                    plain += &format!(" ({target})");
                }
            }
            Event::HardBreak
            | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::List(_)) => {
                plain.push('\n')
            }
            _ => {}
        }
    }
    // Older YAML readers end a line at these two as well.
    plain.trim().replace(['\u{2028}', '\u{2029}'], "\n")
}

/// Indents every line but the first, as a list item or a YAML block needs.
pub fn hang(text: &str, indent: &str) -> String {
    let mut lines = text.lines();
    let mut hung = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        hung.push('\n');
        if !line.is_empty() {
            hung += indent;
            hung += line;
        }
    }
    hung
}

pub fn code_span(text: impl ToString) -> String {
    let text = text.to_string().replace('\n', "\\n");
    let ticks = backticks(&text, 1);
    let padding = if text.starts_with(['`', ' ']) || text.ends_with(['`', ' ']) { " " } else { "" };
    format!("{ticks}{padding}{text}{padding}{ticks}")
}

pub fn code_block(language: &str, code: &str) -> String {
    let fence = backticks(code, 3);
    format!("{fence}{language}\n{}\n{fence}", code.trim_end())
}

/// A run of backticks that is longer than any in the text.
fn backticks(text: &str, at_least: usize) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_cannot_reach_beyond_itself() {
        for (written, shown) in [
            ("an <id> or `<id>`", "an &lt;id> or `<id>`"),
            ("<!-- never closed\n<b>", "&lt;!-- never closed\n&lt;b>"),
            ("````\nopen", "````\nopen\n````"),
            ("```\nclosed\n```", "```\nclosed\n```"),
        ] {
            assert_eq!(prose(written), shown);
        }
    }

    #[test]
    fn plain_text_keeps_names_links_and_items() {
        let text = "Set `guid_seed` and guid_seed_addition,\nsee [this](https://example.com/a_b):\n\n- one\n- *two*\n\nEnd.";
        let expected = "Set guid_seed and guid_seed_addition, see this (https://example.com/a_b):\n- one\n- two\nEnd.";
        assert_eq!(plain(text), expected);
    }

    #[test]
    fn plain_text_has_no_tables_or_code_blocks() {
        let text = "Start.\n\n| a | b |\n|---|---|\n| `c` | [d](e) |\n\n```hcl\nx = 1\n```\n\nEnd.";
        assert_eq!(plain(text), "Start.\nEnd.");
    }

    #[test]
    fn a_paragraph_ends_where_any_other_block_starts() {
        assert!(is_one_paragraph("Two\nlines, with ``` in them."));
        for text in ["a\n\nb", "a\n- b", "a\n* b", "a\n1. b", "a\n~~~\nb\n~~~", "a\n> b", "# a"] {
            assert!(!is_one_paragraph(text), "{text}");
        }
    }

    #[test]
    fn code_outlasts_the_backticks_in_it() {
        assert_eq!(code_span("`a``"), "``` `a`` ```");
        assert_eq!(code_block("text", "```"), "````text\n```\n````");
    }
}
