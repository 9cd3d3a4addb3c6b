//! Brings in facts that were read from files. A file never sets an author or a verification.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{Action, Actor, Content, Link, Millis, ProjectId, Revision, Tier};

use super::write::vouched;
use super::{BATCH, Owner, Target, let_others_write};
use crate::ledger::Ledger;
use crate::{Arguments, Draft, ErrorCode, Naming, Result, State};

pub struct ImportRow {
    /// `FILE:LINE`.
    pub place: String,
    pub date: Option<Millis>,
    /// As `memory_store` takes them.
    pub arguments: Arguments,
    /// For a rule file, its folder: the fact then belongs to the repository that the file is in.
    pub folder: Option<PathBuf>,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct ImportOptions {
    pub approve: bool,
    pub dry_run: bool,
    /// For rows that name no scope of their own: an id, a remote or a folder.
    #[ts(optional)]
    pub project_id: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Skipped {
    #[serde(rename = "where")]
    pub place: String,
    pub why: String,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct ImportReport {
    pub imported: u32,
    pub duplicates: u32,
    pub skipped: Vec<Skipped>,
}

struct Checked {
    place: String,
    date: Option<Millis>,
    content: Content,
}

enum Fate {
    New,
    /// Its words wait in Review, and this import approves.
    Approves(Target),
    Known,
    Forgotten,
}

impl Owner<'_> {
    /// Imports only what is new: words that are there, were there or were forgotten are left out.
    pub fn import(
        &mut self,
        rows: Vec<ImportRow>,
        options: &ImportOptions,
    ) -> Result<ImportReport> {
        let given =
            options.project_id.as_deref().map(|id| self.vault.project_named(id)).transpose()?;
        let mut report = ImportReport::default();
        let mut previewed = BTreeSet::new();
        let mut of_folder: (Option<PathBuf>, Option<ProjectId>) = (None, None);
        let mut rows = rows.into_iter().peekable();
        while rows.peek().is_some() {
            let mut batch = Vec::new();
            for row in rows.by_ref().take(BATCH) {
                if given.is_none() && of_folder.0 != row.folder {
                    let at = |folder: &PathBuf| self.vault.project_at(folder, Naming::Incidental);
                    of_folder =
                        (row.folder.clone(), row.folder.as_ref().map(at).transpose()?.flatten());
                }
                match self.check(&row, given.as_ref().or(of_folder.1.as_ref())) {
                    Ok(content) => {
                        batch.push(Checked { place: row.place, date: row.date, content })
                    }
                    Err(error) if error.is_of_the_vault() => return Err(error),
                    Err(error) => {
                        report.skipped.push(Skipped { place: row.place, why: error.message })
                    }
                }
            }
            let fates = match options.dry_run {
                true => {
                    self.vault.read(|ledger| preview(ledger, &batch, options, &mut previewed))?
                }
                false => self.vault.write(|ledger| admit(ledger, &batch, options))?,
            };
            for (row, fate) in batch.into_iter().zip(fates) {
                report.count(row.place, &fate);
            }
            let_others_write();
        }
        Ok(report)
    }

    fn check(&mut self, row: &ImportRow, project: Option<&ProjectId>) -> Result<Content> {
        let invalid = |message| Err(ErrorCode::InvalidEnvelope.because(message));
        if row.arguments.name("tier")? == Some(Tier::Journal) {
            return invalid(
                "It is a journal entry, and this version of Vouchsafe keeps no journal.",
            );
        }
        if !row.date.is_none_or(Revision::is_printable_time) {
            return invalid("Its date is out of range.");
        }
        let draft = Draft::from_arguments(&row.arguments)?;
        draft.content(self.scope_of(&draft, project)?)
    }
}

impl ImportReport {
    fn count(&mut self, place: String, fate: &Fate) {
        match fate {
            Fate::New | Fate::Approves(_) => self.imported += 1,
            Fate::Known => self.duplicates += 1,
            Fate::Forgotten => {
                let why = "These words were forgotten. Add them by hand to bring them back.".into();
                self.skipped.push(Skipped { place, why });
            }
        }
    }
}

fn fate(ledger: &Ledger, content: &Content, options: &ImportOptions) -> Result<Fate> {
    if !ledger.has_held(content)? {
        return Ok(if ledger.tombstones_of(content)?.is_empty() {
            Fate::New
        } else {
            Fate::Forgotten
        });
    }
    let same = ledger.latest_with_words(content)?;
    Ok(
        match same.filter(|same| options.approve && ledger.record(same).state() == State::Candidate)
        {
            Some(waiting) => Fate::Approves(waiting.heads.id().into()),
            None => Fate::Known,
        },
    )
}

fn preview(
    ledger: &Ledger,
    batch: &[Checked],
    options: &ImportOptions,
    previewed: &mut BTreeSet<Link>,
) -> Result<Vec<Fate>> {
    let links = batch.iter().map(|row| Link::words(&row.content, ledger.projects()));
    let fates: Vec<_> =
        batch.iter().map(|row| fate(ledger, &row.content, options)).collect::<Result<_>>()?;
    let once = |(fate, link)| match fate {
        Fate::New | Fate::Approves(_) if !previewed.insert(link) => Fate::Known,
        fate => fate,
    };
    Ok(fates.into_iter().zip(links).map(once).collect())
}

fn admit(ledger: &mut Ledger, batch: &[Checked], options: &ImportOptions) -> Result<Vec<Fate>> {
    let mut fates = Vec::new();
    for row in batch {
        let fate = fate(ledger, &row.content, options)?;
        match &fate {
            Fate::New => {
                let mut first = ledger.first_revision(row.content.clone(), Actor::Owner)?;
                first.action = Action::Imported;
                first.created_at = row.date.unwrap_or(first.created_at);
                ledger.create(if options.approve { vouched(ledger, first) } else { first })?;
            }
            Fate::Approves(waiting) => {
                ledger.verify(&waiting.memory(ledger)?, &ledger.verification_by_owner(), |_| {})?;
            }
            Fate::Known | Fate::Forgotten => {}
        }
        fates.push(fate);
    }
    Ok(fates)
}
