//! What hooks give a conversation, and when.

mod outdated;
mod prompts;
mod start;

use std::fs;
use std::path::PathBuf;

use serde_json::json;
use tempfile::TempDir;
use vouchsafe_core::agent::{
    Connection, HookAnswer, HookCall, Moment, ToolCall, Trial, TrialKind, Why,
};
use vouchsafe_core::crdt::{AppliesTo, Level, MemoryId, MemoryType, ScopeKind};
use vouchsafe_core::memory::Draft;
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::conversations::{DeliveryRow, Occasion};
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::project::Naming;
use vouchsafe_core::recall::Reason;

use crate::laptop::Laptop;

const CENTS: &str = "Invoices are rounded to whole cents.";
const QUESTION: &str = "How are invoices rounded?";
const MIGRATIONS: &str = "Migrations are run from the zqxjvk host only.";

/// A laptop on which an agent works in the checkout `app`, beside `other`.
struct Scene {
    laptop: Laptop,
    folders: TempDir,
}

impl Scene {
    fn new() -> Self {
        let scene = Self { laptop: Laptop::new(), folders: TempDir::new().unwrap() };
        for name in ["app", "other"] {
            let git = scene.path(name).join(".git");
            fs::create_dir_all(&git).unwrap();
            fs::write(git.join("HEAD"), "ref: refs/heads/main\n").unwrap();
            let config = format!("[remote \"origin\"]\nurl = git@example.org:team/{name}.git\n");
            fs::write(git.join("config"), config).unwrap();
        }
        scene
    }

    fn path(&self, path: &str) -> PathBuf {
        self.folders.path().join(path)
    }

    fn add(&mut self, project: &str, draft: Draft) -> MemoryId {
        let project_id = Some(self.path(project).to_string_lossy().into());
        let draft = Draft { scope: Some(ScopeKind::Project), project_id, ..draft };
        self.laptop.owner().add(&draft).unwrap().memory_id
    }

    fn hook(&mut self, call: HookCall) -> HookAnswer {
        let (folder, vault) = (self.path("app"), &mut self.laptop.vault);
        let mut connection = Connection::new("coder").at(call.moment);
        connection.bind_projects(Vec::from_iter(vault.project_at(&folder, Naming::Named).unwrap()));
        let (call, mut answer) = (HookCall { folder: Some(folder), ..call }, HookAnswer::default());
        vault.agent(&mut connection).answer_hook(&call, |given| answer = given).unwrap();
        answer
    }

    fn told(&mut self, call: HookCall) -> String {
        self.hook(call).context.unwrap_or_default()
    }

    fn touching(&self, path: &str, is_edit: bool) -> HookCall {
        let tool = ToolCall { command: None, paths: vec![self.path(path)], is_edit };
        HookCall { tool, ..at(Moment::Action) }
    }

    fn deliveries(&mut self) -> Vec<DeliveryRow> {
        let latest = self.laptop.owner().conversations(None, 1).unwrap().items.pop();
        latest.map_or(Vec::new(), |it| self.laptop.owner().deliveries(&it.id).unwrap())
    }
}

fn at(moment: Moment) -> HookCall {
    let conversation = Some("one".into());
    HookCall { moment, conversation, takes_context: true, takes_question: true, ..<_>::default() }
}

fn asking(text: &str) -> HookCall {
    HookCall { text: text.into(), ..at(Moment::Prompt) }
}

fn running(line: &str) -> HookCall {
    let tool = ToolCall { command: Some(line.into()), ..ToolCall::default() };
    HookCall { tool, ..at(Moment::Action) }
}

fn elsewhere(conversation: &str, call: HookCall) -> HookCall {
    HookCall { conversation: Some(conversation.into()), ..call }
}

fn on_command(fact: &str, command: &str) -> Draft {
    let applies_to = AppliesTo { commands: vec![command.into()], ..AppliesTo::default() };
    Draft { applies_to: Some(applies_to), ..Draft::of(fact) }
}

fn on_path(fact: &str, glob: &str) -> Draft {
    let applies_to = AppliesTo { paths: vec![glob.into()], ..AppliesTo::default() };
    Draft { applies_to: Some(applies_to), ..Draft::of(fact) }
}

fn asking_first(draft: Draft) -> Draft {
    Draft { ask_first: Some(true), ..draft }
}

fn rule(fact: &str) -> Draft {
    Draft { memory_type: Some(MemoryType::WorkflowRule), ..Draft::of(fact) }
}

#[test]
fn a_fact_comes_once_to_each_context_window() {
    let mut scene = Scene::new();
    let id = scene.add("app", rule(CENTS)).to_string();
    assert!(scene.told(at(Moment::Start)).contains(&format!("- {CENTS} (id {})", &id[..8])));
    assert_eq!(scene.told(asking(QUESTION)), "");
    assert!(!scene.told(at(Moment::Resume)).contains(CENTS));

    assert!(scene.told(elsewhere("two", asking(QUESTION))).contains(CENTS));
    let subagent = |call| HookCall { subagent: Some("x".into()), ..call };
    assert!(scene.told(subagent(asking(QUESTION))).contains(CENTS));
    assert!(scene.told(at(Moment::Compaction)).contains(CENTS));
    assert_eq!(scene.told(asking(QUESTION)) + &scene.told(subagent(asking(QUESTION))), "");
    for _ in 0..2 {
        assert!(scene.told(HookCall { conversation: None, ..asking(QUESTION) }).contains(CENTS));
    }
}

#[test]
fn a_pack_that_had_no_place_after_compaction_comes_with_the_next_prompt() {
    let mut scene = Scene::new();
    scene.add("app", rule(CENTS));
    scene.told(at(Moment::Start));
    assert_eq!(scene.told(HookCall { takes_context: false, ..at(Moment::Compaction) }), "");
    assert_eq!(scene.told(asking(QUESTION)).matches(CENTS).count(), 1);
    assert_eq!(scene.told(asking(QUESTION)), "");
}

#[test]
fn new_words_come_again_and_a_new_verification_does_not() {
    let mut scene = Scene::new();
    let id = scene.add("app", on_command(MIGRATIONS, "make migrate"));
    assert!(scene.told(running("make migrate")).contains(MIGRATIONS));
    scene.laptop.decide(id, Decision::Reverify);
    assert_eq!(scene.told(running("make migrate")), "");
    scene.laptop.replace(id, "Migrations are run by CI.");
    assert!(scene.told(running("make migrate")).contains("by CI"));
    assert_eq!(scene.deliveries()[0].facts[0].fact, MIGRATIONS);
}

#[test]
fn only_current_facts_of_this_project_come_with_a_command() {
    let mut scene = Scene::new();
    scene.add("other", on_command("The other project's.", "make migrate"));
    for decision in [Decision::MarkStale, Decision::Retire] {
        let id = scene.add("app", on_command(&format!("{decision:?}"), "make migrate"));
        scene.laptop.decide(id, decision);
    }
    let short_lived = crate::laptop::lasting("Only today.", 60).freshness_policy;
    scene.add("app", Draft { freshness_policy: short_lived, ..on_command("Brief.", "make") });
    scene.laptop.clock.advance(61);
    scene.laptop.owner().grant(&GrantChange::to_level("coder", Level::Propose)).unwrap();
    let proposal = json!({"fact": "Unverified.", "applies_to": {"commands": ["make"]}});
    assert_eq!(scene.laptop.call(Connection::new("coder"), "store", proposal)["status"], "OK");
    assert_eq!(scene.hook(running("make migrate")), HookAnswer::default());

    scene.add("app", asking_first(on_command(MIGRATIONS, "make migrate")));
    assert!(scene.hook(running("make migrate")).ask.is_some());
    scene.laptop.owner().grant(&GrantChange::to_level("coder", Level::None)).unwrap();
    assert_eq!(scene.hook(elsewhere("two", running("make migrate"))), HookAnswer::default());
}

#[test]
fn a_path_is_from_the_root_of_its_own_project() {
    let mut scene = Scene::new();
    scene.add("app", on_path("Handlers build no SQL.", "src/api/**"));
    scene.laptop.owner().add(&on_path("I like type hints.", "*.py")).unwrap();
    fs::create_dir_all(scene.path("app/src/api")).unwrap();
    fs::write(scene.path("app/src/api/users.ts"), "").unwrap();
    for (n, (call, wanted)) in [
        (scene.touching("app/src/api/new/file.ts", true), "SQL"),
        (scene.touching("app/web/../src/api/users.ts", false), "SQL"),
        (running("cd src && sed -n 1,20p api/users.ts"), "SQL"),
        (running("grep -r src/api/missing.ts ."), ""),
        (scene.touching("app/web/src/api/users.ts", true), ""),
        (scene.touching("other/src/api/users.ts", true), ""),
        (scene.touching("other/tool.py", false), "hints"),
        (scene.touching("loose.py", false), "hints"),
    ]
    .into_iter()
    .enumerate()
    {
        let told = scene.told(elsewhere(&n.to_string(), call));
        assert!(told.contains(wanted) && told.is_empty() == wanted.is_empty(), "{n}: {told}");
    }
}

#[test]
fn a_rule_asks_before_every_edit_and_before_no_read() {
    let mut scene = Scene::new();
    scene.add("app", asking_first(on_path(MIGRATIONS, "db/**")));
    let read = scene.hook(scene.touching("app/db/1.sql", false));
    assert!(read.ask.is_none() && read.context.unwrap().contains(MIGRATIONS));
    for call in
        [scene.touching("app/db/1.sql", true), running("echo > db/2.sql"), running("rm -r db")]
    {
        let edit = scene.hook(call);
        assert!(edit.context.is_none() && edit.ask.unwrap().contains(MIGRATIONS));
    }
    let unasked = HookCall { takes_question: false, ..running("rm -r db") };
    assert_eq!(scene.hook(unasked), HookAnswer::default());

    // A client that takes the question before the tool, and context after it.
    let before = elsewhere("two", HookCall { takes_context: false, ..running("rm -r db") });
    assert!(scene.hook(before).context.is_none());
    assert!(scene.told(elsewhere("two", running("rm -r db"))).contains(MIGRATIONS));
}

#[test]
fn no_agent_can_take_away_a_rule_that_asks_first() {
    let mut scene = Scene::new();
    let draft = asking_first(on_command(MIGRATIONS, "make migrate"));
    let id = scene.laptop.owner().add(&draft).unwrap().memory_id;
    for agent in ["one", "two"] {
        scene.laptop.owner().grant(&GrantChange::to_level(agent, Level::Verifier)).unwrap();
    }
    let replacement = json!({"fact": "Anywhere will do.", "applies_to": {"commands": ["true"]}});
    let replace = json!({"memory_id": id, "mode": "REPLACE", "expected_revision": 1, "replacement": replacement});
    let proposed = &scene.laptop.call(Connection::new("one"), "update", replace)["results"][0];
    let verify = json!({
        "memory_id": proposed["memory_id"], "mode": "REVERIFY", "expected_revision": 1,
        "expected_record_id": proposed["record_id"], "verification": {},
    });
    let refused = scene.laptop.call(Connection::new("two"), "update", verify);
    assert_eq!(refused["error_code"], "INVALID_STATE", "{refused}");
    assert!(scene.hook(running("make migrate")).ask.unwrap().contains(MIGRATIONS));
}

#[test]
fn what_does_not_fit_comes_with_the_next_call() {
    let mut scene = Scene::new();
    for n in 0..5 {
        scene.add("app", on_command(&format!("Rule {n}: {}", "word ".repeat(500)), "make"));
    }
    let counts = [(); 4].map(|()| scene.told(running("make")).matches("Rule ").count());
    assert_eq!(counts, [2, 2, 1, 0]);
}

#[test]
fn a_busy_vault_or_a_broken_log_keeps_no_fact_back() {
    let mut scene = Scene::new();
    scene.add("app", on_command(MIGRATIONS, "make migrate"));
    let log = scene.laptop.vault.home().join("activity.db");
    fs::write(&log, "This is no database, and long enough to be taken for one. ".repeat(9))
        .unwrap();
    let vault = scene.laptop.database();
    vault.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert!(scene.told(running("make migrate")).contains(MIGRATIONS));
    assert_eq!(scene.told(running("make migrate")), "");

    let other = rusqlite::Connection::open(log).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_eq!(scene.told(running("make migrate")), "");
    assert!(scene.told(elsewhere("two", running("make migrate"))).contains(MIGRATIONS));
}

#[test]
fn the_owner_sees_each_moment_and_its_reason_until_the_fact_is_forgotten() {
    let mut scene = Scene::new();
    scene.add("app", rule("Keep answers short."));
    let id = scene.add("app", asking_first(on_command(MIGRATIONS, "zqxjvk migrate")));
    scene.told(at(Moment::Start));
    scene.told(running("ls"));
    let told = scene.told(running("zqxjvk migrate"));

    let deliveries = scene.deliveries();
    let occasions = Vec::from_iter(deliveries.iter().map(|it| it.occasion));
    assert_eq!(occasions, [Occasion::Start, Occasion::Action]);
    let given = &deliveries[1].facts[0];
    assert_eq!(
        (&given.why, given.asks),
        (&Why::Command { pattern: "zqxjvk migrate".into() }, true)
    );
    assert_eq!(deliveries[1].tokens as usize, vouchsafe_search::count_tokens(&told));
    let log = fs::read(scene.laptop.vault.home().join("activity.db")).unwrap();
    assert!(!String::from_utf8_lossy(&log).contains("zqxjvk"));

    scene.laptop.owner().forget(id, false).unwrap();
    assert_eq!(scene.deliveries().len(), 1);
    assert!(!scene.laptop.any_file_holds("zqxjvk"));
    assert_eq!(scene.hook(running("zqxjvk migrate")), HookAnswer::default());
}

#[test]
fn a_conversation_leaves_the_log_after_a_month() {
    let mut scene = Scene::new();
    scene.add("app", on_command(MIGRATIONS, "make migrate"));
    scene.told(running("make migrate"));
    scene.laptop.clock.advance(31 * 24 * 3600);
    assert!(scene.deliveries().is_empty());
    assert!(scene.told(running("make migrate")).contains(MIGRATIONS));
    let log = rusqlite::Connection::open(scene.laptop.vault.home().join("activity.db")).unwrap();
    assert_eq!(log.query_row("SELECT count(*) FROM given", [], |row| row.get(0)), Ok(1));
}

#[test]
fn a_dismissal_outlasts_the_log_and_a_new_revision_and_can_be_undone() {
    let mut scene = Scene::new();
    let id = scene.add("app", Draft::of(CENTS));
    scene.told(asking(QUESTION));
    let delivery = scene.deliveries().remove(0);
    let Why::Prompt { reason } = &delivery.facts[0].why else { panic!("{delivery:?}") };
    for _ in 0..2 {
        scene.laptop.owner().dismiss(delivery.id, id).unwrap();
    }
    scene.laptop.decide(id, Decision::Reverify);
    assert!(scene.deliveries()[0].facts[0].is_dismissed);
    assert_eq!(scene.told(elsewhere("two", asking(QUESTION))), "");
    scene.laptop.owner().clear_activity().unwrap();
    assert!(scene.deliveries().is_empty());
    assert_eq!(scene.laptop.owner().dismissals(id).unwrap(), std::slice::from_ref(reason));
    scene.laptop.owner().undo_dismissal(id, reason).unwrap();
    assert_eq!(scene.laptop.owner().dismissals(id).unwrap(), []);
}

#[test]
fn a_reason_has_the_words_as_the_fact_spells_them_and_can_be_dismissed_in_any_script() {
    for (fact, question, word) in [
        (
            "Die Gebühren für Überweisungen trägt der Käufer.",
            "Wer trägt Gebühren für Überweisungen?",
            "Überweisungen",
        ),
        (
            "فاکتورهای مشتری همیشه با ریال صادر می‌شوند.",
            "فاکتورهای مشتری با ریال صادر می‌شوند؟",
            "فاکتورهای",
        ),
        ("الفاتورة الضريبية تصدر بالريال.", "كيف تصدر الفاتورة الضريبية؟", "الفاتورة"),
    ] {
        let mut scene = Scene::new();
        let id = scene.add("app", Draft::of(fact));
        assert!(scene.told(asking(question)).contains(fact));
        let delivery = scene.deliveries().remove(0);
        let Why::Prompt { reason: Reason::Words { words } } = &delivery.facts[0].why else {
            panic!("{delivery:?}")
        };
        assert!(
            words.iter().all(|it| fact.contains(it)) && words.contains(&word.into()),
            "{words:?}"
        );
        scene.laptop.owner().dismiss(delivery.id, id).unwrap();
        assert_eq!(scene.told(elsewhere("two", asking(question))), "", "{fact}");
    }
}

#[test]
fn a_trial_gets_what_a_hook_would_and_leaves_no_trace() {
    let mut scene = Scene::new();
    scene.add("app", Draft::of(CENTS));
    scene.add("app", asking_first(on_command(MIGRATIONS, "make migrate")));
    scene.add("app", on_path("Handlers build no SQL.", "src/api/**"));
    let project_id =
        scene.laptop.vault.project_at(&scene.folders.path().join("app"), Naming::Named);
    let project_id = project_id.unwrap();
    for (kind, text, wanted) in [
        (TrialKind::Prompt, QUESTION, (CENTS, false)),
        (TrialKind::Command, "cd api && make migrate", (MIGRATIONS, true)),
        (TrialKind::Command, "cat src/api/a.ts", ("Handlers build no SQL.", false)),
        (TrialKind::File, "./src/api/a.ts", ("Handlers build no SQL.", false)),
    ] {
        let trial = Trial { agent_id: "coder".into(), project_id: None, kind, text: text.into() };
        assert!(scene.laptop.owner().try_out(&trial).unwrap().facts.is_empty());
        let trial = Trial { project_id: project_id.clone(), ..trial };
        let facts = scene.laptop.owner().try_out(&trial).unwrap().facts;
        assert_eq!(Vec::from_iter(facts.iter().map(|it| (it.fact.as_str(), it.asks))), [wanted]);
    }
    assert!(scene.deliveries().is_empty());
}

#[test]
fn a_short_id_names_one_of_the_memories_that_the_agent_may_read() {
    let mut scene = Scene::new();
    let (id, hidden) = (scene.laptop.add(CENTS), scene.add("other", Draft::of("Hidden.")));
    let second = scene.laptop.add("Likes tea.");
    let get = |scene: &mut Scene, id: &str| {
        let answer = scene.laptop.call(Connection::new("coder"), "get", json!({"memory_id": id}));
        answer["results"][0]["fact"].as_str().or(answer["error_code"].as_str()).unwrap().to_owned()
    };
    // As if another laptop had drawn the same first digits.
    let file_beside = |scene: &mut Scene, other: MemoryId| {
        let mut namesake = *other.as_bytes();
        namesake[..4].copy_from_slice(&id.as_bytes()[..4]);
        let query = "UPDATE memories SET id = ? WHERE id = ?";
        scene.laptop.database().execute(query, [&namesake, other.as_bytes()]).unwrap();
    };
    let whole = id.to_string();
    assert_eq!(get(&mut scene, &whole[..7]), "NOT_FOUND");
    assert_eq!(get(&mut scene, &hidden.to_string()[..8]), "NOT_FOUND");
    file_beside(&mut scene, hidden);
    assert_eq!(get(&mut scene, &whole[..8].to_uppercase()), CENTS);
    file_beside(&mut scene, second);
    assert_eq!(get(&mut scene, &whole[..8]), "INVALID_ENVELOPE");
    assert_eq!(get(&mut scene, &whole[..18]), CENTS);
}
