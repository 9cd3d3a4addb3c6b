//! What a notification says, in the owner's language.

use vouchsafe_core::background::news::{Batch, News};
use vouchsafe_core::crdt::Freshness;
use vouchsafe_core::freshness::SourceState;
use vouchsafe_core::memory::{Record, StaleReason, State};
use vouchsafe_core::vault::preferences::Language;
use vouchsafe_core::{Error, ErrorCode, one_line};

const MAX_FACT_CHARACTERS: usize = 240;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Choice {
    Confirm,
    Retire,
    Open,
}

pub(crate) struct Notice {
    pub summary: String,
    /// Plain text.
    pub body: String,
    pub choices: Vec<(Choice, &'static str)>,
    /// The revision that was shown, if it is about one memory.
    pub about: Option<Record>,
    /// The memories whose words are in the body.
    pub quoted: Vec<Record>,
    pub language: Language,
}

impl Notice {
    pub fn all_of(news: &News, can_open: bool) -> Vec<Self> {
        let language = news.preferences.spoken();
        let mut notices = match (&news.batches[..], news.preferences.digest) {
            ([], _) => Vec::new(),
            (batches, Some(_)) => vec![Self::digest(batches, language)],
            (batches, None) => {
                let of_batch = |batch| Self::of(batch, !news.preferences.hide_text, language);
                batches.iter().map(of_batch).collect()
            }
        };
        let open = can_open.then(|| (Choice::Open, language.pick(["Open", "فتح", "باز کردن"])));
        notices.iter_mut().for_each(|notice| notice.choices.extend(open));
        notices
    }

    pub fn newcomer(name: &str, language: Language) -> Self {
        let summary = language.pick(["Paired with #", "تم الاقتران مع #", "با # جفت شد"]);
        let advice = language.pick([
            "It gets all your memories. If it is not yours, remove it under Settings > Devices.",
            "يحصل على كل ذكرياتك. إن لم يكن حاسوبك فأزله في الإعدادات > الأجهزة.",
            "همهٔ خاطره‌هایتان را می‌گیرد. اگر از آنِ شما نیست، در تنظیمات > دستگاه‌ها حذفش کنید.",
        ]);
        Self::plain(summary.replace('#', name), vec![advice.into()], language)
    }

    /// Says why a choice on an earlier notification did nothing.
    pub fn refusal(refusal: &Error, language: Language) -> Self {
        let summary = language.pick(["Nothing was changed", "لم يتغيّر شيء", "چیزی تغییر نکرد"]);
        let reason = match refusal.error_code {
            ErrorCode::BackendBusy | ErrorCode::BackendUnavailable => [
                "The vault cannot be used right now. Open Vouchsafe, and try again there.",
                "يتعذّر استخدام الخزنة الآن. افتح Vouchsafe وأعد المحاولة فيه.",
                "گنجینه اکنون قابل استفاده نیست. Vouchsafe را باز کنید و آنجا دوباره تلاش کنید.",
            ],
            _ => [
                "The memory, or the file that it rests on, has changed since. See it in Review.",
                "تغيّرت الذكرى أو الملف الذي تستند إليه منذ ذلك الحين. انظرها في المراجعة.",
                "خاطره یا فایلی که بر آن تکیه دارد از آن زمان تغییر کرده است. آن را در بازبینی ببینید.",
            ],
        };
        Self::plain(summary.into(), vec![language.pick(reason).into()], language)
    }

    fn plain(summary: String, lines: Vec<String>, language: Language) -> Self {
        Self {
            summary,
            body: lines.join("\n"),
            choices: Vec::new(),
            about: None,
            quoted: Vec::new(),
            language,
        }
    }

    fn digest(batches: &[Batch], language: Language) -> Self {
        let summary = ["Your memory today", "ذاكرتك اليوم", "حافظهٔ شما امروز"];
        let lines = batches.iter().map(|batch| headline(batch, language)).collect();
        Self::plain(language.pick(summary).into(), lines, language)
    }

    fn of(batch: &Batch, shows_text: bool, language: Language) -> Self {
        let room = MAX_FACT_CHARACTERS / batch.examples.len().max(1);
        let quoted = if shows_text { batch.examples.clone() } else { Vec::new() };
        let mut lines: Vec<_> = quoted.iter().map(|record| one_line(&record.fact, room)).collect();
        let about = batch.examples.first().filter(|_| batch.count == 1).cloned();
        let why = about.as_ref().filter(|_| shows_text).and_then(|record| why(record, language));
        lines.push(why.unwrap_or_else(|| language.pick(advice(batch.state)).into()));

        let mut choices = Vec::new();
        // Nobody should vouch for words that they were not shown.
        if let Some(record) = about.as_ref().filter(|_| shows_text && batch.state == State::Stale) {
            if record.stale_reason != Some(StaleReason::SourceGone) {
                let label = ["Still true", "ما زالت صحيحة", "هنوز درست است"];
                choices.push((Choice::Confirm, language.pick(label)));
            }
            choices.push((Choice::Retire, language.pick(["Retire", "أرشفة", "بایگانی"])));
        }
        Self { choices, about, quoted, ..Self::plain(headline(batch, language), lines, language) }
    }
}

impl Choice {
    /// macOS knows a button by its label alone.
    #[cfg(not(target_os = "macos"))]
    pub fn action(self) -> &'static str {
        match self {
            Self::Confirm => "confirm",
            Self::Retire => "retire",
            Self::Open => "open",
        }
    }
}

fn headline(batch: &Batch, language: Language) -> String {
    let wordings = match (batch.state, batch.count) {
        (State::Stale, 1) => ["A memory has gone stale", "تقادمت ذكرى", "یک خاطره کهنه شد"],
        (State::Stale, _) => ["# memories have gone stale", "ذكريات تقادمت: #", "# خاطره کهنه شد"],
        (State::Conflict, 1) => [
            "Two versions of a memory disagree",
            "نسختان من ذكرى متعارضتان",
            "دو نسخه از یک خاطره ناسازگارند",
        ],
        (State::Conflict, _) => {
            ["# memories are in conflict", "ذكريات متعارضة: #", "# خاطره ناسازگاری دارد"]
        }
        (_, 1) => ["A memory was proposed", "اقتُرحت ذكرى", "یک خاطره پیشنهاد شد"],
        (_, _) => ["# memories were proposed", "ذكريات مقترحة: #", "# خاطره پیشنهاد شد"],
    };
    language.pick(wordings).replace('#', &language.number(batch.count as u64))
}

fn advice(state: State) -> [&'static str; 3] {
    match state {
        State::Stale => [
            "Withheld from agents until you confirm, correct or retire it in Review.",
            "محجوبة عن الوكلاء حتى تؤكدها أو تصححها أو تؤرشفها في المراجعة.",
            "تا در بازبینی تأیید، اصلاح یا بایگانی نکنید به عامل‌ها داده نمی‌شود.",
        ],
        State::Conflict => [
            "Withheld from agents until you choose in Review.",
            "محجوبة عن الوكلاء حتى تختار في المراجعة.",
            "تا در بازبینی انتخاب نکنید به عامل‌ها داده نمی‌شود.",
        ],
        _ => ["Waiting for you in Review.", "بانتظارك في المراجعة.", "در بازبینی منتظر شماست."],
    }
}

fn why(record: &Record, language: Language) -> Option<String> {
    let (wordings, name) = match (record.stale_reason, &record.freshness_policy) {
        (Some(StaleReason::SourceChanged), Freshness::OnChange { recheck_ref }) => {
            (["# has changed.", "تغيّر #.", "# تغییر کرده است."], recheck_ref.as_str())
        }
        (Some(StaleReason::SourceGone), Freshness::OnChange { recheck_ref }) => {
            (["# is gone.", "لم يعد # موجودًا.", "# دیگر وجود ندارد."], recheck_ref.as_str())
        }
        (Some(StaleReason::TieGone), _) => (
            ["# is gone.", "لم يعد # موجودًا.", "# دیگر وجود ندارد."],
            record.ties.iter().find(|tie| tie.state == SourceState::Gone)?.name.as_str(),
        ),
        (Some(StaleReason::Expired), _) => {
            (["Its shelf life has run out.", "انتهت مدة صلاحيتها.", "مدت اعتبارش تمام شده است."], "")
        }
        _ if record.state() == State::Candidate => (
            ["From #. Waiting in Review.", "من #. تنتظر في المراجعة.", "از #. در انتظار بازبینی."],
            record.author.as_str(),
        ),
        _ => return None,
    };
    Some(language.pick(wordings).replace('#', name))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};
    use vouchsafe_core::Vault;
    use vouchsafe_core::memory::Draft;
    use vouchsafe_core::owner::Presence;
    use vouchsafe_core::vault::preferences::PreferencesChange;

    use super::*;

    /// The notices for one fact, two days after it was given a second to live.
    fn notices(preferences: Value) -> Vec<Notice> {
        let folder = tempfile::tempdir().unwrap();
        let mut vault = Vault::open(folder.path()).unwrap();
        let mut owner = vault.owner(Presence::Window).unwrap();
        let change = PreferencesChange(serde_json::from_value(preferences).unwrap());
        owner.set_preferences(&change).unwrap();
        let freshness_policy = Some(Freshness::Ttl { ttl_seconds: 1 });
        owner.add(&Draft { freshness_policy, ..Draft::of("My salary is high.") }).unwrap();
        let later = vault.now() + 2 * 86_400_000;
        Notice::all_of(
            &vault.with_clock(std::sync::Arc::new(move || later)).background().news().unwrap(),
            true,
        )
    }

    #[test]
    fn counts_and_refusals_are_in_the_owners_language() {
        let batch = Batch { state: State::Stale, count: 140, examples: Vec::new() };
        assert_eq!(headline(&batch, Language::Persian), "۱۴۰ خاطره کهنه شد");
        assert_eq!(headline(&batch, Language::Arabic), "ذكريات تقادمت: ١٤٠");
        let refusal = Error::unavailable("the disk is gone");
        assert!(!Notice::refusal(&refusal, Language::Persian).body.contains("disk"));
    }

    #[test]
    fn hidden_text_is_neither_shown_nor_vouched_for() {
        let shown = &notices(json!({"language": "en"}))[0];
        assert_eq!(shown.body, "My salary is high.\nIts shelf life has run out.");
        assert_eq!(shown.choices.len(), 3);
        for preferences in [json!({"hide_text": true}), json!({"digest": {"at": "09:00"}})] {
            let notice = &notices(preferences)[0];
            assert!(!notice.body.contains("salary") && notice.quoted.is_empty());
            assert!(matches!(notice.choices[..], [(Choice::Open, _)]));
        }
    }
}
