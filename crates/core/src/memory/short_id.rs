//! Ids by their first few digits.

use vouchsafe_crdt::MemoryId;

/// What a hook shows of an id, and the least that an agent may give.
pub(crate) const SHORT_ID_DIGITS: usize = 8;

/// The first digits of an id, as hooks and the command show it.
pub fn short_id(id: impl ToString) -> String {
    id.to_string().chars().take(SHORT_ID_DIGITS).collect()
}

/// The lowest and highest id that start with `text`, if it has at least `fewest` digits.
pub(crate) fn ids_starting(text: &str, fewest: usize) -> Option<(MemoryId, MemoryId)> {
    let digits =
        Some(text.trim().replace('-', "")).filter(|it| (fewest..32).contains(&it.len()))?;
    let bound = |fill: &str| (digits.clone() + &fill.repeat(32)).get(..32)?.parse().ok();
    bound("0").zip(bound("f"))
}

/// The lowest and highest id that have the same short id as this one.
pub(crate) fn namesakes(id: MemoryId) -> (MemoryId, MemoryId) {
    let bound = |fill: u8| {
        let mut bytes = *id.as_bytes();
        bytes[SHORT_ID_DIGITS / 2..].fill(fill);
        MemoryId::from_bytes(bytes)
    };
    (bound(0), bound(u8::MAX))
}
