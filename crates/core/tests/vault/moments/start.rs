//! The starting pack, and what makes up for a client's missing events.

use vouchsafe_core::agent::RuleFile;

use super::*;

const LINT: &str = "Run the linter before each commit.";

fn start() -> HookCall {
    at(Moment::Start)
}

fn fill(scene: &mut Scene, count: usize) {
    for n in 0..count {
        let fact = format!("Rule {n}: {}", "mind the طول of each 🙂 line, ".repeat(4));
        scene.add("app", Draft { topic: Some(format!("Area {}", n / 10)), ..rule(&fact) });
        scene.laptop.clock.advance(1);
    }
}

#[test]
fn it_has_what_was_learnt_and_nothing_loaded_tied_personal_or_foreign() {
    let mut scene = Scene::new();
    scene.add("app", rule(LINT));
    scene.add("app", Draft::of(CENTS));
    scene.add("app", on_command(MIGRATIONS, "make migrate"));
    scene.add("other", Draft { topic: Some("Qzx".into()), ..rule("Ship on Mondays.") });
    let personal = Draft { topic: Some("Health".into()), ..Draft::of("I take a blood thinner.") };
    scene.laptop.owner().add(&personal).unwrap();

    let text = "- Run the **linter**\n  before each commit.".into();
    let loaded = vec![RuleFile { path: scene.path("app/CLAUDE.md"), text, is_whole: true }];
    let told = scene.told(HookCall { loaded: loaded.clone(), ..start() });
    let entries = Vec::from_iter(told.lines().filter(|line| line.starts_with("- ")));
    assert!(entries[0].contains(CENTS), "{told}");
    assert_eq!(entries[1..], ["- facts about the user"]);
    let asked = HookCall { loaded, ..asking("Should I run the linter before each commit?") };
    assert_eq!(scene.told(asked), "");
    assert!(scene.told(elsewhere("two", start())).contains(LINT));
}

#[test]
fn a_full_pack_keeps_its_limit_and_its_lessons_and_ends_with_a_map() {
    let mut scene = Scene::new();
    scene.add("app", Draft::of(CENTS));
    fill(&mut scene, 70);
    let told = scene.told(start());
    assert!((5400..=6000).contains(&told.encode_utf16().count()), "{told}");
    assert!(told.contains(CENTS) && told.contains("Rule 69:") && !told.contains("Rule 0:"));
    let map = told.lines().last().unwrap();
    assert!(map.contains("Area 0") && !map.contains("Area 6"), "{map}");
    assert_eq!(vouchsafe_search::without_packs(&told), "");

    assert_eq!(scene.told(at(Moment::Resume)), "");
    scene.add("app", rule(LINT));
    let resumed = scene.told(at(Moment::Resume));
    assert!(resumed.contains(LINT) && resumed.lines().count() <= 4, "{resumed}");
}

#[test]
fn what_prompts_keep_needing_earns_a_place() {
    let mut scene = Scene::new();
    // Too long to slip into the room that the others leave.
    scene.add("app", rule(&format!("{CENTS}{}", " So it is, and so it was.".repeat(8))));
    scene.laptop.clock.advance(1);
    fill(&mut scene, 70);
    for conversation in ["two", "three"] {
        assert!(!scene.told(elsewhere(conversation, start())).contains(CENTS));
        assert!(scene.told(elsewhere(conversation, asking(QUESTION))).contains(CENTS));
    }
    assert!(scene.told(start()).contains(CENTS));
    scene.laptop.clock.advance(31 * 86_400);
    assert!(!scene.told(start()).contains(CENTS));
}

#[test]
fn a_folder_starts_with_its_own_rules() {
    let mut scene = Scene::new();
    scene.add("app", on_path(MIGRATIONS, "api/**"));
    scene.add("app", on_path(LINT, "api/**/*.ts"));
    scene.add("app", on_path(CENTS, "web/**"));
    assert_eq!(scene.told(start()), "");
    fs::create_dir_all(scene.path("app/api/v1")).unwrap();
    let told = serve(&mut scene, "app/api/v1", start()).context.unwrap();
    assert_eq!([MIGRATIONS, LINT, CENTS].map(|fact| told.contains(fact)), [true, false, false]);
}

#[test]
fn the_person_hears_of_what_waits_and_the_model_does_not() {
    let mut scene = Scene::new();
    assert_eq!(scene.hook(start()), HookAnswer::default());
    scene.laptop.propose("Likes tea.");
    let notice = Some("Vouchsafe: 1 memory waits for your review.".into());
    assert_eq!(scene.hook(start()), HookAnswer { notice, ..HookAnswer::default() });
    assert_eq!(scene.hook(HookCall { subagent: Some("two".into()), ..start() }).notice, None);
}

fn serve(scene: &mut Scene, folder: &str, call: HookCall) -> HookAnswer {
    let (folder, vault) = (scene.path(folder), &mut scene.laptop.vault);
    let mut connection = Connection::new("coder");
    connection.bind_projects(Vec::from_iter(vault.project_at(&folder, Naming::Named).unwrap()));
    let (call, mut answer) = (HookCall { folder: Some(folder), ..call }, HookAnswer::default());
    vault.agent(&mut connection).serve_hook(&call, |given| answer = given).unwrap();
    answer
}

#[test]
fn each_new_summary_brings_the_pack_back_once() {
    let mut scene = Scene::new();
    scene.add("app", rule(LINT));
    scene.hook(start());
    for (summary, is_back) in [("a", true), ("a", false), ("b", true)] {
        let call =
            HookCall { summary: Some(summary.into()), takes_question: false, ..running("ls") };
        assert_eq!(serve(&mut scene, "app", call).context.is_some(), is_back, "{summary}");
    }
}

#[test]
fn a_client_that_can_only_refuse_goes_on_once_and_only_after_the_person_has_agreed() {
    let mut scene = Scene::new();
    scene.add("app", asking_first(on_command(MIGRATIONS, "make migrate")));
    let migrate = || HookCall { asks_by_refusing: true, ..running("make migrate") };
    let notice = || asking("<task-notification>Done</task-notification>");
    let steps = [
        (vec![asking("yes")], true),
        (vec![], true),
        (vec![elsewhere("two", asking("yes")), notice()], true),
        (vec![asking("yes")], false),
        (vec![], true),
        (vec![asking("no")], true),
        (vec![asking("Now the docs.")], true),
        (vec![asking("no"), asking("yes")], true),
        (vec![asking("yes"), asking("Now the docs.")], true),
        (vec![asking("Yes, run the migration.")], false),
        (vec![], true),
    ];
    for (at, (prompts, is_refused)) in steps.into_iter().enumerate() {
        prompts.into_iter().for_each(|prompt| drop(serve(&mut scene, "app", prompt)));
        assert_eq!(serve(&mut scene, "app", migrate()).ask.is_some(), is_refused, "step {at}");
    }

    serve(&mut scene, "app", asking("yes"));
    let other = HookCall { asks_by_refusing: true, ..running("make migrate ENV=production") };
    assert!(serve(&mut scene, "app", other).ask.is_some());
    assert_eq!(serve(&mut scene, "app", migrate()).ask, None);
}
