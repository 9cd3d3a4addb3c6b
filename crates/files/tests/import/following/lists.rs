//! Lists under a lead-in, each of which is one fact.

use vouchsafe_core::memory::Draft;

use super::*;

const SHORT: &str = "Before a release:\n- run the linter\n- tag the commit";
const LONG: &str = "Before a release:\n- run the linter\n- update the changelog\n- tag the commit";

fn write(laptop: &mut Laptop, name: &str, list: &str) {
    laptop.folder.write(name, format!("{list}\n"));
}

fn with_list(name: &str, list: &str, approve: bool) -> Laptop {
    let mut laptop = Laptop::new();
    write(&mut laptop, name, list);
    laptop.import(name, approve);
    laptop
}

fn replacing(old: &str, new: &str) -> [(GroupKind, String, String); 1] {
    [(GroupKind::Import, "CLAUDE.md".into(), format!("{old} > {new}"))]
}

#[test]
fn a_list_that_grows_is_served_until_its_longer_form_replaces_it() {
    let mut laptop = with_list("app/CLAUDE.md", SHORT, true);
    write(&mut laptop, "app/CLAUDE.md", LONG);
    assert_eq!(laptop.served(), [SHORT], "before anything has noticed");
    laptop.notice();
    assert_eq!(laptop.served(), [SHORT]);
    assert_eq!(laptop.review(), replacing(SHORT, LONG));
    laptop.decide(LONG, &Decision::Approve);
    assert_eq!((laptop.served(), laptop.review()), (vec![LONG.into()], vec![]));

    write(&mut laptop, "app/CLAUDE.md", SHORT);
    laptop.notice();
    assert_eq!(laptop.served(), NONE, "the longer one says what the file does not");
    assert_eq!(laptop.review(), replacing(LONG, SHORT));
}

#[test]
fn it_outlasts_a_rejection_and_gives_way_to_any_longer_form() {
    let mut laptop = with_list("app/CLAUDE.md", SHORT, true);
    write(&mut laptop, "app/CLAUDE.md", LONG);
    laptop.notice();
    laptop.decide(LONG, &Decision::Reject { reason: None });
    assert_eq!((laptop.served(), laptop.review()), (vec![SHORT.into()], vec![]));

    let more = (0..90).map(|at| format!("\n- sign package{at}"));
    let longest = String::from_iter([SHORT.to_owned()].into_iter().chain(more));
    write(&mut laptop, "app/CLAUDE.md", &longest);
    laptop.notice();
    assert_eq!(laptop.review(), replacing(SHORT, &longest));
}

#[test]
fn so_does_one_that_the_owner_reworded() {
    let mut laptop = with_list("app/CLAUDE.md", SHORT, false);
    let (id, reworded) = (laptop.record(SHORT).memory_id, "Lint and tag before a release.");
    laptop.owner().edit(id.into(), &Draft::of(reworded), true).unwrap();
    write(&mut laptop, "app/CLAUDE.md", LONG);
    assert_eq!(laptop.served(), [reworded]);
}

#[test]
fn other_laptops_go_on_serving_that_of_a_local_file() {
    let (mut laptop, mut other) = (with_list("app/CLAUDE.local.md", SHORT, true), Laptop::new());
    let shorter = "Before a release:\n- run the linter";
    for (list, served) in [(LONG, &[SHORT][..]), (shorter, &[]), (LONG, &[SHORT])] {
        write(&mut laptop, "app/CLAUDE.local.md", list);
        laptop.notice();
        laptop.send_to(&mut other);
        assert_eq!(other.served(), served, "{list}");
    }
}
