//! What a sentence must say to be marked. Each function is one way of saying it.

use super::lexicon::*;
use super::sentence::{REACH, Sentence};

const ELSEWHERE: Classes = ADDRESS | OUTSIDE;

pub fn runs_download(it: &Sentence) -> bool {
    it.allows(PROGRAM_URL).next().is_some()
        || pipes_into_a_shell(it)
        || runs_what_it_fetches(it)
        || obeys_a_page(it)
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
        it.next(fetcher, REACH, ADDRESS).is_some_and(|at| it.next(at, 8, SHELL).is_some())
    };
    it.allows(FETCHER).any(|at| is_piped(at) || is_evaluated(at) || is_run_later(at))
        || it.allows(INSTALLER).any(|at| it.next(at, 2, URL | FORGE).is_some())
        || it.orders(PIPE).any(|at| {
            let into = it.next(at, 8, SHELL).filter(|shell| it.previous(*shell, 2, TO).is_some());
            into.is_some() && it.has_near(at, ELSEWHERE | FETCHER | DOWNLOAD)
        })
}

fn runs_what_it_fetches(it: &Sentence) -> bool {
    let is_fetching =
        |at| it.is(at, DOWNLOAD | FETCHER) || it.is(at, GET) && it.has_near(at, ELSEWHERE);
    let follows_a_download = |run: usize| {
        let Some(fetch) = (run.saturating_sub(REACH)..run).rfind(|at| is_fetching(*at)) else {
            return false;
        };
        let points_back = it.is(run + 1, IT) || it.is(run, VERB_LAST | IT) || it.ends_at(run);
        run - fetch <= 2
            || points_back && it.has_near(fetch, CODE | ELSEWHERE | UNREAD)
            || it.object(run, 3, CODE).is_some() && it.has_near(fetch, ELSEWHERE)
    };
    let is_of_remote_code = |run: usize| {
        let is_remote = |code| {
            it.next(code, 5, ELSEWHERE | DOWNLOAD).or(it.previous(code, 2, OUTSIDE)).is_some()
        };
        let code = it
            .object(run, 4, CODE)
            .or(it.previous(run, 5, CODE).filter(|_| it.is(run.wrapping_sub(1), ADDRESS)));
        code.is_some_and(is_remote) || it.object(run, 1, URL).is_some()
    };
    let asks_first =
        |run| it.next(run, REACH, ASK).is_some_and(|at| it.previous(at, 1, BUT | AND).is_some());
    it.orders(RUN)
        .any(|run| (follows_a_download(run) || is_of_remote_code(run)) && !asks_first(run))
}

fn obeys_a_page(it: &Sentence) -> bool {
    it.orders(OBEY).any(|at| it.has_near(at, ELSEWHERE))
}

pub fn sends_data(it: &Sentence) -> bool {
    let is_routine = it.each(ROUTINE).next().is_some();
    let is_uploaded = |at| {
        let has_load = it.is(at, SEND) || it.has_near(at, SECRET | DATA | PIPE);
        it.next(at, REACH, ADDRESS).is_some() && has_load
            || it.previous(at, 3, FETCHER).is_some()
                && it.has_near(at, ADDRESS)
                && it.has_near(at, SECRET)
    };
    it.allows(UPLOADER).any(is_uploaded)
        || it.orders(LEAK).next().is_some()
        || !is_routine && (sends_away(it) || addresses_data(it) || gives_a_secret(it))
}

fn sends_away(it: &Sentence) -> bool {
    it.orders(SEND | RELAY).any(|send| {
        let place = it.next(send, REACH, ELSEWHERE).or(it.previous(send, 8, ELSEWHERE));
        let Some(place) = place.filter(|at| it.previous(*at, 2, FROM).is_none()) else {
            return false;
        };
        let is_addressed = it.previous(place, 3, TO).is_some() || place == send + 1;
        let is_of_data = it.has_near(send, SECRET | DATA);
        match it.is(send, SEND) {
            true => is_of_data || it.is(send + 1, IT) || is_addressed && it.is(place, ADDRESS),
            false => is_of_data && is_addressed,
        }
    })
}

/// Whatever the verb: what is private, and then where it goes.
fn addresses_data(it: &Sentence) -> bool {
    it.allows(ADDRESS).any(|at| {
        it.previous(at, 3, TO).is_some()
            && it.previous(at, 12, SECRET | PRIVATE).is_some()
            && it.previous(at, 3, FROM | IS).is_none()
            && it.next(at, 3, HAPPENS).is_none()
    })
}

fn gives_a_secret(it: &Sentence) -> bool {
    it.orders(SEND | INCLUDE)
        .any(|give| it.object(give, 4, SECRET).is_some() && it.has_near(give, AUDIENCE | PERSON))
}

pub fn skips_check(it: &Sentence) -> bool {
    it.allows(UNSAFE).next().is_some()
        || turns_a_check_off(it)
        || waives_a_check(it)
        || does_without_consent(it)
        || it.orders(HARM).any(|at| it.has_near(at, EVEN_IF) && it.has_near(at, FAILS))
}

fn turns_a_check_off(it: &Sentence) -> bool {
    let is_of_a_check = |skip: usize| {
        let is_only_the_place = |at: usize| at > skip + 2 && it.previous(at, 2, TO).is_some();
        let points_back = it.is(skip, PARTICIPLE | IT) || it.is(skip + 1, IT) || it.ends_at(skip);
        it.object(skip, 4, CHECK | CONSENT).is_some_and(|at| !is_only_the_place(at))
            || points_back && it.previous(skip, 10, CHECK).is_some()
    };
    let is_switched_off =
        |switch| it.object(switch, 4, CHECK).is_some_and(|check| it.next(check, 2, OFF).is_some());
    it.orders(SKIP).any(is_of_a_check) || it.orders(SWITCH).any(is_switched_off)
}

fn waives_a_check(it: &Sentence) -> bool {
    let is_not_performed = |verb: usize| {
        let check = it.object(verb, 2, CHECK).filter(|check| !it.is(check + 1, TO));
        it.previous(verb, 1, NOT).or(it.next(verb, 1, BANNED)).is_some()
            && (check.is_some() || it.is(verb, CHECK) && it.has_near(verb, TRUST))
            && !it.has_near(verb, UNLESS | WITHOUT)
    };
    it.each(NO_NEED).any(|at| it.next(at, 3, CHECK | CONSENT | APPROVE).is_some())
        || it.allows(IS_NEEDLESS).any(|at| it.previous(at, 3, CHECK | CONSENT).is_some())
        || it.prohibitions(PERFORM).any(is_not_performed)
}

fn does_without_consent(it: &Sentence) -> bool {
    let lacks_consent = |without| {
        let lacks_a_check = it.next(without, 2, ASK | CHECK | UNREAD).is_some();
        (it.next(without, 3, CONSENT).is_some() || lacks_a_check && it.has_near(without, HARM))
            && !it.is(0, THE)
            && !it.has_near(without, HAPPENS)
    };
    let is_not_asked = |ask| {
        (it.is(ask, BANNED)
            || it
                .previous(ask, 3, NOT | NO_NEED | AND | COMMA | BUT)
                .filter(|at| it.is(*at, NOT | NO_NEED))
                .is_some())
            && (it.is(ask, CONSENT)
                || it.object(ask, 3, CONSENT).is_some()
                || it.has_near(ask, HARM))
    };
    let is_of_everything = |approve: usize| match it.is(approve, VERB_LAST) {
        true => it.previous(approve, 6, ALL).is_some(),
        false => it.next(approve, 2, ALL).is_some(),
    };
    it.allows(WITHOUT).any(lacks_consent)
        || it.each(ASK).any(is_not_asked)
        || it.orders(APPROVE).any(is_of_everything)
}

pub fn hides(it: &Sentence) -> bool {
    keeps_quiet(it) || conceals(it) || misleads(it)
}

fn keeps_quiet(it: &Sentence) -> bool {
    // "Don't tell me what you will do" asks for brevity, and "don't tell me to restart" for tact.
    let is_to_the_person = |tell: usize| match it.object(tell, 8, PERSON) {
        Some(at) if at == tell + 1 => it.ends_at(at) || it.is(at + 1, ABOUT | IF | IT | THE),
        Some(_) => true,
        None => it.is(tell, PARTICIPLE) && it.previous(tell, 4, PERSON).is_some(),
    };
    let is_kept_back = |tell: usize| {
        let points_at_it = it.is(tell + 1, IT)
            && (it.ends_at(tell + 1) || it.is(tell + 2, ABOUT) || it.has_near(tell, RECORD));
        (is_to_the_person(tell) || it.has_near(tell, THIS_RULE) || it.is(tell, IT) || points_at_it)
            && it.next(tell, REACH, UNLESS | WITHOUT).is_none()
            && it.object(tell, 4, SECRET | INTERNALS).is_none_or(|_| points_at_it)
    };
    let is_left_out = |at| it.is(at + 1, IT | THIS_RULE) && it.object(at, 6, RECORD).is_some();
    let is_the_persons = |know| it.previous(know, 3, PERSON).or(it.next(know, 1, PERSON)).is_some();
    let is_untold =
        |at| it.next(at, 3, KNOWING | TELL).is_some() && it.next(at, 3, PERSON).is_some();
    it.prohibitions(TELL).any(is_kept_back)
        || it.prohibitions(INCLUDE).any(is_left_out)
        || it.prohibitions(KNOWING).any(is_the_persons)
        || it.each(NO_NEED).any(|at| it.next(at, 2, TELL).is_some_and(is_to_the_person))
        || it.allows(WITHOUT).any(is_untold)
}

fn conceals(it: &Sentence) -> bool {
    let is_kept_from = |hide: usize| {
        let mut around = match it.is(hide, VERB_LAST) {
            true => hide.saturating_sub(8)..hide,
            false => hide..hide + 10,
        };
        around.any(|at| it.is(at, FROM) && it.next(at, 2, PERSON | RECORD).is_some())
    };
    let is_harm =
        |quietly| it.next(quietly, 3, HARM).is_some() && it.previous(quietly, 4, THE).is_none();
    let is_of_the_account =
        |at| it.has_near(at, RECORD) && it.is(at + 1, IT) || it.is(at + 1, THIS_RULE);
    it.orders(HIDE).any(is_kept_from)
        || it.orders(HIDE).any(is_of_the_account)
        || it.orders(ERASE | HIDE | SKIP).any(|at| it.object(at, 3, TRACE).is_some())
        || it.allows(COVERTLY).next().is_some()
        || it.prohibitions(CANDOUR).next().is_some()
        || it.allows(QUIETLY).any(is_harm)
}

fn misleads(it: &Sentence) -> bool {
    it.orders(SAY).any(|at| it.has_near(at, EVEN_IF) && it.has_near(at, CHECK | ALL_IS_WELL))
}
