//! The 607 constants that Go mixes into every seed: the table `rngCooked` of `math/rand`, by the Go
//! Authors.
//!
//! They are the generator's own state after 7.8 trillion steps from the seed 1, so they are
//! computed here instead of being listed. The generator is linear: write `xⁿ` for its word `n`, and
//! its rule is `x⁶⁰⁷ = x³³⁴ + 1`. Reducing any power of `x` by that rule says how many times each
//! of the first 607 words counts towards that word, and repeated squaring reaches the power in 43
//! rounds.

use std::sync::LazyLock;

use super::fibonacci::{Fibonacci, LONG_LAG, SHORT_LAG, Slots, slot_of, spread};

const STEPS: u64 = 7_800_000_000_000;

/// Coefficients modulo 2⁶⁴, lowest power first.
type Polynomial = [u64; LONG_LAG];

pub static WARM_STATE: LazyLock<Slots> = LazyLock::new(|| {
    let weights = power_of_x(STEPS);
    let mut generator = Fibonacci::from_slots(&spread(1, 10));
    let mut slots = [0; LONG_LAG];
    for step in STEPS..STEPS + LONG_LAG as u64 {
        let terms = generator.words().zip(weights).map(|(word, weight)| word.wrapping_mul(weight));
        slots[slot_of(step)] = terms.fold(0, u64::wrapping_add);
        generator.next_word();
    }
    slots
});

fn power_of_x(exponent: u64) -> Polynomial {
    if exponent < LONG_LAG as u64 {
        return std::array::from_fn(|power| u64::from(power as u64 == exponent));
    }
    let root = power_of_x(exponent / 2);
    let odd = (exponent % 2) as usize;
    let mut product = [0_u64; 2 * LONG_LAG];
    for (power, left) in root.into_iter().enumerate() {
        for (sum, right) in product[power + odd..].iter_mut().zip(&root) {
            *sum = sum.wrapping_add(left.wrapping_mul(*right));
        }
    }
    reduce(product)
}

fn reduce(mut product: [u64; 2 * LONG_LAG]) -> Polynomial {
    for power in (LONG_LAG..product.len()).rev() {
        for lag in [LONG_LAG, SHORT_LAG] {
            product[power - lag] = product[power - lag].wrapping_add(product[power]);
        }
    }
    std::array::from_fn(|power| product[power])
}
