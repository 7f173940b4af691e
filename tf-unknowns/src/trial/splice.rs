//! Edits of a text by position, which may lie inside one another.

use std::cmp::Reverse;
use std::iter::Peekable;
use std::ops::Range;

#[derive(Clone, PartialEq, Eq)]
pub struct Splice {
    pub range: Range<usize>,
    pub change: SpliceChange,
}

#[derive(Clone, PartialEq, Eq)]
pub enum SpliceChange {
    /// Puts this text in place of the range. Any edits inside the range are dropped.
    Replace(String),
    Wrap {
        before: String,
        after: String,
    },
}

/// The text with the splices made. Two ranges must be apart or nested, as those of a syntax tree
/// are. Of two that are the same, the earlier is the outer.
pub fn spliced(text: &str, splices: &[Splice]) -> String {
    let mut sorted: Vec<_> = splices.iter().collect();
    sorted.sort_by_key(|it| (it.range.start, !it.range.is_empty(), Reverse(it.range.end)));
    render(text, 0..text.len(), true, &mut sorted.into_iter().peekable())
}

fn render<'s>(
    text: &str,
    range: Range<usize>,
    is_whole: bool,
    splices: &mut Peekable<impl Iterator<Item = &'s Splice>>,
) -> String {
    let (mut result, mut position) = (String::new(), range.start);
    while let Some(splice) = splices.next_if(|next| is_whole || next.range.start < range.end) {
        result += &text[position.min(splice.range.start)..splice.range.start];
        let inside = render(text, splice.range.clone(), false, splices);
        match &splice.change {
            SpliceChange::Replace(new) => result += new,
            SpliceChange::Wrap { before, after } => result += &format!("{before}{inside}{after}"),
        }
        position = position.max(splice.range.end);
    }
    result + &text[position.min(range.end)..range.end]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replace(range: Range<usize>, new: &str) -> Splice {
        Splice { range, change: SpliceChange::Replace(new.into()) }
    }

    fn wrap(range: Range<usize>) -> Splice {
        Splice { range, change: SpliceChange::Wrap { before: "(".into(), after: ")".into() } }
    }

    #[test]
    fn edits_nest_whatever_their_order() {
        let splices = [replace(2..3, "C"), wrap(1..4), wrap(4..5), replace(6..6, "!")];
        assert_eq!(spliced("abcdef", &splices), "a(bCd)(e)f!");
        assert_eq!(spliced("abcdef", &[wrap(2..3), replace(1..4, "X")]), "aXef");
        assert_eq!(spliced("abcdef", &[replace(1..4, "X"), replace(1..1, "^")]), "a^Xef");
    }
}
