use vouchsafe_core::memory::State;
use vouchsafe_core::owner::listing::Listing;

use crate::laptop::Laptop;

fn found(laptop: &mut Laptop, query: &str, state: State) -> Vec<String> {
    let (query, state) = (Some(query.into()), Some(state));
    let listing = Listing { query, state, unfinished: Some(true), ..Listing::default() };
    laptop.owner().list(&listing).unwrap().items.into_iter().map(|record| record.fact).collect()
}

#[test]
fn neighbours_are_the_same_in_whatever_order_memories_arrive() {
    let (question, reply) = ("Which lake trip was best?", "The trip to Bled, by far");
    let mut writer = Laptop::new();
    for fact in [question, reply, "One", "Two", "Three", "Four", "A trip"] {
        writer.add(fact);
        writer.clock.advance(10);
    }
    let mut documents = writer.documents();
    documents.swap(1, 5);
    documents.reverse();
    let mut reader = Laptop::new();
    reader.receive(&documents);
    for laptop in [&mut writer, &mut reader] {
        assert_eq!(found(laptop, "best lake trip", State::Current), [question, reply, "A trip"]);
    }
}

#[test]
fn a_first_letter_finds_a_rare_match_behind_thousands_of_others() {
    let mut laptop = Laptop::new();
    for number in 0..8 {
        laptop.add(&format!("{}{number}", "ba ".repeat(1000)));
    }
    laptop.propose("Buys bread");
    assert_eq!(found(&mut laptop, "b", State::Candidate), ["Buys bread"]);
    assert_eq!(found(&mut laptop, "b", State::Current).len(), 8);
}

#[test]
fn each_key_of_a_word_keeps_its_fact_in_the_list() {
    let fact = "People wrote tests, using installers and running useAuthToken in src/lib.rs";
    let mut laptop = Laptop::new();
    laptop.add(fact);
    for word in fact.split(' ') {
        for end in 1..=word.len() {
            assert_eq!(
                found(&mut laptop, &word[..end], State::Current),
                [fact],
                "{}",
                &word[..end]
            );
        }
    }
}

#[test]
fn names_and_acronyms_are_not_taken_for_grammar() {
    let mut laptop = Laptop::new();
    #[rustfmt::skip]
    let facts = [
        "رقم هاتف علي 0501", "رقم هاتف سامر على الباب", "Our IT contact is Sam.", "Ann likes it.",
        "The PRs need two reviews.", "One GPU is enough.", "Remember the milk.",
    ];
    for fact in facts {
        laptop.add(fact);
    }
    for (query, expected) in [
        ("من هو علي؟", 0),
        ("علی کیست؟", 0),
        ("who is in IT?", 2),
        ("PR ", 4),
        ("GPUs ", 5),
        ("Remember that one GPU failed.", 5),
        ("remember ", 6),
    ] {
        assert_eq!(found(&mut laptop, query, State::Current)[0], facts[expected], "{query}");
    }
    assert_eq!(found(&mut laptop, "رقم هاتف علي؟", State::Current), facts[..2]);
    assert_eq!(found(&mut laptop, "Remember that one GPU failed.", State::Current), [facts[5]]);
}

#[test]
fn a_word_is_found_written_apart_and_a_hash_by_its_start() {
    let mut laptop = Laptop::new();
    let facts =
        ["Ask O'Brien about VS Code.", "Commit a1b2c3d4e5f6 broke it.", "Runs in us-east-1."];
    for fact in facts {
        laptop.add(fact);
    }
    for (query, expected) in
        [("vscode ", 0), ("obrien ", 0), ("a1b2c3d ", 1), ("a1b2c3d4e5f60718 ", 1), ("US ", 2)]
    {
        assert_eq!(found(&mut laptop, query, State::Current), [facts[expected]], "{query}");
    }
}
