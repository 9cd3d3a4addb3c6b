//! What the end-to-end tests of the folder cannot reach: damage inside the database.

use tempfile::TempDir;
use vouchsafe_core::Vault;
use vouchsafe_core::memory::Draft;
use vouchsafe_core::owner::Presence;
use vouchsafe_core::owner::device::Setup;
use vouchsafe_core::owner::listing::Listing;
use vouchsafe_core::replica::Keystore;
use vouchsafe_sync::{Opening, SharedVault, Syncer};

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
