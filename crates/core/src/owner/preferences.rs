//! The owner's choices that are neither grants nor devices.

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{Freshness, MemoryType, Named};

use super::Owner;
use crate::memory::draft::checked_freshness;
use crate::vault::preferences::{Preferences, PreferencesChange};
use crate::{ErrorCode, Result};

/// What a new fact of one type gets if it names no shelf life.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct UsualShelfLife {
    pub memory_type: MemoryType,
    pub freshness: Freshness,
}

impl Owner<'_> {
    pub fn set_preferences(&mut self, change: &PreferencesChange) -> Result<Preferences> {
        self.vault.write(|tx| tx.change_preferences(change))
    }

    pub fn paused(&mut self) -> Result<bool> {
        self.vault.read(|tx| Ok(tx.settings.paused))
    }

    /// Shuts every agent out, on every paired device, without touching their grants.
    pub fn set_paused(&mut self, paused: bool) -> Result<()> {
        self.vault.write(|tx| tx.change_settings(|settings| settings.set_paused(paused)))
    }

    pub fn shelf_lives(&mut self) -> Result<Vec<UsualShelfLife>> {
        self.vault.read(|tx| {
            let usual = |&memory_type: &MemoryType| {
                let freshness = tx.settings.shelf_lives.get(&memory_type).cloned();
                UsualShelfLife { memory_type, freshness: freshness.unwrap_or_default() }
            };
            Ok(MemoryType::ALL.iter().map(usual).collect())
        })
    }

    pub fn set_shelf_life(&mut self, memory_type: MemoryType, freshness: &Freshness) -> Result<()> {
        let freshness = checked_freshness(freshness)?;
        if matches!(freshness, Freshness::OnChange { .. }) {
            return Err(ErrorCode::InvalidFreshness
                .because("A file is watched for one fact, not for a whole type. Choose a time."));
        }
        self.vault.write(|tx| {
            tx.change_settings(|settings| settings.set_shelf_life(memory_type, &freshness))
        })
    }
}
