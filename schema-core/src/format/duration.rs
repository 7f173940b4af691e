//! Durations as Terraform's `timeadd` takes them, without a sign.

use std::time::Duration;

/// Each unit in nanoseconds. The two micro signs are different characters.
const UNITS: [(&str, u64); 8] = [
    ("ns", 1),
    ("us", 1_000),
    ("\u{b5}s", 1_000),
    ("\u{3bc}s", 1_000),
    ("ms", 1_000_000),
    ("s", 1_000_000_000),
    ("m", 60_000_000_000),
    ("h", 3_600_000_000_000),
];

/// How many digits of a fraction are read. Further ones are below a nanosecond, even of an hour.
const FRACTION_DIGITS: usize = 18;

/// Reads a string with `format: duration`, such as `1h30m` or `0.5s`.
pub fn parse_duration(text: &str) -> Option<Duration> {
    if text == "0" {
        return Some(Duration::ZERO);
    }
    let is_numeral = |letter: char| letter.is_ascii_digit() || letter == '.';
    let mut total: u64 = 0;
    let mut rest = text;
    loop {
        let (amount, after_amount) = rest.split_at(rest.find(|letter| !is_numeral(letter))?);
        let unit_length = after_amount.find(is_numeral).unwrap_or(after_amount.len());
        let (unit, after_unit) = after_amount.split_at(unit_length);
        let (_, unit) = UNITS.iter().find(|(spelling, _)| *spelling == unit)?;
        total = total.checked_add(nanoseconds(amount, *unit)?)?;
        if after_unit.is_empty() {
            return Some(Duration::from_nanos(total));
        }
        rest = after_unit;
    }
}

fn nanoseconds(amount: &str, unit: u64) -> Option<u64> {
    let (whole, fraction) = amount.split_once('.').unwrap_or((amount, ""));
    if fraction.contains('.') {
        return None;
    }
    let fraction = &fraction[..fraction.len().min(FRACTION_DIGITS)];
    let digits: u128 = format!("{whole}{fraction}").parse().ok()?;
    (digits.checked_mul(unit.into())? / 10_u128.pow(fraction.len() as u32)).try_into().ok()
}
