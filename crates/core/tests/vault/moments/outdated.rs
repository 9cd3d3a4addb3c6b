//! The newer of two facts that may disagree comes first, at every moment.

use super::*;

const OLD: &str = "The preview server listens on port 8100.";
const NEW: &str = "The preview server listens on port 8200.";

fn with_both(old: Draft, new: Draft) -> Scene {
    let mut scene = Scene::new();
    scene.add("app", old);
    scene.laptop.clock.advance(60);
    scene.add("app", new);
    scene
}

#[track_caller]
fn assert_newer_leads(text: &str) {
    let (new, old) = (text.find(NEW), text.find(&format!("newer fact: {OLD}")));
    assert!(new.is_some() && new < old, "{text}");
}

#[test]
fn with_a_prompt_that_is_nearer_to_the_older() {
    let mut scene = with_both(Draft::of(OLD), Draft::of(NEW));
    assert_newer_leads(&scene.told(asking("Why is our preview server not on port 8100?")));
}

#[test]
fn with_a_command_that_only_the_older_names_and_then_not_again() {
    let mut scene = with_both(asking_first(on_command(OLD, "make preview")), Draft::of(NEW));
    assert_newer_leads(&scene.told(running("make preview")));
    assert_eq!(scene.deliveries()[0].facts[0].why, Why::Newer);
    let again = scene.hook(running("make preview"));
    assert!(again.context.is_none() && again.ask.unwrap().contains(OLD));
}

#[test]
fn at_the_start_whatever_their_topics() {
    let about = |fact, topic: Option<&str>| Draft { topic: topic.map(Into::into), ..rule(fact) };
    for (old, new) in [(None, Some("Ports")), (Some("Ports"), None), (Some("A"), Some("B"))] {
        let mut scene = with_both(about(OLD, old), about(NEW, new));
        scene.laptop.clock.advance(60);
        scene.add("app", about(CENTS, old));
        assert_newer_leads(&scene.told(at(Moment::Start)));
    }
}

#[test]
fn in_the_pack_for_a_query_which_holds_no_cues() {
    let mut laptop = Laptop::new();
    laptop.owner().add(&Draft { cues: Some(vec!["zqxjvk".into()]), ..Draft::of(OLD) }).unwrap();
    laptop.clock.advance(60);
    laptop.add(NEW);
    let mut reader = Connection::new("reader");
    let pack = laptop.vault.agent(&mut reader).context(Some("8100"), None).unwrap();
    assert_newer_leads(&pack.text);
    assert!(pack.results.iter().all(|record| record.cues.is_empty()));
}
