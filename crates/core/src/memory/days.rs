//! Times as the owner reads them: in this laptop's time zone.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use vouchsafe_crdt::JournalKind;

use super::Record;

/// A time in RFC 3339 in the local zone, in a `format` of `strftime`'s.
pub fn local_time(time: &str, format: &str) -> String {
    let zoned = time.parse::<Timestamp>().map(|time| time.to_zoned_datetime(TimeZone::system()));
    zoned.map_or_else(|_| time.into(), |zoned| zoned.strftime(format).to_string())
}

impl Record {
    /// The owner's day on which it was created. A week's summary has the same on every laptop.
    pub fn day(&self) -> String {
        match self.journal_kind {
            Some(JournalKind::Summary) => self.created_at.split('T').take(1).collect(),
            _ => local_time(&self.created_at, "%F"),
        }
    }
}
