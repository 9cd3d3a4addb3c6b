//! Refusals that concern an export, the mirror or a rule file.

use vouchsafe_platform::Cause;

use crate::memory::RULES_END;

refusals! {
    /// Why an export, the mirror or a rule file was refused.
    pub enum ExportRefusal {
        PathNotFull => InvalidEnvelope, "Give the full path, or one that begins with ~.";
        Unwritable { path: String, cause: Cause } => UnwritableFile,
            "{path} cannot be written: {cause}.";
        IntoTheVault { path: String } => UnwritableFile,
            "{path} cannot be written: it is in the vault's own folder. Choose another place.";
        Interrupted { cause: Cause } => UnwritableFile, "The export could not be written: {cause}.";

        RuleFileFailed { path: String, cause: Cause } => UnwritableFile,
            "{path} was left as it is: {cause}.";
        RuleFileLeft { path: String, obstacle: RuleFileObstacle } => UnwritableFile,
            "{path} was left as it is: {obstacle}.";
        BlockWithoutEnd { path: String, line: usize } => UnwritableFile,
            "{path} was left as it is: the block that begins on line {line} has no end. Put \
             `{RULES_END}` after it, or delete it.";
        WriteDeclined => InvalidState, "Nothing was written.";
        NoBlock { path: String } => NotFound,
            "{path} has no block of Vouchsafe's. See `vouchsafe rules list`.";

        MirrorOff => InvalidState, "The mirror is off. Turn it on with `vouchsafe mirror enable DIR`.";
        NotPaused => InvalidState, "The mirror is not paused, so nothing was done.";
        FolderMissing { path: String } => MirrorPaused,
            "The mirror is paused, as {path} is missing. Nothing was retired. It goes on when the \
             folder is back, or `vouchsafe mirror resume rewrite` writes it again.";
        Vanished { missing: u32, total: u32 } => MirrorPaused,
            "The mirror is paused, as {missing} of its {total} facts vanished at once. Nothing was \
             retired. `vouchsafe mirror resume rewrite` writes them again, and `vouchsafe mirror \
             resume retire` retires them.";
        FolderUnusable { path: String, cause: Cause } => UnwritableFile,
            "The mirror cannot go in {path}: {cause}. Choose another folder.";
        FolderUnreadable { path: String, cause: Cause } => UnreadableFile,
            "The mirror in {path} cannot be read: {cause}.";
        DeletionsChanged => VersionConflict,
            "The deleted facts changed after they were shown, so nothing was done. Look again.";

        PageIsLink => UnwritableFile, "It is a link, and the mirror writes nothing outside its folder.";
        PageUnreadable { cause: Cause } => UnreadableFile, "It cannot be read: {cause}.";
        PageUnwritable { cause: Cause } => UnwritableFile, "It cannot be written: {cause}.";
        PageNotText => UnreadableFile, "It is not text that can be read. Save it as UTF-8.";
        PageRenamed { name: String } => UnreadableFile,
            "It was renamed to {name}. Rename that back, or delete it.";
        PageInMergeConflict { line: usize } => UnreadableFile,
            "Line {line} begins a merge conflict. Settle it, and save.";
        PageNewer => UnreadableFile, "A newer version of Vouchsafe wrote this file. Upgrade this one.";

        BulletRepeated => InvalidState, "Another bullet already says this. Delete one of the two.";
        BulletLeftJournal => InvalidState,
            "A bullet cannot move between the journal and the facts. Take its id off to add it here.";
        LettersLost => InvalidEnvelope,
            "Letters here were lost in saving, so the memory was left as it was. Put them back, and \
             save the file as UTF-8.";
        CapitalsOnly => InvalidState,
            "A change of capitals alone cannot wait in Review. Make it in the window.";
        SummaryEdited => InvalidState, "A summary is made from its week's episodes. Edit those instead.";
        EntryKnown => InvalidState, "This entry is already in the journal, or was forgotten.";
        EntryWaits => InvalidState, "This change to the journal waits for you to apply it.";
    }
}

/// What keeps the block out of a rule file. It shows as the English for a terminal.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "their English says it")]
pub enum RuleFileObstacle {
    Settings,
    Folder,
    UserLevel,
    NotText,
    Missing,
    BlockRemoved,
    SavedMeanwhile,
}

impl std::fmt::Display for RuleFileObstacle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Settings => "the block is Markdown, and would break it. Name another file",
            Self::Folder => "it is a folder. Name a file in it, such as AGENTS.md",
            Self::UserLevel => "it is read in every project, so it takes no one project's facts",
            Self::NotText => "it is not text. Save it as UTF-8",
            Self::Missing => "it is not there. Write it again, or stop keeping it",
            Self::BlockRemoved => {
                "its block has been taken out. Write it again, or stop keeping it"
            }
            Self::SavedMeanwhile => "another program keeps saving it. Try again",
        })
    }
}
