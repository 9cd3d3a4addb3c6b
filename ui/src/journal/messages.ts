import { translator, wordsOf } from "../lib/i18n.svelte.ts";

export const t = translator({
  title: { en: "Journal", ar: "اليوميات", fa: "روزنگار" },
  search: { en: "Search the journal", ar: "البحث في اليوميات", fa: "جست‌وجوی روزنگار" },
  view: { en: "Show", ar: "العرض", fa: "نمایش" },
  filterProject: { en: "Filter by project", ar: "التصفية حسب المشروع", fa: "پالایش بر پایهٔ پروژه" },
  anyProject: { en: "Any project", ar: "أي مشروع", fa: "هر پروژه" },
  unverified: {
    en: "Nobody has verified this. Only agents that you gave the journal can find it, dated and labelled so.",
    ar: "لم يتحقق أحد من هذا. لا يجده إلا الوكلاء الذين منحتهم اليوميات، مؤرَّخًا وموسومًا بذلك.",
    fa: "کسی این را تأیید نکرده است. فقط عامل‌هایی که روزنگار را به آن‌ها داده‌اید پیدایش می‌کنند، با تاریخ و همین برچسب.",
  },
  makeFact: { en: "Make this a fact", ar: "تحويله إلى معلومة", fa: "تبدیل به دانسته" },
  forget: { en: "Forget", ar: "نسيان", fa: "فراموشی" },
  forgetNote: {
    en: "Summaries and waiting proposals that were drawn from it go too, and are made again without it. Facts that you approved stay.",
    ar: "تُمحى معه الملخصات والمقترحات المنتظرة المستمدة منه، ثم تُعدّ من جديد دونه. وتبقى المعلومات التي اعتمدتها.",
    fa: "خلاصه‌ها و پیشنهادهای در انتظاری که از آن برآمده‌اند هم پاک و بدون آن دوباره ساخته می‌شوند. دانسته‌هایی که تأیید کرده‌اید می‌مانند.",
  },
  addEntry: { en: "Add entry", ar: "إضافة حدث", fa: "افزودن رویداد" },
  editEntry: { en: "Edit entry", ar: "تعديل الحدث", fa: "ویرایش رویداد" },
  whatHappened: { en: "What happened", ar: "ما الذي حدث", fa: "چه پیش آمد" },
  addHint: {
    en: "Keys and passwords in it are blanked out before it is saved.",
    ar: "تُحجب المفاتيح وكلمات المرور فيه قبل حفظه.",
    fa: "کلیدها و گذرواژه‌های آن پیش از ذخیره پوشانده می‌شوند.",
  },
  editHint: {
    en: "The old words are erased for good, with the summaries that quote them.",
    ar: "تُمحى الكلمات القديمة نهائيًا، ومعها الملخصات التي تقتبسها.",
    fa: "متن پیشین برای همیشه پاک می‌شود، همراه با خلاصه‌هایی که آن را نقل کرده‌اند.",
  },
  outcome: { en: "Outcome", ar: "النتيجة", fa: "نتیجه" },
  noOutcome: { en: "None", ar: "بلا نتيجة", fa: "ندارد" },
  noProject: { en: "No project", ar: "بلا مشروع", fa: "بدون پروژه" },
  keptFor: { en: "Kept {time}", ar: "تُحفظ {time}", fa: "نگه‌داری {time}" },
  keptForEver: { en: "Kept for ever", ar: "تُحفظ دائمًا", fa: "نگه‌داری همیشگی" },
  retentionTitle: { en: "How long episodes are kept", ar: "مدة حفظ الأحداث", fa: "مدت نگه‌داری رویدادها" },
  keepEpisodes: { en: "Keep episodes for", ar: "حفظ الأحداث لمدة", fa: "نگه‌داری رویدادها برای" },
  retentionHint: {
    en: "This holds on all your laptops. Weekly summaries and facts outlive their episodes.",
    ar: "يسري هذا على كل حواسيبك. وتبقى الملخصات الأسبوعية والمعلومات بعد أحداثها.",
    fa: "روی همهٔ لپ‌تاپ‌هایتان اعمال می‌شود. خلاصه‌های هفتگی و دانسته‌ها پس از رویدادهایشان می‌مانند.",
  },
  forEver: { en: "For ever", ar: "دائمًا", fa: "همیشه" },
  shorterErases: {
    en: "{count, plural, one {# episode} other {# episodes}} will be erased. This cannot be undone.",
    ar: "{count, plural, one {سيُمحى حدث واحد} two {سيُمحى حدثان} few {ستُمحى # أحداث} many {سيُمحى # حدثًا} other {سيُمحى # حدث}}، ولا يمكن التراجع عن ذلك.",
    fa: "{count, number} رویداد پاک خواهد شد. این کار برگشت ندارد.",
  },
  eraseAndSave: { en: "Erase and save", ar: "محو وحفظ", fa: "پاک‌کردن و ذخیره" },
  noMatch: { en: "No entry matches", ar: "لا حدث مطابق", fa: "رویدادی پیدا نشد" },
  noMatchHelp: {
    en: "Try other words, or any project.",
    ar: "جرّب كلمات أخرى أو أي مشروع.",
    fa: "واژه‌های دیگر یا همهٔ پروژه‌ها را امتحان کنید.",
  },
  showAll: { en: "Show all", ar: "عرض الكل", fa: "نمایش همه" },
  noSummaries: { en: "No weekly summary yet", ar: "لا ملخص أسبوعي بعد", fa: "هنوز خلاصهٔ هفتگی نیست" },
  noSummariesHelp: {
    en: "Each night, the episodes of each week and project are summed up. Choose Consolidate now to do it at once.",
    ar: "تُلخَّص كل ليلة أحداث كل أسبوع ومشروع. اختر «استخلاص الآن» لفعل ذلك فورًا.",
    fa: "هر شب رویدادهای هر هفته و پروژه خلاصه می‌شوند. برای انجام فوری، «جمع‌بندی کن» را بزنید.",
  },
  noEpisodes: {
    en: "A journal of your work with agents",
    ar: "يوميات عملك مع الوكلاء",
    fa: "روزنگار کار شما با عامل‌ها",
  },
  noEpisodesHelp: {
    en: "Nothing is recorded until you give an agent the journal, on the Agents screen. What you then find yourself repeating is proposed in Review.",
    ar: "لا يُسجَّل شيء حتى تمنح وكيلًا اليوميات من شاشة الوكلاء. وما تكرّره بعد ذلك يُقترح في المراجعة.",
    fa: "تا در صفحهٔ عامل‌ها روزنگار را به عاملی ندهید چیزی ثبت نمی‌شود. پس از آن، هر چه را تکرار کنید در بازبینی پیشنهاد می‌شود.",
  },
  switchOn: { en: "Give an agent the journal", ar: "منح وكيل اليوميات", fa: "دادن روزنگار به یک عامل" },
  writeOne: { en: "Write an entry", ar: "كتابة حدث", fa: "نوشتن رویداد" },
  consolidate: { en: "Consolidate now", ar: "استخلاص الآن", fa: "جمع‌بندی کن" },
  consolidated: {
    en: "{summaries, plural, =0 {No new summary} one {# summary written} other {# summaries written}}, and {proposed, plural, =0 {no fact proposed} one {# fact waits in Review} other {# facts wait in Review}}.",
    ar: "الملخصات المكتوبة: {summaries, number}. المعلومات المقترحة في المراجعة: {proposed, number}.",
    fa: "{summaries, number} خلاصه نوشته شد و {proposed, number} دانسته برای بازبینی پیشنهاد شد.",
  },
  nothingNew: {
    en: "There is nothing new to summarise or propose.",
    ar: "لا جديد يُلخَّص أو يُقترح.",
    fa: "چیز تازه‌ای برای خلاصه یا پیشنهاد نیست.",
  },
  heldBack: {
    en: "{later, number} more will follow on later nights.",
    ar: "المتبقي لليالي القادمة: {later, number}.",
    fa: "{later, number} مورد دیگر برای شب‌های بعد ماند.",
  },
  modelFailed: {
    en: "The model failed, so the built-in rules stood in.",
    ar: "أخفق النموذج، فنابت عنه القواعد المدمجة.",
    fa: "مدل پاسخ نداد و قاعده‌های داخلی جای آن را گرفتند.",
  },
  learning: { en: "Model", ar: "النموذج", fa: "مدل" },
});

export const VIEWS = wordsOf({
  episode: { en: "By day", ar: "حسب اليوم", fa: "روزانه" },
  summary: { en: "By week", ar: "حسب الأسبوع", fa: "هفتگی" },
});

export const OUTCOMES = wordsOf({
  success: { en: "Worked", ar: "نجح", fa: "موفق" },
  failed: { en: "Failed", ar: "فشل", fa: "ناموفق" },
});
