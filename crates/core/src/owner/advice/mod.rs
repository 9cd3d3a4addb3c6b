//! Points out what may not belong in memory. It never blocks anything.

mod repository;
mod wording;

use std::path::PathBuf;

use repository::Repository;
use vouchsafe_crdt::{Content, Freshness, MemoryType, ProjectId, named_enum};
use wording::Words;

use crate::tx::Transaction;

/// Agents follow a longer rule file less well.
const MAX_RULE_LINES: usize = 200;

named_enum! {
    /// Why a fact may not belong in memory.
    pub enum Advice {
        /// It speaks of the present, and has no shelf life.
        ChangesDaily = "changes_daily",
        /// Agents can read it in the project's own files.
        InRepository = "in_repository",
        /// It is a decision that does not say why.
        NoReason = "no_reason",
        /// It comes from a rule file that is too long to be followed well.
        LongRuleFile = "long_rule_file",
    }
}

impl Advice {
    pub(crate) fn on_rule_file(lines: usize) -> Option<Self> {
        (lines > MAX_RULE_LINES).then_some(Self::LongRuleFile)
    }
}

impl Transaction<'_> {
    pub(crate) fn advice(&self, content: &Content) -> Vec<Advice> {
        let mut advice = self.advice_on_words(content);
        advice.extend(line_in_rule_file(content).and_then(Advice::on_rule_file));
        advice
    }

    pub(crate) fn advice_on_words(&self, content: &Content) -> Vec<Advice> {
        let words = Words::of(&content.fact);
        let runs_out = !matches!(content.freshness, Freshness::Manual | Freshness::Never);
        let is_decision = content.memory_type == MemoryType::DecisionRationale || words.decides();
        let is_in_repository = |project| self.is_in_repository(project, content, &words);
        [
            (Advice::ChangesDaily, !runs_out && words.changes_daily()),
            (Advice::InRepository, content.scope.project().is_some_and(is_in_repository)),
            (Advice::NoReason, is_decision && !words.gives_reason()),
        ]
        .into_iter()
        .filter_map(|(advice, applies)| applies.then_some(advice))
        .collect()
    }

    /// A reason or a warning is what a repository does not say, whatever else the fact names.
    fn is_in_repository(&self, project: &ProjectId, content: &Content, words: &Words) -> bool {
        let is_plain = !words.gives_reason() && !words.instructs() && !words.decides();
        let is_layout = content.fact.matches("── ").count() >= 3;
        let is_stated = |repository: &Repository| {
            repository.quotes(words, content.provenance.source_ref.as_deref())
                || (is_plain && repository.declares(words))
        };
        is_layout
            || (is_plain && words.describes_stack())
            || self.folder_of(project).is_some_and(|folder| is_stated(&Repository::at(folder)))
    }

    fn folder_of(&self, project: &ProjectId) -> Option<PathBuf> {
        let aliases = self.projects().aliases(project);
        let folders = aliases.iter().filter_map(|id| self.local().checkouts_of(id).ok()).flatten();
        folders.map(PathBuf::from).find(|folder| folder.is_dir())
    }
}

fn line_in_rule_file(Content { memory_type, provenance, .. }: &Content) -> Option<usize> {
    let is_imported_rule = *memory_type == MemoryType::WorkflowRule
        && provenance.extraction_method.as_deref() == Some("markdown");
    let (_, line) = provenance.source_ref.as_deref()?.rsplit_once("#L")?;
    line.parse().ok().filter(|_| is_imported_rule)
}
