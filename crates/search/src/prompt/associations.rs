//! Stand-ins for the cues that nobody wrote: a prompt about dinner bears on a fact about an
//! allergy, and one about linting on a fact about Ruff.
//!
//! `associations.txt` is model-written and folded. The words of a line call up each other, or if it
//! has a `>`, those before it call up those after it.

use crate::keyword::Keyword;
use crate::stem::stem;

/// The stems that a word of a prompt calls up.
pub(super) fn associates(keyword: &Keyword) -> Vec<String> {
    // Only a word that starts like the stem is worth stemming. "Query" gives "queri".
    let start = keyword.term.strip_suffix('i').unwrap_or(&keyword.term);
    let is_it = |word: &str| word.starts_with(start) && stem(word) == keyword.term;
    let lines = include_str!("associations.txt").lines().filter(|line| line.contains(start));
    let sides = lines.map(|line| line.split_once(" > ").unwrap_or((line, line)));
    let called = sides.filter(|(calling, _)| calling.split(' ').any(is_it));
    let mut stems = Vec::from_iter(called.flat_map(|(_, called)| called.split(' ').map(stem)));
    stems.sort();
    stems.dedup();
    stems.retain(|other| *other != keyword.term);
    stems
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::plain_words;

    #[test]
    fn a_line_works_both_ways_unless_it_has_an_arrow() {
        let calls = |word, other| associates(&Keyword::of_word(word)).contains(&stem(other));
        assert!(calls("erased", "purge") && calls("purging", "erase"));
        assert!(calls("recipes", "vegan") && !calls("vegan", "recipe"));
    }

    #[test]
    fn the_list_is_folded() {
        let list = include_str!("associations.txt");
        let listed = list.split_whitespace().filter(|word| *word != ">");
        assert_eq!(plain_words(list), Vec::from_iter(listed));
    }
}
