//! Tells whether a prompt asks about earlier work.

use vouchsafe_search::plain_words;

use crate::lexicon::*;
use crate::sentence::Sentence;

/// A longer prompt brings its own context.
const LONGEST: usize = 600;

/// Strongest first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LookBack {
    /// "Where did we leave off?"
    Resumes,
    /// "How did we fix the login test?"
    Recalls,
    /// "Why does the login test fail?", which another conversation may have answered.
    Wonders,
}

const RESUMES: &str = "leave off, left off, where were we, where was i, where did we get to, \
    where did we stop, where we stopped, what were we working on, what was i working on, \
    what were we doing, what was i doing, catch me up, did we do last, did we do yesterday, \
    أين توقفنا, وين وقفنا, أين وصلنا, وين وصلنا, حيث توقفنا, أين كنا, کجا بودیم, کجا ماندیم, \
    کجا موندیم, کجا رسیدیم, کجای کار بودیم";
const RECALLS: &str = "did we, have we, had we, how did you, how did i, what did i, what was the, \
    how was the, last time, last session, last conversation, other session, other conversation, \
    other agent, previous session, previous conversation, earlier session, earlier conversation, \
    did claude, did codex, did cursor, did gemini, did opencode, did copilot, كيف حللنا, \
    كيف أصلحنا, كيف تم, ماذا فعلنا, ماذا قررنا, المرة الماضية, المرة السابقة, دفعه قبل, دفعه پیش, \
    بار قبل, حل کردیم, درست کردیم, حل شد";

/// Also gives the rest of its words, which say what work is meant.
pub fn look_back(prompt: &str) -> Option<(LookBack, String)> {
    if prompt.len() > LONGEST {
        return None;
    }
    let said = format!(" {} ", plain_words(prompt).join(" "));
    let holds = |list: &str| {
        list.split(", ").any(|it| said.contains(&format!(" {} ", plain_words(it).join(" "))))
    };
    let mut sentence = Sentence::read(prompt.trim());
    sentence.trim();
    let kind = if holds(RESUMES) {
        LookBack::Resumes
    } else if holds(RECALLS) {
        LookBack::Recalls
    } else if sentence.has(TROUBLE | FAILED) && !sentence.starts_with(POINTER) {
        LookBack::Wonders
    } else {
        return None;
    };
    // In "how did we fix it?", no word but the subject's has to be in the answer.
    let framing = plain_words(&[RESUMES, RECALLS, FRAMING].join(" "));
    let subject = prompt.split_whitespace().filter(|written| {
        let words = plain_words(written);
        kind == LookBack::Wonders || !words.iter().all(|word| framing.contains(word))
    });
    Some((kind, Vec::from_iter(subject).join(" ")))
}

const FRAMING: &str = "fix fixed solve solved resolve resolved solution find found out figure \
    decide decided conclude end up handle do done go pick continue carry on let's lets ok okay so \
    hi hey please again code cli cause problem issue say about remind today can";

#[cfg(test)]
mod tests {
    use super::LookBack::*;
    use super::look_back;

    #[test]
    fn a_prompt_looks_back_or_does_not() {
        for (prompt, expected) in [
            ("ok, where did we leave off?", Some((Resumes, ""))),
            ("أين توقفنا؟", Some((Resumes, ""))),
            ("کجا بودیم؟", Some((Resumes, ""))),
            ("How did Codex fix the login test?", Some((Recalls, "login test?"))),
            ("the login test fails", Some((Wonders, "the login test fails"))),
            ("add a login test", None),
            ("it fails", None),
        ] {
            let found = look_back(prompt);
            assert_eq!(found.as_ref().map(|(kind, rest)| (*kind, &**rest)), expected, "{prompt}");
        }
    }
}
