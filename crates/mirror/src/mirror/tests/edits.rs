use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use vouchsafe_core::crdt::{ProjectId, Scope};
use vouchsafe_core::memory::ttl;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::mirror::DeletionChoice;

use super::super::decide_on_deletions;
use super::*;

const NONE: [&str; 0] = [];

#[test]
fn an_edit_replaces_its_fact_and_words_after_the_id_count() {
    let (mut desk, [old]) = Desk::with(true, ["I like tea."]);
    desk.save(PREFERENCES, format!("{} Green only.\n", desk.read(PREFERENCES).trim_end()));
    let new = desk.id_of("I like tea. Green only.");
    assert_eq!(desk.owner().show(new).unwrap().record.supersedes, Some(old));
    assert_eq!(desk.facts(State::Current), ["I like tea. Green only."]);
}

#[test]
fn a_new_bullet_takes_its_scope_type_and_topic_from_where_it_stands() {
    let mut desk = Desk::new(true);
    desk.add_draft(Draft {
        project_id: Some("example.org/team/app".into()),
        ..Draft::of("Known.")
    });
    desk.sync();
    let reworded = desk.read(PROJECTS).replace("Project: app", "My main app");
    desk.save(
        PROJECTS,
        reworded + "- Beside it.\n\n## APP\n\n### CI\n\n- Named.\n\n## garden\n\n- Elsewhere.\n",
    );
    desk.save(PREFERENCES, "## Travel\n\n- Aisle seats.\n");
    let project = |id| Scope::Project { project_id: ProjectId::new(id) };
    for (fact, scope, memory_type, topic) in [
        ("Known.", project("example.org/team/app"), MemoryType::ProjectLearnedFact, None),
        ("Beside it.", project("example.org/team/app"), MemoryType::ProjectLearnedFact, None),
        ("Named.", project("example.org/team/app"), MemoryType::ProjectLearnedFact, Some("CI")),
        ("Elsewhere.", project("garden"), MemoryType::ProjectLearnedFact, None),
        ("Aisle seats.", Scope::GlobalUser, MemoryType::Preference, Some("Travel")),
    ] {
        let id = desk.id_of(fact);
        let record = desk.owner().show(id).unwrap().record;
        assert_eq!(
            (record.scope, record.memory_type, record.topic.as_deref()),
            (scope, memory_type, topic),
            "{fact}"
        );
    }
}

#[test]
fn a_bullet_moves_to_another_page_in_either_order_of_saves() {
    for is_pasted_first in [true, false] {
        let (mut desk, [id]) = Desk::with(true, ["We chose SQLite."]);
        let (text, decisions) = (desk.read(PREFERENCES), "knowledge/decisions.md");
        let mut saves = [
            (PREFERENCES, without_line(&text, "SQLite")),
            (decisions, format!("## Personal\n\n### Storage\n\n{}", line_with(&text, "SQLite"))),
        ];
        saves.rotate_left(is_pasted_first.into());
        saves.iter().for_each(|(page, text)| drop(desk.save(page, text)));
        let record = desk.owner().show(id).unwrap().record;
        assert_eq!(
            (record.state(), record.memory_type),
            (State::Current, MemoryType::DecisionRationale)
        );
        assert_eq!(record.topic.as_deref(), Some("Storage"));
        assert_eq!((desk.status().problems, desk.status().deleted.count), (vec![], 0));
    }
}

#[test]
fn an_edited_copy_of_a_line_is_a_new_fact() {
    let (mut desk, _) = Desk::with(true, ["I like tea."]);
    let line = line_with(&desk.read(PREFERENCES), "tea").to_owned();
    desk.edit(&line, &(line.replace("tea", "cake") + &line));
    assert_eq!(desk.facts(State::Current), ["I like cake.", "I like tea."]);
}

#[test]
fn an_edit_that_waits_stays_in_the_file_until_it_is_decided() {
    let (mut desk, _) = Desk::with(false, ["Window seats.", "Tea."]);
    desk.edit("Window", "Aisle");
    desk.edit("Aisle", "Middle");
    assert_eq!(desk.body(PREFERENCES), "## Personal\n\n- Middle seats. (waiting)\n- Tea.");
    assert_eq!(desk.facts(State::Candidate), ["Middle seats."]);
    assert_eq!(desk.facts(State::Current), ["Tea.", "Window seats."]);

    let waiting = desk.id_of("Middle seats.");
    desk.owner().decide(waiting.into(), &Decision::Reject { reason: None }).unwrap();
    desk.sync();
    assert_eq!(desk.body(PREFERENCES), "## Personal\n\n- Window seats.\n- Tea.");

    desk.edit("Window", "Front");
    desk.edit("Front", "Window");
    assert_eq!(desk.facts(State::Candidate), NONE);
    desk.edit("Window", "Back");
    let waiting = desk.id_of("Back seats.");
    desk.owner().decide(waiting.into(), &Decision::Approve).unwrap();
    desk.sync();
    assert_eq!(desk.body(PREFERENCES), "## Personal\n\n- Back seats.\n- Tea.");
    assert_eq!(desk.facts(State::Current), ["Back seats.", "Tea."]);
}

#[test]
fn a_deletion_waits_for_the_owner_by_default() {
    let (mut desk, _) = Desk::with(false, ["Tea.", "Cake."]);
    for (choice, current) in [(DeletionChoice::PutBack, 2), (DeletionChoice::Retire, 1)] {
        desk.save(PREFERENCES, without_line(&desk.read(PREFERENCES), "Tea"));
        assert_eq!(desk.facts(State::Current), ["Cake.", "Tea."]);
        assert_eq!(desk.status().deletions_waiting.facts[0].fact, "Tea.");
        assert!(decide_on_deletions(&mut desk.owner(), choice, None, Some(2)).is_err());
        decide_on_deletions(&mut desk.owner(), choice, None, Some(1)).unwrap();
        assert_eq!(desk.facts(State::Current).len(), current);
        assert_eq!(desk.read(PREFERENCES).contains("Tea"), current == 2);
    }
    assert_eq!((desk.status().deletions_waiting.count, desk.status().deleted.count), (0, 1));
}

#[test]
fn forgetting_what_was_deleted_spares_words_that_were_added_again() {
    let (mut desk, _) = Desk::with(true, ["Tea.", "Cake."]);
    desk.save(PREFERENCES, "");
    desk.add("Tea.");
    decide_on_deletions(
        &mut desk.owner(),
        DeletionChoice::Forget { with_replaced: false },
        None,
        None,
    )
    .unwrap();
    assert_eq!(
        (desk.facts(State::Current), desk.facts(State::History)),
        (vec!["Tea.".into()], vec!["Tea.".into()])
    );
}

#[test]
fn a_refused_edit_stays_and_its_line_is_named() {
    let (mut desk, [tea]) = Desk::with(true, ["Tea."]);
    let secret = format!("Tea with gh{}.", "p_q7Lm2Xv9Rt4Bn8Kd3Wp6Zs1Hy5Jc0Fg7Ua2E");
    desk.edit("Tea.", &secret);
    desk.add("Cake.");
    desk.sync();
    let problems = desk.status().problems;
    assert_eq!(problems[0].place, "knowledge/preferences.md:7");
    assert!(
        problems[0].why.to_string().contains("Secrets are never stored")
            && desk.read(PREFERENCES).contains(&secret)
    );
    assert_eq!(desk.facts(State::Current), ["Cake.", "Tea."]);

    desk.owner().forget(tea, false).unwrap();
    desk.sync();
    assert_eq!(
        (desk.body(PREFERENCES), desk.status().problems),
        ("## Personal\n\n- Cake.".into(), vec![])
    );
}

#[test]
fn a_save_from_an_old_copy_undoes_nothing_that_happened_since() {
    let (mut desk, [tea, cake, _, jam]) = Desk::with(true, ["Tea.", "Cake.", "Milk.", "Jam."]);
    let buffer = desk.read(PREFERENCES);
    desk.owner().replace(tea.into(), "Coffee.").unwrap();
    desk.owner().replace(jam.into(), "Honey.").unwrap();
    desk.owner().forget(cake, false).unwrap();
    desk.add("Bread.");
    desk.sync();
    for milk in ["Oat milk.", "Soy milk."] {
        desk.save(PREFERENCES, buffer.replace("Milk.", milk).replace("Jam.", "Plum jam."));
        assert_eq!(desk.facts(State::Current), ["Bread.", "Coffee.", "Honey.", milk]);
        assert_eq!(desk.facts(State::Candidate), ["Plum jam."], "two corrections of one fact");
        assert!(!desk.read(PREFERENCES).contains("Cake"));
    }
}

#[test]
fn a_page_that_was_moved_away_is_not_deleted() {
    let (mut desk, _) = Desk::with(true, ["Tea."]);
    let (text, aside) = (desk.read(PREFERENCES), desk.path("knowledge/preferences.md~"));
    fs::rename(desk.path(PREFERENCES), &aside).unwrap();
    desk.sync();
    assert_eq!(desk.facts(State::Current), ["Tea."]);
    desk.save(PREFERENCES, text.replace("Tea", "Coffee"));
    assert_eq!(
        (desk.facts(State::Current), desk.status().problems),
        (vec!["Coffee.".into()], vec![])
    );
    fs::remove_file(desk.path(PREFERENCES)).unwrap();
    desk.sync();
    assert_eq!(desk.facts(State::Current), NONE);
}

#[test]
fn a_paused_mirror_still_forgets_and_goes_on_when_the_facts_return() {
    let (mut desk, [tea, ..]) = Desk::with(true, ["Tea.", "Cake.", "Milk.", "Jam."]);
    let text = desk.read(PREFERENCES);
    fs::write(desk.path(PREFERENCES), &text[..text.find("- Cake").unwrap()]).unwrap();
    assert_eq!(desk.pass().1, Some(MirrorPause::Vanished { missing: 3, total: 4 }));
    desk.owner().forget(tea, false).unwrap();
    assert!(desk.pass().1.is_some() && !desk.read(PREFERENCES).contains("Tea"));
    desk.save(PREFERENCES, text);
    assert_eq!(desk.body(PREFERENCES), "## Personal\n\n- Cake.\n- Milk.\n- Jam.");
    assert_eq!(desk.facts(State::Current).len(), 3);
}

#[test]
fn forgetting_takes_a_topic_that_its_deleted_bullet_left_behind() {
    let mut desk = Desk::new(true);
    let id =
        desk.add_draft(Draft { topic: Some("Diagnosis".into()), ..Draft::of("It is private.") });
    desk.sync();
    let people = "knowledge/people.md";
    desk.save(people, without_line(&desk.read(people), "private"));
    desk.owner().forget(id, false).unwrap();
    desk.sync();
    assert_eq!(desk.body(people), "");
}

#[test]
fn a_fact_leaves_when_its_shelf_life_ends() {
    let mut desk = Desk::new(true);
    let now = Arc::new(AtomicI64::new(desk.vault.now()));
    let clock = Arc::clone(&now);
    desk.vault = desk.vault.with_clock(Arc::new(move || clock.load(Ordering::Relaxed)));
    desk.add_draft(Draft { freshness_policy: ttl(60.0).ok(), ..Draft::of("On leave.") });
    desk.sync();
    assert_eq!(desk.status().facts, 1);
    now.fetch_add(61_000, Ordering::Relaxed);
    desk.sync();
    assert_eq!(
        (desk.body("knowledge/people.md"), desk.facts(State::Stale).len()),
        (String::new(), 1)
    );
}

#[test]
fn turning_it_on_over_its_old_files_takes_them_up_again() {
    let (mut desk, [tea, ..]) = Desk::with(true, ["Tea.", "Cake.", "Milk."]);
    super::super::disable_mirror(&mut desk.owner()).unwrap();
    desk.owner().forget(tea, false).unwrap();
    fs::write(
        desk.path(PREFERENCES),
        without_line(&desk.read(PREFERENCES), "Milk").replace("Cake", "Pie"),
    )
    .unwrap();
    let setup = desk.setup.clone();
    enable_mirror(&mut desk.owner(), &setup).unwrap();
    assert_eq!(desk.body(PREFERENCES), "## Personal\n\n- Pie.\n- Milk.");
    assert_eq!(desk.facts(State::Current), ["Milk.", "Pie."]);
}

#[test]
fn an_old_copy_without_its_comments_revives_nothing_forgotten() {
    for applies in [true, false] {
        let (mut desk, [tea, glob, _]) = Desk::with(applies, ["Tea.", "Lint *.ts.", "Cake."]);
        let buffer = desk.body(PREFERENCES).replace('*', "\\*");
        desk.owner().forget(tea, false).unwrap();
        desk.owner().forget(glob, false).unwrap();
        desk.sync();
        desk.save(PREFERENCES, buffer + "\n- Jam.\n");
        let facts = [desk.facts(State::Current), desk.facts(State::Candidate)].concat();
        assert_eq!(facts, ["Cake.", "Jam."]);
        assert!(!desk.read(PREFERENCES).contains("Tea"));
    }
}

#[test]
fn an_old_copy_without_its_ids_revives_nothing_superseded_or_retired() {
    for (applies, is_stamped) in [(true, true), (true, false), (false, true), (false, false)] {
        let (mut desk, [tea, milk, _]) = Desk::with(applies, ["Tea.", "Milk.", "Cake."]);
        let stamp = line_with(&desk.read(PREFERENCES), "vouchsafe mirror").to_owned();
        let buffer =
            format!("{}\n{}", if is_stamped { &stamp } else { "" }, desk.body(PREFERENCES));
        let later = desk.vault.now() + 60_000;
        desk.vault = desk.vault.with_clock(Arc::new(move || later));
        desk.owner().replace(tea.into(), "Coffee.").unwrap();
        desk.owner().decide(milk.into(), &Decision::Retire).unwrap();
        desk.sync();
        desk.save(PREFERENCES, buffer + "\n- Jam.\n");
        let facts = [desk.facts(State::Current), desk.facts(State::Candidate)].concat();
        assert_eq!(facts, ["Cake.", "Coffee.", "Jam."]);
        let page = desk.read(PREFERENCES);
        assert!(page.contains("Coffee") && !page.contains("Tea") && !page.contains("Milk"));
    }
}

#[test]
fn a_formatters_escapes_are_no_edit_but_a_backslash_in_code_is() {
    let (mut desk, _) = Desk::with(true, ["Lint src/*.ts.", "Run `grep a.b`."]);
    desk.edit("src/*", "src/\\*");
    assert_eq!(desk.facts(State::History), NONE);
    desk.edit("a.b", "a\\.b");
    assert_eq!(desk.facts(State::Current), ["Lint src/*.ts.", "Run `grep a\\.b`."]);
}

#[test]
fn letters_that_were_lost_in_saving_are_refused() {
    let fact = "يفضل القهوة and Café";
    for lossy in ["???? ?????? and Café", "يفضل القهوة and Caf\u{fffd}", "???? ?????? or tea"]
    {
        let (mut desk, _) = Desk::with(true, [fact]);
        desk.edit(fact, lossy);
        assert_eq!(desk.facts(State::Current), [fact]);
        assert!(desk.status().problems[0].why.to_string().contains("UTF-8"));
        desk.edit(lossy, "Du thé ?");
        assert_eq!(desk.facts(State::Current), ["Du thé ?"]);
    }
}

#[test]
fn a_bullet_whose_id_strays_to_other_words_keeps_its_fact() {
    for applies in [true, false] {
        let (mut desk, [tea, jam]) = Desk::with(applies, ["I like tea.", "I like jam."]);
        let page = desk.read(PREFERENCES);
        let swapped = page.replace("like tea", "?").replace("like jam", "like tea");
        desk.save(PREFERENCES, swapped.replace("I ?", "I like jam"));
        desk.edit("I like tea. ", "I like tea.\n- I own a bike. ");

        assert_eq!([desk.id_of("I like tea."), desk.id_of("I like jam.")], [tea, jam]);
        let bike = desk.id_of("I own a bike.");
        assert_eq!(desk.owner().show(bike).unwrap().record.supersedes, None);
        let note = if applies { "" } else { " (waiting)" };
        let bullets = format!("- I like jam.\n- I like tea.\n- I own a bike.{note}");
        assert!(desk.body(PREFERENCES).ends_with(&bullets), "{}", desk.read(PREFERENCES));

        desk.edit("I own a bike.", "I own two bikes.");
        desk.edit("I like tea.", "I like green tea.");
        let green = desk.id_of("I like green tea.");
        assert_eq!(desk.owner().show(green).unwrap().record.supersedes, Some(tea));
    }
}
