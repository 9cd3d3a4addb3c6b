//! Sync through a folder, on real vaults and with no network.

#![expect(clippy::unwrap_used, reason = "a test's helpers may fail as a test does")]

use std::path::Path;

use tempfile::TempDir;
use vouchsafe_core::crdt::{Area, MemoryId, ProjectId, ScopeKind};
use vouchsafe_core::memory::Draft;
use vouchsafe_core::owner::Presence;
use vouchsafe_core::owner::device::Setup;
use vouchsafe_core::owner::keeping::KeepOn;
use vouchsafe_core::owner::listing::Listing;
use vouchsafe_core::replica::Keystore;
use vouchsafe_core::{ErrorCode, Result, Vault};
use vouchsafe_sync::{Opening, SharedVault, Syncer};

struct Laptop {
    vault: Vault,
    syncer: Syncer,
    _home: TempDir,
}

impl Laptop {
    fn named(name: &str) -> Self {
        let home = TempDir::new().unwrap();
        let setup = Setup {
            keystore: Some(Keystore::File),
            device_name: Some(name.into()),
            ..Setup::default()
        };
        let (vault, _) = Vault::init(home.path(), Presence::Window, &setup).unwrap();
        let syncer = Syncer::new(SharedVault::new(Vault::open(home.path()).unwrap()), None);
        Self { vault, syncer, _home: home }
    }

    async fn start(&self, folder: &Path) -> String {
        self.syncer.use_folder(folder.into(), Opening::Plain).await.unwrap().unwrap()
    }

    async fn recover(&self, folder: &Path, phrase: &str) -> Result<()> {
        self.syncer
            .use_folder(folder.into(), Opening::Recover { phrase: phrase.into() })
            .await
            .map(drop)
    }

    fn add(&mut self, fact: &str) -> MemoryId {
        self.vault.owner(Presence::Window).unwrap().add(&Draft::of(fact)).unwrap().memory_id
    }

    fn facts(&mut self) -> Vec<String> {
        let listed = self.vault.owner(Presence::Window).unwrap().list(&Listing::default());
        listed.unwrap().items.into_iter().map(|record| record.fact).collect()
    }
}

#[tokio::test]
async fn a_phrase_goes_with_the_laptop_that_it_was_made_or_typed_on() {
    for (remover, lost, name) in [(1, 0, "maker"), (0, 1, "heir")] {
        let (folder, laptops) = (TempDir::new().unwrap(), ["maker", "heir"].map(Laptop::named));
        let phrase = laptops[0].start(folder.path()).await;
        laptops[1].recover(folder.path(), &phrase).await.unwrap();
        laptops[0].syncer.sync_now().await.unwrap();

        let (remover, lost) = (&laptops[remover], &laptops[lost]);
        assert!(remover.syncer.remove(name.into()).await.unwrap().revoked_phrase);
        lost.syncer.reset().await.unwrap();
        let refusal = lost.recover(folder.path(), &phrase).await.unwrap_err();
        assert_eq!(refusal.error_code, ErrorCode::RecoveryFailed);
        let new = remover.start(folder.path()).await;
        Laptop::named("next").recover(folder.path(), &new).await.unwrap();
    }
}

#[tokio::test]
async fn recovering_erases_nothing_that_either_vault_forgot_before() {
    let (folder, mut laptops) = (TempDir::new().unwrap(), ["old", "new"].map(Laptop::named));
    let phrase = laptops[0].start(folder.path()).await;
    for (laptop, [forgotten, kept]) in
        laptops.iter_mut().zip([["Tea.", "Cake."], ["Cake.", "Tea."]])
    {
        let id = laptop.add(forgotten);
        laptop.vault.owner(Presence::Window).unwrap().forget(id, false).unwrap();
        laptop.add(kept);
    }
    laptops[0].syncer.sync_now().await.unwrap();
    laptops[1].recover(folder.path(), &phrase).await.unwrap();
    for laptop in &mut laptops {
        laptop.syncer.sync_now().await.unwrap();
        assert_eq!(laptop.facts().len(), 2);
    }
}

#[tokio::test]
async fn a_damaged_document_is_mended_from_the_folder_and_never_copied_to_it() {
    let (home, folder) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let setup = Setup { keystore: Some(Keystore::File), ..Setup::default() };
    let (mut vault, _) = Vault::init(home.path(), Presence::Window, &setup).unwrap();
    let mut owner = vault.owner(Presence::Window).unwrap();
    let tea = owner.add(&Draft::of("I drink tea.")).unwrap();
    let locker = owner.add(&Draft::of("My locker is by the door.")).unwrap().memory_id;
    let syncer = Syncer::new(SharedVault::new(Vault::open(home.path()).unwrap()), None);
    syncer.use_folder(folder.path().into(), Opening::Plain).await.unwrap();

    let database = rusqlite::Connection::open(home.path().join("vault.db")).unwrap();
    let cut_short = "UPDATE documents SET bytes = substr(bytes, 1, 50) WHERE id = ?";
    database.execute(cut_short, [tea.memory_id.as_bytes()]).unwrap();
    // Forgetting has the file that holds both written anew.
    owner.forget(locker, false).unwrap();
    syncer.sync_now().await.unwrap();

    assert_eq!(owner.reindex().unwrap(), 0);
    assert_eq!(owner.list(&Listing::default()).unwrap().items, [tea]);
}

fn client() -> Area {
    Area::Project { project_id: ProjectId::new("zqclient") }
}

impl Laptop {
    fn add_for_client(&mut self, fact: &str) {
        let (scope, project_id) = (Some(ScopeKind::Project), Some("zqclient".into()));
        let draft = Draft { scope, project_id, ..Draft::of(fact) };
        self.vault.owner(Presence::Window).unwrap().add(&draft).unwrap();
    }

    fn keep_client_on(&mut self, names: &[&str]) {
        let mut owner = self.vault.owner(Presence::Window).unwrap();
        let devices = names.iter().map(|name| owner.laptop_named(name).unwrap()).collect();
        owner.keep_on(&client(), &KeepOn::Laptops { devices }, true).unwrap();
    }
}

async fn take_turns(laptops: &[Laptop]) {
    for laptop in laptops.iter().cycle().take(3 * laptops.len()) {
        laptop.syncer.sync_now().await.unwrap();
    }
}

#[tokio::test]
async fn a_restricted_project_is_sealed_to_its_keepers_and_called_back_through_the_folder() {
    let (folder, mut laptops) =
        (TempDir::new().unwrap(), ["work", "desk", "home"].map(Laptop::named));
    let phrase = laptops[0].start(folder.path()).await;
    laptops[0].add("I drink tea.");
    laptops[0].add_for_client("The codename is Heron.");
    laptops[0].keep_client_on(&["work"]);
    laptops[0].syncer.sync_now().await.unwrap();
    for laptop in &laptops[1..] {
        laptop.recover(folder.path(), &phrase).await.unwrap();
    }
    take_turns(&laptops).await;
    laptops[0].keep_client_on(&["work", "desk"]);
    take_turns(&laptops).await;
    assert_eq!(laptops.each_mut().map(|laptop| laptop.facts().len()), [2, 2, 1]);
    assert_eq!(laptops[2].syncer.state().await.unwrap().folder.unwrap().problems, []);

    // The phrase opens none of it either.
    let mut heir = Laptop::named("heir");
    heir.recover(folder.path(), &phrase).await.unwrap();
    assert_eq!(heir.facts(), ["I drink tea."]);

    laptops[0].keep_client_on(&["work"]);
    laptops[1].add_for_client("A late change.");
    take_turns(&laptops).await;
    assert_eq!(laptops.each_mut().map(|laptop| laptop.facts().len()), [3, 1, 1]);
}
