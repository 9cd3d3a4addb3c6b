//! What the costliest documents within the limits take, counted at the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use vouchsafe_core::crdt::{Document, DocumentError};
use vouchsafe_fuzz::{Scene, document_from};

const MOST_MEGABYTES: usize = 256;

static IN_USE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[expect(unsafe_code, reason = "each call goes to the system's allocator as it came")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(IN_USE.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// A memory of `count` revisions, each with this JSON in a field of some later version.
fn script(count: usize, later: &str) -> String {
    let tea = include_str!("../scene/1-tea.txt").lines().nth(1).unwrap_or_default();
    let revision = |number| {
        let numbered = tea.replace("111111111111", &format!("{number:012}"));
        numbered.replacen('{', &format!(r#"{{"later":{later},"#), 1) + "\n"
    };
    "knowledge 6\n".to_owned() + &String::from_iter((0..count).map(revision))
}

/// One test, since the count is of the whole process.
#[test]
fn a_document_is_merged_or_refused_in_bounded_memory() {
    let text = format!(r#""{}""#, "a".repeat(250_000));
    let objects = format!("[{}0]", r#"{"":{"":0}},"#.repeat(20_000));
    for (what, script, refusal) in [
        ("16 MB of text", script(66, &text), None),
        ("more text", script(68, &text), Some(DocumentError::TooLarge)),
        ("many small objects", script(1, &objects), None),
        ("16 MB of small objects", script(66, &objects), Some(DocumentError::TooLarge)),
    ] {
        let documents = [document_from(script.as_bytes(), &[]).unwrap()];
        assert!(!Document::is_light(&documents[0].bytes), "{what}");
        let (mut scene, before) = (Scene::fresh(), IN_USE.load(Relaxed));
        PEAK.store(before, Relaxed);
        // The second time, it is merged with the first.
        for _ in 0..2 {
            let refused = scene.replica().merge(&documents).unwrap().pop();
            assert_eq!(refused.map(|(_, why)| why), refusal, "{what}");
        }
        let megabytes = (PEAK.load(Relaxed) - before) >> 20;
        println!("{what}: {megabytes} MB");
        assert!(megabytes < MOST_MEGABYTES, "{what} took {megabytes} MB");
    }
}
