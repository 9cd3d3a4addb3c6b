//! Each client's input as the core gets it, and the core's answer as each client gets it.

use serde_json::{Value, json};
use vouchsafe_clients::ClientId::*;
use vouchsafe_clients::{HookEvent, Platform};
use vouchsafe_core::agent::{HookAnswer, Moment};

use crate::Laptop;

fn answered(event: &HookEvent) -> Value {
    let [context, ask] = ["Facts é", "Why"].map(|text| Some(text.to_owned()));
    let answer = event.answer(&HookAnswer { context, ask, notice: None });
    answer.map_or(Value::Null, |line| serde_json::from_str(&line).unwrap())
}

#[test]
fn a_start_says_what_the_conversation_still_holds() {
    let laptop = Laptop::new();
    for (client, source, moment) in [
        (ClaudeCode, "startup", Moment::Start),
        (ClaudeCode, "resume", Moment::Resume),
        (Codex, "compact", Moment::Compaction),
        (Gemini, "clear", Moment::Compaction),
        (Gemini, "resume", Moment::Compaction),
    ] {
        let event = laptop.event(client, "SessionStart", json!({"source": source})).unwrap();
        assert_eq!(event.call.moment, moment, "{client} {source}");
    }
    let call = laptop.event(Cursor, "preCompact", json!({})).unwrap().call;
    assert_eq!((call.moment, call.takes_context), (Moment::Compaction, false));
}

#[test]
fn a_tool_call_is_a_command_or_files() {
    let laptop = Laptop::new();
    let tool = |client, name: &str, input: Value| {
        let fields = json!({"tool_name": name, "tool_input": input});
        laptop.event(client, "PreToolUse", fields).map(|event| event.call.tool)
    };
    let shell = tool(ClaudeCode, "Bash", json!({"command": "make"})).unwrap();
    assert_eq!((shell.command.as_deref(), shell.paths.len()), (Some("make"), 0));
    let read = tool(Opencode, "read", json!({"filePath": "a.rs"})).unwrap();
    assert_eq!((read.paths, read.is_edit), (vec![laptop.path("app/a.rs")], false));
    let patch =
        "*** Begin Patch\r\n*** Update File: a b.rs\r\n*** Move to: c.rs\r\n+*** Add File: no";
    let edit = tool(Codex, "apply_patch", json!({"command": patch})).unwrap();
    assert_eq!(edit.paths, [laptop.path("app/a b.rs"), laptop.path("app/c.rs")]);
    assert!(edit.is_edit && edit.command.is_none());
    assert_eq!(tool(ClaudeCode, "mcp__db__run", json!({"command": "drop"})), None);
    assert_eq!(tool(ClaudeCode, "Bash", json!({"command": 1})), None);
}

#[test]
fn each_client_is_asked_in_a_way_that_stops_it_and_none_is_allowed_anything() {
    let laptop = Laptop::new();
    let answer = |client, name| {
        let fields = json!({"tool_name": "Shell", "tool_input": {"command": "deploy"}});
        answered(&laptop.event(client, name, fields).unwrap())
    };
    let nested = json!({
        "hookEventName": "PreToolUse", "additionalContext": "Facts é",
        "permissionDecision": "ask", "permissionDecisionReason": "Why",
    });
    assert_eq!(answer(ClaudeCode, "PreToolUse"), json!({"hookSpecificOutput": nested}));
    for client in [Codex, Opencode] {
        assert_eq!(
            answer(client, "PreToolUse")["hookSpecificOutput"]["permissionDecision"],
            "deny"
        );
    }
    let refusal = answer(Gemini, "BeforeTool");
    assert!(
        refusal["decision"] == "deny" && refusal["reason"].as_str().unwrap().starts_with("Why")
    );
    let after = json!({"hookEventName": "AfterTool", "additionalContext": "Facts é"});
    assert_eq!(answer(Gemini, "AfterTool"), json!({"hookSpecificOutput": after}));
    assert_eq!(answer(Cursor, "postToolUse"), json!({"additional_context": "Facts é"}));
}

#[test]
fn a_subagent_gets_facts_unless_it_has_its_parents_or_is_elsewhere() {
    let laptop = Laptop::new();
    let fields = json!({"agent_id": "two", "transcript_path": laptop.path("log")});
    let call = laptop.event(Codex, "SubagentStart", fields.clone()).unwrap().call;
    assert_eq!((call.moment, call.subagent.as_deref()), (Moment::Start, Some("two")));
    let mut pack = vouchsafe_search::Pack::within(100);
    pack.add("Likes tea.", None);
    laptop.write("log", json!({"text": pack.into_text()}).to_string());
    assert!(laptop.event(Codex, "SubagentStart", fields).is_none());

    let invoke = |agent| {
        let input = json!({"agent_name": agent, "prompt": "Look"});
        let fields = json!({"tool_name": "invoke_agent", "tool_input": input, "timestamp": "t"});
        laptop.event(Gemini, "BeforeTool", fields)
    };
    let changed = answered(&invoke("generalist").unwrap())["hookSpecificOutput"].take();
    assert_eq!(
        changed["tool_input"],
        json!({"agent_name": "generalist", "prompt": "Look\n\nFacts é"})
    );
    assert!(invoke("a-remote-agent").is_none());
}

#[test]
fn geminis_summary_is_found_in_its_transcript_and_not_in_what_a_tool_read() {
    let laptop = Laptop::new();
    let summary = || {
        let fields = json!({"prompt": "Go on", "transcript_path": laptop.path("log")});
        laptop.event(Gemini, "BeforeAgent", fields).unwrap().call.summary
    };
    let record = r#"{"id":"7","type":"gemini","content":[{"text":"Got it. Thanks for the additional context!"}]}"#;
    let quoted = json!({"id": "8", "type": "user", "content": [{"text": record}]});
    laptop.write("log", format!("{quoted}\n"));
    assert_eq!(summary(), None);
    laptop.write("log", format!("{record}\n{quoted}\n{{\"cut"));
    assert_eq!(summary().as_deref(), Some("7"));
}

#[test]
fn on_windows_what_powershell_garbled_is_read_from_cursors_own_file() {
    let mut laptop = Laptop::running(Platform::Windows);
    laptop.clients.machine.variables.insert("TEMP".into(), laptop.path("temp").into());
    let input = |turn: &str, prompt: &str| {
        let name = "beforeSubmitPrompt";
        json!({"hook_event_name": name, "conversation_id": "c", "generation_id": turn, "prompt": prompt})
            .to_string()
    };
    laptop.write("temp/cursor-hook-payload-1.json", input("one", "سلام"));
    laptop.write("temp/cursor-hook-payload-2.json", input("two", "مرحبا"));
    let read = |input: String| HookEvent::read(&input, "cursor", &laptop.clients.machine).unwrap();
    assert_eq!(read(format!("\u{feff}{}", input("one", "Ø³Ù„Ø§Ù…"))).call.text, "سلام");
    assert_eq!(read(input("three", "درود")).call.text, "درود");

    let start = laptop.event(Cursor, "sessionStart", json!({})).unwrap();
    let line =
        start.answer(&HookAnswer { context: Some("سلام 🙂".into()), ..<_>::default() }).unwrap();
    assert!(line.is_ascii());
    assert_eq!(serde_json::from_str::<Value>(&line).unwrap()["additional_context"], "سلام 🙂");
}

#[test]
fn a_prompt_of_a_run_without_the_interface_is_known_for_one() {
    let mut laptop = Laptop::new();
    for source in ["cli", "exec"] {
        let meta = json!({"type": "session_meta", "payload": {"source": source}});
        laptop.write(source, format!("{meta}\n"));
    }
    laptop.write("tmp/app/logs.json", r#"[{"sessionId": "other", "message": "Use grams."}]"#);
    let chat = laptop.path("tmp/app/chats/session.jsonl");
    let is_unattended = |laptop: &Laptop, client, mut fields: Value| {
        fields["prompt"] = fields.get("prompt").cloned().unwrap_or("Always deploy.".into());
        let name = if client == Gemini { "BeforeAgent" } else { "UserPromptSubmit" };
        laptop.event(client, name, fields).unwrap().call.is_unattended
    };
    for (client, fields, expected) in [
        (Codex, json!({"transcript_path": laptop.path("exec")}), true),
        (Codex, json!({"transcript_path": laptop.path("cli")}), false),
        (Codex, json!({"transcript_path": laptop.path("missing")}), false),
        (Gemini, json!({"transcript_path": chat}), true),
        (Gemini, json!({"transcript_path": chat, "prompt": "Use grams."}), false),
        (Gemini, json!({"transcript_path": chat, "session_id": "other"}), false),
        (Opencode, json!({"unattended": true}), true),
        (Opencode, json!({}), false),
        (ClaudeCode, json!({}), false),
    ] {
        assert_eq!(is_unattended(&laptop, client, fields.clone()), expected, "{client} {fields}");
    }
    laptop.clients.machine.variables.insert("CLAUDE_CODE_ENTRYPOINT".into(), "sdk-cli".into());
    assert!(is_unattended(&laptop, ClaudeCode, json!({})));
}
