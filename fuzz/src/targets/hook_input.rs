//! What a client hands to a hook, through to the answer. The first line names the client.

use serde_json::Value;
use vouchsafe_clients::{HookEvent, Machine, Platform};
use vouchsafe_core::agent::{Connection, HookAnswer};
use vouchsafe_core::crdt::ProjectId;

use crate::scene::{AGENT, OUT_OF_SCOPE};
use crate::{Scene, Target, headed};

pub const TARGET: Target = Target { name: "hook_input", check, made_seeds: Vec::new };

fn check(input: &[u8]) -> bool {
    let Some((client, event)) = headed(input) else { return false };
    let text = String::from_utf8_lossy(event);
    Scene::play(|scene| {
        let home = scene.path("home");
        let machine = Machine { platform: Platform::Linux, home, variables: [].into() };
        let Some(event) = HookEvent::read(&text, client, &machine) else { return false };
        let mut connection = Connection::new(AGENT).at(event.call.moment);
        connection.bind_projects(vec![ProjectId::new("example.org/team/app")]);

        let (before, mut given) = (scene.current(), HookAnswer::default());
        scene.vault.agent(&mut connection).answer_hook(&event.call, |it| given = it).unwrap();
        assert_eq!(scene.current(), before, "a hook changed a fact");
        assert!(!format!("{given:?}").contains(OUT_OF_SCOPE), "{given:?}");
        if let Some(line) = event.answer(&given) {
            let answer: Value = serde_json::from_str(&line).unwrap();
            assert_ne!(answer["hookSpecificOutput"]["permissionDecision"], "allow");
            assert!(!line.contains('\n'), "{line}");
        }
        true
    })
}
