//! Names that differ in each run of an example, so that it meets nothing that exists.

use crate::case::Step;

pub struct UniqueNames<'a> {
    names: &'a [String],
    ending: String,
}

impl<'a> UniqueNames<'a> {
    pub fn of(names: &'a [String]) -> Self {
        Self { names, ending: (0..8).map(|_| fastrand::lowercase()).collect() }
    }

    /// Renames in what the step writes and in what it expects.
    pub fn apply_to(&self, step: &mut Step) {
        let Step { given, plan, apply, then, .. } = step;
        let mut texts: Vec<_> = given.config.iter_mut().chain(given.files.values_mut()).collect();
        texts.extend(plan.error.iter_mut().chain(&mut plan.warnings));
        texts.extend(apply.error.iter_mut().chain(&mut apply.prints));
        for command in then {
            texts.extend(command.files.values_mut().chain(&mut command.prints));
            texts.push(&mut command.run);
        }
        for text in texts {
            *text = self.renamed(text);
        }
        let outputs = apply.printed_outputs.iter();
        apply.printed_outputs =
            outputs.map(|(name, value)| (self.renamed(name), self.renamed(value))).collect();
    }

    fn renamed(&self, text: &str) -> String {
        let is_in_word = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
        let mut renamed = String::new();
        for piece in text.split_inclusive(|letter| !is_in_word(letter)) {
            let word = piece.trim_end_matches(|letter| !is_in_word(letter));
            let is_unique = self.names.iter().any(|name| name == word);
            let ending = if is_unique { self.ending.as_str() } else { "" };
            renamed.extend([word, ending, &piece[word.len()..]]);
        }
        renamed
    }
}
