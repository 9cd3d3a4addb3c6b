//! What `setup` says and asks. With `--yes`, each question takes its usual answer. Once the input
//! has ended, each is declined.

use std::io::Write;

use crate::output::printable;
use crate::prompt::{answer_unless_ended, line_unless_ended};

pub struct Dialogue {
    asks: bool,
    /// Stdout is then for the JSON alone.
    is_json: bool,
}

impl Dialogue {
    pub fn new(asks: bool, is_json: bool) -> Self {
        Self { asks, is_json }
    }

    pub fn asks(&self) -> bool {
        self.asks
    }

    pub fn say(&self, text: &str) {
        let text = printable(text);
        match (self.asks, self.is_json) {
            // Beside the questions.
            (true, _) => writeln!(std::io::stderr(), "{text}").ok(),
            (false, false) => writeln!(std::io::stdout(), "{text}").ok(),
            (false, true) => None,
        };
    }

    pub fn heading(&self, title: &str) {
        self.say(&format!("\n{title}"));
    }

    pub fn done(&self, text: &str) {
        self.say(&format!("  ✓ {text}"));
    }

    pub fn agrees(&self, question: &str, usually: bool) -> bool {
        !self.pick(1, &format!("  {question} [{}]", yes_or_no(usually)), usually).is_empty()
    }

    /// Lists the items, and gives those that the person wants.
    pub fn choose<T>(
        &self,
        items: Vec<T>,
        label: impl Fn(&T) -> String,
        question: &str,
        usually: bool,
    ) -> Vec<T> {
        for (at, item) in items.iter().enumerate().filter(|_| self.asks) {
            self.say(&format!("  {:>2}  {}", at + 1, label(item)));
        }
        let some = if items.len() > 1 { ", or numbers" } else { "" };
        let question = format!("  {question} [{}{some}]", yes_or_no(usually));
        let picked = self.pick(items.len(), &question, usually);
        (1..).zip(items).filter(|(at, _)| picked.contains(at)).map(|(_, item)| item).collect()
    }

    /// Nothing, if it is left empty.
    pub fn text(&self, question: &str) -> Option<String> {
        line_unless_ended(&format!("  {question}")).filter(|line| !line.is_empty())
    }

    fn pick(&self, count: usize, question: &str, usually: bool) -> Vec<usize> {
        loop {
            let answer =
                if self.asks { answer_unless_ended(question) } else { Some(String::new()) };
            match answer.map(|answer| numbers_in(&answer, count, usually)) {
                None => return Vec::new(),
                Some(Some(picked)) => return picked,
                Some(None) if count == 1 => self.say("  Answer y or n."),
                Some(None) => {
                    self.say(&format!("  Answer y, n, or numbers up to {count}: 1 2 or 1-2."))
                }
            }
        }
    }
}

fn yes_or_no(usually: bool) -> &'static str {
    if usually { "Y/n" } else { "y/N" }
}

/// The items, counted from 1, that an answer picks. Nothing, if it makes no sense.
fn numbers_in(answer: &str, count: usize, usually: bool) -> Option<Vec<usize>> {
    let range = |word: &str| {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        let (first, last): (usize, usize) = (first.parse().ok()?, last.parse().ok()?);
        (1 <= first && first <= last && last <= count).then_some(first..=last)
    };
    match answer {
        "" if !usually => Some(Vec::new()),
        "" | "y" | "yes" | "all" => Some((1..=count).collect()),
        "n" | "no" | "none" => Some(Vec::new()),
        _ => {
            let words = answer.split([' ', ',']).filter(|word| !word.is_empty());
            Some(words.map(range).collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::numbers_in;

    #[test]
    fn an_answer_picks_all_none_or_some_and_a_slip_picks_nothing() {
        assert_eq!(numbers_in("", 2, true), Some(vec![1, 2]));
        assert_eq!(numbers_in("", 2, false), Some(vec![]));
        assert_eq!(numbers_in("no", 2, true), Some(vec![]));
        assert_eq!(numbers_in("1, 3-4", 4, false), Some(vec![1, 3, 4]));
        for slip in ["0", "5", "3-1", "1 x", "yse", "-1"] {
            assert_eq!(numbers_in(slip, 4, true), None, "{slip}");
        }
    }
}
