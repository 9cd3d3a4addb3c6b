//! The days that a question names, and whether a text says when something happened.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

use crate::words::{Word, whole};

const DAY: i64 = 24 * 60 * 60 * 1000;
/// Things are often written down in the days after they happen, and in another time zone.
const DAYS_BEFORE: i64 = 2;
const DAYS_AFTER: i64 = 7;
const NEARBY: f32 = 0.7;
/// How far back a date without a year is looked for.
const YEARS: i16 = 10;

/// Folded, in English, Arabic and Persian.
const MONTHS: [&str; 12] = [
    "january jan يناير ژانويه",
    "february feb فبراير فوريه",
    "march mar مارس",
    "april apr ابريل اوريل",
    "may مايو",
    "june jun يونيو ژوين",
    "july jul يوليو ژوييه",
    "august aug اغسطس اوت",
    "september sep sept سبتمبر سپتامبر",
    "october oct اكتوبر اكتبر",
    "november nov نوفمبر نوامبر",
    "december dec ديسمبر دسامبر",
];

/// Those of the Levant, and of the Hijri calendars. They name no period here.
const OTHER_MONTHS: &str = "شباط اذار نيسان ايار حزيران تموز ايلول رمضان فروردين ارديبهشت خرداد تير \
    مرداد شهريور مهر ابان اذر دي بهمن اسفند";

/// Most words are in no list, which is far quicker to see than which of its words they are.
fn is_in(list: &str, word: &str) -> bool {
    list.contains(word) && list.split(' ').any(|it| it == word)
}

/// The month, from 1, that a word names. The word is in lower case, and [`evened`](crate::evened).
pub fn month_named(word: &str) -> Option<i8> {
    (1..).zip(MONTHS).find_map(|(month, names)| is_in(names, word).then_some(month))
}

/// Like [`month_named`], for the months of any calendar.
pub fn is_month(word: &str) -> bool {
    month_named(word).is_some() || is_in(OTHER_MONTHS, word)
}

/// Folded and without spaces, with how many days ago each begins and ends.
const RELATIVE: [(&str, i64, i64); 6] = [
    ("today اليوم امروز 今天 今日", 0, 0),
    ("yesterday امس ديروز 昨天 昨日", 1, 1),
    ("thisweek هذاالاسبوع اينهفته 本周 这周 今週", 6, 0),
    ("lastweek الاسبوعالماضي هفتهگذشته هفتهپيش 上周 先週", 13, 3),
    ("thismonth هذاالشهر اينماه 本月 今月", 30, 0),
    ("lastmonth الشهرالماضي ماهگذشته ماهپيش 上月 先月", 60, 14),
];

/// The term of every text that tells a time.
pub(crate) const TELLS_A_TIME: &str = "%when";
const TIMES: &str = "ago last next recently tomorrow tonight week weeks weekend month months year \
    years monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays \
    thursdays fridays saturdays sundays غدا عام سنه فردا سال 年 月";
const ASKING_WHEN: &str =
    "when howlong whatday whichday whatyear متي چهزماني چهسالي 何时 时候 いつ";

pub(crate) fn tells_a_time(words: &[Word]) -> bool {
    static NAMES: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        let lists = MONTHS.into_iter().chain(RELATIVE.map(|(names, ..)| names)).chain([TIMES]);
        lists.flat_map(|names| names.split(' ')).filter(|name| *name != "may").collect()
    });
    words.iter().any(|word| NAMES.contains(word.text.as_str()) || year(&word.text).is_some())
}

pub(crate) fn asks_when(words: &[Word]) -> bool {
    let is_asking = |words: &[Word]| is_in(ASKING_WHEN, &whole(words));
    words.get(..1).is_some_and(is_asking) || words.windows(2).any(is_asking)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Period {
    Calendar { year: Option<i16>, month: i8, day: Option<i8> },
    DaysAgo { from: i64, to: i64 },
}

/// A stretch of time that a question names, in milliseconds since 1970.
#[derive(Clone, Debug, PartialEq)]
pub struct Days(Range<i64>);

impl Days {
    /// The times that count as in or near it.
    pub fn span(&self) -> Range<i64> {
        self.0.start - DAYS_BEFORE * DAY..self.0.end + DAYS_AFTER * DAY
    }

    /// From 0 to 1, for a time within its span.
    pub fn nearness(&self, time: i64) -> f32 {
        if self.0.contains(&time) { 1.0 } else { NEARBY }
    }
}

impl Period {
    /// The first period among `words`, and the words that name it.
    pub fn find(words: &[Word]) -> Option<(Self, Range<usize>)> {
        (0..words.len()).find_map(|at| {
            in_numbers(words, at).or_else(|| by_month(words, at)).or_else(|| relative(words, at))
        })
    }

    pub fn days(self, now: i64) -> Vec<Days> {
        let now = Timestamp::from_millisecond(now)
            .unwrap_or_default()
            .to_zoned_datetime(TimeZone::system());
        match self {
            Self::DaysAgo { from, to } => {
                let today = now.start_of_day().unwrap_or(now).timestamp().as_millisecond();
                vec![Days(today - from * DAY..today - (to - 1) * DAY)]
            }
            Self::Calendar { year, month, day } => {
                let this_year = now.year();
                let years = year.map_or(this_year - YEARS..=this_year, |year| year..=year);
                years.filter_map(|year| days_of(year, month, day)).collect()
            }
        }
    }
}

fn days_of(year: i16, month: i8, day: Option<i8>) -> Option<Days> {
    let first = Date::new(year, month, day.unwrap_or(1)).ok()?;
    let next = first.checked_add(if day.is_some() { 1.day() } else { 1.month() }).ok()?;
    let start = |date: Date| TimeZone::system().to_timestamp(date.into()).ok();
    Some(Days(start(first)?.as_millisecond()..start(next)?.as_millisecond()))
}

fn text(words: &[Word], at: usize) -> &str {
    words.get(at).map_or("", |word| &word.text)
}

fn year(word: &str) -> Option<i16> {
    word.parse().ok().filter(|year| (1970..=2200).contains(year))
}

fn day(word: &str) -> Option<i8> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending));
    digits.unwrap_or(word).parse().ok().filter(|day| (1..=31).contains(day))
}

/// `2024-05-08` or `2024年5月8日`, with or without the day.
fn in_numbers(words: &[Word], at: usize) -> Option<(Period, Range<usize>)> {
    let year = Some(year(text(words, at))?);
    let next = |after: usize, unit| match text(words, after + 1) == unit {
        true => Some(after + 2),
        false => words.get(after + 1)?.is_joined.then_some(after + 1),
    };
    let month_at = next(at, "年")?;
    let month = day(text(words, month_at)).filter(|month| *month <= 12)?;
    let day = next(month_at, "月").and_then(|at| Some((at, day(text(words, at))?)));
    let last = day.map_or(month_at, |(at, _)| at);
    Some((Period::Calendar { year, month, day: day.map(|(_, day)| day) }, at..last + 1))
}

/// `8 May 2024`, `8th of May`, `May 8, 2024` or `in May`.
fn by_month(words: &[Word], at: usize) -> Option<(Period, Range<usize>)> {
    let month = month_named(text(words, at))?;
    let before = |steps| at.checked_sub(steps).map_or("", |at| text(words, at));
    let steps = if before(1) == "of" { 2 } else { 1 };
    let (day, start, end) = match (day(before(steps)), day(text(words, at + 1))) {
        (Some(day), _) => (Some(day), at - steps, at + 1),
        (None, day) => (day, at, at + 1 + usize::from(day.is_some())),
    };
    let year = year(text(words, end));
    // "May", "Jan" and "March" are other things too.
    let is_a_month =
        day.is_some() || year.is_some() || ["in", "during", "في", "در"].contains(&before(1));
    let end = end + usize::from(year.is_some());
    is_a_month.then_some((Period::Calendar { year, month, day }, start..end))
}

fn relative(words: &[Word], at: usize) -> Option<(Period, Range<usize>)> {
    [at + 1, at + 2].into_iter().find_map(|end| {
        let said = whole(words.get(at..end)?);
        let (_, from, to) = RELATIVE.iter().find(|(names, ..)| is_in(names, &said))?;
        Some((Period::DaysAgo { from: *from, to: *to }, at..end))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::words;

    fn named(question: &str) -> Option<Period> {
        Period::find(&words(question)).map(|(period, _)| period)
    }

    #[test]
    fn a_day_is_read_however_it_is_written() {
        for question in [
            "What broke on 8 May, 2024?",
            "May 8th 2024",
            "the 8th of May 2024",
            "2024-05-08 outage",
            "2024年5月8日的会议",
            "ماذا حدث في ٨ مايو ٢٠٢٤؟",
        ] {
            let day = Period::Calendar { year: Some(2024), month: 5, day: Some(8) };
            assert_eq!(named(question), Some(day), "{question}");
        }
    }

    #[test]
    fn other_uses_of_a_name_or_a_number_are_no_date() {
        for question in ["May I deploy?", "What does Jan like?", "port 2024 5 times"] {
            assert_eq!(named(question), None, "{question}");
        }
    }

    #[test]
    fn a_period_becomes_days() {
        let noon = 400 * DAY + DAY / 2;
        let days = |question| named(question).unwrap().days(noon);
        assert_eq!(days("yesterday"), [Days(399 * DAY..400 * DAY)]);
        assert_eq!(days("February 1970"), [Days(31 * DAY..59 * DAY)]);
        assert!(days("in January").contains(&Days(365 * DAY..396 * DAY)));
        assert_eq!(days("31 February 1970"), []);
    }
}
