//! A program of its own, since a process has one log and one panic hook.

use std::panic::catch_unwind;

use vouchsafe_core::refusal::ArgumentRefusal;
use vouchsafe_core::{Error, Vault, log};

#[test]
fn faults_and_panics_are_logged_once_and_without_the_words_that_they_quote() {
    let folder = tempfile::tempdir().unwrap();
    let (home, fact) = (folder.path().join("vault"), String::from("Zanzibar é"));
    log::start(home.clone(), "test");
    log::note("Before there is a vault");
    Vault::open(&home).unwrap();

    for _ in 0..3 {
        log::fault("It failed", &Error::from(ArgumentRefusal::NotText { field: fact.clone() }));
    }
    let in_the_middle_of_a_letter = catch_unwind(|| fact[..fact.len() - 1].len());
    let literal = catch_unwind(|| panic!("two\nlines"));
    drop(std::panic::take_hook());

    let quoted = in_the_middle_of_a_letter.unwrap_err().downcast::<String>().unwrap();
    assert!(quoted.contains('é') && literal.is_err(), "{quoted}");
    let written = std::fs::read_to_string(log::path_in(&home)).unwrap();
    let [fault, panic, literal] = written.lines().collect::<Vec<_>>()[..] else {
        panic!("{written}")
    };
    assert!(fault.contains(&format!("It failed: INVALID_ENVELOPE at {}:", file!())), "{fault}");
    assert!(panic.contains(&format!("Panicked at {}:", file!())), "{panic}");
    assert!(literal.ends_with(r"two\nlines"), "{literal}");
    assert!(!written.contains("Zanzibar") && !written.contains('é'), "{written}");
}
