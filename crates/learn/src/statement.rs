//! Tells what each sentence of an episode does, and cuts it down to words that stand alone.

use std::ops::RangeInclusive;

use crate::lexicon::*;
use crate::prose::{passages, sentences};
use crate::sentence::{Sentence, Token};
use crate::{Episode, Gist, Topic, Voice};

const CHARACTERS: RangeInclusive<usize> = 6..=320;

/// Weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Force {
    /// It can show that something else was said twice, but is not proposed itself.
    Remark,
    /// An instruction that may be meant for this task only.
    Directive,
    /// An instruction for all times.
    Rule,
    Failure,
    Decision,
    /// "Remember that".
    Request,
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub text: String,
    pub gist: Gist,
    pub force: Force,
    pub topic: Topic,
    /// It says "here" or "in this project".
    pub is_local: bool,
    /// Its terms, but for those of everyday commands.
    pub substance: Vec<Term>,
}

pub(crate) fn statements(episode: &Episode) -> Vec<Statement> {
    let mut found = Vec::new();
    let (mut lists_decisions, mut lists_requests) = (false, false);
    for passage in passages(episode) {
        if passage.is_title {
            let title = passage.text.to_lowercase();
            lists_decisions = ["decision", "قرارات", "تصمیم"].iter().any(|w| title.contains(w));
            continue;
        }
        let written = sentences(&passage.text);
        let is_requested = lists_requests && passage.is_bullet;
        if !passage.is_bullet && !written.is_empty() {
            lists_requests =
                passage.text.ends_with(':') && written.last().is_some_and(only_asks_to_remember);
        }
        let mut at = 0;
        while at < written.len() {
            let mut alone = Sentence::read(written[at]);
            let is_pointed_at = at + 2 == written.len()
                && !lists_requests
                && only_asks_to_remember(&written[at + 1]);
            if is_requested || is_pointed_at {
                alone.asides |= REMEMBER;
            }
            let joined = written.get(at + 1).and_then(|next| continued(&alone, written[at], next));
            let whole = joined.as_deref().map(Sentence::read);
            let told =
                whole.and_then(|whole| event(whole, passage.voice, episode, lists_decisions));
            at += 1 + usize::from(told.is_some());
            found.extend(told.or_else(|| {
                let instruction = || instruction(alone.clone());
                let is_owners = matches!(passage.voice, Voice::Owner | Voice::Log);
                let event = event(alone.clone(), passage.voice, episode, lists_decisions);
                event.or_else(|| is_owners.then(instruction).flatten())
            }));
        }
    }
    if episode.succeeded == Some(false) && found.iter().all(|said| said.force != Force::Failure) {
        found.extend(reported_failure(episode));
    }
    found
}

/// "Please remember that."
fn only_asks_to_remember(written: &&str) -> bool {
    let sentence = Sentence::read(written);
    sentence.has(REMEMBER)
        && !sentence.is_question()
        && sentence.tokens.iter().all(|token| token.is(REMEMBER | LEAD | POINTER))
}

/// "We tried X. It was too slow." as one sentence.
fn continued(first: &Sentence, written: &str, next: &str) -> Option<String> {
    if !first.has(TRIED | DECIDED) || first.has(BECAUSE) || first.is_question() {
        return None;
    }
    let second = Sentence::read(next);
    let goes_on = second.starts_with(POINTER | BECAUSE | BUT | FAILED) && !second.is_question();
    let (initial, rest) = next.split_at(next.chars().next()?.len_utf8());
    let link = match second.language {
        _ if second.starts_with(BECAUSE | BUT) => " ",
        Language::English if first.has(DECIDED) && !second.has(BECAUSE) => " because ",
        Language::English => "; ",
        _ => "؛ ",
    };
    let first = written.trim_end_matches(['.', '!']);
    goes_on.then(|| format!("{first}{link}{}{rest}", initial.to_lowercase()))
}

/// A decision with its reason, or an approach that failed.
fn event(
    mut sentence: Sentence,
    voice: Voice,
    episode: &Episode,
    is_listed: bool,
) -> Option<Statement> {
    if !is_listed && !sentence.has(DECIDED | FAILED | TRIED | BECAUSE) {
        return None;
    }
    sentence.trim();
    if sentence.is_question() || sentence.has(CHAT) {
        return None;
    }
    let is_decision = is_decision(&sentence, voice, is_listed) && episode.succeeded != Some(false);
    let force = match is_failure(&sentence, voice) && episode.succeeded != Some(true) {
        true => Force::Failure,
        false => is_decision.then_some(Force::Decision)?,
    };
    statement(&without_task_after(&sentence), force)
}

fn is_decision(sentence: &Sentence, voice: Voice, is_listed: bool) -> bool {
    let tokens = &sentence.tokens;
    let reason = tokens.iter().position(|token| token.is(BECAUSE));
    let says_something = |at: usize| {
        let (what, why) = (sentence.part(0..at), sentence.part(at..tokens.len()));
        (at == 0 || what.substance() > 0 && !what.has(PASSING)) && why.terms().count() > 0
    };
    let has_reason = reason.is_some_and(says_something)
        || is_listed && (sentence.text().ends_with(").") || sentence.text().contains(" — "));
    let is_ours =
        sentence.starts_with(WE) && sentence.has(USE | NOT) && !sentence.has(TROUBLE | FAILED);
    let is_proposed = tokens.first().is_some_and(|it| it.word == "let") && sentence.has(CONTRAST);
    // An agent's account of its own next step decides nothing, and nor do the owner's moods.
    let is_private = reason.is_some_and(|at| tokens[at..].iter().any(|token| token.is(PERSONAL)));
    (sentence.has(DECIDED) || is_listed || is_ours || is_proposed)
        && has_reason
        && !is_undecided(sentence)
        && sentence.terms().count() >= 2
        && sentence.substance() > 0
        && !is_private
        && (is_proposed || !sentence.starts_with(POINTER | YOU | TASK))
        && (voice != Voice::Reply || sentence.has(WE))
        && (voice != Voice::Owner || is_listed || is_proposed || has_a_decider(sentence))
}

/// "We dropped Redis" and "dropped Redis", but not "the packets are dropped".
fn has_a_decider(sentence: &Sentence) -> bool {
    sentence.language != Language::English
        || sentence.tokens.iter().take(3).any(|token| token.is(WE | ME))
        || sentence.tokens.iter().take(2).any(|token| token.is(DECIDED))
}

/// "We haven't chosen" and "nothing is decided", but not "we decided not to".
fn is_undecided(sentence: &Sentence) -> bool {
    let Some(at) = sentence.tokens.iter().position(|token| token.is(DECIDED)) else { return false };
    let is_grammar = |token: &&Token| token.term.is_none() && !token.ends_clause;
    sentence.tokens[..at].iter().rev().take_while(is_grammar).any(|token| token.is(NOT))
}

fn is_failure(sentence: &Sentence, voice: Voice) -> bool {
    let tokens = &sentence.tokens;
    let turn = |cues| tokens.iter().skip(1).position(|token| token.is(cues)).map(|at| at + 1);
    let tried_at = tokens.iter().position(|token| token.is(TRIED));
    let end = turn(FAILED).into_iter().chain(tried_at.and(turn(BUT))).min();
    let Some(end) = end else { return false };
    let (approach, result) = (sentence.part(0..end), sentence.part(end..tokens.len()));
    let first = &tokens[0];
    // "Sharding the cache failed" names an approach, and "the build failed" does not.
    let is_an_action = match sentence.language {
        Language::English => first.word.ends_with("ing") && !first.word.ends_with("thing"),
        Language::Arabic => first.is(USE),
        Language::Persian => approach.tokens.iter().any(|token| {
            token.is(USE)
                || token.word.ends_with("تن") && token.word != "متن"
                || token.word.ends_with("دن")
        }),
    };
    (tried_at.is_some_and(|at| at < end)
        || (is_an_action || result.starts_with(VERDICT)) && result.substance() > 1)
        && result.has(FAILED | NOT | TROUBLE)
        && approach.substance() > 0
        && sentence.substance() >= if tried_at.is_some() && !approach.has(ROUTINE) { 2 } else { 3 }
        && !approach.first_clause().has(YOU | POINTER)
        && !is_fleeting(sentence)
        && (voice != Voice::Reply || tried_at.is_some() && result.has(BECAUSE))
}

/// A time-out is the approach's fault only where someone says what they tried.
fn is_fleeting(sentence: &Sentence) -> bool {
    sentence.has(FLEETING) && !sentence.has(TRIED)
}

/// What an episode with the outcome "failed" says was done.
fn reported_failure(episode: &Episode) -> Option<Statement> {
    let passage = passages(episode).into_iter().find(|passage| !passage.is_title)?;
    let written = sentences(&passage.text);
    let parts: Vec<&str> = written.iter().take(2).map(|s| s.trim_end_matches(['.', '!'])).collect();
    let joined = parts.join("; ");
    let mut sentence = Sentence::read(&joined);
    sentence.trim();
    if sentence.substance() < 2
        || sentence.is_question()
        || sentence.starts_with(POINTER)
        || is_fleeting(&sentence)
    {
        return None;
    }
    let mut said = statement(&sentence, Force::Failure)?;
    if !sentence.has(FAILED) {
        let verdict = match sentence.language {
            Language::English => "This did not work: ",
            Language::Arabic => "لم ينجح هذا: ",
            Language::Persian => "این کار جواب نداد: ",
        };
        said.text.insert_str(0, verdict);
    }
    Some(said)
}

/// The instruction in a sentence, which may follow a task: "Fix the header, and never use npm."
fn instruction(mut sentence: Sentence) -> Option<Statement> {
    sentence.trim();
    if sentence.is_question() && sentence.asides & POLITE == 0 {
        return None;
    }
    let mut follows_work = sentence.starts_with(TASK | YOU | POINTER | CHAT)
        || sentence.language == Language::Persian && sentence.has(TASK);
    let later =
        sentence.later_clauses().filter(|_| sentence.asides & REMEMBER == 0).find_map(|at| {
            let mut rest = sentence.part(at..sentence.tokens.len());
            rest.asides = 0;
            rest.trim();
            let is_marked = rest.asides & (REMEMBER | TOLD | HENCEFORTH | APROPOS) != 0;
            let is_apart =
                is_marked || follows_work && force(&sentence.part(0..at)) < Some(Force::Directive);
            // In "source and target must differ", "and" opens no clause.
            let is_clause = is_marked
                || sentence.tokens[at - 1].ends_clause
                || rest.commands(USE | MANNER | NOT | ALWAYS);
            let is_apart = is_apart && is_clause && !is_contrast(&rest);
            follows_work |= rest.starts_with(TASK);
            // After "you forgot the tag," even a remark is the rule said again.
            let least = if sentence.starts_with(YOU) { Force::Remark } else { Force::Directive };
            (is_apart && force(&rest) >= Some(least)).then_some(rest)
        });
    let sentence = without_task_after(&later.unwrap_or(sentence));
    statement(&sentence, force(&sentence)?)
}

/// The end of "in grams, not cups" or "to a branch, never to main", which means nothing alone.
fn is_contrast(clause: &Sentence) -> bool {
    let [first, next, ..] = clause.tokens.as_slice() else { return false };
    let is_verbless = !next.is(USE | MANNER | TASK)
        && (next.term.is_none() || clause.first_clause().tokens.len() == 2);
    first.word == "not" || first.is(CONTRAST) || first.word == "never" && is_verbless
}

/// Whether a task is mostly about its manner: "give it in grams, not cups", "run the tests with -x".
fn says_how(task: &Sentence) -> bool {
    let tokens = &task.tokens;
    let manner =
        tokens.iter().position(|t| matches!(t.word.as_str(), "in" | "as" | "with" | "using"));
    let Some(at) = manner.filter(|at| at + 1 < tokens.len()) else { return false };
    let is_for_any = matches!(
        (tokens[0].word.as_str(), tokens[at].word.as_str()),
        ("run" | "build" | "test" | "commit" | "deploy", "with" | "using") | ("explain", "in")
    );
    let contrasts = |later| later > at && is_contrast(&task.part(later..tokens.len()));
    !matches!(tokens[at + 1].word.as_str(), "the" | "this" | "that" | "my")
        && (is_for_any && task.part(0..at).substance() == 0 || task.later_clauses().any(contrasts))
}

/// Leaves out a closing ", now fix the header" or ", you forgot again".
fn without_task_after<'a>(sentence: &Sentence<'a>) -> Sentence<'a> {
    let is_aside = |at: &usize| {
        let rest = &sentence.tokens[*at..];
        let says_now = |t: &&Token| t.is(AND) || t.is(LEAD) && t.is(CHANGE);
        let opening = rest.iter().take_while(says_now).count();
        let is_next_task = rest[..opening].iter().any(|token| token.is(CHANGE))
            && rest.get(opening).is_some_and(|token| token.is(TASK));
        let is_reproach = rest[0].is(YOU) && !rest.iter().any(|t| t.is(MUST | ALWAYS | NOT));
        is_next_task || is_reproach
    };
    sentence.part(0..sentence.later_clauses().find(is_aside).unwrap_or(sentence.tokens.len()))
}

pub(crate) fn force(sentence: &Sentence) -> Option<Force> {
    let terms = sentence.terms().count();
    if terms == 0 || is_about_nothing(sentence) || sentence.has(PASSING) || is_small_talk(sentence)
    {
        return None;
    }
    // "It may grow in the future" asks for nothing.
    let instructs =
        sentence.commands(USE | MANNER | NOT | ALWAYS | TASK) || sentence.has(MUST | PREFER);
    let is_henceforth =
        sentence.has(HENCEFORTH) && (instructs || sentence.language != Language::English);
    if sentence.asides & (REMEMBER | HENCEFORTH) != 0 || is_henceforth {
        let says_enough = terms > 1 || sentence.has(USE | NOT | MANNER | PREFER | PERSONAL);
        return (says_enough && !is_story(sentence)).then_some(Force::Request);
    }

    let (is_task, was_told) = (is_task(sentence), sentence.asides & TOLD != 0);
    let directs = directs(sentence) && !is_task;
    let is_order = directs || is_task || is_imperative(sentence) || sentence.starts_with(UNLESS);
    let is_complaint = !is_order && sentence.has(TROUBLE | FAILED) && !sentence.has(MUST | PREFER);
    if is_complaint || is_story(sentence) && !sentence.has(PERSONAL | IS) {
        return None;
    }
    let is_general =
        sentence.has(EVERY) && (directs || sentence.has(MUST)) && sentence.substance() > 0;
    let is_timed = is_order && sentence.has(UNLESS) && terms >= 2 && !sentence.has(POINTER);
    if sentence.has(ALWAYS | PREFER) || is_timed || is_general {
        return Some(Force::Rule);
    }
    if sentence.substance() == 0 {
        return None;
    }
    if is_task && !says_how(sentence) {
        // "Add type hints to all functions" may repeat a rule, but is not one by itself.
        return (sentence.has(EVERY | USE | CONTRAST) || was_told).then_some(Force::Remark);
    }
    let is_habit =
        matches!(&sentence.tokens[..], [me, verb, ..] if me.is(ME) && verb.word == "use");
    let is_custom = is_habit || sentence.has(WE) && sentence.has(USE | NOT | MANNER);
    let contrasts = sentence.later_clauses().any(|at| sentence.tokens[at].is(NOT));
    if directs || is_task || is_custom || contrasts || was_told || sentence.has(MUST | CONTRAST) {
        Some(Force::Directive)
    } else {
        (terms > 1).then_some(Force::Remark)
    }
}

/// Pleasantries, praise, and cheering on, as in "keep trying". What is to be remembered is none.
fn is_small_talk(sentence: &Sentence) -> bool {
    let keeps_on = |pair: &[Token]| {
        pair[0].word == "keep" && pair[1].word.ends_with("ing") && pair[1].term.is_some()
    };
    let cheers = sentence.terms().count() < 3 && sentence.tokens.windows(2).any(keeps_on);
    let is_warm = (cheers || sentence.has(FEELING)) && !sentence.commands(USE | NOT);
    sentence.asides & REMEMBER == 0 && (is_warm || sentence.has(CHAT))
}

/// "Don't make it longer" means nothing outside its conversation.
fn is_about_nothing(sentence: &Sentence) -> bool {
    let first = sentence.first_clause();
    let points = |token: &Token| token.is(POINTER) && (token.ends_clause || token.word == "it");
    match sentence.language {
        Language::English if sentence.starts_with(POINTER) => true,
        Language::English => {
            sentence.terms().count() < 2 && first.tokens.iter().any(points)
                || first.terms().count() < 3 && first.tokens.last().is_some_and(points)
        }
        _ => sentence.has(POINTER) && sentence.terms().count() < 3,
    }
}

/// "I always forget", "you never listen" and "we never tested it" ask for nothing.
fn is_story(sentence: &Sentence) -> bool {
    let looks_back = matches!(&sentence.tokens[..], [we, ever, verb, ..]
        if we.is(WE) && ever.is(ALWAYS) && verb.is_past());
    sentence.language == Language::English
        && (sentence.starts_with(ME | YOU) || looks_back)
        && sentence.asides & REMEMBER == 0
        && !sentence.has(MUST | PREFER | USE | MANNER | HENCEFORTH)
}

/// Whether it asks for one piece of work.
fn is_task(sentence: &Sentence) -> bool {
    if sentence.language != Language::English {
        return sentence.commands(TASK) && !sentence.commands(MANNER | USE | NOT);
    }
    let [first, rest @ ..] = sentence.tokens.as_slice() else { return false };
    // In "commit messages must be short", the first word is no verb.
    let is_subject = rest
        .iter()
        .take(3)
        .take_while(|t| !t.is(POINTER | EVERY | AND) && t.word != "the")
        .any(|t| t.is(MUST | IS));
    let is_noun = matches!(first.word.as_str(), "commit" | "test" | "build" | "release" | "merge")
        && rest.first().is_some_and(|next| next.term.is_some());
    let has_manner =
        rest.iter().any(|t| t.is(EVERY | USE) || matches!(t.word.as_str(), "in" | "with" | "as"));
    first.is(TASK) && !is_subject && !is_noun && sentence.asides & REMINDER == 0
        || matches!(first.word.as_str(), "write" | "give") && !has_manner
}

/// "Strip the outputs": a first word that no list knows, in a verb's place.
fn is_imperative(sentence: &Sentence) -> bool {
    let [verb, object, ..] = sentence.tokens.as_slice() else { return false };
    verb.cues == 0
        && !["s", "ing", "ed", "ly"].iter().any(|ending| verb.word.ends_with(ending))
        && (object.is(EVERY) || matches!(object.word.as_str(), "the" | "your" | "my" | "our"))
}

fn directs(sentence: &Sentence) -> bool {
    // "لا يعمل" is a complaint, and begins like a ban.
    let forbids = sentence.commands(NOT)
        && (sentence.language == Language::English || !sentence.has(TROUBLE));
    // "When it fails, use X", or "I'm in the UK, use X".
    let is_conditional = sentence.starts_with(CONDITION | PERSONAL)
        && sentence
            .tokens
            .windows(2)
            .any(|pair| pair[0].ends_clause && pair[1].is(USE | MANNER | NOT));
    // "Address the comments" is a task, whatever its verb.
    // In "name: billing" it is no verb at all.
    let is_about_one_thing = sentence.language == Language::English
        && matches!(&sentence.tokens[..], [verb, next, ..]
            if verb.ends_clause || verb.word != "keep" && next.word == "the");
    forbids
        || is_conditional
        || sentence.commands(USE | ALWAYS)
        || sentence.commands(MANNER) && !is_about_one_thing
        || sentence.asides & REMINDER != 0
}

pub(crate) fn statement(sentence: &Sentence, force: Force) -> Option<Statement> {
    let text = sentence.text();
    let is_whole = !text.contains("[redacted]") && !text.ends_with("….");
    (is_whole && CHARACTERS.contains(&text.chars().count())).then(|| Statement {
        text,
        gist: Gist::of(sentence),
        force,
        topic: topic(sentence, force),
        is_local: sentence.has(HERE),
        substance: sentence.substantial_terms(),
    })
}

fn topic(sentence: &Sentence, force: Force) -> Topic {
    let instructs = sentence.commands(USE | MANNER | NOT | TASK) || sentence.has(ALWAYS | MUST);
    match force {
        Force::Decision => Topic::Decision,
        Force::Failure => Topic::Fact,
        _ if sentence.has(PREFER) => Topic::Preference,
        Force::Directive | Force::Rule => Topic::Rule,
        _ if instructs => Topic::Rule,
        _ if sentence.has(PERSONAL) => Topic::Person,
        _ => Topic::Fact,
    }
}
