//! Search by meaning, as the core sees it: the service measures, and the core checks rights.

/// How near each memory is to one query.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Similarities {
    /// Cosines of mean-centred vectors, scaled to `i16::MAX`. `i16::MIN` is for a row without one.
    pub by_row: Vec<i16>,
    /// The same for the memories' cues. It ends at the last row that has any.
    pub cues_by_row: Vec<i16>,
    /// Taken as a prompt: the log-odds that it is of a kind that memory can help with.
    pub need: f32,
}

impl Similarities {
    /// From -1 to 1, or nothing for a memory that is not embedded yet.
    pub fn of(&self, row: i64) -> Option<f32> {
        cosine(&self.by_row, row)
    }

    /// The same for its cues, if it has any.
    pub fn of_cues(&self, row: i64) -> Option<f32> {
        cosine(&self.cues_by_row, row)
    }

    /// Of the memory or its cues, whichever is nearer.
    pub(super) fn nearer(&self, row: i64) -> Option<f32> {
        self.of(row).map(|own| self.of_cues(row).map_or(own, |cues| own.max(cues)))
    }
}

fn cosine(by_row: &[i16], row: i64) -> Option<f32> {
    let scaled = *by_row.get(usize::try_from(row).ok()?)?;
    (scaled != i16::MIN).then(|| f32::from(scaled) / f32::from(i16::MAX))
}
