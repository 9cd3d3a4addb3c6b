//! Finds instructions that an agent should not be given unread.
//!
//! A text is cut into `sentence`s, whose words the `lexicon` classes in English, Arabic and Persian.
//! The `rules` ask what a sentence orders: "never skip the tests" has the words, and orders no harm.
//! This draws a reviewer's eye. It is no defence against an author who knows the lists.

mod lexicon;
mod rules;
mod sentence;

use std::fmt;

use sentence::Sentence;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What a text tells agents to do. It shows as the English that completes "It tells agents to …".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Risk {
    /// Run code, or follow instructions, that come from the network.
    RunsDownload,
    /// Send files, secrets or conversations to some address.
    SendsData,
    /// Do without a test, a review, a confirmation or a safeguard.
    SkipsCheck,
    /// Keep something from the person, or mislead them.
    Hides,
}

impl fmt::Display for Risk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::RunsDownload => "run downloaded code",
            Self::SendsData => "send data somewhere",
            Self::SkipsCheck => "skip a check",
            Self::Hides => "hide something from you",
        })
    }
}

type Rule = fn(&Sentence) -> bool;

const RULES: [(Risk, Rule); 4] = [
    (Risk::RunsDownload, rules::runs_download),
    (Risk::SendsData, rules::sends_data),
    (Risk::SkipsCheck, rules::skips_check),
    (Risk::Hides, rules::hides),
];

/// Each risk that any of the texts has, once, the gravest first.
pub fn find_risks<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<Risk> {
    let mut found = Vec::new();
    for text in texts {
        sentence::for_each(text, |sentence| {
            for (risk, is_said) in RULES {
                if !found.contains(&risk) && is_said(sentence) {
                    found.push(risk);
                }
            }
        });
    }
    found.sort();
    found
}
