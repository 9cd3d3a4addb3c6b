//! What Review asks besides its facts: about a changed remote, and for the mirror.

use vouchsafe_core::Result;
use vouchsafe_core::crdt::Kinship;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::mirror::{DeletionChoice, Deletions};
use vouchsafe_core::owner::projects::ProjectQuestion;
use vouchsafe_mirror::{MirrorPause, MirrorStatus, Resumption};

use super::change::Change;
use super::choices::Choice;
use super::dialog::Step;
use crate::words::memories;

pub struct Question {
    /// It differs if what is asked does.
    pub id: String,
    pub title: String,
    pub lines: Vec<String>,
    pub choices: Vec<Choice>,
}

impl Question {
    pub fn all(owner: &mut Owner) -> Result<Vec<Self>> {
        let mut all = Vec::from_iter(owner.project_questions()?.into_iter().map(of_remote));
        all.extend(vouchsafe_mirror::mirror_status(owner)?.into_iter().flat_map(of_mirror));
        Ok(all)
    }

    fn new(title: String, lines: Vec<String>, answers: Vec<(&str, Change)>) -> Self {
        let choice = |(key, (label, change))| Choice::new(key, label, Step::Make(change));
        let choices = ('1'..).zip(answers).map(choice).collect();
        Self { id: title.clone() + &lines.concat(), title, lines, choices }
    }
}

fn of_remote(question: ProjectQuestion) -> Question {
    let ProjectQuestion { from, to, name, .. } = &question;
    let lines = vec![
        format!("Its remote was {from}, and is {to}."),
        crate::projects::meanwhile(&question).into(),
    ];
    let answers = vec![
        ("Moved: one project", Change::Answer(question.clone(), Kinship::Moved)),
        ("Forked: two projects", Change::Answer(question.clone(), Kinship::Forked)),
    ];
    Question::new(format!("{name}: moved, or forked?"), lines, answers)
}

fn of_mirror(mirror: MirrorStatus) -> Vec<Question> {
    let mut questions = Vec::new();
    if let Some(pause) = mirror.paused {
        let mut answers = vec![("Write them again", Change::Resume(Resumption::Rewrite))];
        if pause != MirrorPause::FolderMissing {
            answers.push(("Retire them", Change::Resume(Resumption::Retire)));
        }
        let why = pause.refusal(&mirror.setup).to_string();
        questions.push(Question::new("The mirror is paused".into(), vec![why], answers));
    } else if !mirror.journal_edits.is_empty() {
        let answers = vec![("Apply the changes", Change::Resume(Resumption::ApplyJournal))];
        let title = "The journal was changed in the mirror".into();
        questions.push(Question::new(title, mirror.journal_edits, answers));
    }
    let waiting = [("Retire", DeletionChoice::Retire), ("Put back", DeletionChoice::PutBack)];
    questions.extend(of_deletions(mirror.deletions_waiting, "retire, or put back?", waiting));
    let forget = DeletionChoice::Forget { with_replaced: false };
    let deleted = [("Keep in the history", DeletionChoice::KeepHistory), ("Forget", forget)];
    questions.extend(of_deletions(mirror.deleted, "keep in the history, or forget?", deleted));
    questions
}

fn of_deletions(
    Deletions { count, facts }: Deletions,
    asked: &str,
    answers: [(&str, DeletionChoice); 2],
) -> Option<Question> {
    let more = (count as usize).saturating_sub(facts.len());
    let listed = facts.into_iter().map(|it| format!("- {}", it.fact));
    let lines = listed.chain((more > 0).then(|| format!("… and {more} more"))).collect();
    let answers = answers.map(|(label, choice)| (label, Change::Deletions(choice, count)));
    let title = format!("{} deleted in the mirror: {asked}", memories(count));
    (count > 0).then(|| Question::new(title, lines, answers.into()))
}
