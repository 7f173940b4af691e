//! Which breaks a changelog announces.

/// The list items of a changelog, to compare with the sentences of [`changes`](super::changes).
/// Backticks, capitals and line breaks are ignored, since prose may differ in those.
pub struct Changelog {
    items: Vec<String>,
}

impl Changelog {
    pub const FILE: &str = "CHANGELOG.md";

    /// The items that `now` has gained since `before`. An old item excuses no new break, even if it
    /// has been reworded after its first sentence.
    pub fn since(before: &str, now: &str) -> Self {
        let mut items = list_items(now);
        for old in list_items(before) {
            let opening = old.split_inclusive(". ").next().unwrap_or_default().trim_end();
            // The newest release comes first, so the last match is the old item.
            if let Some(position) = items.iter().rposition(|item| item.starts_with(opening)) {
                items.remove(position);
            }
        }
        Self { items }
    }

    /// Whether an item starts with this sentence.
    pub fn names(&self, change: &str) -> bool {
        let change = plain(change);
        let mut endings = self.items.iter().filter_map(|item| item.strip_prefix(&change));
        endings.any(|rest| !rest.starts_with(|next: char| next.is_alphanumeric() || next == '('))
    }
}

fn list_items(markdown: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    let mut is_in_item = false;
    for line in markdown.trim_start_matches('\u{feff}').lines().map(str::trim) {
        if let Some(first_line) = line.strip_prefix("- ").or(line.strip_prefix("* ")) {
            items.push(first_line.to_owned());
            is_in_item = true;
        } else if line.is_empty() {
            is_in_item = false;
        } else if is_in_item && let Some(item) = items.last_mut() {
            *item += &format!(" {line}");
        }
    }
    items.iter().map(|item| plain(item)).collect()
}

fn plain(text: &str) -> String {
    let text = text.replace('`', "").to_lowercase();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    const REMOVED: &str = "resource p_a: `size` was removed";

    #[test]
    fn an_item_names_the_break_that_it_starts_with_and_no_other() {
        let log =
            Changelog::since("", "\u{feff}- Resource `p_a`: `size` was\r\n  removed. Use `gib`.");
        assert!(log.names(REMOVED));
        assert!(!log.names("resource p_a: `gib` was removed"));
        assert!(!log.names("data source p_a: `size` was removed"));
        assert!(!Changelog::since("", &format!("- Ephemeral {REMOVED}.")).names(REMOVED));
    }

    #[test]
    fn an_item_of_an_earlier_release_names_nothing() {
        let before = format!("## 1\n\n- {REMOVED}. Drop it.\n");
        assert!(!Changelog::since(&before, &before.replace("Drop", "Delete")).names(REMOVED));
        let again = format!("## 3\n\n- {REMOVED}.\n\n{before}");
        assert!(Changelog::since(&before, &again).names(REMOVED));
    }
}
