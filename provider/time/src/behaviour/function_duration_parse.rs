use provider_runtime::{Function, Number, Result};

use crate::duration::{self, HOUR, MICROSECOND, MILLISECOND, MINUTE, SECOND};
use crate::generated::function_duration_parse::{DurationParse, DurationParseOutput};

impl Function for DurationParse {
    fn call(self) -> Result<DurationParseOutput> {
        let length =
            duration::nanoseconds(&self.duration).map_err(|error| error.at(Self::DURATION))?;
        // The whole units are kept apart, since a float cannot count a long duration's nanoseconds.
        let with_fraction = |unit: i64| {
            Number::from_f64((length / unit) as f64 + (length % unit) as f64 / unit as f64).into()
        };
        Ok(DurationParseOutput {
            hours: with_fraction(HOUR),
            minutes: with_fraction(MINUTE),
            seconds: with_fraction(SECOND),
            milliseconds: (length / MILLISECOND).into(),
            microseconds: (length / MICROSECOND).into(),
            nanoseconds: length.into(),
        })
    }
}
