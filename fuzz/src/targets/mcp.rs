//! Lines from a client, through to the tools on a real vault.

use std::io::Cursor;

use serde_json::{Value, json};
use tokio::io::AsyncReadExt;
use vouchsafe_mcp::Options;

use crate::scene::{AGENT, OUT_OF_SCOPE, open};
use crate::{Scene, Target};

pub const TARGET: Target = Target { name: "mcp", check, made_seeds: Vec::new };

const LAST_ID: &str = "the last request";

fn check(input: &[u8]) -> bool {
    Scene::play(|scene| {
        let (before, records) = (scene.current(), scene.records());
        let answers = answers_to(input, scene);
        for answer in &answers {
            assert_eq!(answer["jsonrpc"], "2.0");
            let code = &answer["result"]["structuredContent"]["error_code"];
            assert_ne!(code, "BACKEND_UNAVAILABLE", "{answer}");
            let is_an_echo = String::from_utf8_lossy(input).contains(OUT_OF_SCOPE);
            assert!(is_an_echo || !answer.to_string().contains(OUT_OF_SCOPE), "{answer}");
        }
        for id in scene.current().iter().filter(|id| !before.contains(id)) {
            let was_there = records.iter().any(|record| record.memory_id == *id);
            assert!(was_there, "an agent made its own words Current");
        }
        let is_served = |answer: &Value| answer["result"]["isError"] == false;
        answers.iter().any(is_served)
    })
}

/// A request whose task panics is never answered, and libFuzzer reports the wait.
fn answers_to(input: &[u8], scene: &Scene) -> Vec<Value> {
    let client = json!({"name": AGENT, "version": "1"});
    let greeting =
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
    let first =
        json!({"jsonrpc": "2.0", "id": "first", "method": "initialize", "params": greeting});
    let ready = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
    let last = json!({"jsonrpc": "2.0", "id": LAST_ID, "method": "ping"});
    let lines = [format!("{first}\n{ready}\n").as_bytes(), input, format!("\n{last}\n").as_bytes()]
        .concat();

    let home = scene.vault.home().to_owned();
    let options = Options {
        after_call: |_| {},
        open_review: |_| false,
        open_vault: Box::new(move || open(&home)),
        agent: Some(AGENT.into()),
        hosts: |_| Vec::new(),
        project: Some("example.org/team/app".into()),
        workflow: None,
        ceiling: None,
        stands_aside: false,
    };
    let (output, mut heard) = tokio::io::duplex(1 << 20);
    let (serve, mut text) =
        (vouchsafe_mcp::serve(options, Cursor::new(lines), output), String::new());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let (served, read) =
        runtime.block_on(async { tokio::join!(serve, heard.read_to_string(&mut text)) });
    served.and(read).unwrap();
    assert!(text.contains(LAST_ID), "the bridge ended early");
    let unbatched = |line: &str| match serde_json::from_str(line).unwrap() {
        Value::Array(answers) => answers,
        answer => vec![answer],
    };
    text.lines().flat_map(unbatched).collect()
}
