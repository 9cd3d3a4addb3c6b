use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_facts_read_back_as_written(
        facts in prop::collection::vec(
            prop::collection::vec(
                prop::sample::select(&[
                    "a", " ", "\n", "\n\n", "- ", "1. ", "## ", "```", "---", "<!--", "-->", "\t", "<<<<<<< ",
                    "<!-- id:0123456789ab -->", "<!-- vouchsafe mirror 9", "é", "<!--\\ id:", " <!-- details {} -->", "*(stale)* ", "\\",
                ][..]),
                1..8,
            ),
            1..5,
        )
    ) {
        let facts: Vec<_> = facts.iter().map(|parts| parts.concat().trim().to_owned()).filter(|f| !f.is_empty()).collect();
        for (fact, state) in facts.iter().zip([None, Some(StateMark::Stale)].into_iter().cycle()) {
            let written = Bullet::exported(fact, state, Details::new()).source;
            let lines = Vec::from_iter(written.lines());
            let parts = Vec::from_iter(read(&lines));
            let [(0, Part::Bullet(bullet))] = &parts[..] else { panic!("{written}") };
            prop_assert_eq!(bullet.as_exported(), (fact.as_str(), state));
        }

        let bullets = (1..).zip(&facts).map(|(id, fact)| Bullet::new(fact, ShortId(id), false, id == 2)).collect();
        let mut page = Page::titled("Page");
        page.add([(Position { scope: "Personal".into(), topic: "Tea".into() }, bullets)].into());
        page.stamp(1);
        let text = page.print().0;
        let read = Page::read(&text).unwrap();
        prop_assert_eq!(read.print().0, text);
        let bullets = read.bullets.into_iter().flatten().map(|bullet| (bullet.id.unwrap().0, bullet.text));
        prop_assert_eq!(Vec::from_iter(bullets), Vec::from_iter((1..).zip(facts)));
    }
}

#[test]
fn details_are_found_wherever_editing_has_left_them() {
    let comment = r#"<!-- details {"private":true} -->"#;
    for (saved, text) in [
        (format!("- One. {comment}\n  Two."), "One.\nTwo."),
        (format!("- One. {comment} Two."), "One. Two."),
        (format!("- One,\n  two. {comment}"), "One,\ntwo."),
    ] {
        let bullet = Bullet::read(&Vec::from_iter(saved.lines()));
        assert_eq!((bullet.text.as_str(), &bullet.details["private"]), (text, &true.into()));
    }
}
