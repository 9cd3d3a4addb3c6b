//! How `setup` ends: with what an agent will now be given, and what is left to do.

use vouchsafe_clients::ClientId;
use vouchsafe_core::Result;
use vouchsafe_core::crdt::Named;

use super::Setup;
use crate::words::{counted, lines};

const LINES_SHOWN: usize = 12;

impl Setup<'_, '_> {
    pub(super) fn ending(&mut self) -> Result<String> {
        self.report.waiting = self.owner.overview()?.waiting;
        let rows = Vec::from_iter(self.connected().into_iter().map(|it| self.clients.row(it)));
        let mut text = match rows.iter().find(|row| row.hooks == Some(true)) {
            Some(row) => self.given_to(row.client)?,
            None if rows.is_empty() => vec![],
            None => vec!["\nWithout hooks, a tool gets facts when its model searches.".into()],
        };

        let mut next = Vec::new();
        let changed = self.report.connected.iter().filter(|outcome| !outcome.changed.is_empty());
        let changed = Vec::from_iter(changed.map(|outcome| outcome.client.title()));
        next.extend((!changed.is_empty()).then(|| format!("Restart {}.", changed.join(", "))));
        let untrusted = rows
            .iter()
            .filter(|row| row.hooks == Some(true) && row.hooks_need_trust && !row.hooks_have_run);
        next.extend(untrusted.map(|row| format!("In {}, type /hooks and trust ours.", row.title)));
        let waiting = counted(self.report.waiting as usize, "memory waits", "memories wait");
        let learner = self.connected().into_iter().find(|client| client.provider().is_some());
        let learner = learner.map(|client| format!(" use-client {client}")).unwrap_or_default();
        let commands = [
            (self.report.waiting > 0, "review".into(), format!("{waiting} for you")),
            (self.report.episodes > 0, format!("consolidate{learner}"), "finds the lessons".into()),
            (true, "add \"FACT\"".into(), "tells every agent something".into()),
            (true, "devices invite".into(), "pairs another laptop".into()),
            (true, "uninstall".into(), "takes Vouchsafe out of your tools again".into()),
        ];
        let commands = Vec::from_iter(commands.into_iter().filter(|(applies, ..)| *applies));
        let width = commands.iter().map(|(_, command, _)| command.len()).max().unwrap_or_default();
        next.extend(commands.iter().map(|(_, it, does)| format!("vouchsafe {it:width$}  {does}")));

        text.push("\nNext".into());
        text.extend(next.iter().map(|line| format!("  {line}")));
        Ok(lines(text))
    }

    pub(super) fn has_something_to_give(&mut self) -> Result<bool> {
        match self.connected().first() {
            Some(client) => Ok(!self.starting_pack(*client)?.is_empty()),
            None => Ok(self.owner.overview()?.counts.current > 0),
        }
    }

    fn starting_pack(&mut self, client: ClientId) -> Result<String> {
        let folder = std::env::current_dir().unwrap_or_else(|_| self.clients.machine.home.clone());
        let loaded = self.clients.loaded_by(client, &folder);
        self.owner.try_start(client.name(), &folder, loaded)
    }

    fn given_to(&mut self, client: ClientId) -> Result<Vec<String>> {
        self.report.given = self.starting_pack(client)?;
        let given = Vec::from_iter(self.report.given.lines());
        let mut text = vec![format!("\nWhat {} now gets when it starts here", client.title())];
        text.extend(given.iter().take(LINES_SHOWN).map(|line| format!("  {line}")));
        let more = given.len().saturating_sub(LINES_SHOWN);
        text.extend((more > 0).then(|| format!("  … and {}", counted(more, "line", "lines"))));
        if given.is_empty() {
            text.push(match self.owner.paused()? {
                true => "  Nothing, until you run `vouchsafe agents resume`.".into(),
                false => "  Nothing yet. It gets the facts that you add or approve, but for those \
                          that its\n  own rule files already say."
                    .into(),
            });
        }
        Ok(text)
    }
}
