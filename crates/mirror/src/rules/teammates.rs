//! Several vaults that write one block.

use vouchsafe_core::Vault;
use vouchsafe_core::memory::{Draft, State};
use vouchsafe_core::owner::Presence;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::listing::Listing;

use super::tests::{draft, import, scene, written};
use super::*;

fn ids(owner: &mut Owner, state: State) -> Vec<(String, vouchsafe_core::crdt::MemoryId)> {
    let records = owner.list(&Listing::from(state)).unwrap().items;
    records.into_iter().map(|record| (record.fact, record.memory_id)).collect()
}

fn kept_up(owner: &mut Owner, clone: &Path) -> String {
    crate::keep_up(owner).unwrap();
    fs::read_to_string(clone.join("AGENTS.md")).unwrap()
}

#[test]
fn a_teammates_line_stays_is_offered_and_is_theirs_to_take_out() {
    let (scratch, mut ours, [app, _]) = scene();
    let mut theirs = Vault::open(&scratch.path().join("theirs")).unwrap();
    let we = &mut ours.owner(Presence::Window).unwrap();
    let they = &mut theirs.owner(Presence::Window).unwrap();
    we.add(&draft("Prices are cents.", &app)).unwrap();
    let refunds = "Refunds need @finance:\n- two approvals";
    let id =
        they.add(&Draft { topic: Some("Money".into()), ..draft(refunds, &app) }).unwrap().memory_id;
    written(we, &app);
    let (_, both) = written(they, &app);
    assert!(both.contains("cents") && both.contains("### Money\n\n- Refunds"), "{both}");

    assert_eq!(kept_up(we, &app), both);
    let [(offered, ours)] = &ids(we, State::Candidate)[..] else { panic!() };
    assert_eq!(offered, refunds);
    for decision in [Decision::Reject { reason: None }, Decision::Restore, Decision::Approve] {
        we.decide((*ours).into(), &decision).unwrap();
        assert_eq!([kept_up(we, &app), written(we, &app).1, kept_up(they, &app)], [&*both; 3]);
    }

    they.decide(id.into(), &Decision::Retire).unwrap();
    let without = kept_up(they, &app);
    assert!(without.contains("cents") && !without.contains("Refunds"), "{without}");
    assert_eq!(kept_up(we, &app), without);
    assert_eq!(ids(we, State::Stale), [(refunds.to_owned(), *ours)]);

    stop_rules(they, &app.join("AGENTS.md")).unwrap();
    assert!(kept_up(we, &app).contains("cents"));
}

#[test]
fn vaults_with_more_than_fits_and_some_facts_in_common_come_to_rest() {
    let (scratch, mut ours, [app, _]) = scene();
    let mut theirs = Vault::open(&scratch.path().join("theirs")).unwrap();
    let mut owners = [&mut ours, &mut theirs].map(|vault| vault.owner(Presence::Window).unwrap());
    for (owner, range) in owners.iter_mut().zip([0..120, 60..260]) {
        let rules: String = range.clone().map(|n| format!("- Rule {n} holds.\n")).collect();
        import(owner, app.join("rules.md"), &format!("# From {}\n{rules}", range.start));
        written(owner, &app);
    }
    let settled = owners.each_mut().map(|owner| kept_up(owner, &app));
    assert_eq!(owners.each_mut().map(|owner| written(owner, &app).1), [&*settled[1]; 2]);
    assert!((0..120).all(|n| settled[1].matches(&format!("- Rule {n} ")).count() == 1));
    assert!(settled[1].lines().count() < 200);
}

#[test]
fn our_own_lines_go_whatever_became_of_their_facts() {
    let (_scratch, mut vault, [app, _]) = scene();
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let forgotten = owner.add(&draft("The key is under src/*.pem.", &app)).unwrap().memory_id;
    import(owner, app.join("CLAUDE.md"), "- Install with npm.\n");
    import(owner, app.join("tips.md"), "- Undo me.\n");
    let (_, committed) = written(owner, &app);
    fs::write(app.join("CLAUDE.md"), "- Install with pnpm.\n").unwrap();
    owner.undo_import(None).unwrap();
    owner.forget(forgotten, false).unwrap();
    assert!(!kept_up(owner, &app).contains("\n- "));

    // Another branch has the earlier block, as a formatter left it.
    let earlier = committed.replace("- Undo me.\n", "").replace("/*", "/\\*");
    fs::write(app.join("AGENTS.md"), earlier).unwrap();
    assert!(!kept_up(owner, &app).contains("\n- "));
    assert_eq!(ids(owner, State::Candidate).len(), 1);
}

#[test]
fn a_label_is_no_part_of_a_lines_words() {
    let (scratch, mut ours, [app, _]) = scene();
    let mut theirs = Vault::open(&scratch.path().join("theirs")).unwrap();
    let we = &mut ours.owner(Presence::Window).unwrap();
    let [old, new] = [3000, 4000].map(|port| format!("The dev server runs on port {port}."));
    we.add(&draft(&old, &app)).unwrap();
    written(we, &app);
    we.add(&draft(&new, &app)).unwrap();
    let text = kept_up(we, &app);
    assert!(
        text.contains(&format!("- {new}\n- Probably outdated by a newer fact: {old}\n")),
        "{text}"
    );

    let they = &mut theirs.owner(Presence::Window).unwrap();
    written(they, &app);
    kept_up(they, &app);
    let mut offered = Vec::from_iter(ids(they, State::Candidate).into_iter().map(|(fact, _)| fact));
    offered.sort();
    assert_eq!(offered, [old, new]);
}
