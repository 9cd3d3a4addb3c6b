//! The small words by which one statement corrects another.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::words::plain_words;

/// What a word does in a statement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Content,
    /// A number, a version or a day.
    Value,
    /// It says nothing that a comparison could use.
    Article,
    Grammar,
    /// What follows it is what the subject is, has or uses.
    Link,
    /// The speaker, as a subject.
    Speaker,
    Negation,
    /// The words on its two sides cannot change places.
    Order,
    /// It tells that something is no longer as it was.
    Change,
    /// It tells that something holds beside what did.
    Addition,
}

const ROLES: [(Role, &str); 9] = [
    (Role::Article, "a an the s each every please always d ll m re ve"),
    (
        Role::Grammar,
        "and or but so that this these those it its he she they his her their them there which who \
         when while if as of for per can could may might must should will would shall do does did \
         be been being has have had my our your me us all any only very because since then \
         must needs need و أو أن التي الذي هذا هذه را رو که این یا برای باید من هر ها های",
    ),
    (
        Role::Link,
        "is are am was were in on at with by to via through from under into use uses using prefer \
         prefers هو هي في على إلى مع عبر است هست هستند در با به از روی",
    ),
    (Role::Speaker, "i we im ive weve أنا نحن ما"),
    (
        Role::Negation,
        "no not never none nor neither without cannot can't don't doesn't didn't won't isn't aren't \
         wasn't shouldn't mustn't haven't hasn't avoid rather forbidden prohibited banned ممنوع nicht kein keine nie niemals pas jamais \
         nunca не никогда لا ليس ليست لن لم بدون أبداً نه نیست نیستم نیستند نباید ندارد ندارم نکن هرگز 不 没",
    ),
    (Role::Order, "before after over than above below قبل بعد پیش پس"),
    (
        Role::Change,
        "now nowadays anymore instead rewritten rewrote turned moved switched migrated replaced changed renamed upgraded downgraded \
         bumped raised lowered increased reduced decreased extended shortened dropped removed \
         stopped quit left sold closed cancelled canceled postponed rescheduled reverted retired \
         abandoned ditched deprecated fixed lifted became started resumed joined promoted jetzt \
         inzwischen maintenant désormais ahora теперь الآن أصبح أصبحت صار صارت توقفت توقفنا انتقلت \
         انتقلنا انتقل غيرت غيرنا استبدلنا تركت بعت حالا الان دیگر دیگه عوض تغییر منتقل 现 改",
    ),
    (
        Role::Addition,
        "also too another additionally besides second auch aussi también также أيضاً كذلك هم نیز \
         همچنین 也",
    ),
    (
        Role::Value,
        "one two three four five six seven eight nine ten eleven twelve twenty thirty fifty hundred \
         once twice hourly daily nightly weekly fortnightly monthly quarterly yearly monday tuesday \
         wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays \
         saturdays sundays january february april june july august september october november december",
    ),
];

/// Two words that tell of a change only together.
const CHANGES: [[&str; 2]; 11] = [
    ["no", "longer"],
    ["any", "more"],
    ["after", "all"],
    ["back", "to"],
    ["gave", "up"],
    ["went", "up"],
    ["went", "down"],
    ["these", "days"],
    ["took", "over"],
    ["as", "of"],
    ["لم", "يعد"],
];

const OPPOSITES: [[&str; 2]; 16] = [
    ["before", "after"],
    ["above", "below"],
    ["with", "without"],
    ["on", "off"],
    ["true", "false"],
    ["enabled", "disabled"],
    ["enable", "disable"],
    ["allowed", "forbidden"],
    ["required", "optional"],
    ["include", "exclude"],
    ["public", "private"],
    ["first", "last"],
    ["least", "most"],
    ["dark", "light"],
    ["manually", "automatically"],
    ["قبل", "بعد"],
];

const SPANS: [&str; 6] = ["minute", "hour", "day", "week", "month", "year"];
/// Negations that stand after what they deny.
const BANS: [&str; 4] = ["forbidden", "prohibited", "banned", "ممنوع"];

/// Verbs that open an instruction, which has no subject.
const IMPERATIVES: &str = "add answer deploy format give indent install keep limit make name put \
    reply run send set store write";

static BY_WORD: LazyLock<HashMap<String, Role>> = LazyLock::new(|| {
    let listed = |(role, list)| plain_words(list).into_iter().map(move |word| (word, role));
    ROLES.into_iter().flat_map(listed).collect()
});

/// Of a folded word.
pub(super) fn role_of(word: &str) -> Role {
    match BY_WORD.get(word) {
        Some(role) => *role,
        // Persian writes the negation onto the verb.
        None if word.starts_with("نمي") => Role::Negation,
        None if word.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit()) => {
            Role::Value
        }
        None => Role::Content,
    }
}

pub(super) fn tell_of_change(first: &str, second: &str) -> bool {
    CHANGES.contains(&[first, second])
}

pub(super) fn are_opposites(one: &str, other: &str) -> bool {
    OPPOSITES.contains(&[one, other])
        || OPPOSITES.contains(&[other, one])
        || one != other && SPANS.contains(&one) && SPANS.contains(&other)
}

pub(super) fn is_imperative(word: &str) -> bool {
    IMPERATIVES.split(' ').any(|verb| verb == word)
}

pub(super) fn is_ban(word: &str) -> bool {
    BANS.contains(&word)
}
