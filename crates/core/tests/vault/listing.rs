//! Filters, sorts and pages, against a plain filter and sort of every record.

use vouchsafe_core::crdt::{AgentId, Freshness, MemoryType, Named, ProjectId, ScopeKind};
use vouchsafe_core::memory::{Draft, Record, State};
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::listing::{Listing, Sort};

use crate::laptop::Laptop;

const DAY: u32 = 86_400;

fn filled() -> Laptop {
    let mut laptop = Laptop::new();
    let mut ids = Vec::new();
    for n in 0..24_u32 {
        laptop.clock.advance(1);
        let fact = format!("IndexedState {n} holds {}.", ["cables", "boxes"][n as usize % 2]);
        let ttl_seconds = [5, 3 * DAY, 40 * DAY].get(n as usize % 5).copied();
        let draft = Draft {
            project_id: [None, Some("shop"), Some("shop/two")][n as usize % 3].map(Into::into),
            workflow_id: (n == 7).then(|| "release".into()),
            memory_type: (n % 4 == 0).then_some(MemoryType::Preference),
            freshness_policy: ttl_seconds.map(|ttl_seconds| Freshness::Ttl { ttl_seconds }),
            ..Draft::of(&fact)
        };
        ids.push(match n % 6 {
            5 => laptop.propose(&fact),
            _ => laptop.owner().add(&draft).unwrap().memory_id,
        });
    }
    let decisions = [
        (9, Decision::Retire),
        (3, Decision::MarkStale),
        (5, Decision::Approve),
        (11, Decision::Reject { reason: None }),
        (1, Decision::Reverify),
    ];
    for (at, decision) in decisions {
        laptop.clock.advance(10);
        laptop.decide(ids[at], decision);
    }
    laptop
}

fn sorted(mut records: Vec<Record>, sort: Sort) -> Vec<String> {
    records.sort_by(|one, other| other.created_at.cmp(&one.created_at));
    let end = |record: &Record| {
        let counts = record.stale_reason.is_none_or(|reason| reason.name() == "expired");
        record.expires_at.clone().filter(|_| counts)
    };
    match sort {
        Sort::Newest => {}
        Sort::Oldest => records.reverse(),
        Sort::Changed => records.sort_by(|one, other| other.changed_at.cmp(&one.changed_at)),
        Sort::Untouched => records.sort_by(|one, other| one.changed_at.cmp(&other.changed_at)),
        Sort::Expiry => records.sort_by_key(|record| (end(record).is_none(), end(record))),
    }
    records.into_iter().map(|record| record.fact).collect()
}

fn in_pages(laptop: &mut Laptop, listing: &Listing) -> Vec<String> {
    let mut facts = Vec::new();
    loop {
        let next = Listing { offset: Some(facts.len() as u32), limit: Some(7), ..listing.clone() };
        let page = laptop.owner().list(&next).unwrap();
        facts.extend(page.items.into_iter().map(|record| record.fact));
        if !page.more {
            return facts;
        }
    }
}

#[test]
fn every_filter_state_and_sort_pages_through_what_it_should() {
    let mut laptop = filled();
    let all = laptop.records(None);
    assert_eq!(all.len(), 24);
    let any = Listing::default;
    type Wanted = fn(&Record) -> bool;
    let filters: [(Listing, Wanted); 7] = [
        (any(), |_| true),
        (Listing { query: Some("cables".into()), ..any() }, |r| r.fact.contains("cables")),
        (Listing { scope: Some(ScopeKind::Project), ..any() }, |r| {
            r.scope.kind() == ScopeKind::Project
        }),
        (Listing { project_id: Some(ProjectId::new("shop")), ..any() }, |r| {
            r.scope.project().is_some_and(|id| id.as_str() == "shop")
        }),
        (Listing { memory_type: Some(MemoryType::Preference), ..any() }, |r| {
            r.memory_type == MemoryType::Preference
        }),
        (Listing { author: Some(AgentId::new("editor")), ..any() }, |r| r.author == "editor"),
        (Listing { expiring: Some(true), ..any() }, |r| {
            r.state() == State::Current
                && r.freshness_policy == Freshness::Ttl { ttl_seconds: 3 * DAY }
        }),
    ];
    for (filter, is_wanted) in filters {
        assert!(all.iter().any(is_wanted), "{filter:?}");
        for state in State::ALL.iter().copied().map(Some).chain([None]) {
            let mut wanted = all.clone();
            wanted.retain(|r| is_wanted(r) && state.is_none_or(|state| state == r.state()));
            for &sort in Sort::ALL {
                let listing = Listing { state, sort: Some(sort), ..filter.clone() };
                assert_eq!(
                    in_pages(&mut laptop, &listing),
                    sorted(wanted.clone(), sort),
                    "{listing:?}"
                );
            }
        }
    }
}
