//! Random bytes, and random choices in which every outcome is equally likely.

mod fibonacci;
mod seeded;
mod warm_state;

use fibonacci::Fibonacci;

const HAS_GENERATOR: &str = "the system has a random number generator";

pub fn bytes(count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    getrandom::fill(&mut bytes).expect(HAS_GENERATOR);
    bytes
}

pub fn array<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect(HAS_GENERATOR);
    bytes
}

/// Makes choices in the way of Go's `math/rand`, so that a seed gives what it gives in
/// hashicorp/random.
pub enum Generator {
    System,
    Seeded(Fibonacci),
}

impl Generator {
    /// The system's generator, unless there is a seed that is not empty.
    pub fn new(seed: Option<&String>) -> Self {
        match seed {
            Some(seed) if !seed.is_empty() => Self::Seeded(seeded::generator(seed)),
            _ => Self::System,
        }
    }

    /// A number from `min` to `max`, both included.
    pub fn between(&mut self, min: i64, max: i64) -> i64 {
        min.wrapping_add_unsigned(self.up_to(max.abs_diff(min)))
    }

    /// One of `items`, which must not be empty.
    pub fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.index_up_to(items.len() - 1)]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 0..items.len() {
            items.swap(last, self.index_up_to(last));
        }
    }

    fn index_up_to(&mut self, last: usize) -> usize {
        self.up_to(last as u64) as usize
    }

    fn up_to(&mut self, highest: u64) -> u64 {
        uniform(highest, || match self {
            Self::System => getrandom::u64().expect(HAS_GENERATOR),
            Self::Seeded(seeded) => seeded.next_word(),
        })
    }
}

/// A number from 0 to `highest`, made of random words.
fn uniform(highest: u64, mut next_word: impl FnMut() -> u64) -> u64 {
    let outcomes = u128::from(highest) + 1;
    // Go drops a word's sign bit, and its low half too for a small range. It has no wider range.
    let (bits, shift) = match outcomes.ilog2() {
        ..31 => (31, 32),
        31..63 => (63, 0),
        63.. => (64, 0),
    };
    let draws = 1_u128 << bits;
    // The draws past the last whole multiple of the range would favour its low numbers.
    let fair_draws = draws - draws % outcomes;
    loop {
        let draw = u128::from(next_word() >> shift) % draws;
        if draw < fair_draws {
            return (draw % outcomes) as u64;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn seeded() -> Generator {
        Generator::new(Some(&"terraform".to_owned()))
    }

    /// Compares with numbers from hashicorp/random 3.9.0, for ranges on both sides of each size at
    /// which a draw takes more bits.
    #[test]
    fn a_seed_gives_the_numbers_of_the_go_provider() {
        for (min, max, expected) in [
            (1, 6, 5),
            (0, 1023, 1000),
            (-5, 2_147_483_641, 2_030_976_995),
            (-5, 2_147_483_642, 1_149_938_393),
            (0, 1_099_511_627_775, 997_582_351_070),
            (0, i64::MAX - 1, 8_722_979_795_078_130_398),
        ] {
            assert_eq!(seeded().between(min, max), expected, "from {min} to {max}");
        }
    }

    #[test]
    fn a_word_that_would_favour_low_numbers_is_drawn_again() {
        for highest in [2, 1 << 40, 1 << 63] {
            let mut words = [u64::MAX, 0].into_iter();
            assert_eq!(uniform(highest, || words.next().unwrap()), 0);
            assert_eq!(words.next(), None, "up to {highest}");
        }
    }

    #[test]
    fn the_widest_range_reaches_both_ends() {
        assert_eq!(uniform(u64::MAX, || 0), 0);
        assert_eq!(uniform(u64::MAX, || u64::MAX), u64::MAX);
        assert_eq!(Generator::System.between(i64::MAX, i64::MAX), i64::MAX);
    }

    #[test]
    fn every_order_is_about_as_likely() {
        let mut generator = seeded();
        let mut counts = BTreeMap::new();
        for _ in 0..60_000 {
            let mut items = ['a', 'b', 'c'];
            generator.shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 6);
        assert!(counts.values().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
    }
}
