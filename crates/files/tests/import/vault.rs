//! Import and export on a real vault.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use vouchsafe_core::memory::{Draft, Record, State};
use vouchsafe_core::owner::advice::Advice;
use vouchsafe_core::owner::export::Selection;
use vouchsafe_core::owner::import::ImportOptions;
use vouchsafe_core::owner::journal::Episode;
use vouchsafe_core::owner::listing::Listing;
use vouchsafe_core::owner::{Owner, Presence};
use vouchsafe_core::vault::ServiceLink;
use vouchsafe_core::{ErrorCode, Vault};
use vouchsafe_files::{ExportFormat, ImportOutcome, Input, Progress, export_to, import_input};

use crate::{Folder, facts};

pub fn vault_in(folder: &Folder) -> Vault {
    vouchsafe_files::follow_rule_files();
    Vault::open(&folder.path("vault")).unwrap()
}

pub fn import(owner: &mut Owner, text: &str, options: &ImportOptions) -> ImportOutcome {
    let input = Input { text: Some(text.into()), ..Input::default() };
    import_input(owner, &input, options, &Progress::default()).unwrap()
}

pub fn approving() -> ImportOptions {
    ImportOptions { approve: true, ..ImportOptions::default() }
}

pub fn records(owner: &mut Owner, state: Option<State>) -> Vec<Record> {
    let mut records = owner.list(&Listing { state, ..Listing::default() }).unwrap().items;
    records.sort_by(|one, other| one.fact.cmp(&other.fact));
    records
}

pub fn texts(owner: &mut Owner, state: Option<State>) -> Vec<String> {
    records(owner, state).into_iter().map(|record| record.fact).collect()
}

#[test]
fn cancelling_after_a_batch_was_written_leaves_nothing() {
    struct CancelsAtFirstWrite(Arc<Progress>);
    impl ServiceLink for CancelsAtFirstWrite {
        fn changed(&self) {
            self.0.cancel();
        }
        fn is_running(&self) -> bool {
            false
        }
    }
    let (folder, progress) = (Folder::with(&[]), Arc::new(Progress::default()));
    let mut vault = vault_in(&folder).with_service(CancelsAtFirstWrite(Arc::clone(&progress)));
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let text = Some((0..600).map(|n| format!("Fact {n}.\n")).collect());
    let outcome = import_input(owner, &Input { text, ..Input::default() }, &approving(), &progress);
    assert_eq!(outcome.unwrap_err().error_code, ErrorCode::Cancelled);
    assert!(texts(owner, None).is_empty() && owner.imports().unwrap().is_empty());
}

#[test]
fn a_private_row_makes_the_same_words_private() {
    let folder = Folder::with(&[]);
    let mut vault = vault_in(&folder);
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let row =
        |private| json!({"fact": "The rate is 500.", "project_id": "app", "private": private});
    for (stated, private) in [(false, false), (true, true), (false, true)] {
        import(owner, &row(stated).to_string(), &approving());
        assert_eq!(Vec::from_iter(records(owner, None).iter().map(|it| it.private)), [private]);
    }
}

#[test]
fn a_preview_counts_as_the_import_does_and_writes_nothing() {
    let folder = Folder::with(&[]);
    let mut vault = vault_in(&folder);
    let owner = &mut vault.owner(Presence::Window).unwrap();
    owner.add(&Draft::of("Tea.")).unwrap();
    for dry_run in [true, true, false] {
        assert_eq!(texts(owner, None), ["Tea."]);
        let options = ImportOptions { dry_run, ..ImportOptions::default() };
        let report = import(owner, "Tea.\nJam.\nJAM.", &options).report;
        assert_eq!((report.imported, report.duplicates), (1, 2));
        assert_eq!(report.preview.len(), usize::from(dry_run));
    }
}

#[test]
fn the_preview_says_what_will_be_private() {
    let folder = Folder::with(&[
        ("app/CLAUDE.local.md", "- Local.\n\n@rates.md"),
        ("app/rates.md", "- Included."),
        ("app/CLAUDE.md", "- Shared."),
        (".gemini/tmp/app/memory/rates.md", "- Remembered."),
        ("a.csv", "fact,private,project\nTicked.,x,app\nUnticked.,no,app"),
        ("a.jsonl", r#"{"fact": "Cleared.", "private": false}"#),
        ("b.jsonl", r#"{"fact": "Set.", "project_id": "app", "private": true}"#),
    ]);
    let mut vault = vault_in(&folder);
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let names = ["app/CLAUDE.local.md", "app/CLAUDE.md", ".gemini", "a.csv", "a.jsonl", "b.jsonl"];
    let input = Input { paths: names.map(|name| folder.path(name)).into(), ..Input::default() };
    let options = ImportOptions { dry_run: true, ..ImportOptions::default() };
    let report = import_input(owner, &input, &options, &Progress::default()).unwrap().report;
    let with =
        |private| report.preview.iter().filter(move |it| it.private == private).map(|it| &*it.fact);
    assert_eq!(
        Vec::from_iter(with(true)),
        ["Local.", "Remembered.", "Ticked.", "Set.", "Included."]
    );
    assert_eq!(Vec::from_iter(with(false)), ["Shared.", "Unticked.", "Cleared."]);
}

#[test]
fn a_cited_line_is_no_secret_whatever_its_file_is_named_after() {
    let folder = Folder::with(&[
        ("in/Login Flow Notes.md", "- One."),
        ("in/API Design.md", "- Two."),
        ("in/Password Rules.md", "- Three."),
    ]);
    let mut vault = vault_in(&folder);
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let input = Input { paths: vec![folder.path("in")], ..Input::default() };
    let report = import_input(owner, &input, &approving(), &Progress::default()).unwrap().report;
    assert_eq!((report.imported, report.skipped), (3, vec![]));
}

#[test]
fn advice_points_out_what_does_not_belong() {
    use Advice::{ChangesDaily, InRepository, NoReason};
    let folder = Folder::with(&[
        ("app/README.md", "# App\nInvoices are rendered by the **billing** worker.\n"),
        ("app/package.json", "{\n\"dependencies\": {\n\"svelte\": \"^5.1\"\n}}"),
    ]);
    let cases = [
        ("The build is failing on main today.", Some(ChangesDaily)),
        ("أعملُ حاليًا على صفحة الدفع.", Some(ChangesDaily)),
        ("امروز تست‌ها خراب‌اند.", Some(ChangesDaily)),
        ("Always date a note with today in mind.", None),
        ("We decided on Postgres.", Some(NoReason)),
        ("We decided on Postgres because we need its locks.", None),
        ("قررنا استخدام Postgres.", Some(NoReason)),
        ("قررنا استخدام Postgres لأنه أسرع.", None),
        ("تصمیم گرفتیم Postgres را نگه داریم.", Some(NoReason)),
        ("تصمیم گرفتیم Postgres را نگه داریم چون سریع است.", None),
        ("Invoices are rendered by the billing worker.", Some(InRepository)),
        ("The front end uses Svelte.", Some(InRepository)),
        ("الواجهة تستخدم Svelte.", Some(InRepository)),
        ("The front end uses Figma.", None),
        ("We use Svelte, but never its stores.", None),
    ];
    let mut vault = vault_in(&folder);
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let project_id = Some(folder.path("app").display().to_string());
    let options = ImportOptions { dry_run: true, project_id, approve: false };
    let report = import(owner, &cases.map(|(fact, _)| fact).join("\n"), &options).report;
    let given = report.preview.iter().map(|it| (it.fact.as_str(), it.advice.first().copied()));
    assert_eq!(Vec::from_iter(given), cases);

    for (lines, advice) in [(200, vec![]), (201, vec![Advice::LongRuleFile])] {
        let report =
            import(owner, &format!("# Rules\n{}", "- Be brief.\n".repeat(lines - 1)), &options)
                .report;
        assert_eq!(Vec::from_iter(report.advice.iter().map(|it| it.advice)), advice);
    }
}

#[test]
fn markdown_is_grouped_by_scope_and_topic_and_reads_back() {
    let folder = Folder::with(&[]);
    let mut vault = vault_in(&folder);
    let owner = &mut vault.owner(Presence::Window).unwrap();
    import(
        owner,
        "fact,topic,project_id\n\"Check:\n- lint\",CI,app\nLikes tea.,,\nTag it.,CI,app",
        &approving(),
    );
    export_to(owner, &folder.path("out.md"), ExportFormat::Md, Selection::default()).unwrap();
    let written = std::fs::read_to_string(folder.path("out.md")).unwrap();
    assert_eq!(
        String::from_iter(written.split_inclusive('\n').filter(|it| !it.contains("<!-- details"))),
        "# Memories\n\n<!-- vouchsafe export 1 -->\n\n## Personal\n\n- Likes tea.\n\n## Project: app\n\n### CI\n\n- Check:\n  - lint\n- Tag it.\n"
    );
    assert_eq!(facts(&folder.read("out.md")), ["Likes tea.", "Check:\n- lint", "Tag it."]);

    let own =
        export_to(owner, &folder.path("vault/vault.db"), ExportFormat::Md, Selection::default());
    assert_eq!(own.unwrap_err().error_code, ErrorCode::UnwritableFile);
}

fn carry(from: &mut Owner, to: &mut Owner, format: ExportFormat) -> ImportOutcome {
    let folder = Folder::with(&[]);
    let everything = Selection { state: None, with_journal: true, project_id: None };
    export_to(from, &folder.path("out"), format, everything).unwrap();
    let input = Input { paths: vec![folder.path("out")], ..Input::default() };
    import_input(to, &input, &approving(), &Progress::default()).unwrap()
}

#[test]
fn markdown_imports_back_with_its_words_scope_and_state() {
    let (folder, other) = (Folder::with(&[]), Folder::with(&[]));
    let (mut vault, mut other) = (vault_in(&folder), vault_in(&other));
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let other = &mut other.owner(Presence::Window).unwrap();
    let rows = [
        json!({"fact": "Yak is here"}),
        json!({"fact": "*(stale)* is a mark\n\n## Personal\n- so is this", "topic": "Marks"}),
        json!({"fact": "Bills by Stripe", "project_id": "github.com/a/shop"}),
        json!({"fact": "# Bills by post", "project_id": "github.com/b/shop"}),
        json!({"fact": "Tag it", "project_id": "app", "workflow_id": "release"}),
        json!({"fact": "Be brief", "scope": "CROSS_PROJECT_WORKFLOW"}),
        json!({"fact": "Has no shell", "agent_id": "editor"}),
    ];
    import(owner, &rows.map(|row| row.to_string()).join("\n"), &approving());
    import(owner, "Jam.", &ImportOptions::default());
    assert_eq!(carry(owner, other, ExportFormat::Md).report.imported, 8);
    let kept = |owner: &mut Owner| {
        let all = records(owner, None).into_iter();
        Vec::from_iter(all.map(|it| (it.state(), it.fact, it.scope, it.topic)))
    };
    assert_eq!(kept(other), kept(owner));
    assert_eq!(carry(other, owner, ExportFormat::Md).report.duplicates, 8);

    let retired = "<!-- vouchsafe export 1 -->\n## Personal\n- *(no longer holds)* Tea.";
    let report = import(owner, retired, &approving()).report;
    assert_eq!(
        (report.imported, &*report.skipped[0].why.to_string()),
        (0, "The file marks it as retired")
    );
}

#[test]
fn the_mirror_imports_with_its_scopes() {
    let page = "# Projects\n\n<!-- vouchsafe mirror 1, written then -->\n\n## Project: shop\n\n\
                ### Pay\n\n- Stripe <!-- id:1a2b3c4d5e6f -->\n  - live\n\n## blog\n- Hugo\n";
    let reading = crate::read("projects.md", page);
    assert_eq!(facts(&reading), ["Stripe\n- live", "Hugo"]);
    assert_eq!(reading.all("project_id"), ["shop", "blog"]);
    assert_eq!(reading.all("topic"), ["Pay", ""]);
    let week = crate::read("2024-W19.md", page.replace("Projects", "2024-W19"));
    assert_eq!((&*week.dates()[0], &*week.all("project_id")[0]), ("2024-05-06T00:00:00Z", "shop"));
}

#[test]
fn a_page_of_the_mirror_doubles_no_episode_and_revives_none() {
    let folder = Folder::with(&[]);
    let mut vault = vault_in(&folder);
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let [kept, forgotten, edited] = ["Shipped.", "Called.", "Met."].map(|text| {
        let date = Some("2024-05-08T09:30:00Z".into());
        let episode = Episode { text: text.into(), date, ..Episode::default() };
        owner.add_episode(&episode).unwrap().memory_id
    });
    owner.forget(forgotten, false).unwrap();
    let mut page = "# 2024-05-08\n\n<!-- vouchsafe mirror 1 -->\n\n## Personal\n\n".to_owned();
    for (text, id) in [("Shipped.", kept), ("Called.", forgotten), ("Met Ann.", edited)] {
        page += &format!("- {text} <!-- id:{:.12} -->\n", id.to_string().replace('-', ""));
    }
    std::fs::write(folder.path("2024-05-08.md"), page).unwrap();
    let input = Input { paths: vec![folder.path("2024-05-08.md")], ..Input::default() };
    let report = import_input(owner, &input, &approving(), &Progress::default()).unwrap().report;
    assert_eq!((report.journal, report.duplicates), (1, 2));
}

#[test]
fn an_episode_keeps_its_outcome_and_its_week_gets_no_second_summary() {
    let (folder, other) = (Folder::with(&[]), Folder::with(&[]));
    let (mut vault, mut other) = (vault_in(&folder), vault_in(&other));
    let owner = &mut vault.owner(Presence::Window).unwrap();
    let other = &mut other.owner(Presence::Window).unwrap();
    let summary = |date: &str| {
        json!({
            "fact": "- Deployed.", "tier": "JOURNAL", "journal_kind": "summary",
            "created_at": date, "scope": "PROJECT", "project_id": "app", "episodes": ["1"],
        })
    };
    let episode = json!({
        "fact": "Deployed.\nTwice.", "tier": "JOURNAL", "outcome": "failed",
        "created_at": "2024-05-08T09:30:00Z", "project_id": "app",
    });
    let week = summary("2024-05-06T00:00:00Z");
    for (file, imported) in [(format!("{week}\n{episode}"), 1), (week.to_string(), 0)] {
        let report = import(owner, &file, &approving()).report;
        assert_eq!((report.imported, report.skipped.len()), (imported, 1));
    }
    for format in [ExportFormat::Jsonl, ExportFormat::Csv, ExportFormat::Md] {
        assert_eq!(carry(owner, other, format).report.journal, 1);
        let mut outcomes = Vec::new();
        let note = |record: &Record| {
            outcomes.push(json!(record.outcome));
            Ok(())
        };
        other
            .export(Selection { state: None, with_journal: true, project_id: None }, |_| (), note)
            .unwrap();
        assert_eq!(outcomes, ["failed"]);
        assert_eq!(carry(other, owner, format).report.duplicates, 1);
        other.undo_import(None).unwrap();
    }
    let alone = summary("2024-05-13T00:00:00Z").to_string();
    assert_eq!(import(owner, &alone, &approving()).report.imported, 1);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn csv_and_jsonl_import_back_to_the_same_memories(
        awkward in proptest::collection::vec("[=+@'\"#,;\n\t é語-]{0,4}[a-z]{1,3}[\",;\n]{0,3}", 25),
    ) {
        let (folder, other) = (Folder::with(&[]), Folder::with(&[]));
        let (mut vault, mut other) = (vault_in(&folder), vault_in(&other));
        let owner = &mut vault.owner(Presence::Window).unwrap();
        let other = &mut other.owner(Presence::Window).unwrap();
        let rows = awkward.iter().enumerate().map(|(n, text)| json!({
            "fact": text, "topic": text, "tags": [text, "x"], "subject": format!("s{n}"), "confidence": 0.5,
            "project_id": "app", "source_ref": text, "freshness_policy": {"kind": "ttl", "ttl_seconds": 999},
        }).to_string());
        import(owner, &rows.collect::<Vec<_>>().join("\n"), &approving());
        let kept = |it: Record| (
            (it.fact, it.topic, it.tags, it.subject, it.confidence, it.scope, it.memory_type),
            (it.freshness_policy, it.source_provenance.source_ref, it.created_at),
        );
        for format in [ExportFormat::Csv, ExportFormat::Jsonl] {
            export_to(owner, &folder.path("out"), format, Selection::default()).unwrap();
            let input = Input { paths: vec![folder.path("out")], ..Input::default() };
            import_input(other, &input, &approving(), &Progress::default()).unwrap();
            let sent = Vec::from_iter(records(owner, None).into_iter().map(kept));
            let arrived = Vec::from_iter(records(other, None).into_iter().map(kept));
            prop_assert_eq!(arrived, sent);
            other.undo_import(None).unwrap();
        }
    }
}
