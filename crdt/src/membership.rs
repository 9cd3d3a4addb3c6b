//! Which devices share a vault, worked out from signed admissions and removals.

use std::collections::{BTreeMap, BTreeSet};

use ed25519_dalek::{Signature, VerifyingKey};
use serde::{Deserialize, Serialize};

use crate::ids::hex_bytes;
use crate::wording::short_hash;
use crate::{DeviceId, Digest, DocumentError};

/// Keeps these signatures from being valid for anything else that a device key signs.
const SIGNING_CONTEXT: &str = "vouchsafe membership 1\n";

hex_bytes!(SignatureBytes, 64);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "claim", rename_all = "snake_case")]
pub enum Claim {
    Admit {
        device: DeviceId,
        name: String,
    },
    /// Of the removed device's own admissions, only those in `seen` keep their force.
    Remove {
        device: DeviceId,
        seen: BTreeSet<Digest>,
    },
}

/// A claim, signed by the device that made it. The signature covers `body` as text, so fields
/// that a later version adds are verified too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    by: DeviceId,
    body: String,
    signature: SignatureBytes,
}

impl Statement {
    pub fn sign(
        by: DeviceId,
        claim: &Claim,
        sign: impl FnOnce(&[u8]) -> [u8; 64],
    ) -> Result<Self, DocumentError> {
        let body = serde_json::to_string(claim).map_err(DocumentError::malformed)?;
        let signature = SignatureBytes(sign(signed_text(&body).as_bytes()));
        Ok(Self { by, body, signature })
    }

    pub fn id(&self) -> Digest {
        Digest(short_hash(blake3::Hasher::new().update(&self.by.0).update(self.body.as_bytes())))
    }

    fn verified_claim(&self) -> Option<Claim> {
        let signature = Signature::from_bytes(&self.signature.0);
        let key = VerifyingKey::from_bytes(&self.by.0).ok()?;
        key.verify_strict(signed_text(&self.body).as_bytes(), &signature).ok()?;
        serde_json::from_str(&self.body).ok()
    }
}

fn signed_text(body: &str) -> String {
    format!("{SIGNING_CONTEXT}{body}")
}

/// The vault's devices as one of them sees it. A device trusts itself, and whom those that it
/// trusts admit; pairing makes two devices admit each other.
#[derive(Debug, Default)]
pub struct Membership {
    /// The other devices, with their names.
    pub peers: BTreeMap<DeviceId, String>,
    pub removed: BTreeSet<DeviceId>,
    signed: Vec<Signed>,
}

#[derive(Debug)]
struct Signed {
    id: Digest,
    by: DeviceId,
    claim: Claim,
}

impl Signed {
    fn removed(&self) -> Option<DeviceId> {
        match self.claim {
            Claim::Remove { device, .. } => Some(device),
            Claim::Admit { .. } => None,
        }
    }

    fn voids(&self, admission: &Self) -> bool {
        let Claim::Remove { device, seen } = &self.claim else { return false };
        *device == admission.by && !seen.contains(&admission.id)
    }
}

impl Membership {
    pub(crate) fn new(this_device: DeviceId, statements: &[Statement]) -> Self {
        let verified = |statement: &Statement| {
            Some(Signed {
                id: statement.id(),
                by: statement.by,
                claim: statement.verified_claim()?,
            })
        };
        let signed: Vec<Signed> = statements.iter().filter_map(verified).collect();

        // Every removal by a device that was ever admitted counts, even by one that is out itself.
        // Were some ignored, a lost device could arrange for its own removal to be among them.
        let ever = admitted(this_device, &signed, &[]);
        let removals: Vec<&Signed> =
            signed.iter().filter(|s| s.removed().is_some() && ever.contains_key(&s.by)).collect();
        let removed: BTreeSet<_> = removals.iter().filter_map(|r| r.removed()).collect();
        let mut peers = admitted(this_device, &signed, &removals);
        peers.retain(|device, _| *device != this_device && !removed.contains(device));
        Self { peers, removed, signed }
    }

    /// The claim that removes `device` while keeping those that it is known to have admitted.
    pub fn removal_of(&self, device: DeviceId) -> Claim {
        let seen = self.signed.iter().filter(|s| s.by == device).map(|s| s.id).collect();
        Claim::Remove { device, seen }
    }
}

/// The devices that `root` reaches through admissions that none of `removals` voids.
fn admitted(root: DeviceId, signed: &[Signed], removals: &[&Signed]) -> BTreeMap<DeviceId, String> {
    let mut reached = BTreeMap::from([(root, String::new())]);
    let mut frontier = vec![root];
    while let Some(signer) = frontier.pop() {
        for admission in signed.iter().filter(|statement| statement.by == signer) {
            if let Claim::Admit { device, name } = &admission.claim
                && !reached.contains_key(device)
                && !removals.iter().any(|removal| removal.voids(admission))
            {
                reached.insert(*device, name.clone());
                frontier.push(*device);
            }
        }
    }
    reached
}
