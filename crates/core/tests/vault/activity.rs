//! What the log says that agents did.

use serde_json::json;
use vouchsafe_core::agent::Connection;
use vouchsafe_core::owner::activity::{ActivityListing, CallCategory, CallKind};

use crate::laptop::Laptop;

#[test]
fn the_log_its_filter_and_the_counts_tell_a_repeat_and_the_pause_alike() {
    let mut laptop = Laptop::new();
    let store = |laptop: &mut Laptop, arguments| {
        laptop.call(Connection::new("editor"), "store", arguments);
    };
    laptop.propose("I drink tea.");
    laptop.propose("I drink tea.");
    laptop.owner().set_paused(true).unwrap();
    store(&mut laptop, json!({"fact": "I drink cocoa."}));
    laptop.owner().set_paused(false).unwrap();
    store(&mut laptop, json!({"fact": " "}));

    // The log is written in the background, and the last of it when the vault is closed.
    laptop.restart();
    for _ in 0..100 {
        if laptop.owner().activity(&ActivityListing::default()).unwrap().items.len() < 4 {
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
    }
    let mut listed = |category| {
        let listing = ActivityListing { category: Some(category), ..ActivityListing::default() };
        let rows = laptop.owner().activity(&listing).unwrap().items;
        Vec::from_iter(rows.iter().map(|row| (row.kind, row.error_code.is_some(), row.paused)))
    };
    use CallKind::{Proposed, Repeated};
    assert_eq!(
        listed(CallCategory::Proposals),
        [(Repeated, false, false), (Proposed, false, false)]
    );
    assert_eq!(listed(CallCategory::Refusals), [(Proposed, true, false), (Proposed, true, true)]);
    let [usage] = &laptop.owner().insights().unwrap().use_by_agent[..] else { panic!("one agent") };
    assert_eq!((usage.proposals, usage.refusals), (2, 2));
}
