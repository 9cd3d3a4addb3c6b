//! How this device looks, and what it may do unasked. None of it is synced.

use jiff::civil::Time;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan, ZonedDateTime};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;
use vouchsafe_crdt::{Millis, Named, named_enum};
use vouchsafe_platform::Cause;

use crate::refusal::ServiceRefusal;
use crate::tx::Transaction;
use crate::{Result, Vault};

const KEY: &str = "preferences";

named_enum! {
    /// A language of the window, the tray and notifications.
    #[expect(missing_docs, reason = "each is named in English")]
    pub enum Language {
        English = "en",
        Arabic = "ar",
        Persian = "fa",
    }
}

impl Language {
    /// Takes a text in English, Arabic and Persian.
    pub fn pick(self, wordings: [&'static str; 3]) -> &'static str {
        wordings[self as usize]
    }

    /// A number in the language's own digits.
    pub fn number(self, number: impl Into<u64>) -> String {
        let digits = self.pick(["0123456789", "٠١٢٣٤٥٦٧٨٩", "۰۱۲۳۴۵۶۷۸۹"]);
        let own = |digit: u8| digits.chars().nth((digit - b'0').into());
        number.into().to_string().bytes().filter_map(own).collect()
    }
}

named_enum! {
    /// The window's colours.
    #[expect(missing_docs, reason = "each names itself")]
    pub enum Theme {
        Light = "light",
        Dark = "dark",
    }
}

/// Local times such as `22:00`. It may run past midnight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct QuietHours {
    /// When they begin.
    #[ts(type = "string")]
    #[serde(with = "hours_and_minutes")]
    pub from: Time,
    /// When they end.
    #[ts(type = "string")]
    #[serde(with = "hours_and_minutes")]
    pub to: Time,
}

/// One notification a day, at this local time, in place of single ones.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct DailyDigest {
    /// When it comes.
    #[ts(type = "string")]
    #[serde(with = "hours_and_minutes")]
    pub at: Time,
}

/// The owner's choices for this device.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Preferences {
    /// Nothing follows the system.
    pub language: Option<Language>,
    /// Nothing follows the system.
    pub theme: Option<Theme>,
    /// Whether the first steps were finished or skipped.
    pub first_run_done: bool,
    /// Whether the first steps have switched start at login on, which they do only once.
    pub login_offered: bool,
    /// Whether a fact that goes stale is announced.
    pub notify_stale: bool,
    /// Whether a proposal is announced.
    pub notify_candidates: bool,
    /// Whether a conflict is announced.
    pub notify_conflicts: bool,
    /// When news is held back.
    pub quiet_hours: Option<QuietHours>,
    /// Gathers all news into one notification a day.
    pub digest: Option<DailyDigest>,
    /// Keeps facts' words out of notifications.
    pub hide_text: bool,
    /// Off, a night only drops expired episodes.
    pub consolidate_nightly: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            language: None,
            theme: None,
            first_run_done: false,
            login_offered: false,
            notify_stale: true,
            notify_candidates: true,
            notify_conflicts: true,
            quiet_hours: None,
            digest: None,
            hide_text: false,
            consolidate_nightly: true,
        }
    }
}

/// What is left out stays as it is.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct PreferencesChange(#[ts(type = "Partial<Preferences>")] pub Map<String, Value>);

impl Preferences {
    /// The chosen language, else the system's.
    pub fn spoken(&self) -> Language {
        let locale = vouchsafe_platform::locale();
        let of_system = || Language::from_name(locale?.split(['_', '-', '.', ':']).next()?);
        self.language.or_else(of_system).unwrap_or(Language::English)
    }

    /// The first time from `now` on at which a notification may be shown.
    pub(crate) fn next_chance(&self, now: Millis, last_digest: Millis, zone: &TimeZone) -> Millis {
        let local =
            |at| Some(Timestamp::from_millisecond(at).ok()?.to_zoned_datetime(zone.clone()));
        let chance = || {
            let mut chance = local(now)?;
            if let Some(DailyDigest { at }) = self.digest {
                // A clock that was set back must not hold the digest up until it has caught up.
                chance = chance.max(next_time(&local(last_digest.min(now))?, at)?);
            }
            match self.quiet_hours.filter(|quiet| quiet.holds(chance.time())) {
                Some(quiet) => next_time(&chance, quiet.to),
                None => Some(chance),
            }
        };
        chance().map_or(now, |chance| chance.timestamp().as_millisecond())
    }
}

impl QuietHours {
    fn holds(&self, time: Time) -> bool {
        match self.from <= self.to {
            true => (self.from..self.to).contains(&time),
            false => !(self.to..self.from).contains(&time),
        }
    }
}

fn next_time(after: &ZonedDateTime, time: Time) -> Option<ZonedDateTime> {
    let on = |days: i32| {
        let date = after.date().checked_add(days.days()).ok()?;
        date.to_datetime(time).to_zoned_datetime(after.time_zone().clone()).ok()
    };
    on(0).filter(|today| today > after).or_else(|| on(1))
}

impl Transaction<'_> {
    pub(crate) fn preferences(&self) -> Result<Preferences> {
        Ok(self.local().get(KEY)?.unwrap_or_default())
    }

    pub(crate) fn change_preferences(&mut self, change: &PreferencesChange) -> Result<Preferences> {
        let mut fields: Map<_, _> = self.local().get(KEY)?.unwrap_or_default();
        fields.extend(change.0.clone());
        let changed = Preferences::deserialize(&fields)
            .map_err(|cause| ServiceRefusal::PreferenceInvalid { cause: Cause::other(cause) })?;
        if changed.digest != self.preferences()?.digest {
            self.mark_digest_sent()?;
        }
        self.local().set(KEY, &fields)?;
        self.mark_changed();
        Ok(changed)
    }
}

impl Vault {
    /// This device's preferences. They hold no memory, so any caller may read them.
    pub fn preferences(&mut self) -> Result<Preferences> {
        self.read(|tx| tx.preferences())
    }
}

mod hours_and_minutes {
    use jiff::civil::Time;
    use serde::Deserialize;

    pub fn serialize<S: serde::Serializer>(time: &Time, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&time.strftime("%H:%M"))
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Time, D::Error> {
        Time::deserialize(from)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn chance(preferences: Value, now: &str, last_digest: &str) -> String {
        let zone = TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap();
        let at = |local: &str| zone.to_timestamp(local.parse().unwrap()).unwrap().as_millisecond();
        let preferences = Preferences::deserialize(preferences).unwrap();
        let chance = preferences.next_chance(at(now), at(last_digest), &zone);
        zone.to_datetime(Timestamp::from_millisecond(chance).unwrap()).strftime("%F %R").to_string()
    }

    #[test]
    fn quiet_hours_hold_news_until_they_end_by_the_local_clock() {
        let quiet =
            |now| chance(json!({"quiet_hours": {"from": "22:00", "to": "08:00"}}), now, now);
        assert_eq!(quiet("2031-03-01 21:59"), "2031-03-01 21:59");
        assert_eq!(quiet("2031-03-01 07:00"), "2031-03-01 08:00");
        assert_eq!(quiet("2031-03-01 08:00"), "2031-03-01 08:00");
        // The night on which the clocks go forward.
        assert_eq!(quiet("2031-03-29 22:00"), "2031-03-30 08:00");
    }

    #[test]
    fn a_digest_comes_once_a_day_and_on_return_if_missed() {
        let digest = |now, last| chance(json!({"digest": {"at": "09:00"}}), now, last);
        assert_eq!(digest("2031-03-01 12:00", "2031-03-01 09:00"), "2031-03-02 09:00");
        assert_eq!(digest("2031-03-04 07:00", "2031-03-01 09:00"), "2031-03-04 07:00");
        assert_eq!(digest("2031-03-01 07:00", "2035-01-01 09:00"), "2031-03-01 09:00");
        let both =
            json!({"digest": {"at": "09:00"}, "quiet_hours": {"from": "08:00", "to": "10:00"}});
        assert_eq!(chance(both, "2031-03-01 07:00", "2031-02-28 10:00"), "2031-03-01 10:00");
    }
}
