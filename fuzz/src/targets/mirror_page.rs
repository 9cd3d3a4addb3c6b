//! The mirror's page reader by itself, which is far quicker than a pass.

use vouchsafe_markdown::Page;

use crate::Target;

pub const TARGET: Target = Target { name: "mirror_page", check, made_seeds: Vec::new };

fn check(input: &[u8]) -> bool {
    // A page is decoded first, which leaves only `\n` as a line end.
    let Some(text) = str::from_utf8(input).ok().filter(|text| !text.contains('\r')) else {
        return false;
    };
    let Ok(mut page) = Page::read(text) else { return false };
    let (printed, _) = page.print();
    assert_eq!(printed.trim_end_matches('\n'), text.trim_end_matches('\n'));

    let before = bullets(&page);
    page.prune(true);
    page.stamp(1);
    let again = Page::read(&page.print().0).unwrap();
    assert_eq!(again.edition, Some(1));
    assert_eq!(bullets(&again), before, "tidying the page changed what it says");
    !before.is_empty()
}

fn bullets(page: &Page) -> Vec<(String, Option<i64>)> {
    let bullets = page.bullets.iter().flatten();
    bullets.map(|bullet| (bullet.text.clone(), bullet.id.map(|id| id.0))).collect()
}
