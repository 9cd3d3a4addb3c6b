//! Dates as people and programs write them. One without a zone is in the owner's.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::{rfc2822, strtime};
use jiff::tz::TimeZone;
use serde::Deserialize;
use ts_rs::TS;
use vouchsafe_core::refusal::import::DateProblem;
use vouchsafe_search::{evened, month_named};

const TIME_FORMATS: &[&str] = &["%H:%M:%S%.f", "%H:%M", "%I:%M:%S%p", "%I:%M%p"];

/// Spreadsheets count days from the end of 1899. These are the years 1954 to 2119.
const SERIAL_DAYS: std::ops::Range<f64> = 20_000.0..80_000.0;
const SERIAL_OF_1970: f64 = 25_569.0;
const PERSIAN_YEARS: std::ops::Range<i16> = 1350..1430;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

pub fn parse(text: &str, order: Option<DateOrder>) -> Result<Timestamp, DateProblem> {
    let text: String = evened(text);
    let text = text.trim().trim_start_matches('\'');
    match text.parse::<f64>() {
        Ok(number) if number >= 1e8 => return unix_time(number).ok_or(DateProblem::Unreadable),
        Ok(days) if SERIAL_DAYS.contains(&days) => {
            let seconds = ((days - SERIAL_OF_1970) * 86_400.0).round() as i64;
            let civil = Timestamp::from_second(seconds).map(|it| TimeZone::UTC.to_datetime(it));
            return civil.ok().and_then(in_own_zone).ok_or(DateProblem::Unreadable);
        }
        _ => {}
    }
    if let Ok(exact) = text.parse() {
        return Ok(exact);
    }
    if let Ok(zoned) = rfc2822::parse(text) {
        return Ok(zoned.timestamp());
    }
    let spaced_offsets = ["%Y-%m-%d %H:%M:%S%.f %z", "%Y-%m-%d %H:%M:%S%.f %:z"];
    if let Some(exact) = spaced_offsets.iter().find_map(|it| Timestamp::strptime(it, text).ok()) {
        return Ok(exact);
    }
    let is_utc = text.ends_with("UTC") || text.ends_with("GMT");
    let text = text.trim_end_matches("UTC").trim_end_matches("GMT").trim_end();
    let standard = text.parse().ok().filter(|it: &DateTime| !PERSIAN_YEARS.contains(&it.year()));
    let civil = standard.map_or_else(|| written_out(text, order), Ok)?;
    if is_utc { in_utc(civil) } else { in_own_zone(civil) }.ok_or(DateProblem::Unreadable)
}

/// Wherever dates are written with dots, the day comes first.
pub fn usual_order(text: &str) -> Option<DateOrder> {
    (text.trim().split(' ').next()?.matches('.').count() >= 2).then_some(DateOrder::DayFirst)
}

/// The order of each date in a line that can be read in one way only, such as 25/03/2024.
pub fn orders_shown_in(line: &str) -> impl Iterator<Item = DateOrder> {
    line.split(|c: char| !c.is_ascii_digit() && !"/.-".contains(c)).filter_map(|word| {
        let numbers: Vec<&str> = word.split(['/', '.', '-']).take(4).collect();
        let [first, second, year] = numbers[..] else { return None };
        let is_year = year.len() == 4 || (year.len() == 2 && word.contains('/'));
        match (first.parse::<u8>().ok()?, second.parse::<u8>().ok()?) {
            (13..=31, 1..=12) if is_year => Some(DateOrder::DayFirst),
            (1..=12, 13..=31) if is_year => Some(DateOrder::MonthFirst),
            _ => None,
        }
    })
}

/// The `YYYY-MM-DD` that opens a text, after any brackets or emphasis.
pub fn at_start(text: &str) -> Option<Timestamp> {
    let day = text.trim_start_matches(['[', '(', '*', '_']).get(..10)?;
    in_own_zone(day.parse::<Date>().ok().filter(|_| day.contains('-'))?.into())
}

/// The `(YYYY-MM-DD)` that closes a text.
pub fn at_end(text: &str) -> Option<Timestamp> {
    let (_, last) = text.trim_end_matches('.').strip_suffix(')')?.rsplit_once('(')?;
    at_start(last).filter(|_| last.len() == 10)
}

/// The first `YYYY-MM-DD` in a heading or file name.
pub fn within(text: &str) -> Option<Timestamp> {
    text.match_indices(['1', '2']).find_map(|(start, _)| at_start(&text[start..]))
}

fn in_own_zone(civil: DateTime) -> Option<Timestamp> {
    match civil.time() == Time::midnight() {
        true => on_own_day(civil),
        false => TimeZone::system().to_timestamp(civil).ok(),
    }
}

/// For a day whose time is only a stand-in. It is in UTC, so that laptops in different zones agree,
/// unless that would be another day for the owner.
pub fn on_own_day(civil: DateTime) -> Option<Timestamp> {
    let zone = TimeZone::system();
    let usual = in_utc(civil).filter(|at| zone.to_datetime(*at).date() == civil.date());
    usual.or_else(|| zone.to_timestamp(civil).ok())
}

fn in_utc(civil: DateTime) -> Option<Timestamp> {
    TimeZone::UTC.to_timestamp(civil).ok()
}

/// Seconds, milliseconds, microseconds or nanoseconds, which their size tells apart.
fn unix_time(number: f64) -> Option<Timestamp> {
    let per_second = [1.0, 1e3, 1e6, 1e9].into_iter().find(|unit| number / unit < 1e10)?;
    Timestamp::from_millisecond((number / per_second * 1e3).round() as i64).ok()
}

fn written_out(text: &str, order: Option<DateOrder>) -> Result<DateTime, DateProblem> {
    let time_start = text.find(':').and_then(|colon| text[..colon].rfind(' '));
    let (day, time) = text.split_at(time_start.unwrap_or(text.len()));
    let time = match time.split_whitespace().collect::<String>().as_str() {
        "" => Time::midnight(),
        time => TIME_FORMATS
            .iter()
            .find_map(|format| strtime::parse(format, time).ok()?.to_time().ok())
            .ok_or(DateProblem::Unreadable)?,
    };
    Ok(calendar_day(day, order)?.to_datetime(time))
}

fn calendar_day(text: &str, order: Option<DateOrder>) -> Result<Date, DateProblem> {
    let text = text.to_lowercase();
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let numbers: Result<Vec<i16>, _> = numbers.map(str::parse).collect();
    let named_month = text.split(|c: char| !c.is_alphabetic()).find_map(month_named).map(i16::from);
    let (year, month, day) = match (named_month, numbers.as_deref().unwrap_or_default()) {
        (Some(month), &[year @ 1000..=9999, day] | &[day, year]) => (year, month, day),
        (Some(month), &[year @ 1000..=9999]) | (None, &[year @ 1900..=2100, month]) => {
            (year, month, 1)
        }
        (None, &[year @ 1900..=2100]) if text.len() == 4 => (year, 1, 1),
        (None, &[year @ 1000..=9999, month, day]) => (year, month, day),
        (None, &[a @ 1..=12, b @ 1..=12, year]) if a != b => match order {
            Some(DateOrder::DayFirst) => (year, b, a),
            Some(DateOrder::MonthFirst) => (year, a, b),
            None => return Err(DateProblem::Ambiguous),
        },
        (None, &[day, month @ 1..=12, year] | &[month, day, year]) => (year, month, day),
        _ => return Err(DateProblem::Unreadable),
    };
    let year = match year {
        0..69 => year + 2000,
        69..100 => year + 1900,
        1000..=9999 => year,
        _ => return Err(DateProblem::Unreadable),
    };
    let date = match PERSIAN_YEARS.contains(&year) {
        true => persian_day(year.into(), month.into(), day.into()),
        false => Date::new(year, month.min(99) as i8, day.min(99) as i8).ok(),
    };
    date.ok_or(DateProblem::Unreadable)
}

/// A day of the Solar Hijri calendar, whose leap years are 8 in every 33.
fn persian_day(year: i32, month: i32, day: i32) -> Option<Date> {
    let new_year = |year: i32| 365 * year + (8 * year + 21) / 33;
    let in_year = (month - 1) * 30 + (month - 1).min(6) + day - 1;
    let is_real = (1..=12).contains(&month)
        && (1..=30 + i32::from(month <= 6)).contains(&day)
        && in_year < new_year(year + 1) - new_year(year);
    let since_1400 = jiff::Span::new().days(new_year(year) - new_year(1400) + in_year);
    Date::constant(2021, 3, 21).checked_add(since_1400).ok().filter(|_| is_real)
}
