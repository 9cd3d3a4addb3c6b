import { translator } from "../../lib/i18n.svelte.ts";

export const t = translator({
  title: { en: "Past conversations", ar: "المحادثات السابقة", fa: "گفت‌وگوهای گذشته" },
  lead: {
    en: "What you typed, and the replies around it, go into the journal with secrets blanked out. They stay on this laptop, and none of it becomes a fact unless you approve it.",
    ar: "يدخل اليومياتِ ما كتبته والردود التي حوله، مع حجب الأسرار. يبقى ذلك على هذا الحاسوب، ولا يصير شيء منه معلومة إلا بموافقتك.",
    fa: "آنچه نوشته‌اید و پاسخ‌های پیرامونش، با پوشاندن رازها، به روزنگار می‌رود. روی همین لپ‌تاپ می‌ماند و هیچ‌چیزش بی تأیید شما دانسته نمی‌شود.",
  },
  looking: {
    en: "Looking for conversations…",
    ar: "جارٍ البحث عن المحادثات…",
    fa: "در جست‌وجوی گفت‌وگوها…",
  },
  reading: { en: "Reading conversations…", ar: "جارٍ قراءة المحادثات…", fa: "در حال خواندن گفت‌وگوها…" },
  stopping: { en: "Stopping…", ar: "جارٍ الإيقاف…", fa: "در حال توقف…" },
  noneFound: {
    en: "No conversations were found on this laptop.",
    ar: "لم يُعثر على محادثات في هذا الحاسوب.",
    fa: "گفت‌وگویی روی این لپ‌تاپ پیدا نشد.",
  },
  nothingNew: {
    en: "It holds nothing that has not been read.",
    ar: "ليس فيه ما لم يُقرأ.",
    fa: "چیزی در آن نیست که خوانده نشده باشد.",
  },
  lookUnfinished: {
    en: "You stopped the search, so there may be more.",
    ar: "أوقفت البحث، فقد يكون هناك المزيد.",
    fa: "جست‌وجو را متوقف کردید، پس شاید بیشتر هم باشد.",
  },
  noProject: { en: "No project", ar: "بلا مشروع", fa: "بدون پروژه" },
  count: {
    en: "{count, plural, one {# conversation} other {# conversations}}",
    ar: "{count, plural, one {محادثة واحدة} two {محادثتان} few {# محادثات} other {# محادثة}}",
    fa: "{count, number} گفت‌وگو",
  },
  upToDate: { en: "Nothing new", ar: "لا جديد", fa: "تازه‌ای نیست" },
  until: { en: "Until {day}", ar: "حتى {day}", fa: "تا {day}" },
  unconfirmed: { en: "Format unconfirmed", ar: "صيغة غير مؤكدة", fa: "قالب تأییدنشده" },
  unconfirmedMeans: {
    en: "This tool does not document its files, so some turns may be missed or misread.",
    ar: "لا توثّق هذه الأداة ملفاتها، فقد تفوت بعض الرسائل أو تُقرأ خطأً.",
    fa: "این ابزار فایل‌هایش را مستند نکرده است، پس شاید برخی پیام‌ها جا بیفتد یا بد خوانده شود.",
  },
  keepUp: {
    en: "Keep reading new conversations",
    ar: "متابعة قراءة المحادثات الجديدة",
    fa: "خواندن گفت‌وگوهای تازه ادامه یابد",
  },
  keepUpAll: {
    en: "In the background, for every tool and project, later ones too.",
    ar: "في الخلفية، لكل أداة ومشروع، ومنها ما يأتي لاحقًا.",
    fa: "در پس‌زمینه، برای همهٔ ابزارها و پروژه‌ها، حتی آن‌ها که بعداً می‌آیند.",
  },
  keepUpChosen: {
    en: "In the background, only for what is ticked.",
    ar: "في الخلفية، لما حدّدته فقط.",
    fa: "در پس‌زمینه، فقط برای آنچه علامت زده‌اید.",
  },
  readCount: {
    en: "{count, plural, =0 {Read conversations} one {Read # conversation} other {Read # conversations}}",
    ar: "قراءة {count, plural, =0 {المحادثات} one {محادثة واحدة} two {محادثتين} few {# محادثات} other {# محادثة}}",
    fa: "{count, plural, =0 {خواندن گفت‌وگوها} other {خواندن # گفت‌وگو}}",
  },
  save: { en: "Save", ar: "حفظ", fa: "ذخیره" },
  saved: { en: "Your choice is saved", ar: "حُفظ اختيارك", fa: "انتخابتان ذخیره شد" },
  read: {
    en: "{count, plural, one {# conversation is} other {# conversations are}} in the journal",
    ar: "في اليوميات الآن {count, plural, one {محادثة واحدة} two {محادثتان} few {# محادثات} other {# محادثة}}",
    fa: "{count, number} گفت‌وگو در روزنگار است",
  },
  inJournal: {
    en: "Only agents that you give the journal can search it.",
    ar: "لا يبحث فيها إلا الوكلاء الذين تمنحهم اليوميات.",
    fa: "فقط عامل‌هایی که روزنگار را به آن‌ها بدهید می‌توانند در آن جست‌وجو کنند.",
  },
  willKeepUp: {
    en: "New conversations will be read too.",
    ar: "وستُقرأ المحادثات الجديدة أيضًا.",
    fa: "گفت‌وگوهای تازه هم خوانده خواهد شد.",
  },
  unfinished: {
    en: "You stopped it part of the way. The next reading goes on from there.",
    ar: "أوقفت القراءة قبل نهايتها. وستكمل القراءة التالية من هناك.",
    fa: "در میانهٔ راه متوقفش کردید. خواندن بعدی از همان‌جا ادامه می‌دهد.",
  },
  skipped: {
    en: "{count, plural, one {# record} other {# records}} passed over",
    ar: "جرى تخطي {count, plural, one {سجل واحد} two {سجلين} few {# سجلات} other {# سجلًا}}",
    fa: "{count, number} رکورد نادیده گرفته شد",
  },
  skippedMeans: {
    en: "They are broken, or of a kind that this version does not know.",
    ar: "إنها تالفة، أو من نوع لا يعرفه هذا الإصدار.",
    fa: "خراب‌اند، یا از گونه‌ای که این نسخه نمی‌شناسد.",
  },
  fromExport: {
    en: "From ChatGPT, Claude or another laptop",
    ar: "من ChatGPT أو Claude أو حاسوب آخر",
    fa: "از ChatGPT، Claude یا لپ‌تاپی دیگر",
  },
  exportPath: {
    en: "The path of a data export, a transcript or a folder",
    ar: "مسار ملف تصدير بيانات أو سجل محادثة أو مجلد",
    fa: "مسیر برون‌بُرد داده‌ها، رونوشت گفت‌وگو یا یک پوشه",
  },
  chooseExport: { en: "Choose files…", ar: "اختيار ملفات…", fa: "انتخاب فایل‌ها…" },
  lookThere: { en: "Look there", ar: "البحث هناك", fa: "جست‌وجو در آنجا" },
});
