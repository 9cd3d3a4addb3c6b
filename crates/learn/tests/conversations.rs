//! What is proposed from prompts, each the start of a conversation of its own.

use vouchsafe_learn::{Episode, Occasion, Study, Voice, distinct};

/// A turn that starts with `>` is the agent's, and the next prompt answers it.
fn learnt(turns: &[&str]) -> Vec<String> {
    let (mut study, mut conversation) = (Study::default(), 0);
    for (episode, turn) in turns.iter().enumerate() {
        let reply = turn.strip_prefix('>');
        let voice = if reply.is_some() { Voice::Reply } else { Voice::Owner };
        let occasion =
            Occasion { episode, project: Some(0), day: 0, conversation: Some(conversation) };
        study.add(&Episode { text: reply.unwrap_or(turn), voice, succeeded: None }, occasion);
        conversation += usize::from(reply.is_none());
    }
    distinct(study.lessons(), |it| it).into_iter().map(|it| it.text).collect()
}

#[test]
fn a_lesson_given_in_passing_is_found_by_its_key_phrase() {
    for (turns, lesson) in [
        (
            ["ok go ahead, write regression tests", "fix the cart and write regression tests too"],
            "Write regression tests.",
        ),
        (
            [
                "start on it and keep refactoring until lint is clean",
                "keep refactoring until it passes",
            ],
            "Keep refactoring until lint is clean.",
        ),
        (
            ["we use Nix flakes for the toolchain", "why did you ignore the nix flakes?"],
            "We use Nix flakes for the toolchain.",
        ),
        (
            ["we never squash feature branches", "rename the button"],
            "We never squash feature branches.",
        ),
        (
            ["write a brief release note", "can you draft a short release note?"],
            "Keep the release note brief.",
        ),
        (
            [
                "add logging, same as ../billing does",
                "make the Makefile similar to ../billing/Makefile",
            ],
            "Take ../billing as the model for similar work.",
        ),
    ] {
        assert_eq!(learnt(&turns), [lesson]);
    }
}

#[test]
fn a_task_that_recurs_is_no_lesson() {
    for task in [
        "can you review the changes in this branch",
        "looks fine, commit and push",
        "yes, and give me a PR description",
        "address the review comments",
        "I tried the staging login but it failed",
        "the payment sandbox is on port 4010",
        "we never tested the refund path",
        "the table may get large in the future",
        "long frames are dropped because the buffer is full",
        "name: billing",
    ] {
        assert_eq!(learnt(&[task; 3]), [""; 0], "{task}");
    }
}

#[test]
fn what_was_pasted_is_not_the_owners() {
    let rule = "Never call the ledger service from a handler.";
    let review =
        format!("## Findings\n\n{rule}\n\n{}\n\n**Verdict**", "It has other faults. ".repeat(40));
    for paste in [
        format!("can you look at this review\n\n{review}"),
        format!("❯ make lint\n{rule}"),
        format!("let's do    {rule}"),
        format!("see this\n[9:41 AM] {rule}"),
    ] {
        assert_eq!(learnt(&[&paste, &format!("{paste} ")]), [""; 0], "{paste}");
    }
    let reply = format!(">One rule would help. {rule}");
    assert_eq!(learnt(&[&reply, rule, &reply, rule]), [""; 0]);
    let template = format!("{rule} {}", "Then take the next ticket. ".repeat(14));
    assert_eq!(learnt(&[&template, &template]), [""; 0]);
    assert_eq!(
        learnt(&[&format!("{review}\n\nRemember that Tom owns billing.")]),
        ["Tom owns billing."]
    );
    assert_eq!(learnt(&[rule, rule]), [rule]);
}

#[test]
fn a_proposal_is_no_fragment_and_the_last_word_stands() {
    assert_eq!(learnt(&["check that buyer and seller must not be one account"; 2]), [""; 0]);
    let rider = "go on, write regression tests";
    assert_eq!(learnt(&[rider, rider, "don't write regression tests"]), [""; 0]);
    let (before, after) =
        ("Remember that backups run before reports.", "Remember that backups run after reports.");
    assert_eq!(learnt(&[before, after]), ["backups run after reports."]);
}
