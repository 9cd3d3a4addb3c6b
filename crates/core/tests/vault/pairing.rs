//! Whose words a forgetting reaches: those of the laptops that were paired at the time.

use proptest::prelude::*;
use vouchsafe_core::memory::State;
use vouchsafe_core::owner::decide::Decision;

use crate::laptop::Laptop;

const TEA: &str = "I drink tea.";

fn forget_tea(laptop: &mut Laptop) {
    let tea = laptop.add(TEA);
    laptop.owner().forget(tea, false).unwrap();
}

#[test]
fn words_forgotten_before_two_vaults_met_stay_in_the_other() {
    for had_keys in [false, true] {
        let (mut home, mut work) = (Laptop::new(), Laptop::new());
        if had_keys {
            home.pair(&mut Laptop::new());
            work.pair(&mut Laptop::new());
        }
        forget_tea(&mut home);
        let tea = work.add(TEA);
        home.pair(&mut work);
        home.meet(&mut work);
        assert_eq!([home.facts(State::Current), work.facts(State::Current)], [[TEA]; 2]);

        let retired = work.owner().undoably(|owner| owner.decide(tea.into(), &Decision::Retire));
        work.owner().undo(&retired.unwrap().undo.unwrap()).unwrap();
        work.meet(&mut home);
        assert_eq!(home.facts(State::Current), [TEA]);
    }
}

#[test]
fn the_very_same_memory_goes_although_the_vaults_were_not_paired() {
    let (mut home, mut work) = (Laptop::new(), Laptop::new());
    let tea = home.add(TEA);
    work.receive(&[home.document(tea)]);
    home.owner().forget(tea, false).unwrap();
    home.pair(&mut work);
    home.meet(&mut work);
    assert_eq!(work.records(None), []);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    /// 0 forgets while paired with 1, which has a twin. 2 has one too, and pairs with 1 later.
    #[test]
    fn in_any_order_and_by_any_clock_only_the_paired_laptops_twin_goes(
        sends in prop::collection::vec((0..3_usize, 0..3_usize), 0..6),
        days in prop::array::uniform3(-400..400_i64),
    ) {
        let mut laptops = days.map(|days| {
            let laptop = Laptop::new();
            laptop.clock.advance(days * 86_400);
            laptop
        });
        let [home, work, stranger] = &mut laptops;
        home.pair(work);
        stranger.pair(&mut Laptop::new());
        let (twin, kept) = (work.add(TEA), stranger.add(TEA));
        forget_tea(home);
        work.pair(stranger);

        for (from, to) in sends.into_iter().chain([(0, 1), (2, 1), (1, 0), (1, 2)]) {
            let documents = laptops[from].documents();
            laptops[to].receive(&documents);
        }
        for laptop in &mut laptops {
            let ids = Vec::from_iter(laptop.records(None).iter().map(|record| record.memory_id));
            prop_assert_eq!(ids, [kept]);
            prop_assert!(laptop.document(twin).entry.is_tombstone);
        }
    }
}
