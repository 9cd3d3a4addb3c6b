//! The memories that agents have needed most of late, from the activity log.

use rusqlite::params;
use vouchsafe_crdt::{DAY, MemoryId, Millis};

use crate::{ActivityLog, Result, memories};

const LOOKED_BACK: Millis = 30 * DAY;
/// Of deliveries, and of calls. A conversation waits for this.
const NEWEST: u32 = 2000;
const MIN_TIMES: u32 = 2;
/// Those of other projects are among them.
const MAX_MEMORIES: u32 = 100;

impl ActivityLog {
    /// By how often each came with a prompt, was read, or was a search's best hit. The starting
    /// pack does not count, or it would choose itself for ever.
    pub fn most_used(&self, now: Millis) -> Result<Vec<MemoryId>> {
        let query = "SELECT memory FROM (
                         SELECT memory FROM deliveries CROSS JOIN given ON delivery = number
                         WHERE number > (SELECT max(number) FROM deliveries) - ?1
                             AND at > ?2 AND occasion = 'prompt'
                         UNION ALL
                         SELECT unhex(memories ->> 0, '-') FROM calls
                         WHERE number > (SELECT max(number) FROM calls) - ?1
                             AND at > ?2 AND deed IN ('searched', 'read')
                     ) WHERE memory IS NOT NULL GROUP BY memory HAVING count(*) >= ?3
                     ORDER BY count(*) DESC, memory LIMIT ?4";
        let values = params![NEWEST, now - LOOKED_BACK, MIN_TIMES, MAX_MEMORIES];
        self.0.prepare(query)?.query_and_then(values, memories::id)?.collect()
    }
}
