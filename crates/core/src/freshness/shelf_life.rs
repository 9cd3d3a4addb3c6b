//! Suggests a time to live for a fact that looks short-lived, in English, Arabic or Persian.

use vouchsafe_crdt::{Freshness, fold};
use vouchsafe_search::{evened, is_month};

const DAY: u32 = 24 * 60 * 60;

/// Phrases that tie a fact to the present, with the days that it should then hold. Shortest first.
const PHRASES: [(u32, &str); 6] = [
    (1, "today|tonight|this morning|this afternoon|this evening|هذا اليوم|اليوم|الليله|امروز|امشب"),
    (2, "tomorrow|غدا|فردا"),
    (7, "this week|this weekend|هذا الاسبوع|الاسبوع الحالي|اين هفته|هفته جاري"),
    (
        14,
        "this sprint|current sprint|next sprint|this iteration|next week|هذا السبرنت|السبرنت الحالي|\
         الاسبوع القادم|الاسبوع المقبل|اين اسپرينت|اسپرينت جاري|اسپرينت فعلي|هفته بعد|هفته اينده",
    ),
    (
        30,
        "currently|for now|right now|at the moment|at present|for the time being|these days|\
         temporarily|temporary|in progress|not yet|so far|latest|this month|next month|deadline|\
         the current version|the current release|حاليا|الان|في الوقت الحالي|في الوقت الراهن|موقتا|\
         موقت|هذه الايام|هذا الشهر|الشهر القادم|قيد التنفيذ|احدث|الموعد النهايي|فعلا|در حال حاضر|\
         اكنون|موقتا|موقت|اين روزها|اين ماه|ماه بعد|ماه اينده|هنوز|اخرين نسخه|مهلت",
    ),
    (90, "this quarter|next quarter|this year|هذا الربع|هذا العام|هذه السنه|اين فصل|امسال"),
];
const DAYS_FOR_A_DATE: u32 = 30;
const DAYS_FOR_A_VERSION: u32 = 90;

/// A date beside one of these stays true.
const LASTING_DATES: &str = "born|birthday|anniversary|founded|married|ولد|ولدت|ميلاد|ميلادي|تاسست|\
    تولد|تولدم|متولد|سالگرد|تاسيس";
/// A bare number after one of these is a version.
const VERSIONED: &str = "version|release|node|nodejs|node.js|python|java|jdk|php|ruby|rails|go|rust|\
    swift|kotlin|react|vue|angular|svelte|next.js|django|net|postgres|postgresql|mysql|redis|ubuntu|\
    debian|fedora|macos|ios|android|windows|xcode|typescript|pnpm|npm|yarn|vite|webpack|tailwind|\
    اصدار|الاصدار|نسخه|النسخه|ورژن";

/// Nothing, for a fact that shows no sign of going out of date.
pub fn suggested_shelf_life(fact: &str) -> Option<Freshness> {
    let words = words_of(fact);
    let spaced = format!(" {} ", words.join(" "));
    // Arabic joins "and" to the word after it.
    let says = |phrases: &str| {
        let says = |p| [" ", " و"].iter().any(|before| spaced.contains(&format!("{before}{p} ")));
        phrases.split('|').any(says)
    };
    let of_phrase = PHRASES.iter().find(|(_, phrases)| says(phrases)).map(|(days, _)| *days);
    let of_date = (has_date(&words) && !says(LASTING_DATES)).then_some(DAYS_FOR_A_DATE);
    let of_version = has_version(&words).then_some(DAYS_FOR_A_VERSION);
    let days = [of_phrase, of_date, of_version].into_iter().flatten().min()?;
    Some(Freshness::Ttl { ttl_seconds: days * DAY })
}

/// In one spelling: lower case, Western digits, Arabic letter forms, and no vowel marks.
fn words_of(fact: &str) -> Vec<String> {
    let text: String = evened(&fold(fact));
    let words = text.split(|c: char| !c.is_alphanumeric() && !"./-".contains(c));
    let words = words.map(|word| word.trim_matches(['.', '/', '-']));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn is_among(word: &str, list: &str) -> bool {
    list.split('|').any(|listed| listed == word)
}

fn numbers(word: &str, separator: char) -> Vec<u32> {
    word.split(separator).map(|part| part.parse().ok()).collect::<Option<_>>().unwrap_or_default()
}

fn has_date(words: &[String]) -> bool {
    let is_year = |number: u32| matches!(number, 1300..1500 | 1900..2200);
    let in_digits = |word: &String| {
        ['-', '/', '.'].iter().any(|separator| match numbers(word, *separator)[..] {
            [year, 1..=12, 1..=31] | [1..=31, 1..=31, year] => is_year(year),
            _ => false,
        })
    };
    let is_day_or_year = |word: &str| {
        let digits = word.trim_end_matches(|c| "stndrh".contains(c));
        digits.parse().is_ok_and(|number| matches!(number, 1..=31) || is_year(number))
    };
    let by_name = |pair: &[String]| {
        // "Step 3 may fail."
        is_month(&pair[0]) && is_day_or_year(&pair[1])
            || is_month(&pair[1]) && pair[1] != "may" && is_day_or_year(&pair[0])
    };
    words.iter().any(in_digits) || words.windows(2).any(by_name)
}

fn has_version(words: &[String]) -> bool {
    let parts = |word: &str| {
        let release = word.split('-').next().unwrap_or_default();
        numbers(release.trim_end_matches(".x"), '.').len()
    };
    // Four numbers are an address, and two alone may be a price.
    let alone = |word: &String| match word.strip_prefix('v') {
        Some(rest) => parts(rest) > 0,
        None => parts(word) == 3 && !has_date(std::slice::from_ref(word)),
    };
    let after_name = |pair: &[String]| is_among(&pair[0], VERSIONED) && parts(&pair[1]) > 0;
    words.iter().any(alone) || words.windows(2).any(after_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_looks_short_lived_gets_a_fitting_time() {
        for (fact, days) in [
            ("The release is v0.1.3.", 90),
            ("The app needs Node 20.", 90),
            ("We pin serde@1.0.219", 90),
            ("Currently on Python 3.12.", 30),
            ("This sprint is about billing.", 14),
            ("The freeze starts on 2031-03-01.", 30),
            ("Launch is on March 3rd.", 30),
            ("نستخدم حالياً خادماً واحداً", 30),
            ("وهذا الأسبوع للمراجعة", 7),
            ("نعتمد الإصدار ٣", 90),
            ("فعلاً از پستگرس استفاده می‌کنیم", 30),
            ("این اسپرینت روی پرداخت کار می‌کنیم", 14),
            ("انتشار در ۱۴۰۵/۱۰/۰۴ است", 30),
            ("جلسه ۱۲ بهمن است", 30),
        ] {
            let expected = Freshness::Ttl { ttl_seconds: days * DAY };
            assert_eq!(suggested_shelf_life(fact), Some(expected), "{fact}");
        }
    }

    #[test]
    fn every_phrase_is_spelt_as_words_are() {
        let lists = PHRASES.map(|(_, list)| list).into_iter().chain([LASTING_DATES, VERSIONED]);
        for phrase in lists.flat_map(|list| list.split('|')) {
            assert_eq!(words_of(phrase).join(" "), phrase);
        }
    }

    #[test]
    fn what_lasts_gets_none() {
        for fact in [
            "Indent with 2 spaces.",
            "The proxy is at 10.0.0.1.",
            "Tea costs 3.50.",
            "Step 3 may fail.",
            "Run the jobs concurrently.",
            "She was born on 1990-05-01.",
            "أفضل الشاي على القهوة",
            "همیشه تست بنویس",
        ] {
            assert_eq!(suggested_shelf_life(fact), None, "{fact}");
        }
    }
}
