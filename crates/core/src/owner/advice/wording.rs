//! What a fact's wording gives away, in English, Arabic and Persian.
//!
//! Phrases are parted by `|` and spelt as [`Words`] spells them. One that ends in `*` is a stem.

use vouchsafe_search::evened;

const PASSING: &str = "today|tonight|tomorrow|yesterday|right now|for now|at the moment|\
    this morning|this afternoon|this week|next week|this sprint|in progress|wip|\
    currently working|currently on|currently failing|currently broken|currently blocked|\
    currently debugging|currently shipping|currently fixing|currently has|currently at|\
    current task|current focus|current sprint|current branch is|current status|is working on|\
    am working on|tests passing|tests failing|tests are failing|build is failing|build is broken|\
    open issues|open prs|blocked on|waiting on|next up|\
    اليوم|الليله|غدا|امس|الان|حاليا|هذا الاسبوع|الاسبوع القادم|هذا الصباح|قيد التنفيذ|قيد العمل|\
    في الوقت الحالي|المهمه الحاليه|\
    امروز|امشب|فردا|ديروز|در حال حاضر|اين هفته|هفته بعد|هفته اينده|در حال انجام|در دست انجام|\
    هم اكنون|وظيفه فعلي|كار فعلي";
/// A habit or a rule may name a day without being about this one.
const LASTING: &str = "always|never|every|each|usually|when|whenever|if|before|avoid|do not|don t|\
    دايما|دايما|ابدا|كل|عاده|عندما|اذا|في اليوم|هميشه|هرگز|هر|معمولا|وقتي|اگر";
const DECISIONS: &str = "decided|chose|opted|settled on|went with|we picked|was chosen|\
    switched to|switched from|migrated to|migrated from|we moved to|we adopted|we agreed|\
    we dropped|we will use|we ll use|decision is|decision was|\
    قررنا|قررت|تقرر|اخترنا|اخترت|تم اختيار|اعتمدنا|انتقلنا|اتفقنا|\
    تصميم گرفت*|تصميم شد|انتخاب كرد*|انتخاب شد*|مهاجرت كرد*|قرار شد|توافق كرد*";
const REASONS: &str = "because|since|so|due to|why|reason*|rationale|given|thanks to|in order to|\
    to avoid|to keep|to prevent|to reduce|to save|to make|to get|to allow|to support|to simplify|\
    to improve|to enable|to cut|to speed|to stay|to ensure|as it|as they|as we|as the|which|\
    for its|for their|for better|for simplicity|for speed|for performance|for safety|for security|\
    keeps|avoids|allows|lets|needs|too|faster|simpler|cheaper|safer|easier|smaller|better|\
    لان|لانه|لانها|لاننا|لانهم|بسبب|السبب|كي|لكي|حتي|نظرا|لتجنب|لتقليل|لتحسين|لتسهيل|لضمان|من اجل|\
    اسرع|ابسط|اسهل|\
    چون|زيرا|چرا|دليل*|بدليل|به خاطر|بخاطر|به علت|براي اينكه|براي جلوگيري|براي كاهش|تا";
const INSTRUCTIONS: &str = "always|never|must|should|prefer*|not|don t|avoid|instead|only|but|\
    except|when|if|before|after|يجب|لا|ليس|بدلا|دايما|بايد|نبايد|نه|هميشه|هرگز|به جاي";
const STACKS: &str = "written in|built with|built on|built using|depends on|\
    مكتوب بلغه|مبني علي|مبني باستخدام|نوشته شده|ساخته شده";
const WHOLES: &str =
    "project|repo|repository|codebase|app|application|المشروع|التطبيق|پروژه|برنامه";
const STACK_LISTS: &str = "tech stack|project uses|repo uses|repository uses|codebase uses|\
    يستخدم المشروع|المشروع يستخدم";
const USES: &str = "uses|we use|using|runs on|requires|package manager|framework|language|\
    يستخدم|نستخدم|تستخدم|يعتمد|استفاده";
const MAX_BARE_WORDS: usize = 24;
/// A longer fact says more than a manifest does.
const MAX_STACK_WORDS: usize = 16;

/// A text's words between single spaces, in lower case, without Arabic vowel marks, and with the
/// letters that Arabic and Persian keyboards type differently made one.
pub struct Words(String);

impl Words {
    pub fn of(text: &str) -> Self {
        let mut spaced = String::from(" ");
        for letter in evened::<String>(text).chars().flat_map(char::to_lowercase) {
            match letter {
                'ى' => spaced.push('ي'),
                _ if letter.is_alphanumeric() => spaced.push(letter),
                _ if spaced.ends_with(' ') => {}
                _ => spaced.push(' '),
            }
        }
        Self(spaced.trim_end().to_owned() + " ")
    }

    pub fn each(&self) -> impl Iterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    pub fn count(&self) -> usize {
        self.each().count()
    }

    pub fn quotes(&self, other: &Self) -> bool {
        self.0.contains(&other.0)
    }

    pub fn changes_daily(&self) -> bool {
        self.has(PASSING) && !self.has(LASTING)
    }

    pub fn decides(&self) -> bool {
        self.has(DECISIONS)
    }

    pub fn gives_reason(&self) -> bool {
        // "A over B for its C", or enough words that they must explain something.
        self.has(REASONS) || (self.has("over") && self.has("for")) || self.count() > MAX_BARE_WORDS
    }

    pub fn instructs(&self) -> bool {
        self.has(INSTRUCTIONS)
    }

    pub fn describes_stack(&self) -> bool {
        self.count() <= MAX_STACK_WORDS
            && (self.has(STACK_LISTS) || self.has(STACKS) && self.has(WHOLES))
    }

    pub fn names_what_is_used(&self) -> bool {
        self.count() <= MAX_STACK_WORDS && (self.has(USES) || self.has(STACKS))
    }

    fn has(&self, phrases: &str) -> bool {
        phrases.split('|').any(|phrase| {
            let stem = phrase.strip_suffix('*');
            let sought = stem.unwrap_or(phrase);
            self.0.contains(sought)
                && self.0.match_indices(sought).any(|(at, found)| {
                    // Arabic joins its "and" and "so" to the next word.
                    [" ", " و", " ف"].iter().any(|start| self.0[..at].ends_with(start))
                        && (stem.is_some() || self.0[at + found.len()..].starts_with(' '))
                })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_phrase_is_spelt_as_words_are() {
        for list in
            [PASSING, LASTING, DECISIONS, REASONS, INSTRUCTIONS, STACKS, WHOLES, STACK_LISTS, USES]
        {
            for phrase in list.split('|').map(|phrase| phrase.trim_end_matches('*')) {
                assert_eq!(Words::of(phrase).0, format!(" {phrase} "));
            }
        }
    }
}
