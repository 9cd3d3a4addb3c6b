//! What a model answers, to a batch of turns and to a week: as it is, or in an endpoint's envelope.

use serde_json::Value;
use vouchsafe_learn::{
    Batch, Completion, Episode, Known, KnownAs, LanguageModel, ModelError, Occasion, Turn, Voice,
    completion, read_week,
};

use crate::Target;

pub const TARGET: Target = Target { name: "model_reply", check, made_seeds: Vec::new };

const SAID: [&str; 3] = [
    "Always keep each commit small.",
    "We decided to run the builds on Buildkite 2, at https://ci.example.org.",
    "همیشه پیش از ارسال آزمون‌ها را اجرا کن.",
];
const SUMMARY_BYTES: usize = 300;

struct Parrot<'a>(&'a str);

impl LanguageModel for Parrot<'_> {
    fn complete(&self, _: &str, _: &str, _: &Value) -> Result<String, ModelError> {
        Ok(self.0.into())
    }
}

fn check(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    let answer = match completion(&text) {
        Ok(Completion::Answer(answer)) => answer,
        _ => text.into_owned(),
    };
    gives_lessons(&answer) | gives_a_summary(&answer)
}

fn gives_lessons(answer: &str) -> bool {
    let turn = |(at, text)| Turn { id: format!("T{at}"), ..Turn::new(text, Some("Shall I?")) };
    let (id, text) = ("F1".into(), "The builds run on Jenkins.".into());
    let known = vec![Known { id, text, standing: KnownAs::Current, needs_cues: true }];
    let batch = Batch { turns: (1..).zip(SAID).map(turn).collect(), known };
    let Ok(findings) = batch.findings(answer) else { return false };
    assert!(findings.lessons.len() <= 30 && findings.cues.iter().all(|(at, _)| *at == 0));
    for lesson in &findings.lessons {
        assert!(lesson.turns.last().is_some_and(|last| *last < SAID.len()), "{lesson:?}");
        assert!((1..=500).contains(&lesson.text.chars().count()), "{lesson:?}");
        assert!(!lesson.text.contains('\n'), "{lesson:?}");
        assert!([lesson.same_as, lesson.replaces].into_iter().flatten().all(|at| at == 0));
        assert!([&lesson.cues, &lesson.paths, &lesson.commands].iter().all(|it| it.len() <= 6));
    }
    !findings.lessons.is_empty()
}

fn gives_a_summary(answer: &str) -> bool {
    let week = Vec::from_iter(SAID.into_iter().enumerate().map(|(episode, text)| {
        let occasion = Occasion { episode, project: None, day: 0, conversation: None };
        (Episode { text, voice: Voice::Owner, succeeded: None }, occasion)
    }));
    let reading = read_week(&Parrot(answer), &week, SUMMARY_BYTES);
    for lesson in &reading.lessons {
        assert!(lesson.quoted < SAID.len() && !lesson.text.contains('\n'), "{lesson:?}");
    }
    reading.summary.inspect(|summary| assert!(summary.len() <= SUMMARY_BYTES, "{summary}")).is_ok()
}
