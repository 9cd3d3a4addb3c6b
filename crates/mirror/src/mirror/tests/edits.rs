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
    let (mut laptop, [old]) = Laptop::with(true, ["I like tea."]);
    laptop.save(PREFERENCES, format!("{} Green only.\n", laptop.read(PREFERENCES).trim_end()));
    let new = laptop.id_of("I like tea. Green only.");
    assert_eq!(laptop.owner().show(new).unwrap().record.supersedes, Some(old));
    assert_eq!(laptop.facts(State::Current), ["I like tea. Green only."]);
}

#[test]
fn a_new_bullet_takes_its_scope_type_and_topic_from_where_it_stands() {
    let mut laptop = Laptop::new(true);
    laptop.add_draft(Draft {
        project_id: Some("example.org/team/app".into()),
        ..Draft::of("Known.")
    });
    laptop.sync();
    let page = page_of("example.org/team/app");
    laptop
        .save(&page, laptop.read(&page).replace("Project: app", "My main app") + "- Beside it.\n");
    laptop.save(PROJECTS, "## APP\n\n### CI\n\n- Named.\n\n## garden\n\n- Elsewhere.\n");
    laptop.save(PREFERENCES, "## Travel\n\n- Aisle seats.\n");
    let project = |id| Scope::Project { project_id: ProjectId::new(id) };
    for (fact, scope, memory_type, topic) in [
        ("Known.", project("example.org/team/app"), MemoryType::ProjectLearnedFact, None),
        ("Beside it.", project("example.org/team/app"), MemoryType::ProjectLearnedFact, None),
        ("Named.", project("example.org/team/app"), MemoryType::ProjectLearnedFact, Some("CI")),
        ("Elsewhere.", project("garden"), MemoryType::ProjectLearnedFact, None),
        ("Aisle seats.", Scope::GlobalUser, MemoryType::Preference, Some("Travel")),
    ] {
        let id = laptop.id_of(fact);
        let record = laptop.owner().show(id).unwrap().record;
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
        let (mut laptop, [id]) = Laptop::with(true, ["We chose SQLite."]);
        let (text, decisions) = (laptop.read(PREFERENCES), "knowledge/decisions.md");
        let mut saves = [
            (PREFERENCES, without_line(&text, "SQLite")),
            (decisions, format!("## Personal\n\n### Storage\n\n{}", line_with(&text, "SQLite"))),
        ];
        saves.rotate_left(is_pasted_first.into());
        saves.iter().for_each(|(page, text)| drop(laptop.save(page, text)));
        let record = laptop.owner().show(id).unwrap().record;
        assert_eq!(
            (record.state(), record.memory_type),
            (State::Current, MemoryType::DecisionRationale)
        );
        assert_eq!(record.topic.as_deref(), Some("Storage"));
        assert_eq!((laptop.status().problems, laptop.status().deleted.count), (vec![], 0));
    }
}

#[test]
fn an_edited_copy_of_a_line_is_a_new_fact() {
    let (mut laptop, _) = Laptop::with(true, ["I like tea."]);
    let line = line_with(&laptop.read(PREFERENCES), "tea").to_owned();
    laptop.edit(&line, &(line.replace("tea", "cake") + &line));
    assert_eq!(laptop.facts(State::Current), ["I like cake.", "I like tea."]);
}

#[test]
fn an_edit_that_waits_stays_in_the_file_until_it_is_decided() {
    let (mut laptop, _) = Laptop::with(false, ["Window seats.", "Tea."]);
    laptop.edit("Window", "Aisle");
    laptop.edit("Aisle", "Middle");
    assert_eq!(laptop.body(PREFERENCES), "## Personal\n\n- Middle seats. (waiting)\n- Tea.");
    assert_eq!(laptop.facts(State::Candidate), ["Middle seats."]);
    assert_eq!(laptop.facts(State::Current), ["Tea.", "Window seats."]);

    let waiting = laptop.id_of("Middle seats.");
    laptop.owner().decide(waiting.into(), &Decision::Reject { reason: None }).unwrap();
    laptop.sync();
    assert_eq!(laptop.body(PREFERENCES), "## Personal\n\n- Window seats.\n- Tea.");

    laptop.edit("Window", "Front");
    laptop.edit("Front", "Window");
    assert_eq!(laptop.facts(State::Candidate), NONE);
    laptop.edit("Window", "Back");
    let waiting = laptop.id_of("Back seats.");
    laptop.owner().decide(waiting.into(), &Decision::Approve).unwrap();
    laptop.sync();
    assert_eq!(laptop.body(PREFERENCES), "## Personal\n\n- Back seats.\n- Tea.");
    assert_eq!(laptop.facts(State::Current), ["Back seats.", "Tea."]);
}

#[test]
fn a_deletion_waits_for_the_owner_by_default() {
    let (mut laptop, _) = Laptop::with(false, ["Tea.", "Cake."]);
    for (choice, current) in [(DeletionChoice::PutBack, 2), (DeletionChoice::Retire, 1)] {
        laptop.save(PREFERENCES, without_line(&laptop.read(PREFERENCES), "Tea"));
        assert_eq!(laptop.facts(State::Current), ["Cake.", "Tea."]);
        assert_eq!(laptop.status().deletions_waiting.facts[0].fact, "Tea.");
        assert!(decide_on_deletions(&mut laptop.owner(), choice, None, Some(2)).is_err());
        decide_on_deletions(&mut laptop.owner(), choice, None, Some(1)).unwrap();
        assert_eq!(laptop.facts(State::Current).len(), current);
        assert_eq!(laptop.read(PREFERENCES).contains("Tea"), current == 2);
    }
    assert_eq!((laptop.status().deletions_waiting.count, laptop.status().deleted.count), (0, 1));
}

#[test]
fn forgetting_what_was_deleted_spares_words_that_were_added_again() {
    let (mut laptop, _) = Laptop::with(true, ["Tea.", "Cake."]);
    laptop.save(PREFERENCES, "");
    laptop.add("Tea.");
    decide_on_deletions(
        &mut laptop.owner(),
        DeletionChoice::Forget { with_replaced: false },
        None,
        None,
    )
    .unwrap();
    assert_eq!(
        (laptop.facts(State::Current), laptop.facts(State::History)),
        (vec!["Tea.".into()], vec!["Tea.".into()])
    );
}

#[test]
fn a_refused_edit_stays_and_its_line_is_named() {
    let (mut laptop, [tea]) = Laptop::with(true, ["Tea."]);
    let secret = format!("Tea with gh{}.", "p_q7Lm2Xv9Rt4Bn8Kd3Wp6Zs1Hy5Jc0Fg7Ua2E");
    laptop.edit("Tea.", &secret);
    laptop.add("Cake.");
    laptop.sync();
    let problems = laptop.status().problems;
    assert_eq!(problems[0].place, "knowledge/preferences.md:7");
    assert!(
        problems[0].why.to_string().contains("Secrets are never stored")
            && laptop.read(PREFERENCES).contains(&secret)
    );
    assert_eq!(laptop.facts(State::Current), ["Cake.", "Tea."]);

    laptop.owner().forget(tea, false).unwrap();
    laptop.sync();
    assert_eq!(
        (laptop.body(PREFERENCES), laptop.status().problems),
        ("## Personal\n\n- Cake.".into(), vec![])
    );
}

#[test]
fn a_save_from_an_old_copy_undoes_nothing_that_happened_since() {
    let (mut laptop, [tea, cake, _, jam]) = Laptop::with(true, ["Tea.", "Cake.", "Milk.", "Jam."]);
    let buffer = laptop.read(PREFERENCES);
    laptop.owner().replace(tea.into(), "Coffee.").unwrap();
    laptop.owner().replace(jam.into(), "Honey.").unwrap();
    laptop.owner().forget(cake, false).unwrap();
    laptop.add("Bread.");
    laptop.sync();
    for milk in ["Oat milk.", "Soy milk."] {
        laptop.save(PREFERENCES, buffer.replace("Milk.", milk).replace("Jam.", "Plum jam."));
        assert_eq!(laptop.facts(State::Current), ["Bread.", "Coffee.", "Honey.", milk]);
        assert_eq!(laptop.facts(State::Candidate), ["Plum jam."], "two corrections of one fact");
        assert!(!laptop.read(PREFERENCES).contains("Cake"));
    }
}

#[test]
fn a_page_that_was_moved_away_is_not_deleted() {
    let (mut laptop, _) = Laptop::with(true, ["Tea."]);
    let (text, aside) = (laptop.read(PREFERENCES), laptop.path("knowledge/preferences.md~"));
    fs::rename(laptop.path(PREFERENCES), &aside).unwrap();
    laptop.sync();
    assert_eq!(laptop.facts(State::Current), ["Tea."]);
    laptop.save(PREFERENCES, text.replace("Tea", "Coffee"));
    assert_eq!(
        (laptop.facts(State::Current), laptop.status().problems),
        (vec!["Coffee.".into()], vec![])
    );
    fs::remove_file(laptop.path(PREFERENCES)).unwrap();
    laptop.sync();
    assert_eq!(laptop.facts(State::Current), NONE);
}

#[test]
fn a_paused_mirror_still_forgets_and_goes_on_when_the_facts_return() {
    let (mut laptop, [tea, ..]) = Laptop::with(true, ["Tea.", "Cake.", "Milk.", "Jam."]);
    let text = laptop.read(PREFERENCES);
    fs::write(laptop.path(PREFERENCES), &text[..text.find("- Cake").unwrap()]).unwrap();
    assert_eq!(laptop.pass().1, Some(MirrorPause::Vanished { missing: 3, total: 4 }));
    laptop.owner().forget(tea, false).unwrap();
    assert!(laptop.pass().1.is_some() && !laptop.read(PREFERENCES).contains("Tea"));
    laptop.save(PREFERENCES, text);
    assert_eq!(laptop.body(PREFERENCES), "## Personal\n\n- Cake.\n- Milk.\n- Jam.");
    assert_eq!(laptop.facts(State::Current).len(), 3);
}

#[test]
fn forgetting_takes_a_topic_that_its_deleted_bullet_left_behind() {
    let mut laptop = Laptop::new(true);
    let id =
        laptop.add_draft(Draft { topic: Some("Diagnosis".into()), ..Draft::of("It is private.") });
    laptop.sync();
    let people = "knowledge/people.md";
    laptop.save(people, without_line(&laptop.read(people), "private"));
    laptop.owner().forget(id, false).unwrap();
    laptop.sync();
    assert_eq!(laptop.body(people), "");
}

#[test]
fn a_fact_leaves_when_its_shelf_life_ends() {
    let mut laptop = Laptop::new(true);
    let now = Arc::new(AtomicI64::new(laptop.vault.now()));
    let clock = Arc::clone(&now);
    laptop.vault = laptop.vault.with_clock(Arc::new(move || clock.load(Ordering::Relaxed)));
    laptop.add_draft(Draft { freshness_policy: ttl(60.0).ok(), ..Draft::of("On leave.") });
    laptop.sync();
    assert_eq!(laptop.status().facts, 1);
    now.fetch_add(61_000, Ordering::Relaxed);
    laptop.sync();
    assert_eq!(
        (laptop.body("knowledge/people.md"), laptop.facts(State::Stale).len()),
        (String::new(), 1)
    );
}

#[test]
fn turning_it_on_over_its_old_files_takes_them_up_again() {
    let (mut laptop, [tea, ..]) = Laptop::with(true, ["Tea.", "Cake.", "Milk."]);
    super::super::disable_mirror(&mut laptop.owner()).unwrap();
    laptop.owner().forget(tea, false).unwrap();
    fs::write(
        laptop.path(PREFERENCES),
        without_line(&laptop.read(PREFERENCES), "Milk").replace("Cake", "Pie"),
    )
    .unwrap();
    let setup = laptop.setup.clone();
    enable_mirror(&mut laptop.owner(), &setup).unwrap();
    assert_eq!(laptop.body(PREFERENCES), "## Personal\n\n- Pie.\n- Milk.");
    assert_eq!(laptop.facts(State::Current), ["Milk.", "Pie."]);
}

#[test]
fn an_old_copy_without_its_comments_revives_nothing_forgotten() {
    for applies in [true, false] {
        let (mut laptop, [tea, glob, _]) = Laptop::with(applies, ["Tea.", "Lint *.ts.", "Cake."]);
        let buffer = laptop.body(PREFERENCES).replace('*', "\\*");
        laptop.owner().forget(tea, false).unwrap();
        laptop.owner().forget(glob, false).unwrap();
        laptop.sync();
        laptop.save(PREFERENCES, buffer + "\n- Jam.\n");
        let facts = [laptop.facts(State::Current), laptop.facts(State::Candidate)].concat();
        assert_eq!(facts, ["Cake.", "Jam."]);
        assert!(!laptop.read(PREFERENCES).contains("Tea"));
    }
}

#[test]
fn an_old_copy_without_its_ids_revives_nothing_superseded_or_retired() {
    for (applies, is_stamped) in [(true, true), (true, false), (false, true), (false, false)] {
        let (mut laptop, [tea, milk, _]) = Laptop::with(applies, ["Tea.", "Milk.", "Cake."]);
        let stamp = line_with(&laptop.read(PREFERENCES), "vouchsafe mirror").to_owned();
        let buffer =
            format!("{}\n{}", if is_stamped { &stamp } else { "" }, laptop.body(PREFERENCES));
        let later = laptop.vault.now() + 60_000;
        laptop.vault = laptop.vault.with_clock(Arc::new(move || later));
        laptop.owner().replace(tea.into(), "Coffee.").unwrap();
        laptop.owner().decide(milk.into(), &Decision::Retire).unwrap();
        laptop.sync();
        laptop.save(PREFERENCES, buffer + "\n- Jam.\n");
        let facts = [laptop.facts(State::Current), laptop.facts(State::Candidate)].concat();
        assert_eq!(facts, ["Cake.", "Coffee.", "Jam."]);
        let page = laptop.read(PREFERENCES);
        assert!(page.contains("Coffee") && !page.contains("Tea") && !page.contains("Milk"));
    }
}

#[test]
fn a_formatters_escapes_are_no_edit_but_a_backslash_in_code_is() {
    let (mut laptop, _) = Laptop::with(true, ["Lint src/*.ts.", "Run `grep a.b`."]);
    laptop.edit("src/*", "src/\\*");
    assert_eq!(laptop.facts(State::History), NONE);
    laptop.edit("a.b", "a\\.b");
    assert_eq!(laptop.facts(State::Current), ["Lint src/*.ts.", "Run `grep a\\.b`."]);
}

#[test]
fn letters_that_were_lost_in_saving_are_refused() {
    let fact = "يفضل القهوة and Café";
    for lossy in ["???? ?????? and Café", "يفضل القهوة and Caf\u{fffd}", "???? ?????? or tea"]
    {
        let (mut laptop, _) = Laptop::with(true, [fact]);
        laptop.edit(fact, lossy);
        assert_eq!(laptop.facts(State::Current), [fact]);
        assert!(laptop.status().problems[0].why.to_string().contains("UTF-8"));
        laptop.edit(lossy, "Du thé ?");
        assert_eq!(laptop.facts(State::Current), ["Du thé ?"]);
    }
}

#[test]
fn a_bullet_whose_id_strays_to_other_words_keeps_its_fact() {
    for applies in [true, false] {
        let (mut laptop, [tea, jam]) = Laptop::with(applies, ["I like tea.", "I like jam."]);
        let page = laptop.read(PREFERENCES);
        let swapped = page.replace("like tea", "?").replace("like jam", "like tea");
        laptop.save(PREFERENCES, swapped.replace("I ?", "I like jam"));
        laptop.edit("I like tea. ", "I like tea.\n- I own a bike. ");

        assert_eq!([laptop.id_of("I like tea."), laptop.id_of("I like jam.")], [tea, jam]);
        let bike = laptop.id_of("I own a bike.");
        assert_eq!(laptop.owner().show(bike).unwrap().record.supersedes, None);
        let note = if applies { "" } else { " (waiting)" };
        let bullets = format!("- I like jam.\n- I like tea.\n- I own a bike.{note}");
        assert!(laptop.body(PREFERENCES).ends_with(&bullets), "{}", laptop.read(PREFERENCES));

        laptop.edit("I own a bike.", "I own two bikes.");
        laptop.edit("I like tea.", "I like green tea.");
        let green = laptop.id_of("I like green tea.");
        assert_eq!(laptop.owner().show(green).unwrap().record.supersedes, Some(tea));
    }
}
