//! Durations as Go writes them: `1h30m`, `-1.5s`.

use std::sync::LazyLock;

use provider_runtime::{Diagnostic, Result};
use regex_lite::Regex;

pub const MICROSECOND: i64 = 1_000;
pub const MILLISECOND: i64 = 1_000 * MICROSECOND;
pub const SECOND: i64 = 1_000 * MILLISECOND;
pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;

static TERM: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?<whole>\d*)\.?(?<fraction>\d*)(?<unit>[^\d.]+)").expect("the pattern is valid")
});

pub fn nanoseconds(text: &str) -> Result<i64> {
    let detail = "Write numbers with the units h, m, s, ms, us or ns, such as 1h30m. The most is \
                  about 292 years.";
    read(text).ok_or_else(|| Diagnostic::error("Invalid duration", detail))
}

fn read(text: &str) -> Option<i64> {
    let mut rest = text.strip_prefix(['-', '+']).unwrap_or(text);
    if rest == "0" {
        return Some(0);
    }
    let mut total = 0_i128;
    loop {
        let term = TERM.captures(rest)?;
        let length = term_length(&term["whole"], &term["fraction"], unit(&term["unit"])?)?;
        total = total.checked_add(length)?;
        rest = &rest[term[0].len()..];
        if rest.is_empty() {
            return i64::try_from(if text.starts_with('-') { -total } else { total }).ok();
        }
    }
}

fn unit(name: &str) -> Option<i64> {
    match name {
        "ns" => Some(1),
        // The micro sign, and the Greek letter that looks the same.
        "us" | "\u{b5}s" | "\u{3bc}s" => Some(MICROSECOND),
        "ms" => Some(MILLISECOND),
        "s" => Some(SECOND),
        "m" => Some(MINUTE),
        "h" => Some(HOUR),
        _ => None,
    }
}

fn term_length(whole: &str, fraction: &str, unit: i64) -> Option<i128> {
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let whole: u64 = if whole.is_empty() { 0 } else { whole.parse().ok()? };

    // Go keeps the digits that fit in 63 bits and scales them as floats. Its rounding shows in results.
    let mut digits = 0_i64;
    let mut scale = 1.0;
    for digit in fraction.bytes().map(|digit| i64::from(digit - b'0')) {
        let Some(more) = digits.checked_mul(10).and_then(|tens| tens.checked_add(digit)) else {
            break;
        };
        digits = more;
        scale *= 10.0;
    }
    Some(i128::from(whole) * i128::from(unit) + (digits as f64 * (unit as f64 / scale)) as i128)
}
