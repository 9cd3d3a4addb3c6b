//! `idempotency_key`: a write that is repeated gets its first outcome again.

use serde::Serialize;
use serde::de::DeserializeOwned;
use vouchsafe_store::Receipt;

use super::permissions::Permissions;
use crate::memory::text::optional_prose;
use crate::refusal::CallRefusal;
use crate::tx::Transaction;
use crate::{Error, Result};

const MAX_KEY_BYTES: usize = 1000;

/// Runs `write` unless `key` has been used. Also returns whether the outcome is a replay.
///
/// `asked` owes nothing to other memories, which may have changed or gone by the time of a retry.
/// The outcome is kept, so it must hold no text.
pub(super) fn once<T: Serialize + DeserializeOwned>(
    tx: &mut Transaction,
    permissions: &Permissions,
    key: Option<&str>,
    asked: &impl Serialize,
    write: impl FnOnce(&mut Transaction) -> Result<T>,
) -> Result<(T, bool)> {
    let Some(key) = optional_prose("idempotency_key", key, MAX_KEY_BYTES)? else {
        return Ok((write(tx)?, false));
    };
    let salt = tx.salt()?;
    let hash = |json: Vec<u8>| <[u8; 32]>::from(blake3::keyed_hash(&salt.0, &json));
    let key = hash(serde_json::to_vec(&(permissions.agent, key)).map_err(Error::unavailable)?);
    let arguments = hash(serde_json::to_vec(asked).map_err(Error::unavailable)?);
    // Another tool may have used the key, and left another kind of outcome.
    match tx.local().receipt::<serde_json::Value>(key)? {
        Some(receipt) if receipt.arguments == arguments => {
            Ok((serde_json::from_value(receipt.outcome).map_err(Error::unavailable)?, true))
        }
        Some(_) => Err(CallRefusal::KeyReused.into()),
        None => {
            let receipt = Receipt { arguments, outcome: write(tx)? };
            tx.local().put_receipt(key, &receipt)?;
            Ok((receipt.outcome, false))
        }
    }
}
