//! Documents that a paired device should never send.

use data_encoding::HEXLOWER;
use fastrand::Rng;
use vouchsafe_core::crdt::{Collection, DocumentError, MAX_DOCUMENT_BYTES, SettingsDocument};
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::replica::{DocumentEntry, StoredDocument};
use vouchsafe_fuzz::chunk::{CHANGES, Chunk, OPERATIONS, encoded, run};
use vouchsafe_sync::Frame;

use crate::common::seeds;
use crate::wire::{frame_of, paired};

#[test]
fn bad_documents_are_refused_and_reported_and_the_good_ones_beside_them_arrive() {
    let (mut home, mut work) = paired();
    let [first, corrupt, last] = ["First.", "Tampered.", "Last."].map(|fact| {
        let id = work.add(fact);
        work.document(id)
    });
    let with_bytes = |bytes: &[u8]| StoredDocument { bytes: bytes.into(), ..corrupt.clone() };
    let with_entry = |entry| StoredDocument { entry, ..corrupt.clone() };
    let settings = work.document(SettingsDocument::ID);
    let bad = [
        with_bytes(&[]),
        with_bytes(&corrupt.bytes[..100]),
        with_bytes(&first.bytes),
        with_bytes(&settings.bytes),
        with_bytes(&vec![0; MAX_DOCUMENT_BYTES + 1]),
        with_entry(DocumentEntry { collection: Collection::Settings, ..corrupt.entry }),
        with_entry(DocumentEntry { is_tombstone: true, ..first.entry }),
        with_entry(DocumentEntry { is_tombstone: true, ..settings.entry }),
        with_entry(DocumentEntry { collection: Collection::Knowledge, ..settings.entry }),
    ];
    let refused = bad.len() as u32;
    let not_shared = with_entry(DocumentEntry { collection: Collection::Journal, ..corrupt.entry });
    assert_eq!(home.replica().merge(std::slice::from_ref(&not_shared)).unwrap().len(), 1);

    let mut link = home.greeted_by(&work);
    let documents = [first].into_iter().chain(bad).chain([not_shared, last]);
    home.hear(&mut link, [frame_of(documents), Frame::Checkpoint]).unwrap();
    assert_eq!(home.say(&mut link), [Frame::Reached { refused }]);
    assert!(!link.is_in_step());
    assert_eq!(home.facts(), ["First.", "Last."]);

    work.sync(&mut home, false).unwrap();
    assert_eq!(home.facts(), ["First.", "Last.", "Tampered."]);
}

/// Left to Automerge, these take gigabytes or end the process.
#[test]
fn a_small_document_that_unpacks_to_a_huge_one_is_refused() {
    let (mut home, mut work) = paired();
    let id = work.add("I drink tea.");
    let honest = work.document(id);
    let chunk = Chunk::of(&honest.bytes);
    assert_eq!(
        work.replica().merge(&[StoredDocument { bytes: chunk.sealed(), ..honest }]).unwrap(),
        []
    );

    let trillion = 1 << 40;
    let long_text_repeated = [run(60_000, 1 << 20), vec![b'k'; 1 << 20]].concat();
    for (what, table, spec, data) in [
        ("changes", CHANGES, 0x01, run(trillion, 0)),
        ("one change too many", CHANGES, 0x01, run(16_385, 0)),
        ("one long value", OPERATIONS, 0x56, run(1, ((256 << 10) + 1) << 4)),
        ("sequence numbers", CHANGES, 0x03, run(trillion, 0)),
        ("operations of one change", CHANGES, 0x13, run(1, 1 << 30)),
        ("dependencies", CHANGES, 0x40, run(1, 1 << 31)),
        ("messages", CHANGES, 0x35, long_text_repeated.clone()),
        ("operations", OPERATIONS, 0x21, run(trillion, 0)),
        ("actor's number", OPERATIONS, 0x21, run(3, 1 << 31)),
        ("nulls", OPERATIONS, 0x01, [vec![0], encoded(trillion)].concat()),
        ("flags", OPERATIONS, 0x34, encoded(trillion)),
        ("successors", OPERATIONS, 0x80, run(3, 1 << 31)),
        ("keys", OPERATIONS, 0x15, long_text_repeated),
    ] {
        let bytes = chunk.clone().with_column(table, spec, data).sealed();
        let refused = home.replica().merge(&[StoredDocument { bytes, ..honest }]).unwrap();
        assert_eq!(refused, [(id, DocumentError::TooLarge)], "{what}");
    }
    // Automerge would go on to load a second chunk, whatever it claims.
    let bytes =
        [chunk.sealed(), chunk.with_column(CHANGES, 0x01, run(trillion, 0)).sealed()].concat();
    assert_eq!(home.replica().merge(&[StoredDocument { bytes, ..honest }]).unwrap().len(), 1);
    assert!(home.facts().is_empty());
}

/// Its digest would be the honest one's, so no later sync would mend it.
#[test]
fn a_document_that_miscounts_its_operations_is_refused() {
    let (mut home, mut work) = paired();
    let id = work.add("I drink tea.");
    let honest = work.document(id);
    let minus_24 = 0x68;
    for count in [5, 529, minus_24] {
        let bytes = Chunk::of(&honest.bytes).with_column(CHANGES, 0x13, run(1, count)).sealed();
        let refused = home.replica().merge(&[StoredDocument { bytes, ..honest }]).unwrap();
        assert_eq!(refused.len(), 1, "{count}");
    }
}

/// Some mutations leave the changes as they were, so a mutant may be taken. It must then be as
/// good as the original.
#[test]
fn a_mutant_with_a_valid_checksum_is_refused_or_harmless() {
    let (mut home, mut work) = paired();
    let mut refusals = 0;
    for seed in seeds(200) {
        let mut dice = Rng::with_seed(seed);
        let id = work.add(&format!("Fact {seed}."));
        let mut link = home.greeted_by(&work);
        if dice.bool() {
            home.hear(&mut link, [frame_of([work.document(id)])]).unwrap();
        }
        for _ in 0..dice.usize(..3) {
            work.owner().decide(id.into(), &Decision::MarkStale).unwrap();
        }
        let honest = work.document(id);
        let mut chunk = Chunk::of(&honest.bytes);
        (0..dice.usize(1..=2)).for_each(|_| mutate(&mut chunk, &mut dice));
        let mutant = StoredDocument { bytes: chunk.sealed(), ..honest.clone() };
        // Ids are random, so the seed alone does not give these bytes again.
        println!("Seed {seed}: {}", HEXLOWER.encode(&mutant.bytes));

        let before = home.replica().entries(&[id]).unwrap();
        home.hear(&mut link, [frame_of([mutant])]).unwrap();
        let refused = link.refused();
        refusals += refused;
        let expected = if refused == 0 { vec![honest.entry] } else { before };
        assert_eq!(home.replica().entries(&[id]).unwrap(), expected);

        home.hear(&mut link, [frame_of([honest])]).unwrap();
        home.owner().decide(id.into(), &Decision::Reverify).unwrap();
        work.owner().decide(id.into(), &Decision::Retire).unwrap();
        home.hear(&mut link, [frame_of([work.document(id)])]).unwrap();
        assert_eq!(link.refused(), refused);
        assert_eq!(work.replica().merge(&[home.document(id)]).unwrap(), []);
        assert_eq!(home.document(id).entry, work.document(id).entry);
    }
    assert!(refusals as usize >= seeds(200).count() / 2, "the mutations do too little");
}

fn mutate(chunk: &mut Chunk, dice: &mut fastrand::Rng) {
    let table = &mut chunk.tables[dice.usize(..2)];
    let at = dice.usize(..table.len());
    let bytes = match dice.u8(..16) {
        0 => return drop(table.remove(at)),
        1 => return table[at].0 ^= 1 << dice.u8(..8),
        2 => &mut chunk.actors_and_heads,
        3 => &mut chunk.head_indices,
        _ => &mut table[at].1,
    };
    let at = dice.usize(..=bytes.len());
    let (end, large) = (bytes.len().min(at + 1), (1 << dice.u8(4..63)) + dice.u64(..3) - 1);
    match dice.u8(..7) {
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(at..end)),
        2 => bytes.insert(at, dice.u8(..)),
        3 => drop(bytes.splice(at..end, encoded(large))),
        4 => *bytes = run(large, dice.u64(..3)),
        5 => drop(bytes.splice(at..end, [dice.u8(..4)])),
        _ => drop(bytes.splice(at..end, [dice.u8(..)])),
    }
}
