//! An AI tool's settings, connected and disconnected. The first line names the tool.

use std::fs;
use std::path::Path;

use vouchsafe_clients::{ClientId, Clients, ConnectionState, Machine, Platform, Terms};
use vouchsafe_core::crdt::Named;

use crate::{Scene, Target, headed};

pub const TARGET: Target = Target { name: "client_config", check, made_seeds: Vec::new };

fn check(input: &[u8]) -> bool {
    let Some((name, settings)) = headed(input) else { return false };
    let Some(client) = ClientId::from_name(name) else { return false };
    Scene::play(|scene| {
        let (home, bridge) = (scene.path("home"), scene.path("vouchsafe"));
        fs::write(&bridge, "").unwrap();
        let machine =
            Machine { platform: Platform::Linux, home: home.clone(), variables: [].into() };
        let clients = Clients { machine, bridge, vault: scene.vault.home().into() };
        let is_taken = connects(scene, &clients, client, settings);
        fs::remove_dir_all(home).unwrap();
        is_taken
    })
}

fn connects(scene: &mut Scene, clients: &Clients, client: ClientId, settings: &[u8]) -> bool {
    let row = || clients.list().into_iter().find(|row| row.client == client).unwrap();
    let file = row().files.remove(0);
    fs::create_dir_all(Path::new(&file).parent().unwrap()).unwrap();
    fs::write(&file, settings).unwrap();
    let was_connected = row().standing != ConnectionState::NotConnected;

    let mut connect = || clients.connect(&mut scene.owner(), client, Terms::default());
    if connect().is_err() {
        assert_eq!(fs::read(&file).unwrap(), settings);
        return false;
    }
    assert_eq!(row().standing, ConnectionState::Connected);
    assert!(connect().unwrap().changed.is_empty());
    clients.disconnect(client).unwrap();
    assert_eq!(row().standing, ConnectionState::NotConnected);
    let (before, after) = (str::from_utf8(settings).unwrap(), fs::read_to_string(&file).unwrap());
    assert!(was_connected || after == before.trim_start_matches('\u{feff}'), "{after:?}");
    true
}
