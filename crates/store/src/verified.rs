//! The verified memories of some types, from which standing context is chosen.

use vouchsafe_crdt::{MemoryType, Named};

use crate::database::text;
use crate::views::Index;
use crate::{IndexedState, Result};

impl Index<'_> {
    /// The rows of verified memories of this type, by the key of their scope. The newest come
    /// first, and those of one import in its order.
    pub fn verified_rows(&self, memory_type: MemoryType) -> Result<Vec<(String, Vec<i64>)>> {
        // The type is written out, or SQLite could not tell that `memories_standing` holds it.
        let query = format!(
            "SELECT scope, row FROM memories CROSS JOIN places USING (row)
             WHERE shelf = ? AND memory_type = '{memory_type}' ORDER BY created_at DESC, position, row"
        );
        let mut scopes = std::collections::BTreeMap::<String, Vec<i64>>::new();
        self.all(&query, [IndexedState::Verified.name()], |found| {
            scopes.entry(text(found, 0)?.to_owned()).or_default().push(found.get(1)?);
            Ok(())
        })?;
        Ok(scopes.into_iter().collect())
    }
}
