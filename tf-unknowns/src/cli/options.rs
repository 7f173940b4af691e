//! The CLI's options, as words.

use std::env;

use anyhow::{Context, Result};

/// The name of an option such as `-var=a=1` or `--lock`.
pub fn option_name(word: &str) -> Option<&str> {
    word.strip_prefix('-')?.trim_start_matches('-').split('=').next()
}

/// The words of a variable such as `TF_CLI_ARGS`, which is quoted as for a shell.
pub fn options_in(variable: &str) -> Result<Vec<String>> {
    let text = env::var_os(variable).unwrap_or_default();
    let text = text.to_str().with_context(|| format!("{variable} is not UTF-8"))?;
    shlex::split(text.trim()).with_context(|| format!("{variable} has a quote that is not closed"))
}

/// The words that the environment adds to a plan, in the CLI's order.
pub fn options_from_environment() -> Vec<String> {
    ["TF_CLI_ARGS_plan", "TF_CLI_ARGS"].into_iter().flat_map(options_in).flatten().collect()
}

/// Each `-var` and `-var-file`, with its value.
pub fn variable_options(options: &[String]) -> Vec<&String> {
    let mut kept = Vec::new();
    let mut words = options.iter();
    while let Some(word) = words.next() {
        if matches!(option_name(word), Some("var" | "var-file")) {
            kept.push(word);
            if !word.contains('=') {
                kept.extend(words.next());
            }
        }
    }
    kept
}
