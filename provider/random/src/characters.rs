//! Drawing the characters of a string or a password.

use provider_runtime::{Attr, Diagnostic, Diagnostics, Result};

use crate::draw::Generator;

const UPPER: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LOWER: &str = "abcdefghijklmnopqrstuvwxyz";
const DIGITS: &str = "0123456789";
const SPECIAL: &str = "!@#$%&*()-_=+[]{}<>:?";

/// The arguments that `random_string` and both kinds of `random_password` share.
pub struct Recipe<'a> {
    pub length: &'a Attr<i64>,
    pub upper: Class<'a>,
    pub lower: Class<'a>,
    pub numeric: Class<'a>,
    pub special: Class<'a>,
    pub override_special: &'a Attr<String>,
}

/// What the configuration says about one class of characters, such as the digits.
#[derive(Clone, Copy)]
pub struct Class<'a> {
    pub allowed: &'a Attr<bool>,
    pub minimum: &'a Attr<i64>,
}

/// The [`Recipe`] of any generated struct that has its fields.
macro_rules! recipe {
    ($resource:expr) => {{
        use $crate::characters::{Class, Recipe};
        Recipe {
            length: &$resource.length,
            upper: Class { allowed: &$resource.upper, minimum: &$resource.min_upper },
            lower: Class { allowed: &$resource.lower, minimum: &$resource.min_lower },
            numeric: Class { allowed: &$resource.numeric, minimum: &$resource.min_numeric },
            special: Class { allowed: &$resource.special, minimum: &$resource.min_special },
            override_special: &$resource.override_special,
        }
    }};
}
pub(crate) use recipe;

impl<'a> Recipe<'a> {
    /// Refuses a recipe that cannot be drawn, however its unknown arguments turn out.
    pub fn validate(&self) -> Result<()> {
        let classes = [self.upper, self.lower, self.numeric, self.special];
        let mut found = Diagnostics::default();
        if classes.iter().all(|class| *class.allowed == Attr::Known(false)) {
            found.push(Diagnostic::error(
                "No characters to draw from",
                "At least one of `upper`, `lower`, `numeric` and `special` must be true.",
            ));
        }
        let needed: i64 = classes.iter().filter_map(|class| class.minimum.known()).sum();
        if self.length.known().is_some_and(|length| *length < needed) {
            let detail = "`length` must be at least the sum of `min_upper`, `min_lower`, \
                          `min_numeric` and `min_special`.";
            found.push(Diagnostic::error("Too short for its minimums", detail).at("length"));
        }
        found.into_result()
    }

    pub fn draw(&self) -> Result<String> {
        // `ignore_changes` can put together arguments that were never validated together.
        self.validate()?;
        let mut generator = Generator::System;
        let mut drawn = Vec::new();
        let mut allowed = Vec::new();
        for (class, alphabet) in self.alphabets() {
            let alphabet: Vec<char> = alphabet.chars().collect();
            for _ in 0..*class.minimum.get()? {
                drawn.push(generator.choose(&alphabet));
            }
            if *class.allowed.get()? {
                allowed.extend(alphabet);
            }
        }
        let length = usize::try_from(*self.length.get()?)?;
        drawn.resize_with(length, || generator.choose(&allowed));
        generator.shuffle(&mut drawn);
        Ok(String::from_iter(drawn))
    }

    fn alphabets(&self) -> [(Class<'a>, &'a str); 4] {
        let special = match self.override_special.known() {
            Some(special) if !special.is_empty() => special,
            _ => SPECIAL,
        };
        [(self.upper, UPPER), (self.lower, LOWER), (self.numeric, DIGITS), (self.special, special)]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_result_follows_its_recipe(
            allowed in any::<[bool; 4]>(),
            minimums in prop::array::uniform4(0..4_i64),
            length in 1..16_i64,
            override_special in "[-é€🦀]{0,3}",
        ) {
            let is_possible = allowed.contains(&true) && length >= minimums.iter().sum();
            let allowed = allowed.map(Attr::Known);
            let minimums = minimums.map(Attr::Known);
            let class = |index: usize| Class { allowed: &allowed[index], minimum: &minimums[index] };
            let recipe = Recipe {
                length: &Attr::Known(length),
                upper: class(0),
                lower: class(1),
                numeric: class(2),
                special: class(3),
                override_special: &Attr::Known(override_special),
            };
            let result = recipe.draw();
            prop_assert_eq!(result.is_ok(), is_possible);
            let Ok(result) = result else { return Ok(()) };

            let mut total = 0;
            for (class, alphabet) in recipe.alphabets() {
                let count = result.chars().filter(|drawn| alphabet.contains(*drawn)).count() as i64;
                let minimum = *class.minimum.known().unwrap();
                prop_assert!(count >= minimum);
                prop_assert!(count == minimum || *class.allowed == Attr::Known(true));
                total += count;
            }
            prop_assert_eq!((total, result.chars().count() as i64), (length, length));
        }
    }
}
