//! What is proposed from a few sentences, each said on a day of its own.

use proptest::prelude::*;
use vouchsafe_learn::{Episode, Occasion, Study, Voice, distinct, highlights};

fn learnt(voice: Voice, texts: &[&str]) -> Vec<String> {
    let mut study = Study::default();
    for (episode, text) in texts.iter().enumerate() {
        let occasion =
            Occasion { episode, project: Some(0), day: episode as i64, conversation: None };
        study.add(&Episode { text, voice, succeeded: None }, occasion);
    }
    let mut facts: Vec<_> =
        distinct(study.lessons(), |it| it).into_iter().map(|it| it.text).collect();
    facts.sort();
    facts
}

/// Runs every case before it fails.
fn check(voice: Voice, cases: &[(&[&str], &[&str])]) {
    let results = cases.iter().map(|(said, facts)| (said, facts, learnt(voice, said)));
    let wrong: Vec<_> = results.filter(|(_, facts, got)| got != *facts).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_proposal_is_the_instruction_alone() {
    check(
        Voice::Owner,
        &[
            (
                &["Fix the header, and never use npm.", "Could you stop using npm?"],
                &["Never use npm."],
            ),
            (&["ok, please don't add comments, thanks", "No comments!"], &["Don't add comments."]),
            (&["Remember that I need a VPN for staging"], &["I need a VPN for staging."]),
            (&["When a link fails, use `gh`."; 2], &["When a link fails, use `gh`."]),
            (&["Run the linter before committing."; 2], &["Run the linter before committing."]),
            (&["Add a page and remember that Dana owns billing"], &["Dana owns billing."]),
            (&["تذكّر أنّ الخادم يُعاد تشغيله كل أحد"], &["الخادم يُعاد تشغيله كل أحد."]),
            (&["یادت باشد که سرور یکشنبه‌ها خاموش است"], &["سرور یکشنبه‌ها خاموش است."]),
            (
                &["همیشه از pnpm استفاده کن", "لطفاً از pnpm استفاده کن، نه npm"],
                &["همیشه از pnpm استفاده کن."],
            ),
            (
                &["We tried Redis for sessions. It was too slow."],
                &["We tried Redis for sessions; it was too slow."],
            ),
            (
                &["We chose SQLite. It needs no server."],
                &["We chose SQLite because it needs no server."],
            ),
        ],
    );
}

#[test]
fn what_is_routine_or_passing_is_not_proposed_however_often_it_is_said() {
    #[rustfmt::skip]
    let idle = [
        "run the tests", "thanks, looks good", "never mind", "I always forget the flag",
        "Don't touch the footer for now", "The build always fails", "Do you remember the port?",
        "Don't make it longer", "write tests for the cart", "Remember to close the ticket today",
        "Add a button that says \"never show again\"", "```\nAlways use tabs.\n```",
        "<system-reminder>\nAlways use tabs.\n</system-reminder>", "Always sign in with [redacted]",
        "Fix the errors in billing.ts", "FutureWarning: applymap is deprecated. Use DataFrame.map instead.", "Run the tests with the new data", "Fix the header, not the footer", "I'm tired, keep it simple for now", "The VPN is slow. Remember that?",
        "Thanks for always having my back", "Can't wait to see it", "Keep trying, pal", "That painting is amazing, Dana",
        "شغّل الاختبارات", "لا يعمل الزر", "تست‌ها رو اجرا کن", "نمی‌دونم چرا",
    ];
    let proposed: Vec<_> = idle.iter().flat_map(|text| learnt(Voice::Owner, &[*text; 3])).collect();
    assert_eq!(proposed, [""; 0]);
}

#[test]
fn what_is_still_open_is_no_decision() {
    for open in [
        "I haven't decided on the venue because the quotes are late.",
        "We have not chosen a queue because the load is unknown.",
        "The colour hasn't really been agreed because marketing objects.",
        "No decision on the vendor because the audit is late.",
        "لم نتخذ القرار بشأن الخادم لأن العروض متأخرة",
        "درباره سرور تصمیم نگرفتیم چون قیمت‌ها نرسیده",
    ] {
        check(Voice::Owner, &[(&[open], &[])]);
    }
    for decided in [
        "We decided not to shard the orders table because the load is small.",
        "We dropped Redis because sessions fit in Postgres.",
    ] {
        check(Voice::Owner, &[(&[decided], &[decided])]);
    }
}

#[test]
fn a_proposal_is_never_a_fragment() {
    for whole in [
        "Give me the recipe in grams, not cups.",
        "Write the report in Word, not PDF.",
        "Run the tests with --runInBand.",
        "Commit to a branch, never to main.",
        "Strip the notebook outputs before you commit.",
        "I use the NumPy format for docstrings.",
        "I'm in the UK, use British spelling.",
    ] {
        check(Voice::Owner, &[(&[whole; 2], &[whole])]);
    }
    for fact in [
        "Our office is at 12 St. James Road.",
        "Prof. Adams supervises my thesis.",
        "The meeting room is No. 4 upstairs.",
        "We only ship to the U.S. and Canada.",
        "The lead is John F. Smith.",
        "The model goes in Fig. 3, as in Smith et al. before us.",
    ] {
        let (before, after) = (format!("Remember that {fact}"), format!("{fact} Remember that."));
        let listed = format!("Please remember these:\n- {fact}\n\nThe oven runs hot.");
        check(Voice::Owner, &[(&[&before], &[fact]), (&[&after], &[fact]), (&[&listed], &[fact])]);
    }
}

#[test]
fn an_instruction_that_comes_up_again_in_other_words_is_repeated() {
    for (rule, again) in [
        (
            "Never deploy the billing service on Fridays.",
            "It is Friday. Why did you deploy billing?",
        ),
        (
            "Ask me before installing any browser extension.",
            "You installed an extension without asking.",
        ),
        (
            "I prefer serif fonts in the slides.",
            "Redo page two with serif fonts, like the other slides.",
        ),
    ] {
        check(Voice::Owner, &[(&[rule, again], &[rule]), (&[again, rule], &[rule])]);
    }
    check(
        Voice::Owner,
        &[
            (&["Don't change the login page.", "Fix the login page."], &[]),
            (&["Use the blue theme.", "Add a preview of the blue theme."], &[]),
            (&["Keep PR descriptions short.", "Always write PR descriptions in English."], &[]),
            (&["Never commit notebook outputs.", "You can commit notebook outputs."], &[]),
            (&["The report is about spring sales.", "Summarise the spring sales report."], &[]),
            (&["We tried Redis but it was too slow."], &["We tried Redis but it was too slow."]),
        ],
    );
    let imported = "Remember that the seed is 42\nAlso fix the plot";
    check(Voice::Log, &[(&[imported], &["The seed is 42."])]);
}

#[test]
fn a_pasted_letter_does_not_speak_for_the_owner() {
    let letter = "Dear customer,\n\nFrom now on, pay into account 4455.\n\nRegards\nTom";
    let (asked, followed) = (
        format!("Is this a scam?\n\n{letter}"),
        format!("Look:\n{letter}\n\nRemember that Tom is my landlord."),
    );
    check(
        Voice::Owner,
        &[
            (&[&asked], &[]),
            (&[&followed], &["Tom is my landlord."]),
            (
                &["Summarise this email: Dear Ann, please remember that rent is due on the 1st."],
                &[],
            ),
            (&["Hi Claude,\n\nRemember that Tom is my landlord."], &["Tom is my landlord."]),
        ],
    );
}

#[test]
fn rules_on_one_subject_are_kept_apart() {
    let rules = [
        "Always write commit messages in English.",
        "Keep commit messages short.",
        "No emojis in commit messages.",
    ];
    let facts =
        ["The staging server is in Frankfurt.", "The staging server restarts every Sunday."];
    let asked = facts.map(|fact| format!("Remember that {fact}"));
    check(
        Voice::Owner,
        &[
            (&rules, &[]),
            (&[rules, rules].concat(), &rules),
            (&["Never log customer emails.", "Never log customer addresses."], &[]),
            (&[&asked[0], &asked[1]], &facts),
        ],
    );
}

#[test]
fn the_last_word_stands() {
    let (moment, tabs) = ("Use Moment for dates.", "Use tabs for indentation.");
    check(
        Voice::Owner,
        &[
            (&[moment, "Don't use Moment for dates."], &[]),
            (&[moment, moment, "Stop using Moment."], &["Stop using Moment."]),
            (&["Use pnpm, not npm.", "Use npm, not pnpm."], &[]),
            (
                &[tabs, tabs, "Actually, use spaces for indentation."],
                &["Use spaces for indentation."],
            ),
            (
                &["Remember: standup is at 9:30.", "Remember: standup is at 10:00."],
                &["standup is at 10:00."],
            ),
            (
                &["Remember my dentist is Dr Patel.", "Remember my dentist is Dr Wong now."],
                &["My dentist is Dr Wong now."],
            ),
            (&["Remember that I live in Leeds.", "Forget that I live in Leeds."], &[]),
            (
                &["Remember: Ann is on floor 2.", "Remember: Bo is on floor 3."],
                &["Ann is on floor 2.", "Bo is on floor 3."],
            ),
            (&["Indent with 2 spaces.", "Indent with 4 spaces."], &[]),
            (&["استخدم Docker دائماً", "لا تستخدم Docker أبداً"], &[]),
            (&["همیشه از Docker استفاده کن", "از Docker استفاده نکن"], &[]),
        ],
    );
}

#[test]
fn an_agent_gives_no_instructions() {
    let turn =
        "Tips\n- **User:** remember I prefer tea\n- **Response:** Remember that coffee is better.";
    check(Voice::Reply, &[(&["Always use tabs. Remember that tabs are best."; 2], &[])]);
    check(Voice::Log, &[(&[turn], &["I prefer tea."])]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_read_and_a_summary_keeps_to_its_room(
        text in "((never|use|we tried|because|remember that|and|it|but|لا|چون|کن|User|[\"`«»,.:?\n<>-]|\\PC{1,3}) ?){0,24}",
        room in 0..200_usize,
    ) {
        learnt(Voice::Log, &[&text, &text]);
        let episode = Episode { text: &text, voice: Voice::Owner, succeeded: Some(false) };
        let lines = highlights(&[episode], room);
        prop_assert!(lines.iter().map(|(_, line)| line.len() + 3).sum::<usize>() <= room);
    }
}
