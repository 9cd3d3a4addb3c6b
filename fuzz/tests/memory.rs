//! What the costliest inputs within the limits take, counted at the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use vouchsafe_core::crdt::{Document, DocumentError};
use vouchsafe_fuzz::targets::{git_files, hook_input, model_reply, transcript};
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
fn the_costliest_inputs_take_bounded_memory() {
    documents();
    texts();
}

fn texts() {
    let filled = |start: &str, unit: &str, megabytes: usize, end: &str| {
        [start, &unit.repeat((megabytes << 20) / unit.len()), end].concat()
    };
    let event = |name| format!("claude-code\n{{\"hook_event_name\":\"{name}\",");
    let (prompt, tool) = (event("UserPromptSubmit"), event("PreToolUse"));
    let tool = tool + r#""tool_name":"Bash","tool_input":{"command":""#;
    let turn = include_str!("../seeds/transcript/claude-code.txt");
    let (hook, git) = (hook_input::TARGET, git_files::TARGET);
    let config = "[remote \"origin\"]\nurl = example.org:app\n";
    for (what, target, input) in [
        (
            "an event of objects",
            &hook,
            filled(&format!(r#"{prompt}"x":["#), r#"{"a":0},"#, 8, r#"0],"prompt":"tea"}"#),
        ),
        ("a prompt of lines", &hook, filled(&format!(r#"{prompt}"prompt":""#), r"a\n", 8, r#""}"#)),
        ("a line of commands", &hook, filled(&tool, "a;", 8, r#""}}"#)),
        ("sections", &git, format!("{config}{}\n# \\\n", "[a]".repeat(140_000))),
        ("patterns", &git, filled(&format!("{config}\n~~\n"), "a\n", 3, "\\")),
        (
            "a record of objects",
            &transcript::TARGET,
            filled(
                &format!("{turn}\n{{\"type\":\"user\",\"message\":{{\"content\":["),
                r#"{"a":0},"#,
                4,
                "0]}}\n",
            ),
        ),
        (
            "a reply of objects",
            &model_reply::TARGET,
            filled(r#"{"summary":"Keep each commit small.","x":["#, r#"{"a":0},"#, 1, "0]}"),
        ),
    ] {
        let before = IN_USE.load(Relaxed);
        PEAK.store(before, Relaxed);
        assert!((target.check)(input.as_bytes()), "{what} was not read");
        let megabytes = (PEAK.load(Relaxed) - before) >> 20;
        println!("{what}: {megabytes} MB");
        assert!(megabytes < MOST_MEGABYTES / 2, "{what} took {megabytes} MB");
    }
}

fn documents() {
    let text = format!(r#""{}""#, "a".repeat(250_000));
    let objects = format!("[{}0]", r#"{"":{"":0}},"#.repeat(20_000));
    for (what, script, refusal) in [
        ("16 MB of text", script(66, &text), None),
        ("more text", script(68, &text), Some(DocumentError::TooLarge)),
        ("many small objects", script(1, &objects), None),
        ("16 MB of small objects", script(66, &objects), Some(DocumentError::TooLarge)),
    ] {
        let documents = [document_from(script.as_bytes(), &[]).expect("a document")];
        assert!(!Document::is_light(&documents[0].bytes), "{what}");
        let (mut scene, before) = (Scene::fresh(), IN_USE.load(Relaxed));
        PEAK.store(before, Relaxed);
        // The second time, it is merged with the first.
        for _ in 0..2 {
            let refused = scene.replica().merge(&documents).expect("a merge").pop();
            assert_eq!(refused.map(|(_, why)| why), refusal, "{what}");
        }
        let megabytes = (PEAK.load(Relaxed) - before) >> 20;
        println!("{what}: {megabytes} MB");
        assert!(megabytes < MOST_MEGABYTES, "{what} took {megabytes} MB");
    }
}
