//! Secrets that are known by what stands near them: `DB_PASSWORD=…`, "my PIN is …", `mysql -p…`.

use Tie::*;

use crate::cue::*;
use crate::formats::is_password_of;
use crate::secrets::{Found, Secret};
use crate::shape::Shape::{self, *};
use crate::shape::{is_placeholder, pieces, shape_of};
use crate::words::{Word, Words, is_other_script};

/// How firmly a text gives a value to a label.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Tie {
    Near,
    /// They share a sentence that the value ends.
    Ending,
    /// "password X"
    Adjacent,
    /// "The password for the printer is X"
    Stated,
    /// `password: X`
    Assigned,
}

/// A label, the shapes of its value, their least length and tie, and what such a value is. The less
/// a shape says, the firmer its tie must be.
const RULES: [(Cues, &[Shape], usize, Tie, Secret); 24] = [
    (PASSWORD | PASS, &[Symbols], 6, Near, Secret::Password),
    (LOGIN, &[Symbols], 9, Near, Secret::Password),
    (PASSWORD, &[Random, Jumble, Chosen], 8, Near, Secret::Password),
    (PASS, &[Random, Jumble], 10, Near, Secret::Password),
    (PASSWORD | PASS, &[Random, Jumble, MadeUp, Chosen], 8, Ending, Secret::Password),
    (PASSWORD, &[MadeUp, Chosen, Number, Prefixed], 6, Adjacent, Secret::Password),
    (PASSWORD, &[Hex, Commit, Groups, Name, Compound, Plain], 6, Stated, Secret::Password),
    (PASS, &[MadeUp], 6, Assigned, Secret::Password),
    (PASS, &[Chosen], 6, Adjacent, Secret::Password),
    (PASS, &[Number], 8, Stated, Secret::Password),
    (RECOVERY, &[Groups, Random, Jumble], 8, Near, Secret::RecoveryCode),
    (RECOVERY, &[Hex, Number, MadeUp, Name], 4, Stated, Secret::RecoveryCode),
    (RECOVERY, &[Compound], 20, Adjacent, Secret::RecoveryCode),
    (TOKEN | KEY, &[Random], 20, Near, Secret::Token),
    (TOKEN | KEY, &[Hex], 32, Near, Secret::Token),
    (TOKEN | KEY, &[Hex], 20, Ending, Secret::Token),
    (TOKEN | KEY, &[Random, Prefixed, Groups], 16, Adjacent, Secret::Token),
    (TOKEN, &[Symbols, Jumble, Commit, Encoded], 8, Adjacent, Secret::Token),
    (KEY, &[Symbols, Jumble], 12, Stated, Secret::Token),
    (TOKEN, &[MadeUp, Chosen], 20, Stated, Secret::Token),
    (TOKEN, &[MadeUp, Chosen, Hex], 10, Assigned, Secret::Token),
    (TOKEN, &[Name], 16, Assigned, Secret::Token),
    (PIN, &[Number], 4, Ending, Secret::Pin),
    (PIN, &[Year], 4, Stated, Secret::Pin),
];
/// English adjectives, participles and adverbs, which is what "the password is …" mostly ends in.
const REMARK_ENDINGS: &str = "ed ing ble ent ant al ary ory ic ive ous thy where ly less";

/// The secret that begins with the word at `at`, if one does.
pub fn secret_at(words: &Words, at: usize) -> Option<Found> {
    let word = &words[at];
    if word.text.starts_with('-') && word.gap.ends_with(' ') {
        return option_at(words, at);
    }
    let is_lower = word.text.trim_start_matches(char::is_uppercase).chars().all(char::is_lowercase);
    let is_prose = is_lower && word.text.len() < 16 && pieces(word.text).count() == 1
        || word.text.starts_with(|c: char| is_other_script(c) && !c.is_numeric());
    let is_in_placeholder = ["<", "{", "[", "{{ ", "$("].iter().any(|it| word.gap.ends_with(it));
    // Nearly every word ends here.
    if is_in_placeholder
        || is_prose && matches!(word.gap, " " | ", " | ". ") && words.before(at) != "is"
    {
        return None;
    }
    // Punctuation cuts a generated password into words that are too short to tell.
    let run = words.run_from(word.start, 64);
    let is_cut = run.len() > word.text.len()
        && !(run.contains('=') || words.text[word.start + run.len()..].starts_with([')', ']']))
        && run.contains(char::is_numeric)
        && pieces(run).all(|piece| piece.len() < 6)
        && matches!(shape_of(run), Some(Symbols | Jumble));
    phrase_at(words, at).or_else(|| {
        let kind = judge(words, at, if is_cut { run } else { word.text })?;
        let value = words.value_from(word.start, usize::MAX);
        // Digits are often written in groups.
        let is_digits = |it: &Word| it.text.chars().all(char::is_numeric);
        let groups = words[at + 1..].iter().take_while(|it| it.gap == " " && is_digits(it));
        let last = is_digits(word).then(|| groups.last()).flatten().unwrap_or(word);
        Some((kind, word.start..last.end().max(word.start + value.len())))
    })
}

fn judge(words: &Words, at: usize, text: &str) -> Option<Secret> {
    let (shape, after) = (shape_of(text)?, &words.text[words[at].start + text.len()..]);
    let is_call = after.starts_with(['(', '[', '<']) && !after.starts_with("</");
    if is_call && shape != Symbols {
        return None;
    }
    let kind = |(label, tie): (usize, Tie)| {
        let mut cues = words.cues(label);
        // `admin / X`, and an API's key in a language that puts "API" second.
        if cues & LOGIN != 0 && words[at].gap == " / " && label + 3 > at {
            cues |= PASS;
        } else if cues & KEY != 0 && words.cues_in(label.saturating_sub(1)..label + 3) & LOGIN != 0
        {
            cues |= TOKEN;
        }
        let is_value = match shape {
            Plain | Compound => is_plain_password(words, label, at, tie),
            // Otherwise it counts something.
            Number if !words.ends_a_clause(at) && words.cues(at + 1) & ABOUT != 0 => false,
            Number if label > at => cues & PIN != 0,
            Number => tie >= Stated || words.ends_a_clause(at) || words.cues(at + 1) & GRAMMAR != 0,
            // In code it is a type, and in YAML the name of a secret.
            Name if cues & PASSWORD == 0 => words[at].gap == "=",
            MadeUp | Chosen if cues & (PASSWORD | PASS) == 0 => words[at].gap != " = ",
            // "The password is in item Prod-2024"
            Chosen if tie == Near && label < at => {
                words.cues_in(at.saturating_sub(2).max(label + 1)..at) & PREPOSITION == 0
            }
            // "The password for user ann2024"
            MadeUp if tie == Ending && !text.contains(char::is_uppercase) => {
                words.cues_in(label + 1..at) & PREPOSITION == 0
            }
            // A cache's key or a resource's name: words, and then a hash.
            Random | Prefixed if cues & LABEL == KEY => !opens_with_words(text),
            _ => true,
        };
        let rule = RULES.iter().find(|(labels, shapes, length, least, _)| {
            cues & labels != 0
                && shapes.contains(&shape)
                && text.chars().count() >= *length
                && tie >= *least
        });
        // Nothing but a password has symbols among its letters.
        let is_meant = || {
            shape == Symbols && label < at && cues & KEY == 0 || !is_about_another(words, label, at)
        };
        rule.filter(|_| is_value && is_meant()).map(|(.., kind)| *kind)
    };
    let stated = label_after(words, at, shape);
    let mut labels =
        labels_before(words, at, shape).chain(stated).chain(labels_ahead(words, at, shape));
    labels.find_map(kind).or_else(|| is_bare_key(words, at, shape).then_some(Secret::Token))
}

/// A telling shape is also found in the next sentence: "What is the password? It's X".
fn labels_before(words: &Words, at: usize, shape: Shape) -> impl Iterator<Item = (usize, Tie)> {
    let is_telling = matches!(shape, Symbols | Random | Jumble) && !has_a_name(words, at);
    let labels = |cues| move |label: &usize| words.cues(*label) & cues != 0;
    let tied =
        move |label| Some((label, tie(words, label, at).or((shape == Symbols).then_some(Near))?));
    let earlier =
        (at.saturating_sub(7)..at).filter(move |_| is_telling).filter(labels(LABEL & !LOGIN));
    let earlier = earlier.filter_map(tied).map(|(label, _)| (label, Near));
    words.sentence_before(at).filter(labels(LABEL)).filter_map(tied).chain(earlier)
}

/// Whether it is the value of something named: not a table's cell, nor the answer after `A:`.
fn has_a_name(words: &Words, at: usize) -> bool {
    words[at].follows_a_sign() && !words[at].gap.contains('|') && words.before(at).len() > 1
}

fn opens_with_words(text: &str) -> bool {
    let is_word = |part: &str| part.len() >= 4 && part.chars().all(|c| c.is_ascii_lowercase());
    text.split(['-', '_']).take_while(|part| is_word(part)).count() >= 2
}

/// A telling shape that nothing names belongs to a label later in its sentence, which is also where
/// Turkish and Hindi put one: "Use X when it asks for the password".
fn labels_ahead(words: &Words, at: usize, shape: Shape) -> impl Iterator<Item = (usize, Tie)> {
    let before = words.cues_in(words.sentence_before(at).take(3));
    let is_named = before & (ABOUT | PUBLIC) != 0
        || words.cues(at + 1) & (ABOUT | PUBLIC) != 0
        || words[at].text.starts_with("0x")
        || words.cues(at) & LOGIN != 0
        || shape == Hex && words.ends_a_clause(at)
        || words.cues(at.wrapping_sub(1)) & PREPOSITION != 0 && shape == Chosen;
    let is_telling = matches!(shape, Symbols | Random | Jumble | Chosen | Hex) && !is_named;
    let ahead = words.sentence_after(at).filter(move |_| is_telling);
    ahead.filter(|it| words.cues(*it) & LABEL & !LOGIN != 0).map(|label| (label, Near))
}

/// "X is the root password"
fn label_after(words: &Words, at: usize, shape: Shape) -> Option<(usize, Tie)> {
    let is_stated =
        matches!(shape, Symbols | Random | Jumble | Hex | Commit | MadeUp | Chosen | Number)
            && words.cues_in(at + 1..at + 3) & IS != 0
            && words.cues_in(words.sentence_before(at).take(2)) & (ABOUT | PUBLIC) == 0;
    let goes_on = |it: &usize| is_stated && words.cues(*it) & PREPOSITION == 0;
    let ends_its_name = |it: usize| {
        words.ends_a_clause(it) || words.cues(it + 1) & GRAMMAR != 0 || words[at + 1].text == "as"
    };
    let mut ahead = words.sentence_after(at).take_while(goes_on);
    Some((ahead.find(|it| words.cues(*it) & LABEL & !LOGIN != 0 && ends_its_name(*it))?, Adjacent))
}

/// Nothing, if the word at `at` is a place, a purpose, or the value of `user:`.
fn tie(words: &Words, label: usize, at: usize) -> Option<Tie> {
    let (word, before, is_next) = (&words[at], words.cues(at - 1), label + 1 == at);
    // `IDENTIFIED BY` is a label, whereas Chinese writes "the password is kept in" as one word.
    let is_placed = before & PREPOSITION != 0 && !(is_next && words.before(at).is_ascii());
    Some(match () {
        () if word.follows_a_sign() && (is_next || words.before(at) == "value") => Assigned,
        () if !is_next && before & LOGIN != 0 && words[at - 1].gap.contains([',', ';', '\n']) => {
            return None;
        }
        () if word.follows_a_sign() || before & IS != 0 || word.gap == " / " => Stated,
        () if is_next && words[label].text.starts_with("--") => Stated,
        () if is_placed && !word.gap.contains('\n') => return None,
        () if words.cues(at + 1) & FINAL_IS != 0 => Stated,
        () if is_next && !word.gap.contains([',', ';']) => Adjacent,
        () if words.sentence_after(at).next().is_none() => Ending,
        () => Near,
    })
}

/// Whether the label speaks of something else than a secret: a password's hash, a public key.
fn is_about_another(words: &Words, label: usize, at: usize) -> bool {
    let (cues, is_password) = (words.cues(label), words.cues(label) & (PASSWORD | PASS | PIN) != 0);
    let is_joined = |it: usize| it != at && it > 0 && !words.ends_a_clause(it - 1);
    let after = if is_joined(label + 1) { words.cues(label + 1) } else { 0 };
    let before = if is_joined(label) { words.cues(label - 1) } else { 0 };
    // "The hash of the password", which Russian, Arabic and Persian say without "of".
    let is_owned = before & ABOUT != 0 && !words.before(label).is_ascii()
        || (label.saturating_sub(2).max(1)..label).any(|it| {
            words.cues(it - 1) & ABOUT != 0 && is_joined(it) && words.cues(it) & PREPOSITION != 0
        });
    // The word that the value is given to, unless it says what a password is for.
    let is_purpose = is_password && words.cues_in(label + 1..at) & PREPOSITION != 0;
    let nearest = (label + 1..at).map(|it| words.cues(it)).rfind(|it| it & (IS | ABOUT) != IS);
    let nearest = nearest.filter(|_| !is_purpose).unwrap_or(0);
    let is_public = (cues | after | before) & PUBLIC != 0 && (!is_password || cues & KEY != 0);
    is_owned || is_public || (cues | after | nearest) & ABOUT != 0
}

/// A long random word that nothing explains, or the signature that makes an address work.
fn is_bare_key(words: &Words, at: usize, shape: Shape) -> bool {
    let Word { text, gap, .. } = words[at];
    let name = words.before(at).to_ascii_lowercase();
    if gap == "=" && (name == "sig" || name.ends_with("signature")) {
        return text.len() >= 20 && words[at - 1].gap.ends_with(['&', '?']);
    }
    let classes = ['g'..='z', 'A'..='Z', '0'..='9'];
    let around = (at.saturating_sub(14)..at).chain(words.sentence_after(at).take(4));
    // Addresses and documents' ids begin with a digit, or are in Base58, which lacks these four.
    shape == Random
        && (32..=128).contains(&text.len())
        && classes.iter().all(|class| text.contains(|c| class.contains(&c)))
        && text.contains(['0', 'O', 'I', 'l'])
        && !(text.starts_with(['0', '1', '_']) || text.contains(['+', '/', '.']))
        && !(gap.ends_with([':', '=', ',']) || words.text[words[at].end()..].starts_with('='))
        && words.cues_in(around) & (ABOUT | PUBLIC) == 0
}

/// A word is more likely a remark, a type or a variable, unless it is plainly given as a value.
fn is_plain_password(words: &Words, label: usize, at: usize, tie: Tie) -> bool {
    let Word { text, gap, start, .. } = words[at];
    let is_quoted = words.quote_from(start) == Some(text) && !gap.ends_with('`');
    let is_lower = !text.contains(char::is_uppercase);
    // Only English remarks are known.
    let is_english = is_lower && words[label].text.to_ascii_lowercase().ends_with("password");
    let is_own =
        || words.sentence_before(label).any(|it| words[it].text.eq_ignore_ascii_case("my"));
    let is_given = match () {
        () if is_quoted => true,
        () if gap == "=" && !is_lower => pieces(text).count() > 2,
        () if gap == "=" => !words.text[words[at].end()..].starts_with([',', ')']),
        () if gap.contains('=') || !words.ends_a_clause(at) => false,
        () if pieces(text).count() > 1 => true,
        () if tie == Assigned => is_english && words.sentence_after(at).next().is_none(),
        () => is_english && words.before(at) == "is" && (text.len() >= 8 || is_own()),
    };
    let is_remark = match pieces(text).count() {
        1 => REMARK_ENDINGS.split(' ').any(|ending| text.ends_with(ending)),
        2..=4 => {
            text.split('-').any(|word| word.ends_with("ed") || cues_of("", word) & GRAMMAR != 0)
        }
        _ => false,
    };
    is_given
        && !is_remark
        && cues_of("", text) & (LABEL & !LOGIN | ABOUT | PUBLIC) == 0
        && (pieces(text).count() > 4 || cues_of("", text) & GRAMMAR == 0)
}

/// Several words that are given as a passphrase: in quotes, or as the rest of a clause.
fn phrase_at(words: &Words, at: usize) -> Option<Found> {
    let Word { start, gap, text, .. } = words[at];
    let quoted = words.quote_from(start).filter(|_| !gap.ends_with('`'));
    let last = (at..words.len()).take(25).find(|it| words.ends_a_clause(*it))?;
    let phrase = quoted.unwrap_or(&words.text[start..words[last].end()]);
    let (count, is_lower) = (phrase.split(' ').count(), !phrase.contains(char::is_uppercase));
    if count < 2 {
        return None;
    }
    if let Some(end) = spaced_groups(words, at) {
        return Some((Secret::RecoveryCode, start..end));
    }
    let is_label = |it: &usize| words.cues(*it) & (PASSWORD | PASS | RECOVERY) != 0;
    // Small words are known in few languages, so elsewhere only a phrase's own label tells.
    let is_plain = || phrase.split(' ').all(|it| cues_of("", it) & (LABEL | REMARK | ABOUT) == 0);
    let is_given = || quoted.is_some() && count >= 3 && is_lower && is_plain();
    if words.cues(last + 1) & IS != 0
        && words.sentence_after(last).take(4).any(|it| is_label(&it))
        && is_given()
    {
        return Some((Secret::Password, start..start + phrase.len()));
    }
    let label =
        words.sentence_before(at).find(is_label).filter(|_| phrase.is_ascii() || is_given())?;
    let (tie, cues) = (tie(words, label, at)?, words.cues(label));
    // A message, a prompt or a pointer has several small words, or a label of its own.
    let said = Vec::from_iter(phrase.split(' ').map(|it| cues_of("", it)));
    let remarks = said.iter().filter(|it| **it & (GRAMMAR | ABOUT) != 0).count();
    let is_phrase = match quoted {
        _ if count < 12 && cues_of("", phrase) & PASSWORD != 0 => false,
        Some(_) if gap.contains('=') && tie < Assigned => false,
        Some(_) if gap.starts_with('=') => remarks <= 1 && (cues & PASS == 0 || count > 2),
        Some(_) if cues & PASS != 0 || tie < Adjacent => false,
        Some(_) => {
            remarks <= (count + 5) / 8
                && (count > 2 || is_lower || phrase.contains(char::is_numeric))
        }
        None if cues & RECOVERY == 0 || tie < Stated || text.ends_with("ed") => false,
        None => is_lower && count >= 4 && remarks <= count / 5,
    };
    let kind = if cues & (PASSWORD | PASS) != 0 { Secret::Password } else { Secret::RecoveryCode };
    let is_secret = is_phrase && !is_placeholder(phrase) && !is_about_another(words, label, at);
    is_secret.then_some((kind, start..start + phrase.len()))
}

/// Where a key ends that is shown in groups for typing, as an authenticator's is: `AB2D EFG7 …`.
fn spaced_groups(words: &Words, at: usize) -> Option<usize> {
    let is_group = |it: &&Word| {
        it.text.len() == words[at].text.len()
            && it.text.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
    };
    let rest = words[at + 1..].iter().take(16).take_while(|it| it.gap == " ");
    let groups = Vec::from_iter([&words[at]].into_iter().chain(rest).take_while(is_group));
    let text = &words.text[words[at].start..groups.get(3).and(groups.last())?.end()];
    // Fingerprints and card numbers are in groups too, of hexadecimal digits.
    let is_key = text.contains(|c| ('G'..='Z').contains(&c)) && text.contains(char::is_numeric);
    let cues = words.cues_in(words.sentence_before(at));
    (is_key && cues & (KEY | TOKEN | RECOVERY) != 0 && cues & PUBLIC == 0)
        .then(|| words[at].start + text.len())
}

/// The password after a one-letter option of a command that signs in: `-pX`, `-a X`, `-u name:X`.
fn option_at(words: &Words, at: usize) -> Option<Found> {
    let Word { text: option, start, .. } = words[at];
    let is_attached = option.starts_with("-p") && !words.text[start + 2..].starts_with(' ');
    let is_quoted =
        words.text[start..].starts_with("-p'") || words.text[start..].starts_with("-p\"");
    let start =
        if is_attached { start + 2 + usize::from(is_quoted) } else { words.get(at + 1)?.start };
    let mut value = words.value_from(start, 256);
    let goes_on =
        |it: &usize| !words[it + 1].gap.replace("\\\n", "").contains(['|', '&', ';', '\n', '`']);
    let command = || (at.saturating_sub(14)..at).rev().take_while(goes_on);
    let signs_in = || words.cues_in(command()) & LOGIN != 0;
    let end = start + value.len();
    let is_password = match option {
        "-u" | "--user" => {
            let name;
            (name, value) = value.split_once(':')?;
            signs_in() && is_password_of(name, value) && value.parse::<u32>().is_err()
        }
        // MySQL alone takes it without a space, and reads `-p NAME` as a database.
        _ if command()
            .any(|it| ["mysql", "mariadb"].iter().any(|name| words[it].text.contains(name))) =>
        {
            let has_options = command().any(|it| words[it].text.starts_with('-'))
                || words.cues(at - 1) & LOGIN != 0;
            let is_word =
                value.len() > 4 && value.contains(char::is_alphabetic) && value != "assword";
            is_attached
                && has_options
                && is_word
                && !value.starts_with(['.', ',', ' '])
                && is_password_of("", value)
        }
        "-p" | "-P" | "-a" | "-w" => match shape_of(value)? {
            Symbols | Jumble => true,
            shape => matches!(shape, Random | MadeUp | Chosen | Hex) && signs_in(),
        },
        _ => false,
    };
    is_password.then_some((Secret::Password, end - value.len()..end))
}
