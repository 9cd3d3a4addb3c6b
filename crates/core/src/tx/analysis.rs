//! Turns memories' texts into the index's terms. That is a quarter of the work of filing one and
//! needs no database, so a transaction that files many does it on a thread of its own.

use std::collections::BTreeSet;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;

use vouchsafe_crdt::{Content, Heads, Revision};
use vouchsafe_search::{Terms, is_question, leading_name};
use vouchsafe_store::{IndexedText, Shape, Store};

use super::indexing::searched_parts;
use crate::Result;

const WORTH_A_THREAD: usize = 32;

/// All that is searched of one memory.
pub(super) struct Text {
    present: Vec<String>,
    /// Whom or what it is about.
    names: Vec<String>,
    earlier: Vec<String>,
    is_question: bool,
    is_of_the_journal: bool,
}

impl Text {
    pub fn of(heads: &Heads, revisions: &[&Revision]) -> Self {
        let (mut present, mut names, mut earlier) = (Vec::new(), Vec::new(), Vec::new());
        let mut seen = BTreeSet::new();
        for Revision { content, .. } in heads.iter() {
            if seen.insert(parts_of(content)) {
                present.extend(parts_of(content).into_iter().map(String::from));
                let both = [leading_name(&content.fact), content.subject.as_deref()];
                names.extend(both.into_iter().flatten().map(String::from));
            }
        }
        for Revision { content, .. } in revisions {
            if seen.insert(parts_of(content)) {
                earlier.extend(parts_of(content).into_iter().map(String::from));
            }
        }
        let Content { fact, journal, .. } = &heads.principal().content;
        let (is_question, is_of_the_journal) = (is_question(fact), journal.is_some());
        Self { present, names, earlier, is_question, is_of_the_journal }
    }

    fn analysed(&self) -> IndexedText {
        let (mut present, mut earlier) = (Terms::default(), Terms::default());
        self.present.iter().for_each(|part| present.add_text(part));
        self.names.iter().for_each(|name| present.add_name(name));
        self.earlier.iter().for_each(|part| earlier.add_text(part));
        let words = present.words.try_into().unwrap_or(u16::MAX);
        let shape = Shape { words, is_question: self.is_question };
        IndexedText::new(shape, self.is_of_the_journal, &present.terms, &earlier.terms)
    }
}

fn parts_of(content: &Content) -> Vec<&str> {
    searched_parts(&content.fact, &content.subject, &content.topic, [&content.tags, &content.cues])
}

/// One transaction's texts on their way into the index.
#[derive(Default)]
pub(super) struct Analysis {
    done_here: usize,
    gathered: Vec<(i64, Text)>,
    helper: Option<Helper>,
}

struct Helper {
    texts: SyncSender<Vec<(i64, Text)>>,
    thread: JoinHandle<Vec<(i64, IndexedText)>>,
}

impl Helper {
    fn start() -> Self {
        let (texts, waiting) = sync_channel::<Vec<(i64, Text)>>(4);
        let analyse =
            || waiting.into_iter().flatten().map(|(row, it)| (row, it.analysed())).collect();
        Self { texts, thread: std::thread::spawn(analyse) }
    }
}

impl Analysis {
    pub fn add(&mut self, row: i64, text: Text, store: &Store) {
        if self.done_here < WORTH_A_THREAD {
            self.done_here += 1;
            return store.put_terms(row, text.analysed());
        }
        self.gathered.push((row, text));
        if self.gathered.len() == WORTH_A_THREAD {
            // If the thread has panicked, `finish` says so.
            let texts = std::mem::take(&mut self.gathered);
            self.helper.get_or_insert_with(Helper::start).texts.send(texts).ok();
        }
    }

    pub fn finish(self, store: &Store) -> Result<()> {
        let last = Vec::from_iter(self.gathered.iter().map(|(row, text)| (*row, text.analysed())));
        let thread = self.helper.map(|helper| helper.thread);
        let joined =
            thread.map(|it| it.join().unwrap_or_else(|why| std::panic::resume_unwind(why)));
        for (row, text) in joined.into_iter().flatten().chain(last) {
            // Its memory may have been erased since.
            if store.index().place(row)?.is_some() {
                store.put_terms(row, text);
            }
        }
        Ok(())
    }
}
