//! Reading the manual, for the tests that hold it to its word.

/// The code blocks of one language in a Markdown text.
pub fn code_blocks<'a>(markdown: &'a str, language: &str) -> Vec<&'a str> {
    let blocks = markdown.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}
