use std::fs;
use std::path::PathBuf;

use jiff::Timestamp;
use tempfile::TempDir;
use vouchsafe_core::crdt::{DeviceId, Level, Relay, SettingsDocument};
use vouchsafe_core::memory::State;
use vouchsafe_core::owner::Presence;
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::restore::Restored;
use vouchsafe_core::{ErrorCode, Vault};

use crate::journal::DAY;
use crate::laptop::{Clock, Laptop};

struct Backup {
    path: PathBuf,
    _folder: TempDir,
}

impl Backup {
    fn of(laptop: &mut Laptop) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("backup");
        laptop.owner().back_up(&path, false).unwrap();
        Self { path, _folder: folder }
    }

    fn restore(&self, laptop: &mut Laptop) -> Restored {
        laptop.owner().restore_backup(&self.path).unwrap()
    }
}

#[test]
fn a_restore_undoes_nothing_that_came_after_the_backup() {
    let mut laptop = Laptop::new();
    let [tea, locker, _] = ["Tea.", "My locker is zqxjvk.", "Cake."].map(|fact| laptop.add(fact));
    let backup = Backup::of(&mut laptop);
    laptop.replace(tea, "Coffee.");
    laptop.owner().forget(locker, false).unwrap();
    let before = laptop.records(None);
    let Restored { restored, unchanged, still_forgotten, .. } = backup.restore(&mut laptop);
    assert_eq!((restored, unchanged, still_forgotten), (0, 2, 1));
    assert_eq!(laptop.records(None), before);
    assert!(!laptop.any_file_holds("zqxjvk"));
}

#[test]
fn what_another_vaults_backup_has_forgotten_stays_whichever_came_first() {
    let clock = Clock::new();
    let (mut old, mut new) = (Laptop::with_clock(&clock), Laptop::with_clock(&clock));
    old.pair(&mut Laptop::new());
    new.pair(&mut Laptop::new());
    let ids = ["Tea.", "Cake."].map(|fact| old.add(fact));
    new.add("Tea.");
    ids.into_iter().for_each(|id| old.owner().forget(id, false).unwrap());
    let backup = Backup::of(&mut old);
    clock.advance(60);
    new.add("Cake.");
    assert_eq!(backup.restore(&mut new).erased, 0);
    assert_eq!(new.facts(State::Current), ["Cake.", "Tea."]);
}

#[test]
fn a_backup_fills_in_grants_but_overrules_none_and_brings_no_devices() {
    let (mut old, mut new) = (Laptop::new(), Laptop::new());
    for (agent, level) in [("editor", Level::Verifier), ("stranger", Level::None)] {
        old.owner().grant(&GrantChange::to_level(agent, level)).unwrap();
    }
    old.owner().set_relay(&Relay::Public).unwrap();
    old.vault.replica().set_device_id(DeviceId([7; 32])).unwrap();
    old.vault.replica().set_folder(Some("/synced".as_ref())).unwrap();
    new.owner().grant(&GrantChange::to_level("editor", Level::ReadOnly)).unwrap();
    Backup::of(&mut old).restore(&mut new);

    let stored = new.document(SettingsDocument::ID);
    let stored = [(SettingsDocument::ID, stored.bytes)].into();
    let settings = SettingsDocument::load(stored, None).unwrap().read().unwrap();
    let levels: Vec<_> = settings.grants.values().map(|grant| grant.level).collect();
    assert_eq!(levels, [Level::ReadOnly, Level::None]);
    assert_eq!((settings.relay, settings.folder_users.len()), (Relay::Off, 0));
    assert_eq!(new.vault.replica().device_id().unwrap(), None);
}

#[test]
fn a_backup_that_is_cut_or_changed_anywhere_changes_nothing() {
    let (mut old, mut new) = (Laptop::new(), Laptop::new());
    let [gone, _] = ["Tea.", "Cake."].map(|fact| old.add(fact));
    old.owner().forget(gone, false).unwrap();
    let backup = Backup::of(&mut old);
    let sound = fs::read(&backup.path).unwrap();
    for at in 0..sound.len() {
        let mut changed = sound.clone();
        changed[at] ^= 1;
        for bytes in [&sound[..at], &changed] {
            fs::write(&backup.path, bytes).unwrap();
            let refusal = new.owner().restore_backup(&backup.path).unwrap_err();
            assert_eq!(refusal.error_code, ErrorCode::UnreadableFile);
        }
    }
    fs::write(&backup.path, [b"vouchsafe backup 3\n", &sound[19..]].concat()).unwrap();
    assert!(
        new.owner().restore_backup(&backup.path).unwrap_err().to_string().contains("newer version")
    );
    assert_eq!(new.documents(), []);
}

#[test]
fn an_upgrade_is_backed_up_first_and_forgetting_reaches_that_backup() {
    let mut laptop = Laptop::new();
    let [locker, _] = ["My locker is zqxjvk.", "Tea."].map(|fact| laptop.add(fact));
    let home = TempDir::new().unwrap();
    let first_version = rusqlite::Connection::open(home.path().join("vault.db")).unwrap();
    first_version.execute_batch(include_str!("../../../store/migrations/1-documents.sql")).unwrap();
    first_version.execute("ATTACH ? AS filled", [laptop.database().path()]).unwrap();
    let fill = "INSERT INTO documents SELECT * FROM filled.documents;
                PRAGMA user_version = 1; PRAGMA application_id = 0x56534146";
    first_version.execute_batch(fill).unwrap();
    drop(first_version);

    let mut upgraded = Vault::open(home.path()).unwrap();
    let backup = Backup {
        path: home.path().join("backups/before-upgrade-from-001.vouchsafe"),
        _folder: home,
    };
    let holds_it = || String::from_utf8_lossy(&fs::read(&backup.path).unwrap()).contains("zqxjvk");
    assert!(holds_it());
    upgraded.owner(Presence::Window).unwrap().forget(locker, false).unwrap();
    assert!(!holds_it());
    let mut fresh = Laptop::new();
    backup.restore(&mut fresh);
    assert_eq!(fresh.facts(State::Current), ["Tea."]);
}

#[test]
fn limits_come_back_on_a_new_laptop_but_not_where_they_were_lifted() {
    let (mut old, mut new) = (Laptop::new(), Laptop::new());
    let connect = GrantChange::to_level("coder", Level::Propose);
    let (projects, hide_personal) = (Some(vec!["app".into()]), Some(true));
    old.owner().grant(&GrantChange { projects, hide_personal, ..connect.clone() }).unwrap();
    let backup = Backup::of(&mut old);
    let (all_projects, hide_personal) = (Some(true), Some(false));
    old.owner().grant(&GrantChange { all_projects, hide_personal, ..connect }).unwrap();
    new.owner().grant(&GrantChange::to_level("coder", Level::Verifier)).unwrap();
    for (laptop, level, is_limited) in
        [(&mut old, Level::Propose, false), (&mut new, Level::Verifier, true)]
    {
        backup.restore(laptop);
        let row = laptop.owner().agent_named("coder").unwrap();
        let found = (row.write_profile, row.projects.is_some(), row.hide_personal);
        assert_eq!(found, (level, is_limited, is_limited));
    }
}

#[test]
fn only_a_vaults_own_backup_is_written_over_and_only_on_request() {
    let (mut old, mut new) = (Laptop::new(), Laptop::new());
    let tea = old.add("Tea.");
    let backup = Backup::of(&mut old);
    let refusal = new.owner().back_up(&backup.path, true).unwrap_err();
    assert!(refusal.to_string().contains("another vault's backup"), "{refusal}");
    assert_eq!(backup.restore(&mut new).restored, 1);
    new.owner().forget(tea, false).unwrap();
    let refusal = new.owner().back_up(&backup.path, false).unwrap_err();
    assert!(refusal.to_string().contains("an earlier backup"), "{refusal}");
    assert_eq!(new.owner().back_up(&backup.path, true).unwrap().memories, 0);
}

#[test]
fn a_restore_shows_what_it_would_erase_and_erases_no_more() {
    let (mut old, mut new) = (Laptop::new(), Laptop::new());
    let [tea, _] = ["Tea.", "Cake."].map(|fact| old.add(fact));
    Backup::of(&mut old).restore(&mut new);
    let unseen = old.add("Jam.");
    old.owner().forget_each(&[tea, unseen], false).unwrap();
    let backup = Backup::of(&mut old);

    let preview = new.owner().restore_preview(&backup.path).unwrap();
    assert_eq!(Vec::from_iter(preview.erased.iter().map(|it| it.memory_id)), [tea]);
    let refusal = new.owner().restore_as_shown(&backup.path, Some(&[])).unwrap_err();
    assert_eq!(refusal.error_code, ErrorCode::VersionConflict);
    assert_eq!(new.facts(State::Current), ["Cake.", "Tea."]);
    assert_eq!(new.owner().restore_as_shown(&backup.path, Some(&[tea])).unwrap().erased, 1);
    assert_eq!(new.facts(State::Current), ["Cake."]);
}

#[test]
fn a_backups_shorter_retention_costs_no_episode_here() {
    let (mut old, mut new) = (Laptop::new(), Laptop::new());
    old.owner().set_journal_retention(Some(1), None).unwrap();
    new.note("Fixed the header.");
    new.clock.advance(5 * DAY);
    Backup::of(&mut old).restore(&mut new);
    assert_eq!(new.owner().journal_retention().unwrap(), Some(90));
}

impl Laptop {
    /// How many days old each automatic backup is, after today's upkeep.
    fn ages_of_backups(&mut self) -> Vec<i64> {
        self.vault.run_upkeep().unwrap();
        let now = self.clock.now() / 1000;
        let age = |made_at: &str| (now - made_at.parse::<Timestamp>().unwrap().as_second()) / DAY;
        let kept = self.owner().automatic_backups().unwrap().backups;
        kept.iter().map(|backup| age(&backup.made_at)).collect()
    }
}

#[test]
fn a_week_of_days_and_a_month_of_weeks_are_kept_whatever_one_wrong_clock_says() {
    let mut laptop = Laptop::new();
    assert_eq!(laptop.ages_of_backups(), [0; 0]);
    laptop.add("Tea.");
    let mut ages = Vec::new();
    for day in 0..60 {
        laptop.clock.advance(DAY);
        assert!(laptop.vault.needs_upkeep().unwrap());
        ages = laptop.ages_of_backups();
        assert!(!laptop.vault.needs_upkeep().unwrap());
        assert!(ages.len() <= 12 && ages[ages.len() - 1] >= day.min(31), "{ages:?}");
    }
    assert_eq!(ages[..7], [0, 1, 2, 3, 4, 5, 6]);
    for leap in [400, -400] {
        laptop.clock.advance(leap * DAY);
        laptop.vault.run_upkeep().unwrap();
        laptop.clock.advance(-leap * DAY);
        let after = laptop.ages_of_backups();
        assert!(ages.iter().all(|age| after.contains(age)), "{ages:?} became {after:?}");
    }
}

#[test]
fn forgetting_and_expiry_reach_the_daily_backups() {
    let mut laptop = Laptop::new();
    let [locker, _] = ["My locker is zqxjvk.", "Tea."].map(|fact| laptop.add(fact));
    laptop.note("Met qzxwvu.");
    laptop.vault.run_upkeep().unwrap();
    let path = laptop.owner().automatic_backups().unwrap().backups.remove(0).path;
    let holds = |word| String::from_utf8_lossy(&fs::read(&path).unwrap()).contains(word);
    assert!(holds("zqxjvk"));
    laptop.owner().forget(locker, false).unwrap();
    assert_eq!((holds("zqxjvk"), holds("qzxwvu")), (false, true));
    laptop.pass_days(91);
    assert!(!holds("qzxwvu"));
    assert_eq!(Laptop::new().owner().restore_backup(path.as_ref()).unwrap().restored, 1);
}

#[test]
fn an_episode_that_repeats_a_forgotten_fact_is_withheld_in_the_daily_backups_too() {
    let (mut laptop, mut new) = (Laptop::new(), Laptop::new());
    laptop.note("The door guard is Qzxwvu, he said.");
    let guard = laptop.add("The door guard is Qzxwvu.");
    laptop.vault.run_upkeep().unwrap();
    laptop.owner().forget(guard, false).unwrap();
    let path = laptop.owner().automatic_backups().unwrap().backups.remove(0).path;
    new.owner().restore_backup(path.as_ref()).unwrap();
    let entries = new.owner().journal(&Default::default()).unwrap().items;
    assert_eq!(entries[0].tags, ["holds-forgotten-words"]);
}

#[test]
fn what_a_paired_laptop_forgot_goes_unless_it_was_written_after_its_backup() {
    let clock = Clock::new();
    let (mut old, mut new) = (Laptop::with_clock(&clock), Laptop::with_clock(&clock));
    old.pair(&mut new);
    let ids = ["Tea.", "Cake."].map(|fact| old.add(fact));
    new.add("Tea.");
    old.owner().forget_each(&ids, false).unwrap();
    let backup = Backup::of(&mut old);
    clock.advance(60);
    new.add("Cake.");
    assert_eq!(backup.restore(&mut new).erased, 1);
    new.meet(&mut old);
    assert_eq!([old.facts(State::Current), new.facts(State::Current)], [["Cake."]; 2]);
}
