//! Which devices share a vault, worked out from signed admissions and removals.

use std::collections::{BTreeMap, BTreeSet};

use ed25519_dalek::{Signature, VerifyingKey};
use serde::{Deserialize, Serialize};

use crate::ids::hex_bytes;
use crate::wording::short_hash;
use crate::{DeviceId, Digest, DocumentError, Millis};

/// Keeps these signatures from being valid for anything else that a device key signs.
const SIGNING_CONTEXT: &str = "vouchsafe membership 1\n";

hex_bytes!(SignatureBytes, 64);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub name: String,
    /// The age recipient that the sync folder's files are sealed to.
    pub reader: String,
    /// Whether it is the key of a recovery phrase rather than a device.
    #[serde(default)]
    pub is_recovery: bool,
    /// By the signer's clock, and only for showing. 0.1.0 did not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub admitted_at: Option<Millis>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terms: Option<Terms>,
}

/// On which a device was admitted, if not as one that may be sent whatever is not restricted. They
/// are in the admission, so that no laptop hears of the device and not of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Terms {
    /// The signer knows of restrictions that others may not. It gives each area to the device, and
    /// until then the others send none.
    Guarded,
    /// It is sent only the areas that the owner gives it.
    #[serde(other)]
    Closed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "claim", rename_all = "snake_case")]
pub enum Claim {
    Admit {
        device: DeviceId,
        #[serde(flatten)]
        member: Member,
    },
    /// Of the removed device's own admissions, only those in `seen` keep their force.
    Remove {
        device: DeviceId,
        seen: BTreeSet<Digest>,
        /// Files of the sync folder that were there, but unread. They date from before the removal.
        #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
        files: BTreeSet<String>,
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

    pub fn signer(&self) -> DeviceId {
        self.by
    }

    pub fn is_authentic(&self) -> bool {
        let signature = Signature::from_bytes(&self.signature.0);
        VerifyingKey::from_bytes(&self.by.0).is_ok_and(|key| {
            key.verify_strict(signed_text(&self.body).as_bytes(), &signature).is_ok()
        })
    }
}

fn signed_text(body: &str) -> String {
    format!("{SIGNING_CONTEXT}{body}")
}

#[derive(Clone, Debug)]
pub struct Removal {
    pub statement: Statement,
    /// How the device had been admitted, if that is known.
    pub member: Option<Member>,
    /// The folder files of its own that still count.
    pub files: BTreeSet<String>,
}

/// The vault's members as one device sees them. A device trusts itself, and whom those that it
/// trusts admit; pairing makes two devices admit each other.
#[derive(Clone, Debug, Default)]
pub struct Membership {
    /// The other devices. A device that is removed has none.
    pub peers: BTreeMap<DeviceId, Member>,
    pub recovery: BTreeMap<DeviceId, Member>,
    pub removed: BTreeMap<DeviceId, Removal>,
    signed: Vec<Signed>,
    /// The admissions that hold: by whom, of whom, and on which terms.
    in_force: Vec<(DeviceId, DeviceId, Option<Terms>)>,
}

#[derive(Clone, Debug)]
struct Signed {
    statement: Statement,
    claim: Claim,
}

impl Signed {
    fn removed(&self) -> Option<DeviceId> {
        match self.claim {
            Claim::Remove { device, .. } => Some(device),
            Claim::Admit { .. } => None,
        }
    }

    fn is_voided_by(&self, removals: &[&Self]) -> bool {
        removals.iter().any(|removal| {
            matches!(&removal.claim, Claim::Remove { device, seen, .. }
                if *device == self.statement.by && !seen.contains(&self.statement.id()))
        })
    }
}

impl Membership {
    pub fn new<'a>(
        this_device: DeviceId,
        statements: impl IntoIterator<Item = &'a Statement>,
    ) -> Self {
        let read = |statement: &Statement| {
            Some(Signed {
                claim: serde_json::from_str(&statement.body).ok()?,
                statement: statement.clone(),
            })
        };
        let signed: Vec<_> =
            statements.into_iter().filter(|s| s.is_authentic()).filter_map(read).collect();

        // Every removal of a device counts, even by one that is out itself: were some ignored, a
        // lost laptop could arrange for its own removal to be among them. But it must not be able
        // to revoke the recovery phrase, which is how the owner gets back in.
        let ever = admitted(this_device, &signed, &[]);
        let claimed: Vec<_> = signed
            .iter()
            .filter(|s| s.removed().is_some() && ever.contains_key(&s.statement.by))
            .collect();
        let mut removals = claimed.clone();
        removals.retain(|removal| {
            let target = removal.removed().and_then(|id| ever.get(&id));
            !(target.is_some_and(|member| member.is_recovery) && removal.is_voided_by(&claimed))
        });
        let removed: BTreeMap<_, _> = removals
            .iter()
            .filter_map(|removal| {
                let Claim::Remove { device, files, .. } = removal.claim.clone() else {
                    return None;
                };
                let member = ever.get(&device).cloned();
                Some((device, Removal { statement: removal.statement.clone(), member, files }))
            })
            .collect();

        let mut members = admitted(this_device, &signed, &removals);
        let is_out = |device: &DeviceId| removed.contains_key(device);
        members
            .retain(|device, _| *device != this_device && !is_out(device) && !is_out(&this_device));
        let (recovery, peers) = members.into_iter().partition(|(_, member)| member.is_recovery);
        let in_force = signed.iter().filter(|it| !it.is_voided_by(&removals));
        let in_force = in_force.filter_map(|it| match &it.claim {
            Claim::Admit { device, member } => Some((it.statement.by, *device, member.terms)),
            Claim::Remove { .. } => None,
        });
        Self { peers, recovery, removed, in_force: in_force.collect(), signed }
    }

    /// The devices that `root` reaches through admissions that `is_open` lets pass, given who admits
    /// whom on which terms. The admission that is nearest to `root` decides for a device.
    pub fn reached(
        &self,
        root: DeviceId,
        is_open: impl Fn(DeviceId, DeviceId, Option<Terms>) -> bool,
    ) -> BTreeSet<DeviceId> {
        let (mut reached, mut barred) = (BTreeSet::from([root]), BTreeSet::new());
        let mut signers = reached.clone();
        while !signers.is_empty() {
            let next = self.in_force.iter().filter(|(by, ..)| signers.contains(by));
            let (open, closed): (Vec<_>, Vec<_>) =
                next.partition(|(by, device, terms)| is_open(*by, *device, *terms));
            barred.extend(closed.into_iter().map(|it: &(_, DeviceId, _)| it.1));
            signers = open.into_iter().map(|it| it.1).collect();
            signers.retain(|device| !barred.contains(device) && reached.insert(*device));
        }
        reached
    }

    /// The claim that removes `device` while keeping those that it is known to have admitted.
    pub fn removal_of(&self, device: DeviceId) -> Claim {
        self.removal_sparing(device, BTreeSet::new())
    }

    /// Like [`Membership::removal_of`], where `files` of the sync folder are yet to be read.
    pub fn removal_sparing(&self, device: DeviceId, files: BTreeSet<String>) -> Claim {
        let statements = self.signed.iter().map(|signed| &signed.statement);
        let seen = statements.filter(|s| s.by == device).map(Statement::id).collect();
        Claim::Remove { device, seen, files }
    }

    /// The keys of the recovery phrases that still work, and were made or typed on `device`.
    pub fn phrases_seen_by(&self, device: DeviceId) -> impl Iterator<Item = DeviceId> {
        let was_seen = move |key: &DeviceId| {
            self.admissions().any(|(by, whom, _)| (by, whom) == (device, *key))
        };
        self.recovery.keys().copied().filter(was_seen)
    }

    /// Who admitted whom, and as what.
    fn admissions(&self) -> impl Iterator<Item = (DeviceId, DeviceId, &Member)> {
        self.signed.iter().filter_map(|signed| match &signed.claim {
            Claim::Admit { device, member } => Some((signed.statement.by, *device, member)),
            Claim::Remove { .. } => None,
        })
    }

    /// When a device first joined, if that is known.
    pub fn joined_at(&self, id: DeviceId) -> Option<Millis> {
        let own = self.admissions().filter(|(_, device, _)| *device == id);
        own.map(|(.., member)| member.admitted_at).min().flatten()
    }

    /// The name under which a device was admitted, even if it is out.
    pub fn name_of(&self, id: DeviceId) -> Option<&str> {
        self.admissions()
            .find(|(_, device, _)| *device == id)
            .map(|(.., member)| member.name.as_str())
    }
}

/// The members that `root` reaches through admissions that none of `removals` voids.
fn admitted(root: DeviceId, signed: &[Signed], removals: &[&Signed]) -> BTreeMap<DeviceId, Member> {
    let mut reached = BTreeMap::from([(root, Member::default())]);
    let mut frontier = vec![root];
    while let Some(signer) = frontier.pop() {
        for admission in signed.iter().filter(|signed| signed.statement.by == signer) {
            if let Claim::Admit { device, member } = &admission.claim
                && !reached.contains_key(device)
                && !admission.is_voided_by(removals)
            {
                reached.insert(*device, member.clone());
                frontier.push(*device);
            }
        }
    }
    reached
}

#[cfg(test)]
mod tests {
    use ed25519_dalek::{Signer, SigningKey};

    use super::*;

    const RECOVERY: u8 = b'r';

    fn id(device: u8) -> DeviceId {
        DeviceId(SigningKey::from_bytes(&[device; 32]).verifying_key().to_bytes())
    }

    fn sign(by: u8, claim: &Claim) -> Statement {
        Statement::sign(id(by), claim, |text| {
            SigningKey::from_bytes(&[by; 32]).sign(text).to_bytes()
        })
        .unwrap()
    }

    fn admit(by: u8, device: u8) -> Statement {
        let member = Member {
            name: char::from(device).into(),
            is_recovery: device == RECOVERY,
            ..Member::default()
        };
        sign(by, &Claim::Admit { device: id(device), member })
    }

    /// `"ab bc"` pairs a with b, and b with c.
    fn pairs(text: &str) -> Vec<Statement> {
        text.split(' ')
            .map(str::as_bytes)
            .flat_map(|pair| [admit(pair[0], pair[1]), admit(pair[1], pair[0])])
            .collect()
    }

    fn remove(by: u8, device: u8, known: &[Statement]) -> Statement {
        sign(by, &Membership::new(id(by), known).removal_of(id(device)))
    }

    fn members(seen_by: u8, statements: &[Statement]) -> String {
        let Membership { peers, recovery, .. } = Membership::new(id(seen_by), statements);
        let names: BTreeSet<_> =
            peers.into_values().chain(recovery.into_values()).map(|m| m.name).collect();
        names.into_iter().collect()
    }

    #[test]
    fn trust_runs_through_pairings_but_not_from_strangers() {
        let mut all = pairs("ab bc xy");
        all.extend([admit(b'x', b'a'), remove(b'x', b'b', &[])]);
        all.push(Statement { by: id(b'a'), ..admit(b'x', b'x') });
        assert_eq!(members(b'a', &all), "bc");
    }

    #[test]
    fn a_removal_keeps_the_admissions_that_the_remover_had_seen_and_voids_the_rest() {
        let mut all = pairs("ab bc");
        all.push(remove(b'a', b'b', &all));
        all.extend(pairs("bd"));
        all.push(admit(b'b', b'b'));
        assert_eq!([b'a', b'b', b'c'].map(|device| members(device, &all)), ["c", "", "a"]);
    }

    #[test]
    fn a_lost_laptop_cannot_undo_its_removal_or_revoke_the_phrase() {
        let mut all = pairs("ab bc ac cr");
        all.push(remove(b'a', b'b', &all));
        all.extend(pairs("bd"));
        all.extend([remove(b'd', b'a', &[]), remove(b'b', RECOVERY, &[])]);
        assert_eq!(members(b'c', &all), "r");
    }

    #[test]
    fn a_phrase_was_seen_where_it_was_made_and_where_it_was_typed() {
        let members = Membership::new(id(b'c'), &pairs("ar rb bc"));
        let seen = [b'a', b'b', b'c'].map(|device| members.phrases_seen_by(id(device)).count());
        assert_eq!(seen, [1, 1, 0]);
    }

    #[test]
    fn a_revoked_phrase_admits_nobody_and_stays_revoked() {
        let mut all = pairs("ab ar");
        all.push(remove(b'a', RECOVERY, &all));
        all.push(remove(b'b', b'a', &all));
        all.extend(pairs("rx"));
        assert_eq!(members(b'b', &all), "");
    }
}
