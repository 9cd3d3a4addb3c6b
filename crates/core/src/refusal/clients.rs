//! Refusals that concern connecting an AI tool.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_platform::Cause;

refusals! {
    /// Why connecting an AI tool was refused, or its test failed. `tool` is its title.
    pub enum ClientsRefusal {
        NoHomeFolder => ConnectFailed, "This user has no home folder. Set HOME.";
        NobodyToAsk => InvalidEnvelope,
            "Nothing was changed, as there is no terminal to ask at. Confirm it with --yes.";
        NoLastingPath { path: String, cause: Cause } => ConnectFailed,
            "No lasting path to {path} could be had: {cause}.";
        PathHasVariable { path: String } => ConnectFailed,
            "The path {path} cannot go in a client's settings, as clients read `${{` as the start \
             of a variable. Rename that folder.";
        PathNotUnicode { path: String } => ConnectFailed,
            "The path {path} cannot go in a client's settings, as it is not valid Unicode. Rename \
             that folder.";
        Unreadable { file: String, cause: Cause } => UnreadableFile,
            "{file} cannot be read: {cause}.";
        Unwritable { file: String, cause: Cause } => UnwritableFile,
            "{file} was left as it is: {cause}.";
        ChangedMeanwhile { file: String } => UnwritableFile,
            "{file} was left as it is: another program has just changed it. Try again.";
        /// `detail` is the key at fault, or else what the parser said.
        Malformed { file: String, line: usize, mistake: ConfigMistake, detail: String }
            => ConnectFailed,
            "{file} has a mistake on line {line}: {}. The file was left as it is. Mend that line, \
             then try again.", mistake.in_english(detail);
        NeedsItsShell { file: String } => ConnectFailed,
            "The entry in {file} takes a flag from a shell variable, which connecting would lose. \
             Write the value out, or disconnect first.";
        NoHooks { tool: String } => ConnectFailed, "{tool} has no hooks. Connect it without them.";
        NotConnected { tool: String } => ConnectFailed,
            "{tool} is not connected. Connect it first.";
        SwitchedOff { tool: String } => ConnectFailed,
            "{tool} has Vouchsafe switched off. Connect it again.";
        CannotStart { tool: String, program: String, cause: Cause } => ConnectFailed,
            "{tool} would start {program}, which cannot be run: {cause}. Connect it again, to \
             write the present path.";
        NoAnswer { tool: String, program: String, seconds: u32 } => ConnectFailed,
            "{tool} would start {program}, which gives no answer within {seconds} seconds.";
        /// `output` is the start of what the program wrote to stderr.
        Stopped { tool: String, program: String, output: String } => ConnectFailed,
            "{tool} would start {program}, which stops without answering.{}{output}",
            if output.is_empty() { "" } else { " " };
        RequestRefused { tool: String, program: String, method: String, output: String }
            => ConnectFailed, "{tool} would start {program}, which refuses `{method}`: {output}";
        StatusRefused { tool: String, program: String, output: String } => ConnectFailed,
            "{tool} would start {program}, which answers: {output}";
        NotVouchsafe { tool: String, program: String } => ConnectFailed,
            "{tool} would start {program}, which does not answer as Vouchsafe does. Connect it \
             again.";
    }
}

/// What is wrong in a tool's settings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ConfigMistake {
    /// It does not parse.
    Syntax,
    /// It is in another encoding.
    NotUtf8,
    /// It has a comment, which this tool's own parser does not take.
    Comment,
    /// The whole is no JSON object.
    RootNotObject,
    /// A key's value is no JSON object.
    NotObject,
    /// A key's value is no JSON list.
    NotList,
    /// A key's value is no TOML table.
    NotTable,
}

impl ConfigMistake {
    fn in_english(self, detail: &str) -> String {
        match self {
            Self::Syntax => detail.trim().replace('\n', "; "),
            Self::NotUtf8 => "This is not UTF-8 text. Save the file as UTF-8".into(),
            Self::Comment => "This tool does not allow comments".into(),
            Self::RootNotObject => "The settings should be an object, in { }".into(),
            Self::NotObject => format!("\"{detail}\" should be an object, in {{ }}"),
            Self::NotList => format!("\"{detail}\" should be a list, in [ ]"),
            Self::NotTable => format!("`{detail}` should be a table"),
        }
    }
}
