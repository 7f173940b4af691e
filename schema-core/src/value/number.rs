use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use bigdecimal::num_bigint::BigInt;
use bigdecimal::{BigDecimal, ToPrimitive};

/// The most digits a number may take to write out. Without a limit, `1e999999999` is a gigabyte.
pub const MAX_DIGITS: usize = 65_536;

/// A number of any precision, or an infinity. Numbers compare by value, however they were spelled.
#[derive(Clone, Debug)]
pub struct Number {
    magnitude: Magnitude,
    /// The float that the CLI sent, if it sent one, so that it gets the same bits back.
    float: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Magnitude {
    NegativeInfinity,
    Finite(BigDecimal),
    Infinity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseNumberError;

impl Number {
    /// A number written in source code.
    ///
    /// # Panics
    ///
    /// If the text is no decimal number. Use [`str::parse`] for text from elsewhere.
    pub fn literal(text: &'static str) -> Self {
        text.parse().expect("a literal number is decimal text")
    }

    /// The number that the CLI means by a float, or `None` for NaN.
    ///
    /// The CLI writes a fraction to state in its shortest spelling and counts the two as equal,
    /// so that spelling is its value here. A whole number keeps every digit.
    pub fn from_f64(float: f64) -> Option<Self> {
        let magnitude = match float {
            f64::INFINITY => Magnitude::Infinity,
            f64::NEG_INFINITY => Magnitude::NegativeInfinity,
            _ if float.fract() == 0.0 => return format!("{float:.0}").parse().ok(),
            _ => Magnitude::Finite(float.to_string().parse().ok()?),
        };
        Some(Self { magnitude, float: Some(float) })
    }

    pub fn is_finite(&self) -> bool {
        matches!(self.magnitude, Magnitude::Finite(_))
    }

    /// The number, if it is whole and fits.
    pub fn to_i64(&self) -> Option<i64> {
        match &self.magnitude {
            Magnitude::Finite(decimal) if decimal.is_integer() => decimal.to_i64(),
            _ => None,
        }
    }

    /// The nearest float. A number beyond the range of floats becomes an infinity.
    pub fn to_f64(&self) -> f64 {
        match &self.magnitude {
            Magnitude::NegativeInfinity => f64::NEG_INFINITY,
            Magnitude::Finite(_) => self.to_string().parse().expect("decimal text is a float"),
            Magnitude::Infinity => f64::INFINITY,
        }
    }

    /// The float that the CLI sent, if it sent this number as one.
    pub fn float(&self) -> Option<f64> {
        self.float
    }

    fn finite(decimal: BigDecimal) -> Self {
        Self { magnitude: Magnitude::Finite(decimal), float: None }
    }
}

macro_rules! from_whole_numbers {
    ($($whole:ty),*) => {$(
        impl From<$whole> for Number {
            fn from(whole: $whole) -> Self {
                Self::finite(BigInt::from(whole).into())
            }
        }
    )*};
}

from_whole_numbers!(i32, i64, u32, u64, usize);

impl FromStr for Number {
    type Err = ParseNumberError;

    fn from_str(text: &str) -> Result<Self, ParseNumberError> {
        // Room for a sign and "0.", so that whatever is accepted parses again once written out.
        if text.len() > MAX_DIGITS + 3 {
            return Err(ParseNumberError);
        }
        let decimal: BigDecimal = text.parse().map_err(|_| ParseNumberError)?;
        let scale = decimal.fractional_digit_count();
        let written = match scale {
            ..0 => decimal.digits().saturating_add(scale.unsigned_abs()),
            _ => decimal.digits().max(scale.unsigned_abs()),
        };
        if written > MAX_DIGITS as u64 {
            return Err(ParseNumberError);
        }
        // `0e3` would be written out as `0000`, which is not JSON.
        Ok(Self::finite(if scale < 0 { decimal.with_scale(0) } else { decimal }))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.magnitude {
            Magnitude::NegativeInfinity => f.write_str("-infinity"),
            Magnitude::Finite(decimal) => decimal.write_plain_string(f),
            Magnitude::Infinity => f.write_str("infinity"),
        }
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        self.magnitude.cmp(&other.magnitude)
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl fmt::Display for ParseNumberError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected a decimal number of at most {MAX_DIGITS} digits")
    }
}

impl std::error::Error for ParseNumberError {}
