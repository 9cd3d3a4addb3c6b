//! The owner's choices that are neither grants nor devices.

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{Freshness, MemoryType, Named};

use super::Owner;
use crate::Result;
use crate::memory::draft::checked_freshness;
use crate::refusal::MemoryRefusal;
use crate::vault::preferences::{Preferences, PreferencesChange};

/// What a new fact of one type gets if it names no shelf life.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct UsualShelfLife {
    /// The type.
    pub memory_type: MemoryType,
    /// Its shelf life.
    pub freshness: Freshness,
}

impl Owner<'_> {
    /// Changes this device's preferences, and returns them all.
    pub fn set_preferences(&mut self, change: &PreferencesChange) -> Result<Preferences> {
        self.vault.write(|tx| tx.change_preferences(change))
    }

    /// Whether every agent is shut out.
    pub fn paused(&mut self) -> Result<bool> {
        self.vault.read(|tx| Ok(tx.settings.paused))
    }

    /// Shuts every agent out, on every paired device, without touching their grants.
    pub fn set_paused(&mut self, paused: bool) -> Result<()> {
        self.vault.write(|tx| tx.change_settings(|settings| settings.set_paused(paused)))
    }

    /// One for each type.
    pub fn shelf_lives(&mut self) -> Result<Vec<UsualShelfLife>> {
        self.vault.read(|tx| {
            let usual = |&memory_type: &MemoryType| {
                let freshness = tx.settings.shelf_lives.get(&memory_type).cloned();
                UsualShelfLife { memory_type, freshness: freshness.unwrap_or_default() }
            };
            Ok(MemoryType::ALL.iter().map(usual).collect())
        })
    }

    /// Sets the usual shelf life of a type. Facts that exist keep theirs.
    pub fn set_shelf_life(&mut self, memory_type: MemoryType, freshness: &Freshness) -> Result<()> {
        let freshness = checked_freshness(freshness)?;
        if matches!(freshness, Freshness::OnChange { .. }) {
            return Err(MemoryRefusal::WatchForType.into());
        }
        self.vault.write(|tx| {
            tx.change_settings(|settings| settings.set_shelf_life(memory_type, &freshness))
        })
    }
}
