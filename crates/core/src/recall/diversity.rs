//! Keeps one source from filling an answer while others have something to say.

use std::collections::{BTreeMap, BTreeSet};

use vouchsafe_search::Ranking;
use vouchsafe_store::views::Index;

use crate::Result;

const PERCENT_OF_THE_PLACES: usize = 60;
/// Where nearly all is from one source, listing the rest spares asking about every hit.
const FEW_OUTSIDERS: usize = 300;

/// How many places each source has taken. A memory that names none is a source of its own.
pub(super) struct Quotas<'a> {
    index: Index<'a>,
    most: usize,
    shares: BTreeMap<i64, Share>,
}

#[derive(Default)]
struct Share {
    places: usize,
    /// The rows of every other source, once this one is full, if they are few.
    outsiders: Option<BTreeSet<i64>>,
}

impl<'a> Quotas<'a> {
    pub fn of(places: usize, index: Index<'a>) -> Self {
        Self { index, most: (places * PERCENT_OF_THE_PLACES / 100).max(1), shares: BTreeMap::new() }
    }

    pub fn has_room_for(&self, row: i64) -> Result<bool> {
        for (source, share) in &self.shares {
            let has_no_room = match &share.outsiders {
                Some(outsiders) => !outsiders.contains(&row),
                None => share.places >= self.most && self.source(row)? == Some(*source),
            };
            if has_no_room {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether it is known, without a look at each, that none of these hits has room.
    pub fn are_full_for(&self, hits: &Ranking) -> bool {
        let mut outsiders = self.shares.values().filter_map(|share| share.outsiders.as_ref());
        outsiders.any(|rows| !rows.iter().any(|row| hits.holds(*row)))
    }

    pub fn give_place_to(&mut self, row: i64) -> Result<()> {
        let Some(source) = self.source(row)? else { return Ok(()) };
        let share = self.shares.entry(source).or_default();
        share.places += 1;
        if share.places == self.most {
            let outsiders = self.index.rows_from_elsewhere(source, FEW_OUTSIDERS)?;
            share.outsiders =
                (outsiders.len() < FEW_OUTSIDERS).then(|| BTreeSet::from_iter(outsiders));
        }
        Ok(())
    }

    fn source(&self, row: i64) -> Result<Option<i64>> {
        Ok(self.index.place(row)?.and_then(|place| place.source))
    }
}
