//! Days, weeks and nights, where the owner is.

use std::ops::Range;

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use vouchsafe_crdt::Millis;

/// The hour at which a night's work is due.
const NIGHT_HOUR: i8 = 3;

pub(crate) struct Calendar(TimeZone);

/// An ISO week, by its Monday.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Week(Date);

impl Calendar {
    pub fn local() -> Self {
        Self(TimeZone::system())
    }

    fn time(&self, at: Millis) -> DateTime {
        self.0.to_datetime(Timestamp::from_millisecond(at).unwrap_or_default())
    }

    pub fn day(&self, at: Millis) -> i64 {
        let date = self.time(at).date();
        i64::from(date.year()) * 366 + i64::from(date.day_of_year())
    }

    pub fn week(&self, at: Millis) -> Week {
        let date = self.time(at).date();
        Week(date.saturating_sub(date.weekday().to_monday_zero_offset().days()))
    }

    pub fn date(&self, at: Millis) -> String {
        self.time(at).date().to_string()
    }

    /// The times that fall in a week.
    pub fn span(&self, week: Week) -> Range<Millis> {
        let start = |day: Date| self.0.to_timestamp(day.into()).map(Timestamp::as_millisecond);
        let end = start(week.0.saturating_add(1.week()));
        start(week.0).unwrap_or(Millis::MIN)..end.unwrap_or(Millis::MAX)
    }

    /// The date of the last night that was due.
    pub fn night(&self, at: Millis) -> Date {
        self.time(at).saturating_sub(NIGHT_HOUR.hours()).date()
    }

    pub fn next_night(&self, at: Millis) -> Millis {
        let due = self.night(at).saturating_add(1.day()).at(NIGHT_HOUR, 0, 0, 0);
        self.0.to_timestamp(due).map_or(Millis::MAX, Timestamp::as_millisecond)
    }
}

impl Week {
    /// Its summary's time. It is the same in every zone, so that two laptops' summaries are twins.
    pub fn moment(self) -> Millis {
        TimeZone::UTC.to_timestamp(self.0.into()).map_or(0, Timestamp::as_millisecond)
    }

    /// Digits alone, so that it reads the same in every language.
    pub fn name(self) -> String {
        self.0.strftime("%G-W%V").to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(time: &str) -> Millis {
        time.parse::<Timestamp>().unwrap().as_millisecond()
    }

    #[test]
    fn a_week_is_the_local_iso_week() {
        let [west, east] = [-8, 13].map(|hours| Calendar(jiff::tz::offset(hours).to_time_zone()));
        let sunday_evening_in_london = at("2027-01-03T20:00Z");
        assert_eq!(west.week(sunday_evening_in_london).name(), "2026-W53");
        let week = east.week(sunday_evening_in_london);
        assert_eq!(week.name(), "2027-W01");
        assert_eq!(week.moment(), at("2027-01-04T00:00Z"));
    }

    #[test]
    fn nights_follow_the_clocks_when_they_change() {
        let berlin = Calendar(TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap());
        let due = berlin.next_night(at("2026-03-28T02:00Z"));
        assert_eq!(due, at("2026-03-29T01:00Z"));
        assert_eq!(berlin.next_night(due - 1), due);
        assert_ne!(berlin.night(due - 1), berlin.night(due));
    }
}
