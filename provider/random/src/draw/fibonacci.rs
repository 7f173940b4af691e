//! The additive lagged Fibonacci generator of Go's `math/rand`, which Go credits to D. P. Mitchell
//! and J. A. Reeds. It is predictable, and only here to repeat Go's results.

use std::collections::VecDeque;

/// The longer lag. Each word is the sum of those that came `LONG_LAG` and `SHORT_LAG` steps before.
pub const LONG_LAG: usize = 607;
pub const SHORT_LAG: usize = 273;

/// Go's array of the last `LONG_LAG` words, which it goes through backwards and in a circle.
pub type Slots = [u64; LONG_LAG];

/// The prime of the Lehmer generator that spreads a seed over the slots.
pub const MODULUS: u64 = (1 << 31) - 1;

pub struct Fibonacci {
    /// The last `LONG_LAG` words, oldest first.
    words: VecDeque<u64>,
}

impl Fibonacci {
    pub fn from_slots(slots: &Slots) -> Self {
        Self { words: (0..LONG_LAG as u64).map(|step| slots[slot_of(step)]).collect() }
    }

    pub fn next_word(&mut self) -> u64 {
        let word = self.words[0].wrapping_add(self.words[LONG_LAG - SHORT_LAG]);
        self.words.pop_front();
        self.words.push_back(word);
        word
    }

    pub fn words(&self) -> impl Iterator<Item = u64> {
        self.words.iter().copied()
    }
}

/// The slot whose word is the oldest after this many steps.
pub fn slot_of(steps: u64) -> usize {
    let first = LONG_LAG - SHORT_LAG - 1;
    (first + LONG_LAG - (steps % LONG_LAG as u64) as usize) % LONG_LAG
}

/// Fills each slot with three numbers of a Lehmer generator, each `shift` bits above the next.
pub fn spread(start: u64, shift: u32) -> Slots {
    let mut number = start;
    let mut next = || {
        number = number * 48_271 % MODULUS;
        number
    };
    for _discarded in 0..20 {
        next();
    }
    std::array::from_fn(|_| (next() << (2 * shift)) ^ (next() << shift) ^ next())
}
