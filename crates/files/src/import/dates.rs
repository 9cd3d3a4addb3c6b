//! Dates as people and programs write them. One without a zone is taken as UTC.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::{rfc2822, strtime};
use jiff::tz::TimeZone;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const TIME_FORMATS: &[&str] = &["%H:%M:%S%.f", "%H:%M", "%I:%M:%S%p", "%I:%M%p"];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum DateError {
    #[error("could be day first or month first: write it as YYYY-MM-DD")]
    Ambiguous,
    #[error("is not a date that Vouchsafe can read: write it as YYYY-MM-DD")]
    Unreadable,
}

pub fn parse(text: &str) -> Result<Timestamp, DateError> {
    let text = text.trim();
    if let Some(number) = text.parse::<f64>().ok().filter(|number| *number >= 1e8) {
        return unix_time(number).ok_or(DateError::Unreadable);
    }
    if let Ok(exact) = text.parse() {
        return Ok(exact);
    }
    if let Ok(zoned) = rfc2822::parse(text) {
        return Ok(zoned.timestamp());
    }
    if let Ok(spaced_offset) = Timestamp::strptime("%Y-%m-%d %H:%M:%S%.f %z", text) {
        return Ok(spaced_offset);
    }
    let text = text.trim_end_matches("UTC").trim_end_matches("GMT").trim_end();
    let civil = text.parse().or_else(|_| written_out(text))?;
    in_utc(civil).ok_or(DateError::Unreadable)
}

/// The `YYYY-MM-DD` that opens a text, after any brackets or emphasis.
pub fn at_start(text: &str) -> Option<Timestamp> {
    let day = text.trim_start_matches(['[', '(', '*', '_']).get(..10)?;
    in_utc(day.parse::<Date>().ok().filter(|_| day.contains('-'))?.into())
}

/// The first `YYYY-MM-DD` in a heading or file name.
pub fn within(text: &str) -> Option<Timestamp> {
    text.match_indices(['1', '2']).find_map(|(start, _)| at_start(&text[start..]))
}

fn in_utc(civil: DateTime) -> Option<Timestamp> {
    TimeZone::UTC.to_timestamp(civil).ok()
}

/// Seconds, milliseconds, microseconds or nanoseconds, which their size tells apart.
fn unix_time(number: f64) -> Option<Timestamp> {
    let per_second = [1.0, 1e3, 1e6, 1e9].into_iter().find(|unit| number / unit < 1e10)?;
    Timestamp::from_millisecond((number / per_second * 1e3).round() as i64).ok()
}

fn written_out(text: &str) -> Result<DateTime, DateError> {
    let time_start = text.find(':').and_then(|colon| text[..colon].rfind(' '));
    let (day, time) = text.split_at(time_start.unwrap_or(text.len()));
    let time = match time.split_whitespace().collect::<String>().as_str() {
        "" => Time::midnight(),
        time => TIME_FORMATS
            .iter()
            .find_map(|format| strtime::parse(format, time).ok()?.to_time().ok())
            .ok_or(DateError::Unreadable)?,
    };
    Ok(calendar_day(day)?.to_datetime(time))
}

fn calendar_day(text: &str) -> Result<Date, DateError> {
    let text = text.to_lowercase();
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let numbers: Result<Vec<i16>, _> = numbers.map(str::parse).collect();
    let named_month = text
        .split(|c: char| !c.is_ascii_alphabetic())
        .filter(|word| word.len() >= 3)
        .find_map(|word| (1..).zip(MONTHS).find(|(_, month)| month.starts_with(word)));
    let (year, month, day) = match (named_month, numbers.as_deref().unwrap_or_default()) {
        (Some((month, _)), &[day, year @ 1000..=9999] | &[year @ 1000..=9999, day]) => {
            (year, month, day)
        }
        (None, &[year @ 1000..=9999, month, day]) => (year, month, day),
        (None, &[a @ 1..=12, b @ 1..=12, _]) if a != b => return Err(DateError::Ambiguous),
        (None, &[day, month @ 1..=12, year @ 1000..=9999] | &[month, day, year @ 1000..=9999]) => {
            (year, month, day)
        }
        _ => return Err(DateError::Unreadable),
    };
    let small = |number| i8::try_from(number).map_err(|_| DateError::Unreadable);
    Date::new(year, small(month)?, small(day)?).map_err(|_| DateError::Unreadable)
}
