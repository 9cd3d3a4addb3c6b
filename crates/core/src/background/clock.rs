//! The time by which things may be deleted. A clock that leaps ahead is believed only once it has
//! run on from there for a night, so that one run under a wrong one deletes nothing.

use serde::{Deserialize, Serialize};
use vouchsafe_crdt::{DAY, Millis};

use crate::{Result, Vault};

const READINGS: &str = "clock-readings";
/// Under a day, so that work which is done each night always counts.
const BELIEVED_AFTER: Millis = DAY * 5 / 6;
/// Up to this far past a believed time, the clock has not leapt.
const LONGEST_STEP: Millis = 2 * DAY;
/// A clock that is this much further on at the next look has leapt again, which confirms nothing.
const LEAPT_AGAIN: Millis = 15 * DAY;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Readings {
    believed: Millis,
    /// To be believed once the clock has run on from it.
    latest: Millis,
}

impl Readings {
    fn with(self, now: Millis) -> Self {
        match now - self.latest {
            ..0 => Self { believed: self.believed.min(now), latest: now },
            0..BELIEVED_AFTER => self,
            BELIEVED_AFTER..LEAPT_AGAIN => Self { believed: self.latest, latest: now },
            _ => Self { believed: self.latest.min(self.believed + LONGEST_STEP), latest: now },
        }
    }
}

impl Vault {
    /// Now, or after a leap the last time that the clock was believed.
    pub(super) fn trusted_now(&mut self) -> Result<Millis> {
        self.write(|tx| {
            let readings = match tx.local().get::<Readings>(READINGS)? {
                Some(readings) => readings,
                None => {
                    let start = tx.index().early_change()?.unwrap_or(tx.now);
                    Readings { believed: start, latest: start }
                }
            };
            let readings = readings.with(tx.now);
            tx.local().set(READINGS, &readings)?;
            Ok(if tx.now - readings.believed <= LONGEST_STEP { tx.now } else { readings.believed })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day_believed_after(days: &[Millis]) -> Millis {
        let start = Readings { believed: 0, latest: 0 };
        days.iter().fold(start, |readings, day| readings.with(day * DAY)).believed / DAY
    }

    #[test]
    fn one_leap_does_not_confirm_another() {
        assert_eq!(day_believed_after(&[400, 800]), 2);
        assert_eq!(day_believed_after(&[40, 80, 3000]), 4);
        assert_eq!(day_believed_after(&[400, -400, 400]), -400);
    }

    #[test]
    fn a_clock_that_runs_on_is_believed() {
        assert_eq!(day_believed_after(&[400, 401]), 400);
        assert_eq!(day_believed_after(&[7, 14, 21]), 14);
        assert_eq!(day_believed_after(&[400, 800, 801]), 800);
    }
}
