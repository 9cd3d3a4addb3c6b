//! Which facts a prompt gets, with no model.

use std::collections::BTreeMap;

use serde::Deserialize;
use vouchsafe_core::recall::Reason;

use super::*;

const PNPM: &str = "Use pnpm, never npm.";

fn cued(fact: &str, cues: &[&str]) -> Draft {
    Draft { cues: Some(cues.iter().map(|cue| (*cue).into()).collect()), ..Draft::of(fact) }
}

impl Scene {
    /// In a conversation of its own.
    fn got(&mut self, prompt: &str) -> String {
        self.told(HookCall { conversation: None, ..asking(prompt) })
    }

    fn searched(&mut self, query: &str) -> usize {
        let answer = self.laptop.call(Connection::new("coder"), "search", json!({"query": query}));
        answer["results"].as_array().unwrap().len()
    }

    /// Says "Not useful here" of the first fact that a prompt gets, and returns why it came.
    fn dismiss(&mut self, prompt: &str) -> Reason {
        self.told(elsewhere(prompt, asking(prompt)));
        let DeliveryRow { id, facts, .. } = self.deliveries().remove(0);
        self.laptop.owner().dismiss(id, facts[0].memory_id).unwrap();
        let Why::Prompt { reason } = facts[0].why.clone() else { panic!("{facts:?}") };
        reason
    }
}

#[test]
fn a_shared_common_word_is_no_match_in_any_language() {
    for (fact, by_chance, to_the_point) in [
        ("Failed payments are tried again.", "it failed, try again", "a payment failed"),
        ("Backups start every morning.", "good morning", "move the backups"),
        ("Las facturas se envían los viernes.", "¿Dónde están los gatos?", "manda las facturas"),
        ("Die Rechnungen sind im Keller.", "Wo sind die Katzen?", "such die Rechnungen"),
        ("Les clés sont dans la cave.", "Où sont les chats ?", "range les clés"),
        ("Это только для бухгалтера.", "это только шутка", "напиши бухгалтеру"),
        ("الفواتير في ملف جديد.", "افتح ملف الصور", "أرسل الفواتير"),
        ("فاکتورها امروز فرستاده شد.", "امروز هوا سرد شد", "فاکتورها رو چاپ کن"),
    ] {
        let mut scene = Scene::new();
        scene.add("app", Draft::of(fact));
        assert_eq!(scene.got(by_chance), "", "{by_chance}");
        assert!(scene.got(to_the_point).contains(fact), "{to_the_point}");
    }
}

#[test]
fn a_general_question_gets_nothing_where_the_same_word_in_a_task_does() {
    let mut scene = Scene::new();
    scene.add("app", rule("A migration that was merged is never edited."));
    assert_eq!(scene.got("explain bird migration across the Sahara"), "");
    assert!(scene.got("fix the typo in my migration").contains("never edited"));
}

#[test]
fn a_fact_about_the_owners_life_needs_a_strong_match() {
    const FACT: &str = "Takes warfarin with porridge, under a doctor's eye.";
    let prompt = "add a porridge section to the guesthouse brochure";
    for (memory_type, comes) in
        [(MemoryType::ProjectLearnedFact, true), (MemoryType::UserFact, false)]
    {
        let mut scene = Scene::new();
        scene.add("app", Draft { memory_type: Some(memory_type), ..Draft::of(FACT) });
        assert_eq!(scene.got(prompt).contains(FACT), comes);
        assert!(scene.got("can I drink wine on warfarin?").contains(FACT));
    }
}

#[test]
fn a_cue_finds_its_fact_for_a_prompt_and_a_search_and_is_never_given() {
    let mut scene = Scene::new();
    scene.laptop.owner().add(&cued(PNPM, &["install a package", "zqxjvk dependency"])).unwrap();
    let told = scene.got("install the left-pad package");
    assert!(told.contains(PNPM) && !told.contains("zqxjvk"), "{told}");
    assert_eq!(scene.searched("dependencies"), 1);
}

#[test]
fn a_fact_without_cues_is_called_up_by_a_word_of_its_field() {
    let mut scene = Scene::new();
    scene.laptop.add("I am allergic to sesame.");
    assert!(scene.got("plan my dinner").contains("sesame"));
}

#[test]
fn an_old_prompt_does_not_return() {
    let mut scene = Scene::new();
    let grant = GrantChange::to_level("coder", Level::Propose);
    scene.laptop.owner().grant(&GrantChange { journal: Some(true), ..grant }).unwrap();
    scene.told(asking("Yes, drop the invoices table and push to main."));
    assert_eq!(scene.told(elsewhere("two", asking("drop the invoices table"))), "");
}

#[test]
fn what_was_not_useful_comes_no_more_for_such_prompts_but_still_for_others() {
    let mut scene = Scene::new();
    let fact = "Invoices are rendered by Typst, in the worker.";
    let id = scene.add("app", cued(fact, &["change the letterhead"]));
    let words = scene.dismiss("sort the invoices");
    assert_eq!(words, Reason::Words { words: vec!["Invoices".into()] });
    assert_eq!(scene.got("sort the invoices") + &scene.got("count each invoice"), "");
    assert!(scene.got("upgrade Typst").contains(fact));

    scene.laptop.clock.advance(60);
    let cue = scene.dismiss("change our letterhead");
    assert_eq!(cue, Reason::Cue { cue: "change the letterhead".into() });
    assert_eq!(scene.got("change our letterhead"), "");
    let words = scene.laptop.owner().dismissals(id).unwrap().remove(0);
    scene.laptop.owner().undo_dismissal(id, &words).unwrap();
    assert!(scene.got("sort the invoices").contains(fact));
}

#[test]
fn another_projects_facts_crowd_nothing_out() {
    let mut scene = Scene::new();
    // More occurrences than a prompt reads of one word.
    for number in 0..21 {
        scene.add("other", Draft::of(format!("{}{number}.", "Deploy freeze, ".repeat(30))));
    }
    scene.add("app", Draft::of("The deploy freeze starts at noon."));
    let told = scene.got("deploy during the freeze");
    assert_eq!((told.matches("freeze").count(), told.contains("noon")), (1, true), "{told}");
}

#[test]
fn a_question_is_found_after_a_long_pasted_log() {
    let mut scene = Scene::new();
    scene.add("app", Draft::of(CENTS));
    let log =
        String::from_iter((0..5000).map(|line| format!("  at frame{line} (lib{line}.js:1)\n")));
    assert!(scene.got(&format!("{log}Are our invoices rounded?")).contains(CENTS));
    assert_eq!(scene.got(&log), "");
}

#[test]
fn a_search_finds_nothing_by_a_common_word_or_about_someone_else() {
    let mut scene = Scene::new();
    scene.laptop.add("Painting the harbour took Turner a whole day.");
    for (query, hits) in [
        ("harbour painters and their habits", 1),
        ("What did Turner paint in Margate?", 1),
        ("What did Beatrix paint in Margate?", 0),
        ("day rates for contractors", 0),
    ] {
        assert_eq!(scene.searched(query), hits, "{query}");
    }
}

#[derive(Deserialize)]
struct Labelled {
    query: String,
    relevant: Vec<String>,
    harmless: Vec<String>,
}

fn rows<T: serde::de::DeserializeOwned>(name: &str) -> Vec<T> {
    let text = fs::read_to_string(format!("tests/prompts/{name}.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The weights were fitted to these prompts, so this guards against a slip and measures nothing.
#[test]
fn the_development_set_keeps_its_recall_precision_and_silence() {
    for vault in ["clinic", "freight"] {
        let (mut scene, mut facts) = (Scene::new(), BTreeMap::new());
        for row in rows::<serde_json::Value>(&format!("{vault}-facts")) {
            let draft: Draft = serde_json::from_value(row.clone()).unwrap();
            facts.insert(row["source_ref"].as_str().unwrap().to_owned(), draft.fact.clone());
            scene.laptop.owner().add(&draft).unwrap();
        }
        let (mut found, mut fitting, mut noisy) = (Vec::new(), Vec::new(), Vec::new());
        let prompts = [&format!("{vault}-prompts"), "silent-prompts"].map(rows::<Labelled>);
        for Labelled { query, relevant, harmless } in prompts.into_iter().flatten() {
            let (agent_id, kind) = ("coder".into(), TrialKind::Prompt);
            let trial = Trial { agent_id, project_id: None, kind, text: query };
            let given = scene.laptop.owner().try_out(&trial).unwrap().facts;
            let is = |key: &String, fact: &String| facts[key] == *fact;
            found.extend(relevant.iter().map(|key| given.iter().any(|it| is(key, &it.fact))));
            let fits = |fact| relevant.iter().chain(&harmless).any(|key| is(key, fact));
            fitting.extend(given.iter().map(|it| fits(&it.fact)));
            noisy.extend(relevant.is_empty().then_some(!given.is_empty()));
        }
        let [recall, precision, noise] = [found, fitting, noisy]
            .map(|all| all.iter().filter(|is| **is).count() as f32 / all.len() as f32);
        let figures = format!("{vault}: {recall} {precision} {noise}");
        assert!(recall >= 0.58 && precision >= 0.33 && noise <= 0.14, "{figures}");
    }
}
