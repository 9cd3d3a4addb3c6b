//! Words that say nothing of a question's subject. They are indexed, but not asked for.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::words::{Word, words};

const ENGLISH: &str = "a about all also am an and any are aren't as at be been being both but by \
    can can't could d did didn't do does doesn't doing don't during for from had has have he her \
    here hers him his how i if in into is isn't it its just ll m many me might much my no not of \
    on or other our re s she should so some such t than that the their them then there these they \
    this those to us ve was wasn't we were what when where which who whom whose why will with \
    won't would you your";
const ARABIC: &str = "في من على إلى عن مع ما ماذا متى أين كيف كم لماذا هل أي هو هي هم هذا هذه ذلك \
    تلك الذي التي الذين كان كانت يكون تكون أن أو ثم قد لا لم لن تم يتم به بها له لها فيه فيها عليه \
    عليها منه منها بين عند عندما كل و بماذا بأي لمن أنا نحن";
const PERSIAN: &str = "از با در بر را رو که این است هست بود شد شده می نمی ها های هایی یک چه چی \
    چیه چیست کی کیه کیست کجا کجاست کدام کدوم چرا چگونه چطور چند چقدر آیا برای تا یا دارد داره \
    دارند دارم کرد کرده کند کنند کنم شود میشود میشه باشد هستند چیزی کسی";
const CHINESE: &str = "的了是在和与吗呢什么哪谁我你";

static FILLER: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let lists = [ENGLISH, ARABIC, PERSIAN, CHINESE];
    lists.into_iter().flat_map(words).map(|word| word.text).collect()
});

/// Drops the noun of "what kind of" and the verb of "remember that", which elsewhere may well be
/// the subject: "type checks", "the remember me box".
pub(crate) fn without_framing(mut words: Vec<Word>) -> Vec<Word> {
    let is_at = |at: usize, text: &str| words.get(at).is_some_and(|word| word.text == text);
    let frames = |at: &usize| {
        is_at(*at, "remember") && (is_at(at + 1, "that") || is_at(at.wrapping_sub(1), "you"))
    };
    if let Some(at) = (0..words.len()).find(frames).filter(|at| at + 2 < words.len()) {
        words.remove(at);
    }
    let is_asking = |three: &[Word]| {
        ["what", "which"].contains(&three[0].text.as_str())
            && ["kind", "type", "sort"].contains(&three[1].text.trim_end_matches('s'))
            && three[2].text == "of"
    };
    if let Some(at) = words.windows(3).position(is_asking).filter(|at| at + 3 < words.len()) {
        words.remove(at + 1);
    }
    words
}

pub(crate) fn is_filler(word: &str) -> bool {
    FILLER.contains(word)
}
