//! An import's outcome, as a person reads it.

use vouchsafe_core::one_line;
use vouchsafe_core::owner::advice::Advice;
use vouchsafe_core::owner::import::{
    ImportOptions, ImportUndone, PastImport, Previewed, UndoPreview,
};
use vouchsafe_files::ImportOutcome;

use crate::words::{FACT_COLUMNS, counted, lines, memories, scope};

const LINES_SHOWN: usize = 20;

pub fn imported(outcome: &ImportOutcome, options: &ImportOptions) -> String {
    let report = &outcome.report;
    let facts = (report.imported - report.journal) as usize;
    let held_back = report.held_back.len();
    let mut what = match options.approve {
        true => counted(facts - held_back, "Current fact", "Current facts"),
        false => counted(facts, "Candidate", "Candidates"),
    };
    if held_back > 0 {
        what += &format!(" and {}", counted(held_back, "Candidate", "Candidates"));
    }
    if report.journal > 0 {
        what += &format!(
            " and {}",
            counted(report.journal as usize, "journal entry", "journal entries")
        );
    }
    let verb = if options.dry_run { "Would import" } else { "Imported" };
    let left_out = report.skipped.len() + report.more_skipped as usize;
    let mut text =
        vec![format!("{verb} {what}; {} already there; {left_out} left out.", report.duplicates)];

    let mut section = |title: &str, items: Vec<String>, total: usize| {
        text.extend((!items.is_empty()).then(|| format!("\n{title}:")));
        text.extend(items.iter().map(|item| format!("  {item}")));
        text.extend(
            (!items.is_empty() && total > items.len())
                .then(|| format!("  … and {} more", total - items.len())),
        );
    };
    let scopes = report.scopes.iter().map(|it| format!("{}: {}", scope(&it.scope), it.count));
    section("Scope", scopes.collect(), 0);
    section(
        "New",
        report.preview.iter().take(LINES_SHOWN).map(previewed).collect(),
        report.imported as usize,
    );
    section(
        "Left out",
        report.skipped.iter().map(|it| format!("{}: {}", it.place, it.why)).collect(),
        left_out,
    );
    let risks = report.held_back.iter().map(|it| format!("{}: {}", it.place, it.risk));
    let title = "Not approved, as they seem to tell agents to";
    section(title, risks.take(LINES_SHOWN).collect(), held_back);
    let advice = report.advice.iter().map(|it| format!("{}: {}", it.place, advice(it.advice)));
    section("Worth a second look", advice.take(LINES_SHOWN).collect(), report.advice.len());
    let guessed = outcome
        .files
        .iter()
        .filter_map(|it| Some(format!("{}: {}", it.path, it.code_page.as_ref()?)));
    section("Not in Unicode (if the letters are wrong, pass --encoding)", guessed.collect(), 0);

    let hints = [
        (
            outcome.has_ambiguous_dates,
            "To read the unclear dates, pass --dates day-first or --dates month-first.",
        ),
        (
            (facts > 0 && !options.approve || held_back > 0) && !options.dry_run,
            "Review them in the window, or with `vouchsafe review`.",
        ),
        (
            report.journal > 0 && !options.approve,
            "Journal entries need no review: agents that may read the journal get them at once.",
        ),
        (report.import_id.is_some(), "To take it back, run `vouchsafe import --undo`."),
    ];
    let hints: Vec<_> =
        hints.into_iter().filter(|(applies, _)| *applies).map(|it| it.1.to_owned()).collect();
    text.extend((text.len() > 1 && !hints.is_empty()).then(String::new));
    lines(text.into_iter().chain(hints))
}

fn previewed(previewed @ Previewed { place, fact, .. }: &Previewed) -> String {
    let place = place.rsplit(['/', '\\']).next().unwrap_or(place);
    let private = if previewed.private { ", private" } else { "" };
    format!("{place}: {}  [{}{private}]", one_line(fact, FACT_COLUMNS), scope(&previewed.scope))
}

pub fn advice(advice: Advice) -> &'static str {
    match advice {
        Advice::ChangesDaily => {
            "This may change within days. Give it a shelf life, or leave it out"
        }
        Advice::InRepository => "The repository probably states this, and agents can read it there",
        Advice::NoReason => "This decision gives no reason. Add why",
        Advice::LongRuleFile => "A rule file over 200 lines is followed less well. Shorten it",
    }
}

pub fn history(imports: &[PastImport]) -> String {
    if imports.is_empty() {
        return "There is no import to undo.".into();
    }
    lines(imports.iter().map(|PastImport { import_id, at, source, imported }| {
        let day = vouchsafe_core::memory::local_time(at, "%F");
        format!("{import_id:>3}  {day}  {imported:>6}  {source}")
    }))
}

const ADDED_NOTHING: &str = "The latest import added nothing, so there is nothing to take back. \
    To undo an earlier one, give its number from `vouchsafe import --history`.";

pub fn undo_preview(preview: &UndoPreview, most: usize) -> String {
    let Some(id) = preview.import_id else { return ADDED_NOTHING.into() };
    let ImportUndone { undone, kept } = preview.counts;
    let mut text = vec![format!("Undoing import {id} takes back {}:", memories(undone))];
    text.extend(preview.memories.iter().take(most).map(|it| {
        let fate = match (it.is_erased, it.is_current) {
            (true, true) => "erased (Current)",
            (true, false) => "erased",
            (false, _) => "back to Review",
        };
        format!("  {fate:<16}  {}  [{}]", one_line(&it.fact, FACT_COLUMNS), scope(&it.scope))
    }));
    let more = preview.memories.len().saturating_sub(most);
    text.extend((more > 0).then(|| format!("  … and {more} more, which --dry-run lists")));
    text.extend((kept > 0).then(|| format!("It keeps {kept} that you approved or changed since.")));
    lines(text)
}

/// It lists every Current fact, however many there are.
pub fn undo_question(preview: &UndoPreview) -> String {
    let current = preview.memories.iter().filter(|it| it.is_current).count();
    format!("{}\nTake them back?", undo_preview(preview, current + LINES_SHOWN))
}

pub fn undone(ImportUndone { undone, kept }: &ImportUndone) -> String {
    match (undone, kept) {
        (0, 0) => ADDED_NOTHING.into(),
        (_, 0) => format!("Took back {}.", memories(*undone)),
        _ => format!(
            "Took back {}. Kept {kept} that you approved or changed since.",
            memories(*undone)
        ),
    }
}
