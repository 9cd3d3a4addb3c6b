//! The owner's preferences, and the desktop.

use vouchsafe_clients::{Login, Machine, stable_path};
use vouchsafe_core::Result;
use vouchsafe_core::crdt::{Freshness, MemoryType};
use vouchsafe_core::owner::preferences::UsualShelfLife;
use vouchsafe_core::vault::preferences::{Language, Preferences, PreferencesChange};
use vouchsafe_ipc::Destination;

use crate::app::App;

calls! {
    app;

    preferences() -> Preferences { app.vault(|vault| vault.preferences()) }
    set_preferences(change: PreferencesChange) -> Preferences {
        app.owner(|owner| owner.set_preferences(&change))
    }
    environment_language() -> Language { Ok(Preferences::default().spoken()) }
    paused() -> bool { app.owner(|owner| owner.paused()) }
    set_paused(paused: bool) -> () { app.owner(|owner| owner.set_paused(paused)) }

    shelf_lives() -> Vec<UsualShelfLife> { app.owner(|owner| owner.shelf_lives()) }
    set_shelf_life(memory_type: MemoryType, freshness: Option<Freshness>) -> () {
        app.owner(|owner| owner.set_shelf_life(memory_type, &freshness.unwrap_or_default()))
    }
    suggested_shelf_life(fact: String) -> Option<Freshness> {
        Ok(vouchsafe_core::freshness::suggested_shelf_life(&fact))
    }

    start_at_login() -> bool { with_login(app, |login| login.is_on()) }
    set_start_at_login(on: bool) -> () {
        with_login(app, |login| match on {
            true => login.start_app(&stable_path()?, app.network.flags()).map(drop),
            false => login.remove().map(drop),
        })
    }
    take_destination() -> Option<Destination> { Ok(app.window.take_destination()) }
    quit() -> () {
        app.window.quit();
        Ok(())
    }
}

fn with_login<T>(app: &App, work: impl FnOnce(Login) -> Result<T>) -> Result<T> {
    let home = app.vault(|vault| Ok(vault.home().to_owned()))?;
    work(Login::new(&Machine::this()?, &home))
}
