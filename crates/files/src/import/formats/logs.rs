//! Daily and weekly logs, which go to the journal a section at a time.

use std::path::Path;

use jiff::Timestamp;
use jiff::civil::{Date, ISOWeekDate, Time, Weekday};
use jiff::tz::TimeZone;
use vouchsafe_core::crdt::JournalKind;
use vouchsafe_core::owner::import::ImportRow;
use vouchsafe_core::refusal::ImportRefusal;

use super::basic_memory;
use crate::import::dates;
use crate::import::markdown::{self, FrontMatter, Section};
use crate::import::names::{file_name, folder_of, is_among};
use crate::import::prose::{chunks, note};
use crate::import::reader::{Claim, Format, Found, Reader, Reading, Sample};

pub const FORMAT: Format = Format::new("log", claim, read);

/// The line that closes a week belongs to none of its days.
const WEEK_IN_REVIEW: &str = "Week in review";
/// OpenClaw saves a conversation under `# Session: 2026-03-18 16:13:46 UTC`.
const SESSION: &str = "Session: ";
const SESSION_IDS: [&str; 3] = ["Session Key", "Session ID", "Source"];
const UTC_NAMES: &str = "UTC GMT";
/// For an entry with no time: it falls on its own day in nearly every zone.
const NOON: Time = Time::constant(12, 0, 0, 0);

#[derive(Clone, Copy)]
enum Period {
    Day(Date),
    /// By its Sunday.
    Week(Date),
}

impl Period {
    fn opening(text: &str) -> Option<Self> {
        let week = || {
            let (year, week) = text.get(..8)?.split_once("-W")?;
            ISOWeekDate::new(year.parse().ok()?, week.parse().ok()?, Weekday::Sunday).ok()
        };
        let day = dates::at_start(text).map(|day| Self::Day(day_of(day)));
        day.or_else(|| Some(Self::Week(week()?.date())))
    }

    fn of(path: &Path, title: &str) -> Option<Self> {
        Self::opening(&file_name(path)).or_else(|| Self::opening(title.trim_start_matches(SESSION)))
    }
}

/// A date alone names a log anywhere. With more after it, it may name a note of Basic Memory.
fn claim(Sample { path, front, .. }: &Sample) -> Option<Claim> {
    Period::of(path, front.heading())?;
    let is_in_log_folder =
        is_among(&file_name(folder_of(path)), "episodes consolidated daily journal memory");
    let is_bare = path.file_stem().is_some_and(|stem| stem.len() <= "YYYY-MM-DD".len());
    let is_dated = Period::opening(&file_name(path)).is_some();
    (is_in_log_folder || (is_dated && is_bare) || !basic_memory::is_note(front))
        .then_some(Claim::Place)
}

/// The kind and time of the entries on a page of the mirror, which gives no hours.
pub fn period_of_page(path: &Path, title: &str) -> Option<(JournalKind, Timestamp)> {
    Some(match Period::of(path, title)? {
        Period::Day(day) => (JournalKind::Episode, dates::on_own_day(day.to_datetime(NOON))?),
        Period::Week(sunday) => {
            let monday = sunday.nth_weekday(-1, Weekday::Monday).ok()?;
            (JournalKind::Summary, TimeZone::UTC.to_timestamp(monday.into()).ok()?)
        }
    })
}

fn read(reader: &Reader) -> Reading {
    let front = FrontMatter::of(reader.head());
    let period = Period::of(&reader.path, front.heading()).ok_or(ImportRefusal::NoFacts)?;
    let session =
        front.heading().starts_with(SESSION).then(|| time_within(front.heading())).flatten();
    chunks::for_each(
        reader,
        front.body_line,
        |_, line| line,
        |text, first_line| {
            let sections = markdown::sections(text, first_line, WEEK_IN_REVIEW)?;
            // Under that title stand only the session's ids.
            let is_header =
                |it: &Section| it.title.starts_with(SESSION) && it.holds_only(&SESSION_IDS);
            let mut sections = sections.into_iter().filter(|section| !is_header(section));
            sections
                .try_for_each(|section| entries(reader, &front, period, session.as_ref(), section))
        },
    )
}

fn entries(
    reader: &Reader,
    front: &FrontMatter,
    period: Period,
    session: Option<&(Time, TimeZone)>,
    mut section: Section,
) -> Reading {
    let (kind, day) = match period {
        Period::Day(day) => (JournalKind::Episode, day),
        Period::Week(sunday) => {
            (JournalKind::Summary, dates::within(&section.title).map_or(sunday, day_of))
        }
    };
    let title = std::mem::take(&mut section.title);
    let (time, origin, headline) = parts_of(&title);
    if section.is_empty() && time.is_none() && markdown::is_label(headline) {
        return Ok(());
    }
    let stated = time.map(|time| (time, zone_in(&title))).or_else(|| time_within(&title));
    let date = match stated.or(session.cloned()) {
        Some((time, zone)) => zone.to_timestamp(day.to_datetime(time)).ok(),
        None => dates::on_own_day(day.to_datetime(NOON)),
    };
    for (line, text) in section.parts_under(headline) {
        reader.fact(Found {
            line,
            text,
            origin: note::origin_in(front, &[headline.to_owned()]),
            topic: Some(headline.to_owned()).filter(|headline| !headline.is_empty()),
            tags: Vec::from_iter(origin.map(str::to_owned)),
            date,
            row: ImportRow { journal: Some(kind), ..ImportRow::default() },
            ..Found::default()
        })?;
    }
    Ok(())
}

/// The parts of `09:10 [origin] — headline`. A date in front is dropped.
fn parts_of(title: &str) -> (Option<Time>, Option<&str>, &str) {
    let trimmed = |text| str::trim_start_matches(text, [' ', '—', '–', '-', ':', '|', ']', ')']);
    let mut rest = match Period::opening(title).filter(|_| title.starts_with(char::is_numeric)) {
        Some(_) => trimmed(title.split_once(' ').map_or("", |(_, rest)| rest)),
        None => title,
    };
    let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
    let (half, after_half) = after.split_once(' ').unwrap_or((after, ""));
    // Of `14:00-15:00`, the start.
    let word =
        word.split(['-', '–']).next().unwrap_or(word).trim_matches(['[', ']', '(', ')', ':']);
    let clock = |format, text: &str| Time::strptime(format, text).ok();
    let with_half = clock("%I:%M%p", &format!("{word}{half}")).map(|time| (time, after_half));
    let plain = || Some((clock("%H:%M", word).or(clock("%H:%M:%S", word))?, after));
    let Some((time, after)) = with_half.or_else(plain) else { return (None, None, rest) };
    rest = trimmed(after);
    let origin = rest.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    (Some(time), origin.map(|(origin, _)| origin), origin.map_or(rest, |(_, rest)| trimmed(rest)))
}

/// The time of `Backups (17:43)` or `Backups at 17:43 GMT`. Without brackets or a zone, as in
/// `Moved standup to 9:30`, it is more likely what the entry is about.
fn time_within(title: &str) -> Option<(Time, TimeZone)> {
    let words: Vec<&str> = title.split(' ').collect();
    let is_set_apart = |at: &usize| {
        words[*at].starts_with(['(', '[']) || words.get(at + 1).is_some_and(|next| is_utc(next))
    };
    let mut starts = (0..words.len()).filter(is_set_apart);
    let time = starts.find_map(|at| {
        parts_of(words[at..words.len().min(at + 2)].join(" ").trim_end_matches([')', ']'])).0
    })?;
    Some((time, zone_in(title)))
}

fn zone_in(title: &str) -> TimeZone {
    if title.split(' ').any(is_utc) { TimeZone::UTC } else { TimeZone::system() }
}

fn is_utc(word: &str) -> bool {
    is_among(word.trim_matches(['(', ')', '[', ']']), UTC_NAMES)
}

fn day_of(time: Timestamp) -> Date {
    TimeZone::UTC.to_datetime(time).date()
}
