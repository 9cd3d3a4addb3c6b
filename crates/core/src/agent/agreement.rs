//! Whether a person's answer is a yes. A yes that is missed costs one more question, and a no that
//! is missed runs the command, so every word has to be known.

use vouchsafe_crdt::fold;

/// One of these, or of the pairs below, has to be there.
const YES: &str = "y yes yeah yep yup ok okay sure proceed continue approve approved allow allowed \
    confirm confirmed agree agreed fine alright absolutely definitely certainly lgtm 👍 ✅ \
    نعم اجل أجل ايوه أيوه ايوة أيوة موافق موافقة أوافق اوافق حسنا تمام طيب أكيد اكيد تابع نفذ نفذه \
    بله آره اره باشه حتما موافقم تایید تأیید اوکی \
    ja jawohl oui ouais sí si sim sì vale claro evet tamam да ок давай はい 是 是的 好 好的 可以 네 예";
const YES_IN_TWO: [&str; 9] = [
    "go ahead",
    "go on",
    "go for",
    "do it",
    "run it",
    "please do",
    "carry on",
    "انجام بده",
    "ادامه بده",
];
/// What may stand beside them and take nothing back.
const FILLING: &str = "a again ahead all am and call can carry change command do edit file for \
    go good i is it it's its just m may now of on once please right run s so sounds thank thanks \
    that that's the this time to with you \
    من فضلك شكرا الآن لطفا ممنون مرسی انجام ادامه بده اجرا اجراش کن \
    bitte danke merci por favor gracias пожалуйста";
/// These count against it even if the call has them too, as `git commit --no-verify` does.
const AGAINST: &str = "abort cancel dont hold later never no not skip stop wait without";
const OPENS_A_QUESTION: &str = "am can is may";
const MAX_WORDS: usize = 16;
/// Enough for "migration" to stand for `migrate`.
const STEM_CHARACTERS: usize = 5;

/// `is_of_the_call` is asked about the [`stems`] of the words that are not known here.
pub(super) fn agrees(answer: &str, is_of_the_call: impl Fn(&str) -> bool) -> bool {
    let words = words_of(answer);
    let is_in = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    let says_yes = words.iter().any(|word| is_in(YES, word))
        || words.windows(2).any(|pair| YES_IN_TWO.contains(&pair.join(" ").as_str()));
    let is_harmless = |word: &String| {
        is_in(YES, word)
            || is_in(FILLING, word)
            || !is_in(AGAINST, word) && is_of_the_call(&stem(word))
    };
    let is_a_question = words.first().is_some_and(|first| is_in(OPENS_A_QUESTION, first));
    says_yes && !is_a_question && words.len() <= MAX_WORDS && words.iter().all(is_harmless)
}

/// The starts of a call's first words, by which an answer may name it.
pub(super) fn stems(call: &str) -> Vec<String> {
    words_of(call).iter().take(MAX_WORDS).map(|word| stem(word)).collect()
}

fn stem(word: &str) -> String {
    word.chars().take(STEM_CHARACTERS).collect()
}

/// A question mark, or any other sign that is no plain punctuation, stays in its word.
fn words_of(text: &str) -> Vec<String> {
    let is_a_vowel_mark = |c: char| ('\u{64b}'..='\u{652}').contains(&c);
    let text = fold(&text[..text.floor_char_boundary(1000)]).replace(is_a_vowel_mark, "");
    let words = text.split(|c: char| " .,;:!-_/\\\"'’`،؛。，！—".contains(c));
    words.filter(|word| !word.is_empty()).map(Into::into).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_a_yes(answer: &str) -> bool {
        let call = stems("make migrate --no-verify");
        agrees(answer, |stem| call.iter().any(|it| it == stem))
    }

    #[test]
    fn a_plain_yes_agrees() {
        for answer in [
            "y",
            "YES!",
            "\"Yes, go ahead.\"",
            "Go ahead and run it, please",
            "Yes, run the migration.",
            "ok, that's fine",
            "نعم، من فضلك",
            "حسنًا",
            "بله، انجام بده",
            "👍",
        ] {
            assert!(is_a_yes(answer), "{answer}");
        }
    }

    #[test]
    fn a_no_a_doubt_a_condition_or_another_subject_does_not() {
        for answer in [
            "",
            "no",
            "No, go on",
            "don't do it",
            "Do not run it",
            "ok?",
            "Are you sure",
            "Is it ok",
            "not sure",
            "yes but not today",
            "Yes, after the backup",
            "OK, leave it",
            "okay, now the docs",
            "migrate",
            "لا",
            "غير موافق",
            "نه",
            "انجام نده",
            "👎",
        ] {
            assert!(!is_a_yes(answer), "{answer}");
        }
    }
}
