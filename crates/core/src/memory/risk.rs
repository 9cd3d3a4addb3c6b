//! The proposals that the owner must read one at a time.

use vouchsafe_crdt::{AppliesTo, Content};
pub use vouchsafe_screening::Risk;
use vouchsafe_screening::find_risks;

use super::{Lifecycle, Record};
use crate::Result;
use crate::refusal::MemoryRefusal;

/// Agents are given more than a fact's words, so its labels, source and paths count too.
fn risks(fact: &str, labels: [&Option<String>; 3], tags: &[String], at: &AppliesTo) -> Vec<Risk> {
    // Not its commands: "git commit --no-verify" may be where the ban on that applies.
    let labels = labels.into_iter().flatten().chain(tags).chain(&at.paths).map(String::as_str);
    find_risks(labels.chain([fact]))
}

pub(crate) fn risks_in(content: &Content) -> Vec<Risk> {
    let Content { fact, topic, subject, provenance, tags, applies_to, .. } = content;
    risks(fact, [topic, subject, &provenance.source_ref], tags, applies_to)
}

impl Record {
    /// As the owner gets it. No tool answers with this, or an agent could reword until it is gone.
    pub(crate) fn with_risks(self) -> Self {
        Self { risks: self.unapproved_risks(), ..self }
    }

    fn unapproved_risks(&self) -> Vec<Risk> {
        let Self { fact, topic, subject, source_provenance: source, tags, applies_to, .. } = self;
        match self.lifecycle_state {
            Lifecycle::Candidate => {
                risks(fact, [topic, subject, &source.source_ref], tags, applies_to)
            }
            _ => Vec::new(),
        }
    }

    /// Refuses to let a marked Candidate be approved along with others.
    pub(crate) fn check_approval_in_bulk(&self) -> Result<()> {
        match self.unapproved_risks().first() {
            Some(&risk) => Err(MemoryRefusal::RiskInBulk { risk }.into()),
            None => Ok(()),
        }
    }
}
