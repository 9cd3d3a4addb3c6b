//! Splits a fact into clauses, and finds the words that it asserts. What it forbids, says is going or
//! gives as an example may vanish, and leave the fact as true as before.

use vouchsafe_crdt::fold;
use vouchsafe_search::evened;

/// The clause says what not to do, or what is not so.
const NEGATIONS: &str = "never|not|no|nor|none|nothing|neither|dont|doesnt|didnt|isnt|arent|wasnt|cant|\
    cannot|wont|shouldnt|mustnt|avoid|avoids|avoided|avoiding|stop using|ignore|ignored|skip|❌|🚫|⛔|donts|\
    لا|ولا|لن|لم|ليس|ابدا|تجنب|عدم|هرگز|نبايد|نكن|نكنيد|نساز|نسازيد|نده|ندهيد|نزن|نزنيد|نشود|نيست|\
    ندارد|نميكنيم|نميشود|نكنيم|اجتناب|پرهيز|nicht|nie|niemals|kein|keine|jamais|pas|nunca|nao|evita|\
    evite|eviter|non|mai|не|нельзя|никогда";
/// What follows these is the other choice, or a mere example.
const ASIDES: &str = "instead of|rather than|over|without|unlike|except|in place of|in favor of|\
    in favour of|vs|versus|eg|for example|for instance|such as|like|example|examples|if|unless|\
    بدلا|بدل|دون|بدون|مثل|مثلا|به جاي|بجاي|مانند|اگر|اذا|statt|anstatt|au lieu|en lugar|вместо";
/// What the clause names is going, or is not to be used.
const GOING: &str = "deprecated|deprecate|deprecating|legacy|obsolete|outdated|old|former|formerly|\
    previously|unused|dead|temporary|temporarily|remove|removed|removing|removal|delete|deleted|\
    deleting|deletion|drop|dropped|dropping|uninstall|retire|retired|retiring|sunset|phase out|\
    phased out|phasing out|going away|go away|goes away|is going|are going|will go|way out|get rid|\
    getting rid|no longer|anymore|replace|replaces|replaced|replacing|superseded|supersedes|rename|\
    renamed|renaming|moving|be moved|being moved|will move|moved from|move away|moves to|migrating|\
    migrated|migrate from|migrate away|migrate off|migration from|switching|switched|switch from|used to be|\
    be merged|being merged|be split|being split|be rewritten|being rewritten|forbidden|banned|prohibited|\
    disallowed|discouraged|off limits|ممنوع|يمنع|محظور|مهمل|قديم|القديم|حذف|سيحذف|يحذف|احذف|ازاله|سيزال|\
    استبدال|استبدل|موقت|منسوخ|قديمي|جايگزين|كنار|veraltet|entfernt|verboten|obsoleto|устарел|удален";
/// The same, in scripts that put no spaces between words.
const UNSPACED: &str =
    "不|禁止|避免|勿|别|废弃|弃用|删除|移除|ない|ません|非推奨|削除|廃止|않|마세요|금지";
/// A negation right after one of these starts a thought of its own.
const CONJUNCTIONS: &str = "and|but|so|then|because|since|which|و|لكن|ولي|اما";
/// These lead back to what was named before.
const BACK: &str =
    "it|its|them|they|this|that|these|those|there|used|needed|allowed|edited|touched|exist|exists";
const ABBREVIATIONS: [&str; 4] = ["e.g.", "i.e.", "vs.", "cf."];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// With the punctuation around it.
    Word(&'a str),
    /// What stands between backticks.
    Code(&'a str),
    /// A line of a fenced block, without its comment.
    Fenced(&'a str),
}

/// The start of each clause that `fact` asserts, up to where it turns to something else.
pub(super) fn asserted<'a>(fact: &'a str, topic: Option<&str>) -> Vec<Vec<Token<'a>>> {
    let heading = Vec::from_iter(topic.unwrap_or_default().split_whitespace().map(Token::Word));
    if Cues::of(&heading).bar_all {
        return Vec::new();
    }
    let mut kept: Vec<Vec<Token>> = Vec::new();
    for clause in clauses(fact) {
        let cues = Cues::of(&clause);
        let names_code = clause.iter().any(|token| match token {
            Token::Word(word) => word.contains('/'),
            Token::Code(_) | Token::Fenced(_) => true,
        });
        if cues.bar_all && !names_code && (cues.leads_back || cues.is_going) {
            kept.pop();
        }
        let end = if cues.bar_all { 0 } else { cues.turn.unwrap_or(clause.len()) };
        kept.push(clause[..end].to_vec());
        // "Never edit these:", or such a heading, speaks of all that follows.
        let leads_in = |last: &str| {
            last.trim_end_matches('*').ends_with(':')
                || cues.bar_all && !names_code && !ends_a_clause(last)
        };
        if end < clause.len() && matches!(clause.last(), Some(Token::Word(last)) if leads_in(last))
        {
            break;
        }
    }
    kept
}

#[derive(Default)]
struct Cues {
    bar_all: bool,
    is_going: bool,
    leads_back: bool,
    /// The first token that is not asserted.
    turn: Option<usize>,
}

impl Cues {
    fn of(clause: &[Token]) -> Self {
        let words = Vec::from_iter(clause.iter().map(plain));
        let says = |list: &str, at: usize| {
            let follows = |(word, n): (&str, usize)| words.get(n).is_some_and(|it| it == word);
            let first = words[at].as_str();
            let mut phrases =
                list.split('|').filter(|phrase| !first.is_empty() && phrase.starts_with(first));
            phrases.any(|phrase| phrase.split(' ').zip(at..).all(follows))
        };
        let last_back = (0..words.len()).rfind(|at| says(BACK, *at));
        let mut cues = Self { leads_back: last_back.is_some(), ..Self::default() };
        for (at, word) in words.iter().enumerate() {
            let is_unspaced = !word.is_ascii() && UNSPACED.split('|').any(|cue| word.contains(cue));
            cues.is_going |= says(GOING, at);
            if says(NEGATIONS, at) {
                let starts_anew = at.checked_sub(1).is_some_and(|before| {
                    matches!(clause[before], Token::Word(word) if word.ends_with([',', '،', '—', '–']) || word == "-")
                        || matches!(clause[at], Token::Word(word) if word.starts_with('('))
                        || says(CONJUNCTIONS, before)
                });
                cues.bar_all |= !starts_anew || last_back > Some(at);
                cues.turn = cues.turn.or(Some(at));
            } else if says(ASIDES, at) {
                cues.turn = cues.turn.or(Some(at));
            }
            cues.bar_all |= is_unspaced || cues.is_going;
        }
        cues
    }
}

/// A word in one spelling, without punctuation. Nothing for code or a path, whatever words are in it.
fn plain(token: &Token) -> String {
    match token {
        Token::Word(word) if !word.contains(['/', '_']) && !word.starts_with("--") => {
            let is_kept = |c: &char| c.is_alphanumeric() || "❌🚫⛔".contains(*c);
            let word =
                if word.is_ascii() { word.to_ascii_lowercase() } else { evened(&fold(word)) };
            word.chars().filter(is_kept).collect()
        }
        _ => String::new(),
    }
}

/// A line that is only wrapped goes on in the next.
fn clauses(fact: &str) -> Vec<Vec<Token<'_>>> {
    let (mut all, mut is_fenced) = (vec![Vec::new()], false);
    for line in fact.lines().map(str::trim) {
        let is_fence =
            line.starts_with("```") && !line[3..].contains('`') || line.starts_with("~~~");
        let is_item = line.split(' ').next().is_some_and(|first| {
            ["", "-", "*", "+", "|"].contains(&first)
                || first.trim_end_matches(['.', ')']).parse::<u8>().is_ok()
        });
        if is_fence || is_fenced || is_item {
            all.push(Vec::new());
        }
        if is_fence {
            is_fenced = !is_fenced;
        } else if is_fenced {
            let (command, comment) = line.split_once('#').unwrap_or((line, ""));
            let comment = comment.split_whitespace().map(Token::Word);
            all.push([Token::Fenced(command)].into_iter().chain(comment).collect());
        } else {
            for token in tokens(line) {
                all.last_mut().into_iter().for_each(|clause| clause.push(token));
                if matches!(token, Token::Word(word) if ends_a_clause(word)) {
                    all.push(Vec::new());
                }
            }
        }
    }
    all.retain(|clause| !clause.is_empty());
    all
}

fn tokens(line: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest) = (Vec::new(), line);
    while !rest.is_empty() {
        let (prose, after) = rest.split_at(rest.find('`').unwrap_or(rest.len()));
        // A Markdown link is its label and its target.
        let words = prose.split_whitespace().flat_map(|word| word.split("]("));
        tokens.extend(words.flat_map(|word| word.split_inclusive(['。', '；'])).map(Token::Word));
        let inner = after.trim_start_matches('`');
        let fence = &after[..after.len() - inner.len()];
        rest = match inner.split_once(fence).filter(|_| !fence.is_empty()) {
            Some((code, after)) => {
                tokens.push(Token::Code(code.trim()));
                after
            }
            None => inner,
        };
    }
    tokens
}

fn ends_a_clause(word: &str) -> bool {
    word.trim_end_matches([')', '"', '*', '”'])
        .ends_with(['.', ';', '!', '?', '؛', '؟', '。', '；'])
        && !ABBREVIATIONS
            .iter()
            .any(|short| word.trim_start_matches('(').eq_ignore_ascii_case(short))
        && word.trim_end_matches('.').parse::<u8>().map_or(true, |_| word.len() > 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cue_is_spelt_as_words_are() {
        let lists = [NEGATIONS, ASIDES, GOING, CONJUNCTIONS, BACK];
        let words = lists.iter().flat_map(|list| list.split(['|', ' ']));
        let misspelt = Vec::from_iter(words.filter(|word| plain(&Token::Word(word)) != *word));
        assert_eq!(misspelt, [""; 0]);
    }
}
