//! Refusals that concern a memory, a decision on one, or the file that it watches.

use vouchsafe_platform::Cause;

use super::Error;
use crate::memory::{Condition, Operation, Risk};

const NAME_ANOTHER: &str =
    "Name another file, from the project's root, or choose another shelf life.";

refusals! {
    /// Why a memory, or a decision on one, was refused.
    pub enum MemoryRefusal {
        /// The same for an unknown id and for a memory that the caller may not see.
        Unknown => NotFound, "No memory has that id. Search for it to get its id.";
        Damaged => NotFound,
            "That memory is damaged. A good copy mends it: the owner can run `vouchsafe backup \
             restore FILE`, or sync with another laptop.";
        AmbiguousId => InvalidEnvelope, "Several ids start that way. Give more of it.";
        NotRecordId => InvalidEnvelope, "--keep takes a whole record id, as `show` lists them.";
        WrongState { condition: Condition, operation: Operation } => InvalidState,
            "This memory is {condition}, so it cannot be {operation}.{}", remedy(*condition);
        CandidateReplaced => CandidateReplaceDenied,
            "A Candidate cannot be replaced. Add the other words as a new memory; the owner can \
             reject or edit this one.";
        ReplacedInOtherScope => InvalidEnvelope,
            "A fact can replace only one of its own scope. Change its scope first.";
        ChangedSinceShown => VersionConflict,
            "This memory changed after it was shown, so nothing was done. Look again.";
        RiskInBulk { risk: Risk } => InvalidState,
            "This proposal seems to tell agents to {risk}, so it is not approved along with \
             others. Read it, and approve it by itself.";
        NotInConflict => InvalidState, "This memory is not in a conflict.";
        VersionArrived => VersionConflict,
            "Another version arrived after these were shown, so nothing was done. Look again.";
        NotAVersion => VersionConflict,
            "That record is not one of the versions in conflict. Look at them again.";
        ChangedSinceDecided => VersionConflict,
            "This memory has changed since, so that was not undone. Look at it again.";
        ForgottenSinceDecided => InvalidState,
            "Its earlier words have been forgotten since, so that was not undone.";
        NoSuchTie => InvalidEnvelope, "This fact is not tied to that. `show` lists its ties.";

        WatchForType => InvalidFreshness,
            "A file is watched for one fact, not for a whole type. Choose a time.";
        WatchWithoutFile => InvalidFreshness,
            "The kind on_change needs a `recheck_ref`: a file, FILE#L5-L9 for some lines, or \
             FILE#/json/pointer for one value.";
        WatchPathRefused { refusal: Error } => InvalidFreshness, "{refusal}";
        WatchLinesReversed => InvalidFreshness,
            "Lines are counted from 1 and named first to last, as in FILE#L5-L9.";
        WatchWithoutFolder => InvalidFreshness,
            "An agent may watch only a file inside its project, and this connection works in no \
             project's folder. Use the kind `ttl` instead.";
        WatchNeedsFullPath { file: String } => InvalidFreshness,
            "{file} cannot be found, as this fact has no project with a folder on this laptop. \
             Give the file's full path.";
        WatchPastEnd { file: String, path: String, lines: usize } => InvalidFreshness,
            "{file} cannot be watched, as {path} ends at line {lines}.";
        WatchNoValue { file: String, path: String } => InvalidFreshness,
            "{file} cannot be watched, as {path} has no such value. Name it from the top of the \
             file, as in package.json#/engines/node.";
        WatchUnparsed { file: String, path: String } => InvalidFreshness,
            "{file} cannot be watched, as {path} is not valid JSON, TOML or YAML. Mend it, or \
             watch some lines, as in FILE#L5-L9.";
        /// The same for a file outside the project, or an agent would learn what exists there.
        WatchMissing { file: String } => InvalidFreshness,
            "{file} cannot be watched, as there is no such file within reach. {}", NAME_ANOTHER;
        WatchNotRegular { file: String } => InvalidFreshness,
            "{file} cannot be watched, as it is not a regular file. {}", NAME_ANOTHER;
        WatchTooLarge { file: String, megabytes: u32 } => InvalidFreshness,
            "{file} cannot be watched, as it is over {megabytes} MB. {}", NAME_ANOTHER;
        WatchUnreadable { file: String, cause: Cause } => InvalidFreshness,
            "{file} cannot be watched, as it cannot be read ({cause}). {}", NAME_ANOTHER;
    }
}

fn remedy(condition: Condition) -> &'static str {
    match condition {
        Condition::Superseded => " Use the memory that replaced it, or add its words again.",
        Condition::Retired | Condition::Rejected => " The owner can restore it first.",
        Condition::Candidate => " Approve or reject it.",
        Condition::Conflict | Condition::JournalEntry | Condition::Current | Condition::Stale => "",
    }
}
