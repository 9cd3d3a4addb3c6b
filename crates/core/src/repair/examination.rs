//! A thorough look at a vault, for `vouchsafe doctor`. It mends the index, and nothing else.

use std::path::Path;

use vouchsafe_crdt::MemoryId;
use vouchsafe_store::Mode;

use crate::refusal::{UpkeepRefusal, VaultRefusal};
use crate::tx::Survey;
use crate::{Error, Result, Vault};

/// The state of a vault. It holds no memory's text.
#[derive(Clone, Debug, PartialEq)]
pub struct Examination {
    /// What is still damaged after the index was mended.
    pub damage: Option<Error>,
    /// Why nothing can be saved.
    pub unwritable: Option<Error>,
    /// On the vault's disk, if the system says.
    pub free_bytes: Option<u64>,
    /// How many can be read.
    pub memories: u32,
    /// A good copy, from a backup or another laptop, mends each.
    pub damaged_documents: Vec<MemoryId>,
    /// Kept and passed on, but not served until this laptop is upgraded.
    pub newer_documents: u32,
    /// Whether the index was damaged, and has been made again.
    pub index_was_rebuilt: bool,
}

impl Vault {
    /// Reads the whole vault. It fails only if the vault cannot be used, and never makes one.
    pub fn examine(home: &Path) -> Result<Examination> {
        if !Self::exists(home) {
            return Err(UpkeepRefusal::NoVault { path: home.into() }.into());
        }
        let mut vault = Self::open(home)?;
        // Until then, a rebuild that was cut short shows as pages that nothing leads to.
        vault.scrub().ok();
        let (mut audit, mut index_was_rebuilt) = (vault.audit(), false);
        if audit.as_ref().is_err_and(Error::is_damage) {
            audit = vault.rebuild_alone().and_then(|_| {
                index_was_rebuilt = true;
                vault.once_mended(Self::scrub)?;
                vault.audit()
            });
        }
        let damage = audit.as_ref().err().map(|error| match error.is_damage() {
            true => error.clone(),
            false => UpkeepRefusal::IndexNotRebuilt { cause: error.clone() }.into(),
        });
        let Survey { memories, damaged, newer } =
            audit.or_else(|error| match error.of_the_vault() {
                Some(
                    VaultRefusal::Corrupt { .. } | VaultRefusal::DiskFull | VaultRefusal::ReadOnly,
                ) => vault.transact(Mode::Read, |tx| tx.count_documents()),
                _ => Err(error),
            })?;
        Ok(Examination {
            damage,
            unwritable: vault.database.check_writable().err().map(Error::from),
            free_bytes: vouchsafe_store::free_bytes(vault.home()),
            memories,
            damaged_documents: damaged,
            newer_documents: newer,
            index_was_rebuilt,
        })
    }

    fn audit(&mut self) -> Result<Survey> {
        self.transact(Mode::Read, |tx| {
            let survey = tx.audit()?;
            tx.documents().check_integrity()?;
            Ok(survey)
        })
    }
}
