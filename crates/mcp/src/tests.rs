//! The bridge over pipes in memory, on a real vault.

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream, duplex};
use vouchsafe_core::Vault;

use crate::lines::MAX_LINE_BYTES;
use crate::{Options, serve};

const PIPE_BYTES: usize = 1 << 16;

struct Client {
    input: DuplexStream,
    output: BufReader<DuplexStream>,
    folder: TempDir,
}

fn request(id: u32, method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params})
}

fn status(id: u32) -> Value {
    request(id, "tools/call", json!({"name": "memory_status", "arguments": null}))
}

impl Client {
    async fn connect(capabilities: Value) -> Self {
        let folder = TempDir::new().unwrap();
        let home = folder.path().join("vault");
        let open_vault = Box::new(move || Vault::open(&home));
        let options = Options {
            open_vault,
            after_call: |_| {},
            open_review: |_| false,
            agent: None,
            hosts: |_| Vec::new(),
            project: None,
            workflow: None,
            ceiling: None,
            stands_aside: false,
        };
        let ((input, its_input), (its_output, output)) = (duplex(PIPE_BYTES), duplex(PIPE_BYTES));
        tokio::spawn(serve(options, its_input, its_output));

        let mut client = Self { input, output: BufReader::new(output), folder };
        let hello = json!({
            "protocolVersion": "2025-03-26",
            "capabilities": capabilities,
            "clientInfo": {"name": "coder", "version": "1"},
        });
        client.ask(request(0, "initialize", hello)).await;
        client.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"})).await;
        client
    }

    async fn send(&mut self, line: impl ToString) {
        self.input.write_all((line.to_string() + "\n").as_bytes()).await.unwrap();
    }

    async fn receive(&mut self) -> Value {
        let mut line = String::new();
        self.output.read_line(&mut line).await.unwrap();
        serde_json::from_str(&line).unwrap()
    }

    async fn ask(&mut self, line: impl ToString) -> Value {
        self.send(line).await;
        self.receive().await
    }

    /// Answers the bridge's question with a new checkout of this remote.
    async fn give_root(&mut self, name: &str) {
        let root = self.folder.path().join(name);
        std::fs::create_dir_all(root.join(".git")).unwrap();
        std::fs::write(root.join(".git/HEAD"), "").unwrap();
        let config = format!("[remote \"origin\"]\nurl = https://example.org/{name}");
        std::fs::write(root.join(".git/config"), config).unwrap();
        let question = self.receive().await;
        assert_eq!(question["method"], "roots/list");
        let result = json!({"roots": [{"uri": root}]});
        self.send(json!({"jsonrpc": "2.0", "id": question["id"], "result": result})).await;
    }
}

#[tokio::test]
async fn the_five_tools_are_listed_within_6000_bytes() {
    let mut client = Client::connect(json!({})).await;
    let listed = &client.ask(request(1, "tools/list", json!({}))).await["result"];
    assert_eq!(listed["tools"].as_array().unwrap().len(), 5);
    assert!(listed.to_string().len() <= 6000, "{}", listed.to_string().len());
}

#[tokio::test]
async fn a_message_is_read_however_its_line_is_framed() {
    let mut client = Client::connect(json!({})).await;
    let ping = request(1, "ping", json!({}));
    assert_eq!(client.ask(format!("\u{feff}{ping}\r")).await["id"], 1);
    assert_eq!(client.ask(format!("\n \nnot JSON\n{ping}")).await["result"], json!({}));

    let batch = client.ask(json!([ping, request(2, "ping", json!({}))])).await;
    assert_eq!(batch.as_array().unwrap().len(), 2);

    client.input.write_all(ping.to_string().as_bytes()).await.unwrap();
    client.input.shutdown().await.unwrap();
    assert_eq!(client.receive().await["id"], 1);
}

#[tokio::test]
async fn what_is_too_large_or_broken_is_refused_under_its_id_and_the_session_goes_on() {
    let mut client = Client::connect(json!({})).await;
    let bulk = "x".repeat(MAX_LINE_BYTES);
    for line in [
        format!(r#"{{"jsonrpc":"2.0","id":7,"method":"ping","params":{{"a":"{bulk}"}}}}"#),
        format!(r#"{{"method":"ping","params":{{"a":"{bulk}"}},"jsonrpc":"2.0","id":7}}"#),
        r#"{"jsonrpc":"2.0","id":7,"method":"ping","params":{"a":"#.into(),
    ] {
        let refusal = client.ask(line).await;
        assert_eq!((&refusal["id"], &refusal["error"]["code"]), (&json!(7), &json!(-32600)));
    }
    let too_many = Value::Array(vec![json!({}); 1001]);
    assert_eq!(client.ask(too_many).await["error"]["code"], -32600);
    assert_eq!(client.ask(request(8, "ping", json!({}))).await["id"], 8);
}

#[tokio::test]
async fn the_project_follows_the_clients_roots() {
    let mut client = Client::connect(json!({"roots": {"listChanged": true}})).await;
    for name in ["app", "site"] {
        client.give_root(name).await;
        let answer = &client.ask(status(1)).await["result"]["structuredContent"];
        assert_eq!(answer["agent_id"], "coder");
        assert_eq!(answer["project_id"], format!("example.org/{name}"));
        client.send(json!({"jsonrpc": "2.0", "method": "notifications/roots/list_changed"})).await;
    }
}
