//! Timestamps, read, written and added to as Go does, since stored state comes from there.

use std::fmt;
use std::ops::Deref;
use std::sync::LazyLock;
use std::time::SystemTime;

use provider_runtime::{Attr, Diagnostic, Result};
use regex_lite::Regex;
use time::{Date, Duration, Month, OffsetDateTime, UtcOffset};

/// The syntax that Go reads: RFC 3339, an hour of one digit, and a comma before the fraction.
static SYNTAX: LazyLock<Regex> = LazyLock::new(|| {
    let date = r"(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)";
    let time = r"(?<hour>\d\d?):(?<minute>\d\d):(?<second>\d\d)([.,]\d+)?";
    let offset = r"Z|(?<sign>[+-])(?<hours>[01]\d|2[0-4]):(?<minutes>[0-5]\d|60)";
    Regex::new(&format!("^{date}T{time}({offset})$")).expect("the pattern is valid")
});

/// A whole second of the years 0 to 9999, with the offset from UTC that it was written with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timestamp(OffsetDateTime);

#[derive(Clone, Copy)]
pub enum Unit {
    Years,
    Months,
    Days,
    Hours,
    Minutes,
    Seconds,
}

impl Timestamp {
    pub fn now() -> Result<Self> {
        Self::from_unix(SystemTime::UNIX_EPOCH.elapsed()?.as_secs().try_into()?)
    }

    pub fn from_unix(seconds: i64) -> Result<Self> {
        Self::in_range(OffsetDateTime::from_unix_timestamp(seconds).ok())
    }

    pub fn parse(text: &str) -> Result<Self> {
        let detail = "Write it as in RFC 3339, such as 2030-01-31T08:00:00Z.";
        read(text).map(Self).ok_or_else(|| Diagnostic::error("Invalid timestamp", detail))
    }

    /// The value of the attribute `name`, unless it is null or unknown.
    pub fn of(attribute: &Attr<String>, name: &'static str) -> Result<Option<Self>> {
        let parsed = attribute.known().map(|text| Self::parse(text));
        parsed.transpose().map_err(|error| error.at(name))
    }

    pub fn has_passed(self) -> Result<bool> {
        Ok(Self::now()?.0 >= self.0)
    }

    pub fn plus(self, amount: i64, unit: Unit) -> Result<Self> {
        let seconds = |each: i64| self.0.checked_add(Duration::seconds(amount.checked_mul(each)?));
        let months = |each: i64| self.plus_months(amount.checked_mul(each)?);
        Self::in_range(match unit {
            Unit::Years => months(12),
            Unit::Months => months(1),
            Unit::Days => seconds(24 * 60 * 60),
            Unit::Hours => seconds(60 * 60),
            Unit::Minutes => seconds(60),
            Unit::Seconds => seconds(1),
        })
    }

    /// The same day so many months later. Days that the month lacks spill into the next.
    fn plus_months(self, months: i64) -> Option<OffsetDateTime> {
        let since_year_0 = i64::from(self.year()) * 12 + i64::from(u8::from(self.month())) - 1;
        let since_year_0 = i32::try_from(since_year_0.checked_add(months)?).ok()?;
        let month = Month::January.nth_next(since_year_0.rem_euclid(12) as u8);
        let first = Date::from_calendar_date(since_year_0.div_euclid(12), month, 1).ok()?;
        Some(self.replace_date(first.checked_add(Duration::days(i64::from(self.day()) - 1))?))
    }

    fn in_range(moment: Option<OffsetDateTime>) -> Result<Self> {
        let detail = "A timestamp's year must be from 0 to 9999.";
        let moment = moment.filter(|moment| (0..=9999).contains(&moment.year()));
        moment.map(Self).ok_or_else(|| Diagnostic::error("Time out of range", detail))
    }
}

fn read(text: &str) -> Option<OffsetDateTime> {
    let found = SYNTAX.captures(text)?;
    let part = |name: &str| found.name(name).and_then(|digits| digits.as_str().parse().ok());
    let month = Month::try_from(part("month")?).ok()?;
    let date = Date::from_calendar_date(found["year"].parse().ok()?, month, part("day")?).ok()?;
    let local = date.with_hms(part("hour")?, part("minute")?, part("second")?).ok()?;

    let Some(sign) = found.name("sign") else { return Some(local.assume_utc()) };
    let seconds = (i32::from(part("hours")?) * 60 + i32::from(part("minutes")?)) * 60;
    let seconds = if sign.as_str() == "-" { -seconds } else { seconds };
    Some(local.assume_offset(UtcOffset::from_whole_seconds(seconds).ok()?))
}

impl Deref for Timestamp {
    type Target = OffsetDateTime;

    fn deref(&self) -> &OffsetDateTime {
        &self.0
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, day) = self.to_calendar_date();
        let (hour, minute, second) = self.to_hms();
        write!(f, "{year:04}-{:02}-{day:02}T{hour:02}:{minute:02}:{second:02}", u8::from(month))?;
        if self.offset().is_utc() {
            return f.write_str("Z");
        }
        let sign = if self.offset().is_negative() { '-' } else { '+' };
        let minutes = self.offset().whole_minutes().abs();
        write!(f, "{sign}{:02}:{:02}", minutes / 60, minutes % 60)
    }
}

impl From<Timestamp> for Attr<String> {
    fn from(timestamp: Timestamp) -> Self {
        timestamp.to_string().into()
    }
}

/// Sets the fields from `year` to `second`, which most structs of this provider have.
macro_rules! set_parts {
    ($target:expr, $timestamp:expr) => {
        $target.year = i64::from($timestamp.year()).into();
        $target.month = i64::from(u8::from($timestamp.month())).into();
        $target.day = i64::from($timestamp.day()).into();
        $target.hour = i64::from($timestamp.hour()).into();
        $target.minute = i64::from($timestamp.minute()).into();
        $target.second = i64::from($timestamp.second()).into();
    };
}
pub(crate) use set_parts;

/// Sets the fields of `set_parts!`, and the further ones that the results of `rfc3339_parse` and
/// `unix_timestamp_parse` have.
macro_rules! set_calendar {
    ($target:expr, $timestamp:expr) => {
        crate::timestamp::set_parts!($target, $timestamp);
        let (iso_year, iso_week, weekday) = $timestamp.to_iso_week_date();
        $target.iso_year = i64::from(iso_year).into();
        $target.iso_week = i64::from(iso_week).into();
        $target.weekday = i64::from(weekday.number_days_from_sunday()).into();
        $target.weekday_name = weekday.to_string().into();
        $target.month_name = $timestamp.month().to_string().into();
        $target.year_day = i64::from($timestamp.ordinal()).into();
    };
}
pub(crate) use set_calendar;

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn what_is_written_reads_back(unix in -62_000_000_000_i64..253_000_000_000, minutes in -1440..=1440) {
            let offset = UtcOffset::from_whole_seconds(minutes * 60).unwrap();
            let written = Timestamp(Timestamp::from_unix(unix).unwrap().to_offset(offset)).to_string();
            let read = Timestamp::parse(&written).unwrap();
            prop_assert_eq!((read.unix_timestamp(), read.offset()), (unix, offset));
        }
    }

    #[test]
    fn no_amount_wraps_around() -> Result<()> {
        let start = Timestamp::parse("2030-01-31T08:00:00Z")?;
        for unit in
            [Unit::Years, Unit::Months, Unit::Days, Unit::Hours, Unit::Minutes, Unit::Seconds]
        {
            for amount in [i64::MIN, -(1 << 40), 1 << 40, i64::MAX] {
                assert!(start.plus(amount, unit).is_err(), "{amount}");
            }
        }
        Ok(())
    }
}
