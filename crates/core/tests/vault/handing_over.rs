//! What one agent is told of another's work.

use serde_json::json;
use vouchsafe_core::agent::{HookCall, Moment};

use crate::laptop::Laptop;
use crate::learning::in_project;

const CAUSE: &str = "The fixture's clock is in local time. Shall I pin it to UTC?";
const FIX: &str = "Pinned it in setup.ts, and twenty runs pass.";

impl Laptop {
    fn told(&mut self, project: &str, conversation: &str, prompt: &str) -> String {
        let call = HookCall {
            moment: Moment::Prompt,
            text: prompt.into(),
            conversation: Some(conversation.into()),
            takes_context: true,
            ..HookCall::default()
        };
        let (mut claude, mut told) = (in_project("claude-code", project), None);
        self.vault.agent(&mut claude).answer_hook(&call, |answer| told = answer.context).unwrap();
        told.unwrap_or_default()
    }
}

fn with_past_work() -> Laptop {
    let mut laptop = Laptop::new();
    laptop.converse("app", &["Why does the checkout test fail at midnight?", CAUSE, "yes", FIX]);
    laptop.converse(
        "app",
        &["Add a CSV export of invoices", "The export works. Its dates are still to do."],
    );
    laptop.open_journal_to("claude-code", true);
    laptop
}

#[test]
fn a_question_about_earlier_work_gets_how_it_ended_once() {
    let mut laptop = with_past_work();
    for prompt in
        ["How did Codex fix the checkout test?", "the checkout test fails at midnight again"]
    {
        let told = laptop.told("app", prompt, prompt);
        assert!([CAUSE, FIX, "unverified", "codex"].iter().all(|it| told.contains(it)), "{told}");
        assert!(!told.contains("CSV"));
        assert_eq!(laptop.told("app", prompt, prompt), "");
    }
    for prompt in ["where did we leave off?", "أين توقفنا؟"] {
        let told = laptop.told("app", prompt, prompt);
        assert!(told.contains("CSV export") && told.contains("dates are still to do"), "{told}");
    }
    assert!(
        laptop.told("app", "new", "Where did we leave off with the checkout test?").contains(FIX)
    );
}

#[test]
fn nothing_else_brings_the_journal_up() {
    let mut laptop = with_past_work();
    for prompt in
        ["yes", "Add a checkout test", "the login test fails", "How did we pick the logo?"]
    {
        assert_eq!(laptop.told("app", prompt, prompt), "", "{prompt}");
    }
    assert_eq!(laptop.told("site", "other", "where did we leave off?"), "");
    for closed in ["codex", "claude-code"] {
        let mut laptop = with_past_work();
        laptop.open_journal_to(closed, false);
        assert_eq!(laptop.told("app", "new", "where did we leave off?"), "", "{closed}");
    }
}

#[test]
fn a_search_that_finds_a_question_gives_its_reply() {
    let search = json!({"query": "checkout midnight", "tier": "JOURNAL"});
    let answer = with_past_work().call(in_project("claude-code", "app"), "search", search);
    assert_eq!(answer["results"][1]["fact"], CAUSE, "{answer}");
}
