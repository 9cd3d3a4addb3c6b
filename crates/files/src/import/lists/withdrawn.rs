//! How a record says that it no longer holds: by a state, a flag, a date or a successor.

use jiff::Timestamp;
use serde_json::Value;
use vouchsafe_core::crdt::Tier;
use vouchsafe_core::refusal::import::WithdrawnAs::{self, *};

use super::rows::Row;
use crate::import::dates;
use crate::import::names::{is_among, squashed};

const STATE_FIELDS: [&str; 4] = ["lifecyclestate", "state", "status", "event"];
/// Each is a state, and with `is` before it or `at` after it a flag or a date.
const STATES: [(&str, WithdrawnAs); 5] = [
    ("deleted delete removed forgotten trashed", Deleted),
    ("archived", Archived),
    ("superseded replaced", Superseded),
    ("quarantined rejected", Rejected),
    (
        "historical retired deprecated obsolete outdated expired invalid invalidated revoked \
         retracted withdrawn inactive disabled",
        Retired,
    ),
];
/// Flags that withdraw it when they are false.
const HOLDS: &str = "active isactive valid isvalid current iscurrent islatest enabled";
const ENDS: &str = "validto validuntil expiresat expires expirationdate expiry forgetafter";
const SUCCESSORS: &str = "supersededby replacedby invalidatedby";

pub fn state_of(row: &Row) -> Option<WithdrawnAs> {
    let details = row.first("metadata").and_then(Value::as_object);
    let details = details.map(|it| Row::of(it.iter().map(|(key, it)| (squashed(key), it.clone()))));
    // Our own state says it all, and a stale fact comes back to be reviewed.
    if row.first("lifecyclestate").is_some() {
        return stated(row).or_else(|| marked(row));
    }
    [row]
        .into_iter()
        .chain(&details)
        .find_map(|row| stated(row).or_else(|| marked(row)).or_else(|| ended(row)))
}

fn stated(row: &Row) -> Option<WithdrawnAs> {
    let of_field = |name| {
        let value = row.text(name)?.to_lowercase();
        // As a decision record has it: "superseded by 0007".
        let word = value.split(" by ").next()?;
        // Every journal entry has this state, without having been retired.
        let is_entry = word == "historical" && row.named("tier") == Some(Tier::Journal);
        STATES.iter().find(|(words, _)| is_among(word, words) && !is_entry).map(|it| it.1)
    };
    STATE_FIELDS.into_iter().find_map(of_field)
}

fn marked(row: &Row) -> Option<WithdrawnAs> {
    let is_marked = |word: &str| {
        flag(row, &format!("{word} is{word}")) == Some(true)
            || has_passed(row, &format!("{word}at {word}on"))
    };
    STATES.iter().find(|(words, _)| words.split(' ').any(is_marked)).map(|it| it.1)
}

fn ended(row: &Row) -> Option<WithdrawnAs> {
    let is_none = |id: &String| is_among(&id.to_lowercase(), "- 0 none null n/a false []");
    let has_ended = flag(row, HOLDS) == Some(false) || has_passed(row, ENDS);
    let successor = row.text(SUCCESSORS).filter(|id| !is_none(id));
    successor.map(|_| Superseded).or(has_ended.then_some(Retired))
}

fn flag(row: &Row, names: &str) -> Option<bool> {
    row.first(names)?.as_bool().or_else(|| match row.text(names)?.to_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    })
}

/// A date that could be read in two ways has passed if both have. Programs write "never" as zero.
fn has_passed(row: &Row, names: &str) -> bool {
    use dates::DateOrder::{DayFirst, MonthFirst};
    let is_past = |at: Timestamp| at.as_second() > 0 && at < Timestamp::now();
    row.text(names).is_some_and(|text| {
        [DayFirst, MonthFirst].iter().all(|it| dates::parse(&text, Some(*it)).is_ok_and(is_past))
    })
}
