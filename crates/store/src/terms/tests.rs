use proptest::prelude::*;

use super::*;
use crate::{Database, IndexedText, Mode, Store};

const TERMS: [&str; 5] = ["a", "ab", "b", "c", "چای"];

type Text = Vec<String>;

/// Rows crowd both sides of a block's end, and texts are long enough to split a list.
fn commits() -> impl Strategy<Value = Vec<Vec<(i64, Option<Text>)>>> {
    let row = (-40..40_i64).prop_map(|offset| rows_of(1).start + offset);
    let term = || prop::sample::select(&TERMS[..]).prop_map(String::from);
    let text = prop_oneof![9 => prop::collection::vec(term(), 0..30), 1 => prop::collection::vec(term(), 700)];
    prop::collection::vec(
        prop::collection::vec((row, prop::option::weighted(0.8, text)), 0..40),
        1..8,
    )
}

fn shape_of(text: &Text) -> Shape {
    Shape { words: text.len() as u16, is_question: text.len() % 2 == 1 }
}

fn check(store: &Store, texts: &BTreeMap<i64, Text>) {
    let index = store.index();
    let rows_where = |holds: &dyn Fn(&Text) -> bool| {
        Vec::from_iter(texts.iter().filter(|(_, text)| holds(text)).map(|(row, _)| *row))
    };
    let (mut found, mut expected) = (Vec::new(), Vec::new());
    let visit = |term: &str, all: &[Occurrence]| {
        found.extend(all.iter().map(|it| (term.to_owned(), it.row, it.shape)));
        ControlFlow::Continue(())
    };
    index.visit_postings(["a", "b"], Among::FACTS, visit).unwrap();
    for term in &TERMS[..3] {
        for (row, text) in texts {
            let each = text.iter().filter(|it| it == term);
            expected.extend(each.map(|it| (it.clone(), *row, shape_of(text))));
        }
    }
    found.sort_by_key(|(term, row, _)| (term.clone(), *row));
    assert_eq!(found, expected);

    let sequences = [vec!["a".into(), "a".into(), "b".into()], vec!["چای".into(), "c".into()]];
    let holds =
        |text: &Text| sequences.iter().all(|it| text.windows(it.len()).any(|run| run == it));
    let holders = index.holding(&sequences, Among::FACTS).unwrap();
    assert_eq!(Vec::from_iter(holders.iter().map(|(row, _)| *row)), rows_where(&holds));

    let has = |text: &Text, term: &str| text.iter().any(|it| it == term);
    let first = Vec::from_iter(rows_where(&|text| has(text, "c")).into_iter().take(9));
    assert_eq!(index.some_holding("c", 9).unwrap(), first);
    let both = rows_where(&|text| has(text, "c") && has(text, "ab"));
    let last = Vec::from_iter(both.into_iter().rev().take(9));
    assert_eq!(index.last_holding(&["c", "ab"], 9).unwrap(), last);
    assert!(store.postings_are_whole().unwrap());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_index_answers_as_a_scan_of_its_texts_would(commits in commits()) {
        let folder = tempfile::tempdir().unwrap();
        let mut database = Database::open(&folder.path().join("vault.db")).unwrap();
        let mut texts = BTreeMap::new();
        for changes in commits {
            let store = database.begin(Mode::Note).unwrap();
            for (row, text) in changes {
                match &text {
                    Some(text) => store.put_terms(row, IndexedText::new(shape_of(text), false, text, &[])),
                    None => store.remove_terms(row),
                }
                texts.insert(row, text.unwrap_or_default());
            }
            store.commit().unwrap();
            check(&database.begin(Mode::Read).unwrap(), &texts);
        }

        database.purge_search_index().unwrap();
        let store = database.begin(Mode::Read).unwrap();
        check(&store, &texts);
        let left = BTreeSet::from_iter(texts.into_values().flatten().filter(|it| it.starts_with('a')));
        assert_eq!(store.index().terms_from("a", Among::FACTS).unwrap(), Vec::from_iter(left));
    }
}
