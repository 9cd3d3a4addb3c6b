//! Who this device is: the key that it signs and connects with, and the one that opens the folder.

use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use age::pq;
use bech32::{Bech32, Hrp};
use iroh::SecretKey;
use serde::{Deserialize, Serialize};
use vouchsafe_core::crdt::{Claim, DeviceId, Member, Millis, Statement};
use vouchsafe_core::refusal::SyncRefusal;
use vouchsafe_core::{Error, Result, Vault};

use crate::keystore::{Place, device_id};
use crate::{SharedVault, on_own_thread};

/// How long an unlock prompt may stay unanswered.
const PROMPT_PATIENCE: Duration = Duration::from_secs(45);
const WHEREABOUTS: &str = "whereabouts";

pub struct Identity {
    pub key: SecretKey,
    /// Derived from `key`, so that there is one secret to keep, and no key has two uses.
    pub reader: pq::Identity,
}

impl Identity {
    pub fn new(key: SecretKey) -> Result<Self> {
        let secret = blake3::derive_key("vouchsafe folder reader 1", &key.to_bytes());
        let text =
            bech32::encode_upper::<Bech32>(Hrp::parse_unchecked("age-secret-key-pq-"), &secret);
        let reader = text.map_err(Error::unavailable)?.parse().map_err(Error::unavailable)?;
        Ok(Self { key, reader })
    }

    pub fn id(&self) -> DeviceId {
        device_id(&self.key)
    }

    /// How an admission describes this device.
    pub fn as_member(&self, name: String) -> Member {
        Member { name, reader: self.reader.to_public().to_string(), ..Member::default() }
    }

    pub fn sign(&self, claim: &Claim) -> Result<Statement> {
        Ok(Statement::sign(self.id(), claim, |text| self.key.sign(text).to_bytes())?)
    }

    pub fn admit(&self, device: DeviceId, member: Member) -> Result<Statement> {
        let admitted_at = UNIX_EPOCH.elapsed().ok().map(|since| since.as_millis() as Millis);
        self.sign(&Claim::Admit { device, member: Member { admitted_at, ..member } })
    }

    /// This device's identity. A key is made only if the vault has none: one that cannot be read is
    /// not missing, and a new one would silently unpair the device.
    pub async fn load(vault: &SharedVault) -> Result<Self> {
        let shared = vault.clone();
        let work = on_own_thread(move || load_blocking(&shared));
        tokio::time::timeout(PROMPT_PATIENCE, work)
            .await
            .ok()
            .flatten()
            .ok_or_else(|| SyncRefusal::KeyringLocked.on_this_system())?
    }
}

fn load_blocking(vault: &SharedVault) -> Result<Identity> {
    let (place, here) =
        vault.blocking_vault(|vault| Ok((Place::of(vault)?, Whereabouts::of(vault))))?;
    let (known, last_seen) = vault.blocking(|replica| {
        Ok((replica.device_id()?, replica.recall::<Whereabouts>(WHEREABOUTS)?))
    })?;
    let identity = match known {
        None => {
            let identity = Identity::new(place.create()?)?;
            vault.blocking(|replica| replica.keep(WHEREABOUTS, &here))?;
            vault.blocking(|replica| replica.set_device_id(identity.id()))?;
            return Ok(identity);
        }
        Some(id) => Identity::new(place.load(id)?)?,
    };
    let Some(last_seen) = last_seen.filter(|last_seen| *last_seen != here) else {
        return Ok(identity);
    };
    let identity =
        if here.is_copy_of(&last_seen) { part_from(&identity, vault, &place)? } else { identity };
    vault.blocking(|replica| replica.keep(WHEREABOUTS, &here))?;
    Ok(identity)
}

/// Gives a copied vault an identity of its own, vouched for by the one that it came with. Two
/// laptops under one key could not reach each other, nor be told apart or removed apart.
fn part_from(original: &Identity, vault: &SharedVault, place: &Place) -> Result<Identity> {
    let copy = Identity::new(place.create()?)?;
    let name = vault.blocking(|replica| replica.device_name())?;
    let statements = [
        original.admit(copy.id(), copy.as_member(vouchsafe_core::replica::name_of_copy(&name)))?,
        copy.admit(original.id(), original.as_member(name))?,
    ];
    vault.blocking(|replica| replica.become_copy(copy.id(), &statements))?;
    place.discard(original.id());
    Ok(copy)
}

/// The machine and folder that the vault is in.
#[derive(PartialEq, Serialize, Deserialize)]
struct Whereabouts {
    /// A hash, since a machine's id is not meant to be handed round.
    machine: Option<String>,
    home: String,
}

impl Whereabouts {
    fn of(vault: &Vault) -> Self {
        let hashed = |id: String| {
            data_encoding::HEXLOWER
                .encode(&blake3::derive_key("vouchsafe machine 1", id.as_bytes()))
        };
        let machine = machine_uid::get().ok().filter(|id| !id.is_empty()).map(hashed);
        Self { machine, home: vault.home().to_string_lossy().into_owned() }
    }

    /// A vault that only moved on one machine, or was restored in place, is no copy.
    fn is_copy_of(&self, earlier: &Self) -> bool {
        let is_another_machine =
            self.machine.is_some() && earlier.machine.is_some() && self.machine != earlier.machine;
        is_another_machine || self.home != earlier.home && Vault::exists(Path::new(&earlier.home))
    }
}
