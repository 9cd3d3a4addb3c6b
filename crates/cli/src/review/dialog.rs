//! What a choice asks for before it changes anything.

use vouchsafe_core::Result;
use vouchsafe_core::crdt::{Freshness, ScopeKind};
use vouchsafe_core::owner::decide::{Conflict, Decision, Target};
use vouchsafe_core::project::ProjectRow;

use super::change::{Change, Targets};
use super::editor::Editor;
use super::keys::SHEET;
use super::text::{KEY, PLAIN, Text};

#[derive(Clone)]
pub enum Step {
    Make(Change),
    /// The same, once the owner has been told what it does besides.
    MakeAnyway(Change),
    Ask(Box<Dialog>),
    Open,
}

#[derive(Clone)]
pub struct Dialog {
    pub title: String,
    /// What stands above the answer.
    pub texts: Vec<Text>,
    pub answer: Answer,
}

#[derive(Clone)]
pub enum Answer {
    Typed(Editor, Purpose),
    /// The options, and which of them is marked.
    Picked(Vec<(String, Step)>, usize),
    Yes(Change),
    Nothing,
}

/// What is made of a typed text.
#[derive(Clone)]
pub enum Purpose {
    Fact(Target),
    NewText(Conflict),
    Reason(Targets),
    Time(Targets),
    File(Targets),
}

impl Purpose {
    pub fn change(&self, typed: &str) -> Result<Change> {
        let lasting = |targets: &Targets, freshness| {
            Change::Decide(targets.clone(), Decision::ShelfLife { freshness })
        };
        Ok(match self {
            Self::Fact(target) => Change::Edit(*target, typed.into()),
            Self::NewText(conflict) => Change::NewText(conflict.clone(), typed.into()),
            Self::Reason(targets) => {
                Change::Decide(targets.clone(), Decision::Reject { reason: Some(typed.into()) })
            }
            Self::Time(targets) => lasting(targets, crate::add::time_to_live(typed)?),
            Self::File(targets) => lasting(targets, crate::add::watching(typed.trim())),
        })
    }
}

impl Step {
    pub fn decide(targets: &Targets, decision: Decision) -> Self {
        Self::Make(Change::Decide(targets.clone(), decision))
    }

    pub fn type_in(title: &str, start: &str, purpose: Purpose) -> Self {
        Self::ask(title, Answer::Typed(Editor::new(start), purpose))
    }

    fn ask(title: &str, answer: Answer) -> Self {
        Self::Ask(Box::new(Dialog { title: title.into(), texts: Vec::new(), answer }))
    }

    pub fn showing(mut self, texts: Vec<Text>) -> Self {
        if let Self::Ask(dialog) = &mut self {
            dialog.texts = texts;
        }
        self
    }

    pub fn shelf_life(targets: &Targets) -> Self {
        let until = |freshness| Self::decide(targets, Decision::ShelfLife { freshness });
        let time = "For how long? Such as 12h, 30d or 2w";
        let file = "Until which file changes? FILE, FILE#L5-L9 or FILE#/json/pointer";
        let options = [
            ("For a set time", Self::type_in(time, "30d", Purpose::Time(targets.clone()))),
            ("Until a file changes", Self::type_in(file, "", Purpose::File(targets.clone()))),
            ("Until marked stale", until(Freshness::Manual)),
            ("Never runs out", until(Freshness::Never)),
        ];
        Self::ask(
            "Shelf life",
            Answer::Picked(options.map(|(it, step)| (it.into(), step)).into(), 0),
        )
    }

    pub fn scope(targets: &Targets, projects: &[ProjectRow]) -> Self {
        let to = |scope, project_id| Self::decide(targets, Decision::Move { scope, project_id });
        let mut options = vec![
            ("Personal".into(), to(ScopeKind::GlobalUser, None)),
            ("Every project".into(), to(ScopeKind::CrossProjectWorkflow, None)),
        ];
        options.extend(projects.iter().map(|ProjectRow { project_id, name }| {
            (format!("{name} ({project_id})"), to(ScopeKind::Project, Some(project_id.clone())))
        }));
        Self::ask("Scope", Answer::Picked(options, 0))
    }

    pub fn confirm(change: Change, warning: Vec<String>) -> Self {
        let texts = warning.into_iter().map(|line| Text::new(line, PLAIN));
        Self::ask("Go ahead?", Answer::Yes(change)).showing(texts.collect())
    }

    pub fn help() -> Self {
        let line = |(keys, does)| Text::new(does, PLAIN).after(format!("{keys:<11}"), KEY);
        Self::ask("Keys", Answer::Nothing).showing(SHEET.map(line).into())
    }
}
