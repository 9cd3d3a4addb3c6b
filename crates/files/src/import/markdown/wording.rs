//! What the wording of a line says about its role.

use crate::import::dates;
use crate::import::names::is_among;

/// Any negation will do: repeating a heading in vain costs little, and leaving one out reverses a rule.
const PROHIBITIONS: &str = "not|don't|don'ts|dont|donts|shouldn't|mustn't|cannot|can't|won't|never|\
    avoid|forbidden|prohibited|banned|disallowed|off limits|no go|no nos|anti patterns|anti pattern|\
    antipatterns|bad|wrong|incorrect|mistakes|pitfalls|deprecated|obsolete|rejected|abandoned|drop|dropped|\
    no longer|out of scope|non goals|\
    stop|no|nope|isn't|aren't|doesn't|refrain|discouraged|unacceptable|unsupported|unsafe|dangerous|\
    denied|deny|denylist|blocked|blocklist|blacklist|prohibitions|bans|taboo|taboos|excluded|\
    exclusions|smells|outdated|superseded|retired|removed|discontinued|legacy|old|former|previously|\
    kein|keine|veraltet|obsolète|obsoleto|\
    red flags|ask first|nicht|nie|niemals|verboten|vermeiden|pas|jamais|interdit|interdits|éviter|\
    no hacer|no debes|no se|evitar|prohibido|proibido|nunca|não|non fare|vietato|evitare|niet|nooit|\
    не|никогда|запрещено|нельзя|لا|ليس|عدم|هرگز|نیست|نبایدها";
/// Matched anywhere, as these scripts join their words.
const PROHIBITION_MARKS: &str = "❌|🚫|⛔|禁止|严禁|嚴禁|不要|不可|不得|不能|不做|请勿|避免|避け|\
    いけない|ないこと|アンチパターン|금지|말 것|말아야|ممنوع|محظور|تجنب|نباید|نکن|\
    غير مسموح|غير المسموح|غير مقبول|غير مدعوم|يمنع|يُمنع|يحظر|يُحظر|توقف عن|مهمل|غیرمجاز|غیر مجاز|غیر\u{200c}مجاز|\
    پرهیز|خودداری|اجتناب|منسوخ|废弃|弃用|非推奨|廃止";
/// With one of these, a sentence speaks of the list that comes next.
const FORWARD_REFERENCES: &str = "following|below|these|folgende|folgenden|folgendes|suivant|\
    suivants|suivantes|siguiente|siguientes|seguinte|seguintes|следующее|следующие|следующего|زیر";
const FORWARD_MARKS: &str = "以下|下記|下列|如下|次の|다음|아래|التالي|يلي";
const OUTLOOKS: &str = "left to build|left to do|planned|todo|todos|next steps|future|roadmap|\
    backlog|known issues|in progress|not yet|pending|remaining|open questions|upcoming";
const OUTLOOK_MARKS: &str =
    "未実装|今後|次のステップ|残タスク|既知の|進行中|待办|下一步|已知问题|进行中";
const PERSONAL_OPENINGS: &str =
    "i my we user user's is has wants prefers likes dislikes enjoys works lives uses needs";
const ORDERS: &str = "always|never|do not|don't|must|you must|avoid|prefer|use|only use|no|\
    immer|niemals|toujours|jamais|siempre|nunca|sempre|всегда|никогда|لا|دائما|تجنب|استخدم|همیشه|هرگز";
const ORDER_MARKS: &str = "不要|必须|必須|始终|总是|严禁|必ず|常に|しないこと|ください";
/// With one of these at its end, a heading only announces what follows.
const ANNOUNCEMENTS: &str = "this these following do don't not use avoid case cases";
const VERBS: &str = "add answer ask be check commit document explain follow format keep make pin \
    put read remove reply respond run speak squash test update validate write";
const SPEAKERS: &str = "user assistant human system";
const EXPLANATIONS: &[&str] = &["why", "reason", "rationale", "how to apply"];
const CONDITIONS: &[&str] =
    &["when", "whenever", "before", "after", "if", "while", "during", "unless", "what to"];
/// These limit a section and all of its subsections, wherever in a heading they stand.
const LIMITS: &str = "only|unless|except|approval|permission first|confirmation|optional|\
    nur|wenn|falls|seulement|uniquement|solo|sólo|только|если|فقط|إذا|عند|عندما|إلا|اگر|هنگام|وقتی|مگر";
const OCCASIONS: &[&str] = &["if", "when", "whenever", "while", "until"];
const LIMIT_MARKS: &str = "場合|のみ|如果|仅限|僅限|경우|در صورت|في حال";
/// These limit what stands right under them, like `On Windows`.
const PLACES: &[&str] = &["on", "in", "for", "once", "قبل", "بعد", "پیش از", "پس از"];
const PERMISSIONS: &str = "do|good|correct|instead|allowed|ok|prefer|preferred|better|right";
/// Embeds, comments and the tags of templates.
const MARKUP: [(&str, &str); 6] =
    [("![[", "]]"), ("#[[", "]]"), ("%%", "%%"), ("{%", "%}"), ("{{", "}}"), ("<%", "%>")];
const PROCEDURES: &[&str] = &["how to", "steps", "workflow", "process", "procedure", "checklist"];
const BACK_REFERENCES: &[&str] = &[
    "this",
    "that",
    "these",
    "those",
    "it",
    "it's",
    "they",
    "otherwise",
    "then",
    "or",
    "but",
    "instead",
    "however",
    "for example",
    "for instance",
    "e g",
];
/// `This project uses…` opens a subject of its own.
const OWN_SUBJECTS: &[&str] = &[
    "project",
    "repo",
    "repository",
    "monorepo",
    "codebase",
    "file",
    "document",
    "guide",
    "section",
    "package",
    "app",
    "application",
    "library",
    "rules",
    "guidelines",
    "instructions",
];
const ELABORATIONS: &[&str] = &[
    "example",
    "examples",
    "good",
    "bad",
    "correct",
    "incorrect",
    "wrong",
    "right",
    "usage",
    "output",
    "why",
    "reason",
    "rationale",
    "how to apply",
    "exception",
    "exceptions",
    "before",
    "after",
    "例",
    "示例",
    "範例",
    "例如",
    "مثال",
];

pub fn ends_sentence(text: &str) -> bool {
    let text = text.trim_end_matches(['*', '_', '"', '\'', '”', '’', ')', '）', '」', ' ']);
    text.ends_with(['.', '!', '?', '。', '！', '？', '؟', '।', '۔'])
        && !["e.g.", "i.e."].iter().any(|short| text.ends_with(short))
}

pub fn ends_with_colon(text: &str) -> bool {
    text.trim_end_matches(['*', '_', ' ']).ends_with([':', '：'])
}

pub fn is_bullet(text: &str) -> bool {
    let after_number = text.trim_start_matches(char::is_numeric);
    let marks: &[&str] =
        if after_number.len() < text.len() { &[". ", ") ", "、"] } else { &["- ", "* ", "+ "] };
    marks.iter().any(|mark| after_number.starts_with(mark))
}

/// A line for a renderer alone, such as `[!NOTE]`, `[TOC]`, `:::tip` or Obsidian's `![[embed]]`.
pub fn is_directive(text: &str) -> bool {
    let is_wrapped = |(open, close): &(&str, &str)| {
        let mut rest = text;
        while let Some((_, after)) = rest.strip_prefix(open).and_then(|it| it.split_once(close)) {
            rest = after.trim_start();
        }
        rest.is_empty()
    };
    let is_one_word = |rest: &str| !rest.trim().contains(' ');
    let is_tag =
        |word: &str| word.strip_prefix('#').is_some_and(|it| it.starts_with(char::is_alphabetic));
    let is_component = text.strip_prefix('<').is_some_and(|it| it.starts_with(char::is_uppercase))
        && text.ends_with("/>")
        && text.matches('<').count() == 1;
    (text.starts_with("[!") && text.ends_with(']') && !text.contains([' ', '(']))
        || text.trim_matches(['[', ']', '_']) == "TOC"
        || MARKUP.iter().any(is_wrapped)
        || [":::", "!!!", "^"].iter().any(|mark| text.strip_prefix(mark).is_some_and(is_one_word))
        || text.split(' ').all(is_tag)
        || is_component
}

/// Whether a code block in this language is a query that an editor draws, and nothing to read.
pub fn is_drawn(language: &str) -> bool {
    is_among(
        language.trim(),
        "dataview dataviewjs base query tasks table-of-contents compressed-json",
    )
}

/// Whether the line opens like `**Note:** …`, `| a | b |`, `✅ …` or a log's line, and so is not wrapped text.
pub fn opens_own_line(text: &str) -> bool {
    let label = text.strip_prefix("**").and_then(|rest| rest.split_once("**"));
    label.is_some_and(|(label, rest)| ends_with_colon(label) || rest.starts_with([':', '：']))
        || is_bullet(text)
        || text.split_once(": ").is_some_and(|(who, _)| is_among(&who.to_lowercase(), SPEAKERS))
        || dates::at_start(text).is_some()
        || text.starts_with(['|', '✅', '❌', '├', '└', '│'])
}

/// A few words that name what follows, such as `**Naming**` or `Examples:`.
pub fn is_label(text: &str) -> bool {
    !text.contains('\n') && !ends_sentence(text) && word_count(text) <= 5
}

pub fn is_bold(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| !c.is_ascii() && !c.is_alphanumeric()).trim();
    let inside = text.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    inside.is_some_and(|inside| !inside.contains("**"))
}

/// Counts two characters of Chinese or Japanese as a word, and a code span or number as none.
pub fn word_count(text: &str) -> usize {
    let words = text.split('`').step_by(2).flat_map(str::split_whitespace);
    words
        .map(|word| match word.chars().filter(|c| is_unspaced(*c)).count() {
            0 => usize::from(word.contains(char::is_alphabetic)),
            characters => characters.div_ceil(2),
        })
        .sum()
}

/// Whether the character is of a script that puts no spaces between words.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{e7f}' | '\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}')
}

/// Whether a heading reverses what stands under it, like `Do NOT`.
pub fn prohibits(heading: &str) -> bool {
    mentions(heading, PROHIBITIONS, PROHIBITION_MARKS)
}

/// Whether the last sentence forbids what comes after it, like `Never do any of the following.`
pub fn prohibits_what_follows(text: &str) -> bool {
    let last = text.trim_end_matches('。').rsplit(". ").flat_map(|it| it.rsplit('。')).next();
    last.is_some_and(|last| prohibits(last) && mentions(last, FORWARD_REFERENCES, FORWARD_MARKS))
}

/// Whether a heading is a whole command, like `Never commit secrets`.
pub fn is_order(heading: &str) -> bool {
    let words = spaced_words(heading);
    let announces = ends_with_colon(heading)
        || words.split_whitespace().next_back().is_some_and(|last| is_among(last, ANNOUNCEMENTS));
    let orders = ORDERS.split('|').any(|order| starts_with_any(&words, &[order]))
        || ORDER_MARKS.split('|').any(|mark| heading.contains(mark));
    orders && !announces
}

pub fn opens_with_verb(heading: &str) -> bool {
    spaced_words(heading).split_whitespace().next().is_some_and(|first| is_among(first, VERBS))
}

/// Whether a heading says that what stands under it is not so yet, or should not be.
pub fn is_outlook(heading: &str) -> bool {
    mentions(heading, OUTLOOKS, OUTLOOK_MARKS)
}

/// Whether a text opens like `User is…` or `Prefers…`, and so needs no subject before it.
pub fn is_about_someone(text: &str) -> bool {
    let mut words = text.split(' ').map(str::to_lowercase).skip_while(|word| word == "the");
    words.next().is_some_and(|first| is_among(&first, PERSONAL_OPENINGS))
}

/// Whether a text opens like `**Why:**`, and so belongs to the one above.
pub fn explains(text: &str) -> bool {
    let label = text.split_once(':').map_or("", |(label, _)| label.trim_matches(['*', '_']));
    EXPLANATIONS.iter().any(|known| label.eq_ignore_ascii_case(known))
}

/// Whether a heading limits what stands under it, like `Before a release`.
pub fn is_condition(heading: &str) -> bool {
    limits(heading)
        || [CONDITIONS, PLACES].iter().any(|it| starts_with_any(&spaced_words(heading), it))
}

/// Whether it limits its subsections too, like `Only for hotfixes`.
pub fn limits(heading: &str) -> bool {
    mentions(heading, LIMITS, LIMIT_MARKS)
        || heading.split('(').any(|part| starts_with_any(&spaced_words(part), OCCASIONS))
}

/// Whether an item marks itself as what to do, like `✅ …` or `Instead: …`, whatever stands above.
pub fn is_asked_for(text: &str) -> bool {
    let text = text.trim_start_matches(['*', '_', ' ']);
    let label =
        text.split_once([':', '：', ',']).map_or("", |(label, _)| label.trim_matches(['*', '_']));
    text.starts_with(['✅', '✔', '✓', '☑', '👍', '⭕'])
        || PERMISSIONS.split('|').any(|known| label.eq_ignore_ascii_case(known))
}

/// Whether all of it is struck out.
pub fn is_struck_out(text: &str) -> bool {
    let inside = text.trim_end_matches('.').strip_prefix("~~").and_then(|it| it.split_once("~~"));
    // What follows in brackets says when or why.
    inside.is_some_and(|(_, after)| {
        after.trim().is_empty() || after.trim_start().starts_with('(') && after.ends_with(')')
    })
}

/// Whether a heading says what its numbered steps achieve, like `Adding a migration`.
pub fn names_procedure(heading: &str) -> bool {
    let words = spaced_words(heading);
    let starts_with_gerund = words.trim().split_once(' ').is_some_and(|it| it.0.ends_with("ing"));
    starts_with_gerund || PROCEDURES.iter().any(|phrase| words.contains(&format!(" {phrase} ")))
}

/// Whether a paragraph makes sense only after the one before it.
pub fn refers_back(text: &str) -> bool {
    let opening: String = text.chars().take(60).collect();
    let words = spaced_words(&opening);
    let has_own_subject = words.split_whitespace().take(5).any(|word| OWN_SUBJECTS.contains(&word))
        || words.starts_with(" it is ");
    let label = opening.split([':', '：', '(']).next().unwrap_or_default();
    let label_words = spaced_words(label);
    let elaborates = word_count(label) <= 3
        && (label.len() < opening.len() || is_bold(text))
        && starts_with_any(&label_words, ELABORATIONS);
    elaborates
        || (!text.starts_with('`') && starts_with_any(&words, BACK_REFERENCES) && !has_own_subject)
}

/// Whether the text has one of `phrases` as whole words, or one of `marks` anywhere.
fn mentions(text: &str, phrases: &str, marks: &str) -> bool {
    let words = spaced_words(text);
    phrases.split('|').any(|phrase| words.contains(&format!(" {phrase} ")))
        || marks.split('|').any(|mark| text.contains(mark))
}

fn starts_with_any(words: &str, phrases: &[&str]) -> bool {
    let words = words.trim_start();
    phrases
        .iter()
        .any(|phrase| words.strip_prefix(phrase).is_some_and(|rest| rest.starts_with(' ')))
}

/// The words in lower case, each between single spaces.
fn spaced_words(text: &str) -> String {
    let text = text.to_lowercase().replace('’', "'");
    let words = text.split(|c: char| !c.is_alphabetic() && c != '\'').filter(|w| !w.is_empty());
    format!(" {} ", words.collect::<Vec<_>>().join(" "))
}
