//! Search by meaning, as the core sees it: the service measures, and the core checks rights.

/// How near each memory is to one query.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Similarities {
    /// Cosines of mean-centred vectors, scaled to `i16::MAX`. `i16::MIN` is for a row without one.
    pub by_row: Vec<i16>,
}

impl Similarities {
    /// From -1 to 1, or nothing for a memory that is not embedded yet.
    pub fn of(&self, row: i64) -> Option<f32> {
        let scaled = *self.by_row.get(usize::try_from(row).ok()?)?;
        (scaled != i16::MIN).then(|| f32::from(scaled) / f32::from(i16::MAX))
    }
}
