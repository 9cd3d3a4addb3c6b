//! The steps of `setup` that bring in what the person has already written or said.

use vouchsafe_clients::history_places;
use vouchsafe_core::Result;
use vouchsafe_core::owner::history::{HistoryChoice, HistoryFound, HistorySource};
use vouchsafe_core::owner::import::ImportOptions;
use vouchsafe_files::{FoundFile, Input, Progress, found_files, import_input};
use vouchsafe_history::{Places, import_history};

use super::Setup;
use crate::words::counted;

const CAUSES_SHOWN: usize = 5;

// These leave Ctrl+C alone: once a command has caught it, it would no longer end a question.
impl Setup<'_, '_> {
    pub(super) fn import_rule_files(&mut self) -> Result<()> {
        // The checkout that the command is run in may lie anywhere.
        if let Ok(folder) = std::env::current_dir() {
            self.owner.project_worked_in(&folder)?;
        }
        let mut found = found_files(&self.clients.machine.home, &self.owner.project_folders()?);
        // Other tools' memories may hold logs, which no review stands between.
        found.retain(|file| file.holds_rules || self.dialogue.asks());
        if found.is_empty() {
            return Ok(());
        }
        self.dialogue.heading("Rule files");
        let label = |file: &FoundFile| match file.holds_rules {
            true => file.short_path.clone(),
            false => format!("{}  (the memory of {})", file.short_path, file.tool),
        };
        let question = "Import them? No agent gets a fact until you approve it.";
        let chosen = self.dialogue.choose(found, label, question, true);
        if chosen.is_empty() {
            return Ok(());
        }
        let paths = chosen.iter().map(|file| file.path.clone().into()).collect();
        let (input, options) = (Input { paths, ..Input::default() }, ImportOptions::default());
        let report = import_input(self.owner, &input, &options, &Progress::default())?.report;

        self.report.imported = report.imported - report.journal;
        let facts = counted(self.report.imported as usize, "new fact", "new facts");
        let places = counted(chosen.len(), "place", "places");
        self.dialogue.done(&format!("Imported {facts} from {places}, for your review."));
        if report.journal > 0 {
            let entries = counted(report.journal as usize, "log entry", "log entries");
            self.dialogue.done(&format!("Put {entries} in the journal, which has no review."));
        }
        for skipped in report.skipped.iter().take(CAUSES_SHOWN) {
            self.dialogue.say(&format!("    Left out {}: {}", skipped.place, skipped.why));
        }
        let more = report.skipped.len().saturating_sub(CAUSES_SHOWN) + report.more_skipped as usize;
        if more > 0 {
            self.dialogue.say(&format!("    Left out {more} more."));
        }
        Ok(())
    }

    pub(super) fn read_conversations(&mut self) -> Result<()> {
        let places = history_places(&self.clients.machine);
        if !places.iter().any(|place| place.exists()) {
            return Ok(());
        }
        self.dialogue.heading("Past conversations");
        self.dialogue.say(
            "  Lessons can be found in what you have already explained to your tools. The\n  \
             conversations go into the journal on this laptop, with secrets blanked out.",
        );
        if !self.dialogue.agrees("See which there are?", false) {
            return Ok(());
        }
        let places = Places::OfClients(places);
        let mut read = |only, dry_run| {
            let choice = HistoryChoice { only, keeps_up: false };
            import_history(self.owner, &places, &choice, dry_run, &Progress::default())
        };
        let found = read(None, true)?.found;
        if found.is_empty() {
            self.dialogue.say("  There are no new ones.");
            return Ok(());
        }
        let label = |it: &HistoryFound| crate::history::found(it).trim_start().to_owned();
        let chosen = self.dialogue.choose(found, label, "Read them?", false);
        if chosen.is_empty() {
            return Ok(());
        }
        let source =
            |it: HistoryFound| HistorySource { client: Some(it.client), project: Some(it.project) };
        let report = read(Some(chosen.into_iter().map(source).collect()), false)?;
        self.report.episodes = report.episodes;
        let conversations = counted(report.conversations as usize, "conversation", "conversations");
        self.dialogue.done(&format!("Read {conversations}."));
        Ok(())
    }
}
