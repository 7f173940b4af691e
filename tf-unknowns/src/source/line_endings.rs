//! A file's byte-order mark and CRLF: taking them off to read it, and putting them back after an
//! edit. They matter because the CLI keeps the line endings of a heredoc in its value.

use similar::Algorithm;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The text without a byte-order mark and with plain line feeds, which is what spans refer to.
pub fn plain(text: &str) -> String {
    text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n")
}

/// Gives a plain text the byte-order mark and the line endings of the file that it was made from.
/// A line that stays keeps its own ending, and a new one takes that of the line at its place.
pub fn in_style_of(saved: &str, text: &str) -> String {
    let body = saved.trim_start_matches(BYTE_ORDER_MARK);
    let ended_lines = body.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    let has_crlf: Vec<_> = ended_lines.map(|line| line.ends_with("\r\n")).collect();
    let old = plain(body);
    let old: Vec<_> = old.split_inclusive('\n').collect();
    let new: Vec<_> = text.split_inclusive('\n').collect();

    let mut result = saved[..saved.len() - body.len()].to_owned();
    for operation in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
        let old_range = operation.old_range();
        for (offset, line) in new[operation.new_range()].iter().enumerate() {
            let place = old_range.start + offset.min(old_range.len().saturating_sub(1));
            if has_crlf.get(place).or(has_crlf.last()) == Some(&true) {
                result += &line.replace('\n', "\r\n");
            } else {
                result += line;
            }
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::in_style_of;

    #[test]
    fn each_line_keeps_its_ending() {
        for (saved, edited, expected) in [
            ("\u{feff}a\r\nb\nc\r\n", "A\nb\nc\nd\n", "\u{feff}A\r\nb\nc\r\nd\r\n"),
            ("a\r\nb\nc\r\n", "A\nB\nc\n", "A\r\nB\nc\r\n"),
            ("a\r\nb", "a\nb\n\nc\n", "a\r\nb\r\n\r\nc\r\n"),
            ("", "a\n", "a\n"),
        ] {
            assert_eq!(in_style_of(saved, edited), expected);
        }
    }
}
