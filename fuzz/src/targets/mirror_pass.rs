//! A page saved in the mirror, through a whole pass. The first line is the page's name, with a `!`
//! before it if edits apply at once.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use vouchsafe_core::owner::mirror::MirrorSetup;
use vouchsafe_mirror::{MirrorReport, enable_mirror, mirror_status, run_pass};

use crate::{Scene, Target, headed};

pub const TARGET: Target = Target { name: "mirror_pass", check, made_seeds: Vec::new };

pub(super) const PREFERENCES: &str = "knowledge/preferences.md";
const PAGES: [&str; 4] =
    [PREFERENCES, "knowledge/projects.md", "episodes/2027-01-14.md", "consolidated/2027-W01.md"];

pub(super) struct Mirror(MirrorSetup);

impl Mirror {
    pub fn of(scene: &mut Scene, applies_edits: bool) -> Self {
        let setup = MirrorSetup { folder: scene.path("mirror"), applies_edits };
        enable_mirror(&mut scene.owner(), &setup).unwrap();
        Self(mirror_status(&mut scene.owner()).unwrap().unwrap().setup)
    }

    pub fn path(&self, page: &str) -> PathBuf {
        self.0.folder.join(page)
    }

    pub fn pass(&self, scene: &mut Scene) -> MirrorReport {
        run_pass(&mut scene.owner().mirrored(), &self.0, None, Duration::ZERO).unwrap().0
    }
}

fn check(input: &[u8]) -> bool {
    let Some((title, bytes)) = headed(input) else { return false };
    let (page, applies_edits) = (title.trim_start_matches('!'), title.starts_with('!'));
    if !PAGES.contains(&page) {
        return false;
    }
    let mut scene = Scene::fresh();
    let (mirror, current) = (Mirror::of(&mut scene, applies_edits), scene.current());
    fs::create_dir_all(mirror.path(page).parent().unwrap()).unwrap();
    fs::write(mirror.path(page), bytes).unwrap();
    let first = mirror.pass(&mut scene);
    assert!(applies_edits || scene.current() == current, "an edit got round the review");

    // Saved again as the pass left it, it says nothing new.
    let after = scene.inventory();
    let left = fs::read_to_string(mirror.path(page));
    if let Ok(text) = &left {
        fs::write(mirror.path(page), format!("{text}\n")).unwrap();
    }
    mirror.pass(&mut scene);
    let now = fs::read_to_string(mirror.path(page));
    assert!(scene.inventory() == after, "one pass left {left:?}, and the next {now:?}");
    first.edits > 0
}
