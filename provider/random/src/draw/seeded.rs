//! How Go's `math/rand` starts its generator from the seed of hashicorp/random.

use crc::{CRC_64_GO_ISO, Crc};

use super::fibonacci::{Fibonacci, MODULUS, spread};
use super::warm_state::WARM_STATE;

pub fn generator(seed: &str) -> Fibonacci {
    let checksum = Crc::<u64>::new(&CRC_64_GO_ISO).checksum(seed.as_bytes());
    let start = match checksum.cast_signed().rem_euclid(MODULUS.cast_signed()) {
        // A Lehmer generator never leaves zero, so Go starts from this number instead.
        0 => 89_482_311,
        start => start.cast_unsigned(),
    };
    let mut slots = spread(start, 20);
    for (slot, warm) in slots.iter_mut().zip(WARM_STATE.iter()) {
        *slot ^= warm;
    }
    Fibonacci::from_slots(&slots)
}
