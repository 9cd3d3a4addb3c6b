import type { Advice, ExportFormat } from "../lib/bindings.ts";
import { translator, wordsOf } from "../lib/i18n.svelte.ts";

export const t = translator({
  title: { en: "Import", ar: "استيراد", fa: "واردکردن" },
  from: { en: "Import from", ar: "الاستيراد من", fa: "واردکردن از" },
  dropHere: {
    en: "Drop files or a folder here",
    ar: "أفلت ملفات أو مجلدًا هنا",
    fa: "فایل‌ها یا یک پوشه را اینجا رها کنید",
  },
  formats: {
    en: "Rule files, other tools' memories, daily logs, or lists in CSV, JSON or YAML.",
    ar: "ملفات قواعد، أو ذاكرة أدوات أخرى، أو سجلات يومية، أو قوائم CSV وJSON وYAML.",
    fa: "فایل‌های قواعد، حافظهٔ ابزارهای دیگر، گزارش‌های روزانه، یا فهرست‌های CSV و JSON و YAML.",
  },
  chooseFiles: { en: "Choose files…", ar: "اختيار ملفات…", fa: "انتخاب فایل‌ها…" },
  chooseFolder: { en: "Choose a folder…", ar: "اختيار مجلد…", fa: "انتخاب پوشه…" },
  toImport: { en: "To import", ar: "للاستيراد", fa: "برای واردکردن" },
  removePath: { en: "Remove {path}", ar: "إزالة {path}", fa: "حذف {path}" },
  typePath: { en: "Or type a path", ar: "أو اكتب مسارًا", fa: "یا مسیری بنویسید" },
  fullPath: {
    en: "The full path of a file or folder",
    ar: "المسار الكامل لملف أو مجلد",
    fa: "مسیر کامل یک فایل یا پوشه",
  },
  text: { en: "Text to import", ar: "النص المراد استيراده", fa: "متنی که وارد می‌شود" },
  textHint: {
    en: "Paste ChatGPT's saved memories, a fact to a line, or the text of any file that can be imported.",
    ar: "الصق ذكريات ChatGPT المحفوظة، أو معلومة في كل سطر، أو نص أي ملف يمكن استيراده.",
    fa: "خاطره‌های ذخیره‌شدهٔ ChatGPT، یک دانسته در هر خط، یا متن هر فایل واردشدنی را بچسبانید.",
  },
  pastedText: { en: "Pasted text", ar: "نص ملصق", fa: "متن چسبانده‌شده" },
  ownRepository: {
    en: "The project that each file or row belongs to",
    ar: "المشروع الذي يتبعه كل ملف أو صف",
    fa: "پروژه‌ای که هر فایل یا ردیف از آن است",
  },
  noProject: {
    en: "Personal, unless a row names its project",
    ar: "شخصي، ما لم يذكر الصف مشروعه",
    fa: "شخصی، مگر ردیفی پروژه‌اش را نام ببرد",
  },
  checkFiles: { en: "Check files", ar: "فحص الملفات", fa: "بررسی فایل‌ها" },
  checkText: { en: "Check text", ar: "فحص النص", fa: "بررسی متن" },
  change: { en: "Change", ar: "تغيير", fa: "تغییر" },
  importFacts: {
    en: "Import {count, plural, one {# fact} other {# facts}}",
    ar: "استيراد {count, plural, one {معلومة واحدة} two {معلومتين} few {# معلومات} other {# معلومة}}",
    fa: "واردکردن {count, number} دانسته",
  },
  importItems: {
    en: "Import {count, plural, one {# item} other {# items}}",
    ar: "استيراد {count, plural, one {عنصر واحد} two {عنصرين} few {# عناصر} other {# عنصرًا}}",
    fa: "واردکردن {count, number} مورد",
  },
  goToReview: { en: "Go to Review", ar: "الانتقال إلى المراجعة", fa: "رفتن به بازبینی" },
  reading: { en: "Reading…", ar: "جارٍ القراءة…", fa: "در حال خواندن…" },
  importing: { en: "Importing…", ar: "جارٍ الاستيراد…", fa: "در حال واردکردن…" },
  stop: { en: "Stop", ar: "إيقاف", fa: "توقف" },
  cancelling: { en: "Taking back what was added…", ar: "جارٍ سحب ما أُضيف…", fa: "در حال پس‌گرفتن افزوده‌ها…" },
  cancelled: {
    en: "Stopped. Nothing was added.",
    ar: "توقّف الاستيراد، ولم يُضف شيء.",
    fa: "متوقف شد. چیزی افزوده نشد.",
  },
  meanwhile: {
    en: "Your agents keep working meanwhile. If you stop, nothing is added.",
    ar: "يواصل وكلاؤك عملهم في الأثناء. وإن أوقفته فلن يُضاف شيء.",
    fa: "عامل‌های شما در این میان کار می‌کنند. اگر متوقف کنید، چیزی افزوده نمی‌شود.",
  },
  facts: {
    en: "{count, plural, one {# fact} other {# facts}}",
    ar: "{count, plural, one {معلومة واحدة} two {معلومتين} few {# معلومات} other {# معلومة}}",
    fa: "{count, number} دانسته",
  },
  newFacts: {
    en: "{count, plural, one {# new fact} other {# new facts}}",
    ar: "{count, plural, one {معلومة جديدة واحدة} two {معلومتين جديدتين} few {# معلومات جديدة} other {# معلومة جديدة}}",
    fa: "{count, number} دانستهٔ تازه",
  },
  entries: {
    en: "{count, plural, one {# journal entry} other {# journal entries}}",
    ar: "{count, plural, one {تدوينة واحدة} two {تدوينتين} few {# تدوينات} other {# تدوينة}}",
    fa: "{count, number} یادداشت روزنگار",
  },
  memories: {
    en: "{count, plural, one {# memory} other {# memories}}",
    ar: "{count, plural, one {ذكرى واحدة} two {ذكريان} few {# ذكريات} other {# ذكرى}}",
    fa: "{count, number} خاطره",
  },
  found: { en: "Found {what}", ar: "عُثر على {what}", fa: "{what} پیدا شد" },
  imported: { en: "Imported {what}", ar: "تم استيراد {what}", fa: "{what} وارد شد" },
  nothingNew: { en: "Nothing new to import", ar: "لا جديد للاستيراد", fa: "چیز تازه‌ای برای واردکردن نیست" },
  chooseOthers: { en: "Choose something else.", ar: "اختر شيئًا آخر.", fa: "چیز دیگری انتخاب کنید." },
  nothingAddedYet: { en: "Nothing is added yet.", ar: "لم يُضف شيء بعد.", fa: "هنوز چیزی افزوده نشده است." },
  waitsInReview: {
    en: "Agents get none of these facts until you approve them in Review.",
    ar: "لا يصل شيء من هذه المعلومات إلى الوكلاء حتى توافق عليها في المراجعة.",
    fa: "تا این دانسته‌ها را در بازبینی تأیید نکنید، به عامل‌ها نمی‌رسند.",
  },
  journalAtOnce: {
    en: "Journal entries are not reviewed: agents that may read the journal get them once they are imported.",
    ar: "التدوينات لا تمرّ بالمراجعة: يحصل عليها فور استيرادها الوكلاءُ المسموح لهم بقراءة اليوميات.",
    fa: "یادداشت‌های روزنگار بازبینی نمی‌شوند: عامل‌هایی که اجازهٔ خواندن روزنگار دارند، بی‌درنگ پس از واردشدن آن‌ها را می‌گیرند.",
  },
  goesTo: { en: "Scope", ar: "النطاق", fa: "دامنه" },
  inScope: { en: "{scope}: {count, number}", ar: "{scope}: {count, number}", fa: "{scope}: {count, number}" },
  ownProject: {
    en: "Where a project could not be found on this laptop, its facts get one of their own. Merge it with the right one in Projects.",
    ar: "حيث تعذّر العثور على المشروع في هذا الحاسوب، تُوضع معلوماته في مشروع مستقل. ادمجه مع المشروع الصحيح من «المشاريع».",
    fa: "هر جا پروژه روی این لپ‌تاپ پیدا نشد، دانسته‌هایش پروژه‌ای جدا می‌گیرند. آن را در «پروژه‌ها» با پروژهٔ درست ادغام کنید.",
  },
  alreadyKnown: {
    en: "Already known: {count}.",
    ar: "المعروف مسبقًا: {count}.",
    fa: "از پیش موجود: {count}.",
  },
  leftOut: { en: "{count} left out", ar: "المتروك: {count}", fa: "{count} مورد کنار گذاشته شد" },
  leftOutList: { en: "Left out", ar: "المتروك", fa: "کنارگذاشته‌ها" },
  andMore: { en: "And {count} more.", ar: "والباقي {count}.", fa: "و {count} مورد دیگر." },
  private: { en: "Private", ar: "خاصة", fa: "خصوصی" },
  line: { en: "Line {line}", ar: "السطر {line}", fa: "خط {line}" },
  dateOrder: {
    en: "Dates such as 01/02/2024",
    ar: "تواريخ مثل 01/02/2024",
    fa: "تاریخ‌هایی مانند 01/02/2024",
  },
  dateOrderHint: {
    en: "The file does not show which comes first.",
    ar: "لا يبيّن الملف أيهما يسبق الآخر.",
    fa: "فایل نشان نمی‌دهد کدام اول می‌آید.",
  },
  leaveThemOut: { en: "Leave those rows out", ar: "اترك تلك الصفوف", fa: "آن ردیف‌ها کنار بمانند" },
  dayFirst: { en: "Day first: 1 February", ar: "اليوم أولًا: 1 فبراير", fa: "اول روز: ۱ فوریه" },
  monthFirst: { en: "Month first: January 2", ar: "الشهر أولًا: 2 يناير", fa: "اول ماه: ۲ ژانویه" },
  codePage: { en: "The file's alphabet", ar: "ترميز حروف الملف", fa: "الفبای فایل" },
  codePageHint: {
    en: "Change it if the letters below look wrong.",
    ar: "غيّره إن بدت الحروف أدناه خاطئة.",
    fa: "اگر حرف‌های زیر نادرست‌اند، آن را عوض کنید.",
  },
  guess: { en: "Guess", ar: "تخمين", fa: "حدس بزن" },
  guessed: { en: "Guessed: {name}", ar: "التخمين: {name}", fa: "حدس: {name}" },
  earlier: { en: "Earlier imports", ar: "عمليات استيراد سابقة", fa: "واردکردن‌های پیشین" },
  askUndo: { en: "Undo this import?", ar: "التراجع عن هذا الاستيراد؟", fa: "این واردکردن پس گرفته شود؟" },
  undoMeaning: {
    en: "What it added is erased, on paired laptops too. You can import the same files again.",
    ar: "يُمحى ما أضافه، من الحواسيب المقترنة أيضًا. ويمكنك استيراد الملفات نفسها من جديد.",
    fa: "آنچه افزوده پاک می‌شود، از لپ‌تاپ‌های جفت‌شده هم. می‌توانید همان فایل‌ها را دوباره وارد کنید.",
  },
  erasedCurrent: {
    en: "Will be erased, though agents are using them",
    ar: "ستُمحى، مع أن الوكلاء يستخدمونها",
    fa: "پاک می‌شوند، هرچند عامل‌ها از آن‌ها استفاده می‌کنند",
  },
  erased: { en: "Will be erased", ar: "ستُمحى", fa: "پاک می‌شوند" },
  backToReview: { en: "Will wait in Review again", ar: "ستعود إلى المراجعة", fa: "به بازبینی برمی‌گردند" },
  takeBack: { en: "Take back {count}", ar: "سحب {count}", fa: "پس‌گرفتن {count} مورد" },
  undone: {
    en: "Took back {count, plural, one {# memory} other {# memories}}.",
    ar: "تم سحب {count, plural, one {ذكرى واحدة} two {ذكريين} few {# ذكريات} other {# ذكرى}}.",
    fa: "{count, number} خاطره پس گرفته شد.",
  },
  kept: {
    en: "Kept, as you approved or changed them since: {count}.",
    ar: "يبقى ما وافقت عليه أو غيّرته بعد ذلك: {count}.",
    fa: "{count} مورد که بعداً تأیید کرده یا تغییر داده‌اید، می‌ماند.",
  },
  foundHere: { en: "Found on this laptop", ar: "وُجد على هذا الحاسوب", fa: "یافته‌های این لپ‌تاپ" },
  noneFound: {
    en: "No rule or memory files are in the usual places. Choose your own, or paste what ChatGPT remembers.",
    ar: "لا توجد ملفات قواعد أو ذاكرة في الأماكن المعتادة. اختر ملفاتك، أو الصق ما يتذكره ChatGPT.",
    fa: "در جاهای معمول فایل قواعد یا حافظه‌ای نیست. فایل‌های خودتان را انتخاب کنید، یا آنچه ChatGPT به یاد دارد بچسبانید.",
  },
  rules: { en: "Rules", ar: "قواعد", fa: "قواعد" },
  memoryFiles: { en: "Memories", ar: "ذكريات", fa: "خاطره‌ها" },
  everyProject: { en: "Every project", ar: "كل المشاريع", fa: "همهٔ پروژه‌ها" },
  isImported: { en: "Imported", ar: "مستورَد", fa: "وارد شد" },
  preview: { en: "Preview…", ar: "معاينة…", fa: "پیش‌نمایش…" },
  previewPath: { en: "Preview {path}", ar: "معاينة {path}", fa: "پیش‌نمایش {path}" },
  previewAll: { en: "Preview all…", ar: "معاينة الكل…", fa: "پیش‌نمایش همه…" },
  others: {
    en: "Other files or pasted text…",
    ar: "ملفات أخرى أو نص ملصق…",
    fa: "فایل‌های دیگر یا متن چسبانده…",
  },
  advice: { en: "Advice", ar: "نصيحة", fa: "توصیه" },
  export: { en: "Export", ar: "تصدير", fa: "برون‌بری" },
  exportProject: { en: "Export {name}", ar: "تصدير {name}", fa: "برون‌بری {name}" },
  exportTo: { en: "Export…", ar: "تصدير…", fa: "برون‌بری…" },
  fileExists: {
    en: "A file of that name is already there. Exporting replaces it.",
    ar: "يوجد ملف بهذا الاسم. التصدير يستبدله.",
    fa: "فایلی با این نام هست. برون‌بری جایگزینش می‌کند.",
  },
  replaceFile: { en: "Replace the file", ar: "استبدال الملف", fa: "جایگزینی فایل" },
  format: { en: "Format", ar: "الصيغة", fa: "قالب" },
  which: { en: "Memories", ar: "الذكريات", fa: "خاطره‌ها" },
  everyState: { en: "All, in any state", ar: "الكل، بأي حالة", fa: "همه، در هر وضعیت" },
  withJournal: { en: "Add the journal", ar: "أضف اليوميات", fa: "روزنگار هم باشد" },
  saveAs: { en: "Save as", ar: "الحفظ باسم", fa: "ذخیره با نام" },
  saveAsHint: {
    en: "A full path, or leave it empty to choose",
    ar: "مسار كامل، أو اتركه فارغًا لتختار",
    fa: "مسیر کامل، یا برای انتخاب خالی بگذارید",
  },
  notEncrypted: {
    en: "Anyone who gets the file can read it, and forgetting a memory does not change it.",
    ar: "يستطيع قراءة الملف كل من يصل إليه، ونسيان ذكرى لا يغيّره.",
    fa: "هر کس فایل را داشته باشد آن را می‌خواند، و فراموش‌کردن خاطره تغییرش نمی‌دهد.",
  },
  exported: {
    en: "Exported {count, plural, one {# memory} other {# memories}} to {path}",
    ar: "تم تصدير {count, plural, one {ذكرى واحدة} two {ذكريين} few {# ذكريات} other {# ذكرى}} إلى {path}",
    fa: "{count, number} خاطره در {path} نوشته شد",
  },
});

export const SOURCE_KINDS = wordsOf({
  files: { en: "Files", ar: "ملفات", fa: "فایل‌ها" },
  text: { en: "Pasted text", ar: "نص ملصق", fa: "متن چسبانده" },
});

/** A format that is not here is shown by its own name. */
export const FORMATS: Partial<Record<string, string>> = wordsOf({
  rules: { en: "Rule file", ar: "ملف قواعد", fa: "فایل قواعد" },
  notes: { en: "Notes", ar: "ملاحظات", fa: "یادداشت‌ها" },
  claude_memory: { en: "Claude Code's memory", ar: "ذاكرة Claude Code", fa: "حافظهٔ Claude Code" },
  claude_export: { en: "Claude's memory export", ar: "تصدير ذاكرة Claude", fa: "برون‌بُرد حافظهٔ Claude" },
  basic_memory: { en: "Basic Memory note", ar: "ملاحظة Basic Memory", fa: "یادداشت Basic Memory" },
  memory_bank: { en: "Memory bank", ar: "بنك ذاكرة", fa: "بانک حافظه" },
  log: { en: "Log, for the journal", ar: "سجل، لليوميات", fa: "گزارش، برای روزنگار" },
  mem0: { en: "mem0", ar: "mem0", fa: "mem0" },
  plain_text: { en: "Plain list", ar: "قائمة نصية", fa: "فهرست ساده" },
  csv: { en: "CSV", ar: "CSV", fa: "CSV" },
  json: { en: "JSON", ar: "JSON", fa: "JSON" },
  jsonl: { en: "JSONL", ar: "JSONL", fa: "JSONL" },
  yaml: { en: "YAML", ar: "YAML", fa: "YAML" },
});

export const EXPORT_FORMATS: Record<ExportFormat, string> = wordsOf({
  md: { en: "Markdown", ar: "Markdown", fa: "Markdown" },
  csv: { en: "CSV", ar: "CSV", fa: "CSV" },
  jsonl: { en: "JSONL", ar: "JSONL", fa: "JSONL" },
});

export const EXPORT_MEANINGS: Record<ExportFormat, string> = wordsOf({
  md: {
    en: "To read or share, by project and topic.",
    ar: "للقراءة أو المشاركة، حسب المشروع والموضوع.",
    fa: "برای خواندن یا هم‌رسانی، بر پایهٔ پروژه و موضوع.",
  },
  csv: {
    en: "For a spreadsheet. It imports back to the same text.",
    ar: "لجداول البيانات. يُستورد من جديد بالنص نفسه.",
    fa: "برای صفحه‌گسترده. با همان متن دوباره وارد می‌شود.",
  },
  jsonl: {
    en: "Every field, for other programs.",
    ar: "كل الحقول، للبرامج الأخرى.",
    fa: "همهٔ فیلدها، برای برنامه‌های دیگر.",
  },
});

export const ADVICE: Record<Advice, string> = wordsOf({
  changes_daily: {
    en: "This may change within days",
    ar: "قد يتغيّر هذا خلال أيام",
    fa: "شاید این ظرف چند روز عوض شود",
  },
  in_repository: {
    en: "The repository probably says this already",
    ar: "الأرجح أن المستودع يذكر هذا",
    fa: "احتمالاً مخزن خودش این را می‌گوید",
  },
  no_reason: { en: "A decision without its reason", ar: "قرار بلا سببه", fa: "تصمیمی بدون دلیلش" },
  long_rule_file: {
    en: "The rule file is over 200 lines",
    ar: "يتجاوز ملف القواعد ٢٠٠ سطر",
    fa: "فایل قواعد بیش از ۲۰۰ خط است",
  },
});

export const REMEDIES: Record<Advice, string> = wordsOf({
  changes_daily: {
    en: "Give it a short shelf life, or leave it out.",
    ar: "اجعل مدة صلاحيته قصيرة، أو اتركه.",
    fa: "مدت اعتبار کوتاهی به آن بدهید، یا کنارش بگذارید.",
  },
  in_repository: {
    en: "Agents can read it there, where it stays up to date.",
    ar: "يستطيع الوكلاء قراءته هناك، حيث يبقى محدَّثًا.",
    fa: "عامل‌ها می‌توانند آن را همان‌جا بخوانند، که به‌روز هم می‌ماند.",
  },
  no_reason: {
    en: "Add why, so that an agent can tell when it no longer applies.",
    ar: "أضف السبب ليعرف الوكيل متى لا يعود ساريًا.",
    fa: "دلیلش را بیفزایید تا عامل بداند کی دیگر صدق نمی‌کند.",
  },
  long_rule_file: {
    en: "Agents follow long files less well. Keep the few rules that always matter there, and the rest here.",
    ar: "يضعف التزام الوكلاء بالملفات الطويلة. اترك فيه القواعد القليلة المهمة دائمًا، والباقي هنا.",
    fa: "عامل‌ها از فایل بلند کمتر پیروی می‌کنند. چند قاعدهٔ همیشه‌مهم را آنجا نگه دارید و بقیه را اینجا.",
  },
});
