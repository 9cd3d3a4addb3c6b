//! What a checkout still reads of the projects that it was: what they held when it left them.

use std::path::Path;

use vouchsafe_crdt::{Content, Kinship, Link, Millis, ProjectId, Revision, Scope, Standing};
use vouchsafe_store::Memory;

use super::identity::{birth, repository_at};
use super::{History, Naming};
use crate::memory::Record;
use crate::tx::Transaction;
use crate::{Result, Vault};

/// One earlier project of a checkout. Both ids are canonical.
#[derive(Clone, Debug)]
pub(crate) struct Inheritance {
    pub from: ProjectId,
    pub heir: ProjectId,
    pub until: Millis,
}

impl Inheritance {
    /// Whether `memory` said this before the checkout left, and the heir has nothing in its place.
    /// If the vault fails meanwhile, it is withheld.
    pub fn holds(&self, tx: &Transaction, memory: &Memory) -> bool {
        self.was_said(tx, memory).unwrap_or(false) && !self.is_overruled(tx, memory).unwrap_or(true)
    }

    /// By when each revision was made, since an import or an episode can claim any date.
    fn was_said(&self, tx: &Transaction, memory: &Memory) -> Result<bool> {
        let is_old = |revision: &Revision| revision.acted_at <= self.until;
        if memory.heads.iter().all(is_old) {
            return Ok(true);
        }
        if memory.heads.next_number() <= 2 {
            return Ok(false);
        }
        let document = tx.memory_document(memory.heads.id())?;
        let old = Vec::from_iter(document.revisions().into_iter().filter(|it| is_old(it)));
        let said = |Content { fact, scope, subject, topic, tags, .. }: &Content| {
            (fact.clone(), scope.clone(), subject.clone(), topic.clone(), tags.clone())
        };
        Ok(memory
            .heads
            .iter()
            .all(|head| old.iter().any(|it| said(&it.content) == said(&head.content))))
    }

    /// Whether the heir has verified a correction of it, the same words, or others on its subject.
    fn is_overruled(&self, tx: &Transaction, memory: &Memory) -> Result<bool> {
        let theirs = &memory.heads.principal().content;
        let ours = Content { scope: theirs.scope.in_project(&self.heir), ..theirs.clone() };
        let words = Link::words(&ours, tx.projects());
        let mut rivals = Vec::new();
        for link in [Some(words), Link::subject(&ours, tx.projects())].into_iter().flatten() {
            rivals.extend(tx.index().linked(link)?);
        }
        for (new, _) in tx.settings.corrections.iter().filter(|(_, old)| **old == memory.heads.id())
        {
            rivals.extend(tx.index().memory(*new)?);
        }
        Ok(rivals.iter().any(|rival| {
            let project = rival.heads.principal().content.scope.project();
            rival.verdict.verification.is_some()
                && rival.verdict.standing != Standing::Rejected
                && project.is_some_and(|id| tx.projects().are_one(id, &self.heir))
        }))
    }
}

/// The projects whose facts belong in a rule file.
pub(crate) struct RuleSources {
    /// The one that gives all of its facts.
    whole: Option<ProjectId>,
    earlier: Option<Inheritance>,
}

impl RuleSources {
    pub fn includes(&self, tx: &Transaction, project: &ProjectId) -> bool {
        let mut all = self.whole.iter().chain(self.earlier.iter().map(|it| &it.from));
        all.any(|id| tx.projects().are_one(id, project))
    }

    pub fn is_whole(&self, tx: &Transaction, scope: &Scope) -> bool {
        let both = self.whole.as_ref().zip(scope.project());
        both.is_some_and(|(whole, project)| tx.projects().are_one(whole, project))
    }

    /// Whether a fact of an included project may stand in the file.
    pub fn holds(&self, tx: &Transaction, record: &Record) -> bool {
        let holds =
            |it: &Inheritance| tx.memory(record.memory_id).is_ok_and(|old| it.holds(tx, &old));
        self.is_whole(tx, &record.scope) || self.earlier.as_ref().is_some_and(holds)
    }
}

impl Vault {
    /// What a rule file that was written for `project` may hold. If its checkout has left that
    /// project, it gets nothing that was written there since.
    pub(crate) fn rule_sources(&mut self, file: &Path, project: &ProjectId) -> Result<RuleSources> {
        let folder = file.parent().and_then(|folder| vouchsafe_platform::real_path(folder).ok());
        let root = folder.as_deref().and_then(repository_at).map(|repository| repository.root);
        let present = folder.map(|folder| self.project_at(&folder, Naming::InRepository));
        let present = present.transpose()?.flatten();
        self.read(|tx| {
            let project = tx.projects().canonical(project);
            let heir = present.as_ref().map(|id| tx.projects().canonical(id));
            let (Some(root), Some(heir)) = (&root, heir.filter(|heir| *heir != project)) else {
                return Ok(RuleSources { whole: Some(project), earlier: None });
            };
            let History { ancestors, inherits, disowned, .. } = tx.history(&birth(root))?;
            let is_it = |id: &ProjectId| tx.projects().are_one(id, &project);
            // A known project may have been reached by a typo, until the owner says otherwise.
            let kinship = tx.settings.kinship(&project, &heir);
            let is_sure = inherits || kinship.is_some();
            Ok(match ancestors.iter().rfind(|ancestor| is_it(&ancestor.project)) {
                Some(ancestor) => RuleSources {
                    whole: is_sure.then(|| heir.clone()),
                    earlier: Some(Inheritance { from: project, heir, until: ancestor.until }),
                },
                None if disowned.iter().any(is_it) => RuleSources {
                    whole: (inherits || ancestors.is_empty()).then_some(heir),
                    earlier: None,
                },
                // It was written while the two were merged, or before version 0.1.0 merged them.
                None if kinship == Some(Kinship::Forked) => {
                    RuleSources { whole: Some(heir), earlier: None }
                }
                None => RuleSources { whole: Some(project), earlier: None },
            })
        })
    }
}

impl Transaction<'_> {
    /// What `project` inherits in the checkout by which this process came to it, or with
    /// `in_any_checkout` in any on this device.
    pub(crate) fn inheritances(
        &self,
        project: &ProjectId,
        in_any_checkout: bool,
    ) -> Result<Vec<Inheritance>> {
        let histories = match in_any_checkout {
            true => self.histories_of(project)?,
            false => Vec::from_iter(self.sources.histories.get(project).cloned()),
        };
        let heir = self.projects().canonical(project);
        let inherited = histories.iter().flat_map(History::inherited).map(|ancestor| Inheritance {
            from: self.projects().canonical(&ancestor.project),
            heir: heir.clone(),
            until: ancestor.until,
        });
        Ok(inherited.filter(|it| it.from != heir).collect())
    }
}
