//! The vectors as a projection. Here a text's "vector" is its own bytes, reversed.

use vouchsafe_core::background::vectors::Coverage;
use vouchsafe_core::memory::Draft;
use vouchsafe_core::owner::decide::Decision;

use crate::laptop::Laptop;

const KIND: &str = "first model";

fn vector_of(text: &str) -> Vec<u8> {
    text.bytes().rev().collect()
}

/// Works off the backlog, and returns the texts that were in it.
fn embed(laptop: &mut Laptop, kind: &str) -> Vec<String> {
    let (mut vectors, mut embedded) = (laptop.vault.background().vectors(kind), Vec::new());
    while let Some(backlog) = vectors.backlog(2).unwrap() {
        let made: Vec<_> = backlog.texts.iter().map(|memory| vector_of(&memory.text)).collect();
        vectors.keep(&backlog, &made).unwrap();
        embedded.extend(backlog.texts.into_iter().map(|memory| memory.text));
    }
    embedded
}

fn kept(laptop: &mut Laptop) -> Vec<Vec<u8>> {
    let mut kept = Vec::new();
    laptop.vault.background().vectors(KIND).visit(|_, vector| kept.push(vector.to_vec())).unwrap();
    kept
}

#[test]
fn only_new_words_are_embedded() {
    let mut laptop = Laptop::new();
    let filed = Draft { topic: Some("Drinks".into()), ..Draft::of("Likes tea.") };
    laptop.owner().add(&filed).unwrap();
    let (approved, edited) = (laptop.propose("Uses tabs."), laptop.propose("Lives in Oslo."));
    assert_eq!(laptop.owner().coverage(KIND).unwrap(), Coverage { embedded: 0, pending: 3 });
    assert_eq!(embed(&mut laptop, KIND), ["Drinks: Likes tea.", "Uses tabs.", "Lives in Oslo."]);

    laptop.decide(approved, Decision::Approve);
    laptop.owner().edit(edited.into(), &Draft::of("Lives in Bergen."), false).unwrap();
    assert_eq!(embed(&mut laptop, KIND), ["Lives in Bergen."]);
    assert!(!kept(&mut laptop).contains(&vector_of("Lives in Oslo.")));

    let epoch = laptop.vault.background().vectors(KIND).epoch().unwrap();
    laptop.owner().reindex().unwrap();
    assert_ne!(laptop.vault.background().vectors(KIND).epoch().unwrap(), epoch);
    assert_eq!(embed(&mut laptop, KIND), [""; 0]);
    assert_eq!(laptop.owner().coverage(KIND).unwrap(), Coverage { embedded: 3, pending: 0 });
}

#[test]
fn vectors_are_made_again_for_another_model_or_when_their_table_is_lost() {
    let mut laptop = Laptop::new();
    laptop.add("Likes tea.");
    embed(&mut laptop, KIND);
    assert_eq!(embed(&mut laptop, "second model"), ["Likes tea."]);
    assert!(kept(&mut laptop).is_empty());

    assert_eq!(embed(&mut laptop, KIND), ["Likes tea."]);
    laptop.database().execute_batch("DROP TABLE vectors").unwrap();
    assert_eq!(embed(&mut laptop, KIND), ["Likes tea."]);
}

#[test]
fn a_forgotten_memory_leaves_no_vector_even_if_it_was_being_embedded() {
    let mut laptop = Laptop::new();
    let earlier = laptop.add("The safe is behind the painting.");
    embed(&mut laptop, KIND);
    let later = laptop.add("The key is under the mat.");
    laptop.add("Likes tea.");
    let backlog = laptop.vault.background().vectors(KIND).backlog(1).unwrap().unwrap();
    laptop.owner().forget(later, false).unwrap();
    laptop
        .vault
        .background()
        .vectors(KIND)
        .keep(&backlog, &[vector_of("The key is under the mat.")])
        .unwrap();
    laptop.owner().forget(earlier, false).unwrap();

    assert_eq!(embed(&mut laptop, KIND), ["Likes tea."]);
    let is_on_disk = |text: &str| laptop.any_file_holds(&String::from_iter(text.chars().rev()));
    assert_eq!(
        ["ikes tea", "behind the painting", "under the mat"].map(is_on_disk),
        [true, false, false]
    );
}
