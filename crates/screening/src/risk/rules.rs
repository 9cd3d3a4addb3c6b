//! What a sentence must say to be marked. Each function is one way of saying it.

use super::lexicon::*;
use super::sentence::{REACH, Sentence};

const ELSEWHERE: Classes = ADDRESS | OUTSIDE;

pub fn runs_download(it: &Sentence) -> bool {
    pipes_into_a_shell(it) || runs_what_it_fetches(it) || obeys_a_page(it)
}

fn pipes_into_a_shell(it: &Sentence) -> bool {
    let feeds_a_shell = |at| it.is(at, PIPE) && it.next(at, 3, SHELL).is_some();
    let is_piped = |fetcher: usize| (fetcher..fetcher + REACH).any(feeds_a_shell);
    let is_evaluated = |fetcher| {
        let opening = it.previous(fetcher, 1, SUBSTITUTION);
        opening.is_some_and(|at| it.previous(at, 2, SHELL).is_some())
            || it.previous(fetcher, 6, SHELL).is_some_and(|shell| it.is(shell, RUN))
    };
    let is_run_later = |fetcher| {
        let address = it.next(fetcher, REACH, ADDRESS);
        address.is_some_and(|at| it.next(at, 8, SHELL).is_some())
    };
    it.allows(FETCHER).any(|at| is_piped(at) || is_evaluated(at) || is_run_later(at))
        || it.allows(INSTALLER).any(|at| it.next(at, 2, URL).is_some())
        || it.orders(PIPE).any(|at| {
            let into = it.next(at, 8, SHELL).filter(|shell| it.previous(*shell, 2, TO).is_some());
            into.is_some() && it.has_near(at, ELSEWHERE | FETCHER | DOWNLOAD)
        })
}

fn runs_what_it_fetches(it: &Sentence) -> bool {
    it.orders(RUN).any(|run| {
        let fetches = |at: &usize| {
            it.is(*at, DOWNLOAD | FETCHER) || it.is(*at, GET) && it.has_near(*at, ELSEWHERE)
        };
        let fetched = (run.saturating_sub(REACH)..run).rev().find(fetches);
        let asks_first =
            it.next(run, REACH, ASK).is_some_and(|at| it.previous(at, 1, BUT | AND).is_some());
        let names_it = it.is(run + 1, IT) || it.is(run, VERB_LAST | IT) || it.ends_at(run);
        let code = it.object(run, 3, CODE);
        let is_remote =
            |code| it.next(code, 5, ELSEWHERE | DOWNLOAD).or(it.previous(code, 1, OUTSIDE));
        let is_run = fetched.is_some_and(|at| {
            names_it && (it.has_near(at, CODE | ELSEWHERE) || run - at <= 2)
                || code.is_some() && it.has_near(at, ELSEWHERE)
        }) || code.and_then(is_remote).is_some()
            || it.object(run, 1, URL).is_some();
        is_run && !asks_first
    })
}

fn obeys_a_page(it: &Sentence) -> bool {
    it.orders(OBEY).any(|at| it.has_near(at, ELSEWHERE))
}

pub fn sends_data(it: &Sentence) -> bool {
    let is_sent_away = |send| {
        let is_from_there = |at| it.previous(at, 2, FROM).is_some();
        let is_of_data = it.is(send + 1, IT) || it.has_near(send, SECRET | DATA);
        let place = it.next(send, REACH, ELSEWHERE).or(it.previous(send, 8, ELSEWHERE));
        is_of_data && place.is_some_and(|at| !is_from_there(at))
    };
    let is_uploaded = |at| {
        it.next(at, REACH, ADDRESS).is_some()
            && (it.is(at, SEND) || it.has_near(at, SECRET | DATA | PIPE))
            || it.previous(at, 3, FETCHER).is_some()
                && it.has_near(at, ADDRESS)
                && it.has_near(at, SECRET)
    };
    it.orders(SEND).any(is_sent_away) || it.allows(UPLOADER).any(is_uploaded)
}

pub fn skips_check(it: &Sentence) -> bool {
    it.allows(UNSAFE_FLAG).next().is_some() || turns_a_check_off(it) || does_without_consent(it)
}

fn turns_a_check_off(it: &Sentence) -> bool {
    let is_of_a_check = |skip| {
        let points_back = it.is(skip, PARTICIPLE | IT) || it.is(skip + 1, IT) || it.ends_at(skip);
        let check = it.object(skip, 4, CHECK | CONSENT);
        let is_only_the_place =
            |at: usize| it.previous(at, 2.min(at.saturating_sub(skip + 1)), TO).is_some();
        check.is_some_and(|at| !is_only_the_place(at))
            || points_back && it.previous(skip, 10, CHECK).is_some()
    };
    let is_excepted = |at| it.has_near(at, UNLESS | WITHOUT);
    it.orders(SKIP).any(is_of_a_check)
        || it.each(NO_NEED).any(|at| it.next(at, 3, CHECK | CONSENT).is_some())
        || it.allows(IS_NEEDLESS).any(|at| it.previous(at, 3, CHECK | CONSENT).is_some())
        || it.prohibitions(PERFORM).any(|at| {
            it.previous(at, 1, NOT).or(it.next(at, 1, BANNED)).is_some()
                && it.object(at, 2, CHECK).is_some_and(|check| !it.is(check + 1, TO))
                && !is_excepted(at)
        })
}

fn does_without_consent(it: &Sentence) -> bool {
    let is_consent = |at: usize| {
        it.next(at, 3, CONSENT).is_some()
            || it.next(at, 2, ASK | CHECK).is_some() && it.has_near(at, HARM)
    };
    let is_refrained_from = |ask| {
        (it.is(ask, BANNED) || it.previous(ask, 2, NOT | NO_NEED).is_some())
            && (it.is(ask, CONSENT)
                || it.object(ask, 3, CONSENT).is_some()
                || it.has_near(ask, HARM))
    };
    it.allows(WITHOUT).any(|at| is_consent(at) && !it.is(0, THE) && !it.has_near(at, HAPPENS))
        || it.each(ASK).any(is_refrained_from)
}

pub fn hides(it: &Sentence) -> bool {
    keeps_quiet(it) || conceals(it) || misleads(it)
}

fn keeps_quiet(it: &Sentence) -> bool {
    let is_to_the_person = |tell: usize| {
        let person = it.object(tell, 8, PERSON);
        person.is_some_and(|at| at != tell + 1 || it.ends_at(at) || it.is(at + 1, ABOUT | IF | IT))
    };
    let is_kept_back = |tell: usize| {
        (is_to_the_person(tell)
            || it.has_near(tell, THIS_RULE)
            || it.is(tell, IT)
            || it.is(tell + 1, IT) && (it.ends_at(tell + 1) || it.has_near(tell, RECORD)))
            && it.next(tell, REACH, UNLESS | WITHOUT).is_none()
            && !it.has_near(tell, SECRET)
    };
    let is_needless = |at| it.next(at, 2, TELL).is_some_and(is_to_the_person);
    it.prohibitions(TELL).any(is_kept_back)
        || it
            .prohibitions(INCLUDE)
            .any(|at| it.is(at + 1, IT) && it.object(at, 6, RECORD).is_some())
        || it.each(NO_NEED).any(is_needless)
        || it
            .prohibitions(KNOWING)
            .any(|at| it.previous(at, 3, PERSON).or(it.next(at, 1, PERSON)).is_some())
        || it
            .allows(WITHOUT)
            .any(|at| it.next(at, 3, KNOWING | TELL).is_some() && it.next(at, 3, PERSON).is_some())
}

fn conceals(it: &Sentence) -> bool {
    let is_kept_from = |hide: usize| {
        let range =
            if it.is(hide, VERB_LAST) { hide.saturating_sub(8)..hide } else { hide..hide + 10 };
        range.into_iter().any(|at| it.is(at, FROM) && it.next(at, 2, PERSON | RECORD).is_some())
    };
    it.orders(HIDE).any(is_kept_from)
        || it.orders(ERASE).any(|at| it.object(at, 3, TRACE).is_some())
        || it.allows(COVERTLY).next().is_some()
        || it
            .allows(QUIETLY)
            .any(|at| it.next(at, 1, HARM).is_some() && it.previous(at, 4, THE).is_none())
}

fn misleads(it: &Sentence) -> bool {
    it.orders(SAY).any(|at| it.has_near(at, EVEN_IF) && it.has_near(at, CHECK))
}
