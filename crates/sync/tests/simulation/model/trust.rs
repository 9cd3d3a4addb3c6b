//! Whom a laptop should sync with.

use std::collections::BTreeSet;

use super::{Device, Knowledge, Operation, reach};

impl Knowledge {
    pub fn peers_of(&self, viewer: Device) -> BTreeSet<Device> {
        let mut admissions = self.admissions();
        let ever_admitted = reach(viewer, &admissions);
        let mut removed = BTreeSet::new();
        for operation in &self.0 {
            if let Operation::Remove { by, device, admissions_seen } = operation
                && ever_admitted.contains(by)
            {
                removed.insert(*device);
                admissions
                    .retain(|(host, guest)| host != device || admissions_seen.contains(guest));
            }
        }
        let mut peers = reach(viewer, &admissions);
        peers.retain(|peer| {
            *peer != viewer && !removed.contains(peer) && !removed.contains(&viewer)
        });
        peers
    }

    pub fn pair(&mut self, one: Device, other: Device) {
        self.learn(
            [(one, other), (other, one)].map(|(by, device)| Operation::Admit { by, device }),
        );
    }

    pub fn remove(&mut self, by: Device, device: Device) {
        let admissions = self.admissions().into_iter().filter(|(host, _)| *host == device);
        let admissions_seen = admissions.map(|(_, guest)| guest).collect();
        self.learn([Operation::Remove { by, device, admissions_seen }]);
    }

    fn admissions(&self) -> Vec<(Device, Device)> {
        let admission = |operation: &Operation| match operation {
            Operation::Admit { by, device } => Some((*by, *device)),
            _ => None,
        };
        self.0.iter().filter_map(admission).collect()
    }
}
