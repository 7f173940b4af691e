//! The words of `TF_CLI_ARGS` and its kin.
//!
//! The CLIs split them almost as a shell would, but no library does it quite their way: a backslash
//! also escapes any character between double quotes, and `#` starts no comment.

use std::env;

use anyhow::{Context, Result, bail};

pub fn words_in(variable: &str) -> Result<Vec<String>> {
    let text = env::var_os(variable).unwrap_or_default();
    let text = text.to_str().with_context(|| format!("{variable} is not UTF-8"))?;
    split(text).with_context(|| format!("{variable} cannot be read"))
}

/// The text that the CLI splits into these words.
pub fn joined(words: &[String]) -> String {
    let quoted = words.iter().map(|word| format!("'{}'", word.replace('\'', r"'\''")));
    quoted.collect::<Vec<_>>().join(" ")
}

fn split(text: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match (quote, character) {
            (None | Some('"'), '\\') => {
                let escaped = characters.next().context("it ends in a backslash")?;
                word.get_or_insert_default().push(escaped);
            }
            (Some(opening), _) if character == opening => quote = None,
            (None, '"' | '\'') => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            (None, ' ' | '\t' | '\r' | '\n') => words.extend(word.take()),
            // The CLIs drop all that follows some of these, and refuse or group by the others.
            (None, ';' | '&' | '|' | '<' | '>' | '(' | ')' | '`') => {
                bail!("it has a `{character}` outside quotes")
            }
            _ => word.get_or_insert_default().push(character),
        }
    }
    if quote.is_some() {
        bail!("it has a quote that is not closed");
    }
    words.extend(word);
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks texts that were each tried on Terraform and OpenTofu.
    #[test]
    fn it_splits_as_the_clis_do() {
        for (text, words) in [
            (r"a\nb\tc d\ e", &["anbtc", "d e"][..]),
            (r#""a\qb\"\n""#, &["aqb\"n"]),
            (r"'a\b' a#b #c", &[r"a\b", "a#b", "#c"]),
            ("$HOME \"\"\r\n", &["$HOME", ""]),
        ] {
            assert_eq!(split(text).unwrap(), words, "{text}");
        }
        for text in [r"a\", "'a", "a;b", "a(b)"] {
            assert!(split(text).is_err(), "{text}");
        }
    }

    #[test]
    fn joined_words_split_into_themselves() {
        let words = [r#"it's "a" \ (b); `c`"#, "", "é\n"].map(String::from);
        assert_eq!(split(&joined(&words)).unwrap(), words);
    }
}
