//! Which facts have run out without the owner being told. Nothing is ever written as "stale".

use vouchsafe_crdt::Millis;

use crate::{Record, Result, Vault};

/// A fact is announced once for each time that it runs out.
fn event(record: &Record) -> String {
    format!("expired {}", record.expires_at.as_deref().unwrap_or_default())
}

impl Vault {
    pub fn unannounced_stale(&mut self) -> Result<Vec<Record>> {
        self.read(|ledger| {
            let mut news = Vec::new();
            for record in ledger.tx.expired(ledger.now)?.iter().map(|memory| ledger.record(memory))
            {
                if ledger.tx.announced(record.memory_id)? != Some(event(&record)) {
                    news.push(record);
                }
            }
            Ok(news)
        })
    }

    pub fn mark_announced(&mut self, records: &[Record]) -> Result<()> {
        self.write(|ledger| {
            let mark = |record: &Record| ledger.tx.set_announced(record.memory_id, &event(record));
            Ok(records.iter().try_for_each(mark)?)
        })
    }

    /// The first time after `after` at which a fact runs out.
    pub fn next_expiry(&mut self, after: Millis) -> Result<Option<Millis>> {
        self.read(|ledger| Ok(ledger.tx.next_expiry(after)?))
    }
}
