import { translator, wordsOf } from "../lib/i18n.svelte.ts";

/** A count of facts, for use inside a message. */
export const FACTS = {
  en: "{count, plural, one {# fact} other {# facts}}",
  ar: "{count, plural, one {معلومة واحدة} two {معلومتين} few {# معلومات} other {# معلومة}}",
  fa: "{count, plural, other {# دانسته}}",
};

export const t = translator({
  approve: { en: "Approve", ar: "اعتماد", fa: "تأیید" },
  stillTrue: { en: "Still true", ar: "ما زالت صحيحة", fa: "هنوز درست است" },
  keepAsOwn: { en: "Keep as my own", ar: "الاحتفاظ بها لنفسي", fa: "نگه‌داشتن برای خودم" },
  follows: { en: "Holds while in", ar: "تسري ما دامت في", fa: "برقرار تا وقتی هست در" },
  byTeammate: { en: "a teammate’s line", ar: "سطر كتبه زميل", fa: "سطر یک هم‌تیمی" },
  restore: { en: "Restore", ar: "استعادة", fa: "بازگرداندن" },
  correct: { en: "Correct", ar: "تصحيح", fa: "اصلاح" },
  edit: { en: "Edit", ar: "تعديل", fa: "ویرایش" },
  extend: { en: "Extend", ar: "تمديد", fa: "تمدید" },
  reject: { en: "Reject", ar: "رفض", fa: "رد" },
  rejectAtOnce: { en: "Reject without a reason", ar: "رفض دون ذكر سبب", fa: "رد بدون دلیل" },
  retire: { en: "Retire", ar: "أرشفة", fa: "بایگانی" },
  markStale: { en: "Mark stale", ar: "وسمها متقادمة", fa: "اعلام کهنگی" },
  makePrivate: { en: "Make private", ar: "جعلها خاصة", fa: "خصوصی‌کردن" },
  makeShareable: { en: "Make shareable", ar: "جعلها قابلة للمشاركة", fa: "قابل اشتراک کردن" },
  privacy: { en: "Privacy", ar: "الخصوصية", fa: "حریم خصوصی" },
  privateMeans: {
    en: "Agents get a private fact, but it stays out of files that may be committed or shared.",
    ar: "يحصل الوكلاء على المعلومة الخاصة، لكنها لا تدخل الملفات التي قد تُودَع أو تُشارَك.",
    fa: "دانستهٔ خصوصی به عامل‌ها داده می‌شود، اما به فایل‌هایی که شاید کامیت یا هم‌رسانی شوند راه نمی‌یابد.",
  },
  keptFromSharedFiles: {
    en: "kept out of shared files",
    ar: "لا تدخل الملفات المشتركة",
    fa: "بیرون از فایل‌های مشترک",
  },
  inScope: { en: "Scope: {scope}.", ar: "النطاق: {scope}.", fa: "دامنه: {scope}." },
  undone: { en: "Undone.", ar: "تم التراجع.", fa: "واگرد شد." },
  leftAsTheyWere: {
    en: `Left unchanged: ${FACTS.en}.`,
    ar: `لم يطرأ تغيير على ${FACTS.ar}.`,
    fa: `${FACTS.fa} بدون تغییر ماند.`,
  },
  nothingElse: {
    en: "Nothing else is here. Change the filters to see more.",
    ar: "لا شيء آخر هنا. غيّر المرشّحات لترى المزيد.",
    fa: "چیز دیگری اینجا نیست. برای دیدن بیشتر، پالایه‌ها را تغییر دهید.",
  },
  move: { en: "Move", ar: "تنقّل", fa: "حرکت" },
  next: { en: "Next", ar: "التالية", fa: "بعدی" },
  previous: { en: "Previous", ar: "السابقة", fa: "قبلی" },
  tenDown: { en: "Ten down", ar: "عشر إلى الأسفل", fa: "ده تا پایین" },
  tenUp: { en: "Ten up", ar: "عشر إلى الأعلى", fa: "ده تا بالا" },
  first: { en: "First", ar: "الأولى", fa: "اولین" },
  last: { en: "Last", ar: "الأخيرة", fa: "آخرین" },
  select: { en: "Select", ar: "تحديد", fa: "انتخاب" },
  selectAll: { en: "Select all", ar: "تحديد الكل", fa: "انتخاب همه" },
  onlyFirstSelected: {
    en: `Selected the first ${FACTS.en}. Act on them, then select the rest.`,
    ar: `تم تحديد أول ${FACTS.ar}. نفّذ ما تريد ثم حدّد الباقي.`,
    fa: `${FACTS.fa} نخست انتخاب شد. کارتان را انجام دهید، سپس بقیه را انتخاب کنید.`,
  },
  selectDown: { en: "Select downwards", ar: "تحديد نحو الأسفل", fa: "انتخاب رو به پایین" },
  selectUp: { en: "Select upwards", ar: "تحديد نحو الأعلى", fa: "انتخاب رو به بالا" },
  selectThis: { en: "Select: {fact}", ar: "تحديد: {fact}", fa: "انتخاب: {fact}" },
  selected: { en: "Selected:", ar: "محدّدة:", fa: "انتخاب‌شده:" },
  clearSelection: { en: "Clear selection", ar: "إلغاء التحديد", fa: "لغو انتخاب" },
  countSelected: { en: "{count} selected", ar: "المحدَّد: {count}", fa: "{count} مورد انتخاب شده" },
  selectionHelp: {
    en: "Actions now apply to all of them.",
    ar: "تسري الإجراءات الآن على كل ما حدّدته.",
    fa: "کارها اکنون روی همهٔ انتخاب‌شده‌ها انجام می‌شود.",
  },
  fact: { en: "Fact", ar: "المعلومة", fa: "دانسته" },
  scope: { en: "Scope", ar: "النطاق", fa: "دامنه" },
  type: { en: "Type", ar: "النوع", fa: "نوع" },
  subject: { en: "Subject", ar: "الموضوع", fa: "موضوع" },
  tags: { en: "Tags", ar: "الوسوم", fa: "برچسب‌ها" },
  author: { en: "Author", ar: "الكاتب", fa: "نویسنده" },
  source: { en: "Source", ar: "المصدر", fa: "منبع" },
  noSource: { en: "None given", ar: "لم يُذكر", fa: "ذکر نشده" },
  sourceKind: { en: "Kind of source", ar: "نوع المصدر", fa: "نوع منبع" },
  importedFile: { en: "An imported file", ar: "ملف مستورد", fa: "فایل واردشده" },
  sourceMethod: { en: "Found by", ar: "طريقة الاستخراج", fa: "روش استخراج" },
  sourceReview: { en: "Reviewed in", ar: "موضع المراجعة", fa: "محل بازبینی" },
  confidence: { en: "Confidence", ar: "درجة الثقة", fa: "اطمینان" },
  lastVerified: { en: "Last verified", ar: "آخر تحقق", fa: "آخرین تأیید" },
  shelfLife: { en: "Shelf life", ar: "مدة الصلاحية", fa: "مدت اعتبار" },
  runsOut: { en: "runs out", ar: "تنتهي", fa: "پایان:" },
  ranOut: { en: "ran out", ar: "انتهت", fa: "تمام شد:" },
  watchedFile: { en: "Watched file", ar: "الملف المراقَب", fa: "فایل زیر نظر" },
  watchedFileHint: {
    en: "Its path, or one within the project. Add #L5-L9 to watch only those lines, or #/engines/node for one value of JSON, TOML or YAML.",
    ar: "مساره الكامل أو مساره داخل المشروع. أضف ‎#L5-L9‎ لمراقبة تلك الأسطر فقط، أو ‎#/engines/node‎ لقيمة واحدة من JSON أو TOML أو YAML.",
    fa: "مسیر کامل یا مسیر درون پروژه. برای پایش چند سطر، ‎#L5-L9‎ و برای یک مقدار از JSON، TOML یا YAML، ‎#/engines/node‎ را بیفزایید.",
  },
  unchecked: {
    en: "Its file cannot be checked here",
    ar: "لا يمكن فحص ملفها هنا",
    fa: "فایلش را اینجا نمی‌توان بررسی کرد",
  },
  uncheckedHelp: {
    en: "This laptop cannot read {file}, or does not have its project, so it takes the fact as it was last verified. It will check once an agent has worked in a copy here.",
    ar: "يتعذّر على هذا الحاسوب قراءة {file} أو ليس عليه مشروعه، لذا يأخذ بالمعلومة كما تُحقق منها آخر مرة. سيفحصه متى عمل وكيل في نسخة منه هنا.",
    fa: "{file} روی این لپ‌تاپ خوانده نمی‌شود یا پروژه‌اش اینجا نیست، پس دانسته همان‌گونه که آخرین بار تأیید شد پذیرفته می‌شود. وقتی عاملی اینجا در نسخه‌ای از آن کار کند، بررسی خواهد شد.",
  },
  you: { en: "You", ar: "أنت", fa: "شما" },
  onDevice: { en: "on {device}", ar: "على {device}", fa: "روی {device}" },
  byYouOn: { en: "by you on {device}", ar: "من قِبلك على {device}", fa: "توسط شما روی {device}" },
  byAgentOn: {
    en: "by {agent} on {device}",
    ar: "من قِبل {agent} على {device}",
    fa: "توسط {agent} روی {device}",
  },
  onlyAgent: { en: "Only {agent}", ar: "{agent} فقط", fa: "فقط {agent}" },
  wouldReplace: { en: "Approving it replaces", ar: "اعتمادها يستبدل", fa: "با تأیید، جایگزین این می‌شود" },
  looksShortLived: { en: "This looks short-lived.", ar: "تبدو قصيرة الأجل.", fa: "کوتاه‌مدت به نظر می‌رسد." },
  keepFor: { en: "Keep for {time}", ar: "إبقاؤها {time}", fa: "نگه‌داری برای {time}" },
  confirmFor: { en: "Confirm for {time}", ar: "تأكيدها لمدة {time}", fa: "تأیید برای {time}" },
  usualShelfLife: { en: "As usual for its type", ar: "المعتادة لنوعها", fa: "معمولِ نوع آن" },
  howLong: { en: "How long", ar: "المدة", fa: "چه مدت" },
  timeUnit: { en: "Unit of time", ar: "وحدة الوقت", fa: "واحد زمان" },
  asItIs: { en: "As it is now", ar: "الوضع الحالي", fa: "وضع کنونی" },
  shelfLifeTitle: {
    en: `Shelf life of ${FACTS.en}`,
    ar: `مدة صلاحية ${FACTS.ar}`,
    fa: `مدت اعتبار ${FACTS.fa}`,
  },
  shelfLifeConfirms: {
    en: "Choosing one also confirms what was verified before, and the time counts from now.",
    ar: "اختيار مدة يؤكّد أيضًا ما سبق التحقق منه، وتُحسب المدة من الآن.",
    fa: "با انتخاب، آنچه پیش‌تر تأیید شده دوباره تأیید می‌شود و زمان از اکنون حساب می‌شود.",
  },
  shelfLifeFromApproval: {
    en: "The time counts from when you approve.",
    ar: "تُحسب المدة من وقت الاعتماد.",
    fa: "زمان از لحظهٔ تأیید حساب می‌شود.",
  },
  scopeTitle: { en: `Scope of ${FACTS.en}`, ar: `نطاق ${FACTS.ar}`, fa: `دامنهٔ ${FACTS.fa}` },
  otherScopes: {
    en: "For a workflow, one agent or a new project, edit the fact.",
    ar: "لسير عمل أو وكيل واحد أو مشروع جديد، عدّل المعلومة.",
    fa: "برای گردش کار، یک عامل یا پروژه‌ای تازه، دانسته را ویرایش کنید.",
  },
  rejectTitle: {
    en: "{count, plural, one {Reject this fact?} other {Reject # facts?}}",
    ar: `هل تريد رفض ${FACTS.ar}؟`,
    fa: `${FACTS.fa} رد شود؟`,
  },
  reason: { en: "Reason", ar: "السبب", fa: "دلیل" },
  optional: { en: "Optional", ar: "اختياري", fa: "اختیاری" },
  reasonHint: {
    en: "An agent that proposes these words is told why you turned them down.",
    ar: "الوكيل الذي يقترح هذه الكلمات يُبلَّغ بسبب رفضك.",
    fa: "عاملی که این جمله را پیشنهاد دهد، دلیل رد شما را می‌بیند.",
  },
  usualReasons: { en: "Usual reasons", ar: "أسباب شائعة", fa: "دلیل‌های رایج" },
});

export const outcome = translator({
  approve: { en: `Approved ${FACTS.en}.`, ar: `تم اعتماد ${FACTS.ar}.`, fa: `${FACTS.fa} تأیید شد.` },
  replace: {
    en: "It took the other fact’s place.",
    ar: "حلّت محل المعلومة الأخرى.",
    fa: "جای دانستهٔ دیگر را گرفت.",
  },
  keep_both: { en: "Both are kept.", ar: "أُبقيت الاثنتان.", fa: "هر دو نگه داشته شد." },
  reject: { en: `Rejected ${FACTS.en}.`, ar: `تم رفض ${FACTS.ar}.`, fa: `${FACTS.fa} رد شد.` },
  reverify: {
    en: `Confirmed ${FACTS.en} as still true.`,
    ar: `تم تأكيد ${FACTS.ar}.`,
    fa: `درستی ${FACTS.fa} تأیید شد.`,
  },
  cut_tie: { en: "Cut the tie.", ar: "تم قطع الارتباط.", fa: "پیوند بریده شد." },
  mark_stale: {
    en: `Marked ${FACTS.en} stale.`,
    ar: `تم وسم ${FACTS.ar} بالتقادم.`,
    fa: `${FACTS.fa} کهنه اعلام شد.`,
  },
  retire: { en: `Retired ${FACTS.en}.`, ar: `تمت أرشفة ${FACTS.ar}.`, fa: `${FACTS.fa} بایگانی شد.` },
  restore: { en: `Restored ${FACTS.en}.`, ar: `تمت استعادة ${FACTS.ar}.`, fa: `${FACTS.fa} بازگردانده شد.` },
  shelf_life: {
    en: `Set the shelf life of ${FACTS.en}.`,
    ar: `تم ضبط مدة صلاحية ${FACTS.ar}.`,
    fa: `مدت اعتبار ${FACTS.fa} تنظیم شد.`,
  },
  private: {
    en: `Made ${FACTS.en} private.`,
    ar: `تم ضبط ${FACTS.ar} على «خاصة».`,
    fa: `${FACTS.fa} خصوصی شد.`,
  },
  notPrivate: {
    en: `Made ${FACTS.en} shareable.`,
    ar: `تم السماح بمشاركة ${FACTS.ar}.`,
    fa: `${FACTS.fa} قابل اشتراک شد.`,
  },
  move: {
    en: `Changed the scope of ${FACTS.en}.`,
    ar: `تم تغيير نطاق ${FACTS.ar}.`,
    fa: `دامنهٔ ${FACTS.fa} تغییر کرد.`,
  },
});

export const effects = translator({
  title: {
    en: "Another fact has this subject",
    ar: "لمعلومة أخرى الموضوع نفسه",
    fa: "دانسته‌ای دیگر همین موضوع را دارد",
  },
  restoreMeans: {
    en: "Restoring puts them in conflict. Agents get none of them until you keep one in Review.",
    ar: "الاستعادة تجعلها متعارضة، فلا يحصل الوكلاء على أي منها حتى تُبقي واحدة في المراجعة.",
    fa: "با بازگرداندن، این‌ها در تعارض می‌افتند و تا یکی را در بازبینی نگه ندارید هیچ‌کدام به عامل‌ها داده نمی‌شود.",
  },
  restoreAction: { en: "Restore anyway", ar: "الاستعادة رغم ذلك", fa: "با این حال بازگردانده شود" },
  moveMeans: {
    en: "A scope holds one fact on each subject. The one that you move takes the other's place.",
    ar: "في النطاق معلومة واحدة لكل موضوع، والتي تنقلها تحلّ محل الأخرى.",
    fa: "هر دامنه برای هر موضوع یک دانسته دارد. آنچه جابه‌جا می‌کنید جای دیگری را می‌گیرد.",
  },
  moveAction: { en: "Move and replace", ar: "نقل واستبدال", fa: "جابه‌جایی و جایگزینی" },
  replaced: {
    en: `This replaces ${FACTS.en} on the same subject`,
    ar: `هذا يستبدل ${FACTS.ar} في الموضوع نفسه`,
    fa: `${FACTS.fa} با همین موضوع جایگزین می‌شود`,
  },
  withheld: {
    en: `This withholds ${FACTS.en} on the same subject`,
    ar: `هذا يحجب ${FACTS.ar} في الموضوع نفسه`,
    fa: `${FACTS.fa} با همین موضوع از عامل‌ها دریغ می‌شود`,
  },
});

export const PRIVACIES = wordsOf({
  private: { en: "Private", ar: "خاصة", fa: "خصوصی" },
  shareable: { en: "Shareable", ar: "قابلة للمشاركة", fa: "قابل اشتراک" },
});

export const whyStale = translator({
  expired: {
    en: "Agents do not get it until you confirm, correct or extend it.",
    ar: "لن يحصل عليها الوكلاء حتى تؤكّدها أو تصحّحها أو تمدّدها.",
    fa: "تا تأیید، اصلاح یا تمدیدش نکنید به عامل‌ها داده نمی‌شود.",
  },
  marked: {
    en: "Agents do not get it until you confirm or correct it.",
    ar: "لن يحصل عليها الوكلاء حتى تؤكّدها أو تصحّحها.",
    fa: "تا تأیید یا اصلاحش نکنید به عامل‌ها داده نمی‌شود.",
  },
  disputed: {
    en: "The correction waits in Review. Approve it to replace this fact, or reject it to have this one served again.",
    ar: "التصحيح ينتظر في المراجعة. اعتمده ليحلّ محل هذه المعلومة، أو ارفضه لتعود سارية.",
    fa: "اصلاح در بازبینی منتظر است. تأییدش کنید تا جای این دانسته را بگیرد، یا ردش کنید تا این دوباره معتبر شود.",
  },
  source_changed: {
    en: "{file} is not as it was when this was verified. Agents do not get the fact until you confirm or correct it, or the file changes back.",
    ar: "لم يعد {file} كما كان عند التحقق. لن يحصل الوكلاء على المعلومة حتى تؤكّدها أو تصحّحها، أو يعود الملف كما كان.",
    fa: "{file} دیگر مانند زمان تأیید نیست. تا دانسته را تأیید یا اصلاح نکنید یا فایل به حال پیشین برنگردد، به عامل‌ها داده نمی‌شود.",
  },
  line_gone: {
    en: "It was imported from {files}. Agents do not get it until that says it again, or you keep it as your own.",
    ar: "استُوردت من {files}. لن يحصل الوكلاء عليها حتى تعود إليه أو تحتفظ بها لنفسك.",
    fa: "از {files} وارد شده بود. تا به آنجا برنگردد یا آن را برای خودتان نگه ندارید، به عامل‌ها داده نمی‌شود.",
  },
  tie_gone: {
    en: "The checkout no longer has {names}. Agents do not get the fact until you correct or confirm it, or that comes back.",
    ar: "لم تعد نسخة العمل تحوي {names}. لن يحصل الوكلاء على المعلومة حتى تصحّحها أو تؤكّدها، أو يعود ما ذُكر.",
    fa: "{names} دیگر در نسخهٔ کاری نیست. تا دانسته را اصلاح یا تأیید نکنید یا آن برنگردد، به عامل‌ها داده نمی‌شود.",
  },
  source_gone: {
    en: "{file} is no longer there. If the fact still holds, extend it with another file or a time.",
    ar: "لم يعد {file} موجودًا. إن كانت المعلومة ما زالت صحيحة فمدّدها بملف آخر أو بمدة.",
    fa: "{file} دیگر نیست. اگر دانسته هنوز درست است، آن را با فایلی دیگر یا یک مدت تمدید کنید.",
  },
});

export const editor = translator({
  addTitle: { en: "Add a memory", ar: "إضافة ذكرى", fa: "افزودن خاطره" },
  addAction: { en: "Add memory", ar: "إضافة ذكرى", fa: "افزودن خاطره" },
  addDone: {
    en: "Added. Agents can now recall it.",
    ar: "أُضيفت، وبوسع الوكلاء استرجاعها الآن.",
    fa: "افزوده شد. عامل‌ها اکنون می‌توانند آن را بخوانند.",
  },
  editTitle: { en: "Edit memory", ar: "تعديل الذكرى", fa: "ویرایش خاطره" },
  editAction: { en: "Save", ar: "حفظ", fa: "ذخیره" },
  editDone: { en: "Saved.", ar: "حُفظت.", fa: "ذخیره شد." },
  approveTitle: { en: "Edit, then approve", ar: "تعديل ثم اعتماد", fa: "ویرایش و سپس تأیید" },
  approveAction: { en: "Save and approve", ar: "حفظ واعتماد", fa: "ذخیره و تأیید" },
  approveDone: { en: "Saved and approved.", ar: "حُفظت واعتُمدت.", fa: "ذخیره و تأیید شد." },
  correctTitle: { en: "Correct memory", ar: "تصحيح الذكرى", fa: "اصلاح خاطره" },
  correctAction: { en: "Save as Current", ar: "حفظها سارية", fa: "ذخیره به‌عنوان معتبر" },
  correctDone: { en: "Corrected.", ar: "صُحّحت.", fa: "اصلاح شد." },
  factExample: {
    en: "One thing that your agents should remember",
    ar: "أمر واحد ينبغي أن يتذكّره وكلاؤك",
    fa: "یک نکته که عامل‌هایتان باید به یاد داشته باشند",
  },
  matchScope: { en: "Match the scope", ar: "حسب النطاق", fa: "متناسب با دامنه" },
  matchType: { en: "As usual for its type", ar: "المعتادة لنوعها", fa: "معمولِ نوع آن" },
  saveAndReplace: { en: "Save and replace", ar: "حفظ واستبدال", fa: "ذخیره و جایگزینی" },
  chooseProject: { en: "Choose a project", ar: "اختر مشروعًا", fa: "پروژه‌ای انتخاب کنید" },
  workflow: { en: "Workflow", ar: "سير العمل", fa: "گردش کار" },
  agent: { en: "Agent", ar: "الوكيل", fa: "عامل" },
  agentExample: {
    en: "Its name on the Agents screen",
    ar: "اسمه في شاشة الوكلاء",
    fa: "نامش در صفحهٔ عامل‌ها",
  },
  topic: { en: "Topic", ar: "الباب", fa: "سرفصل" },
  topicExample: {
    en: "Optional: where it is filed",
    ar: "اختياري: موضع حفظها",
    fa: "اختیاری: جای بایگانی آن",
  },
  tagsExample: {
    en: "Optional, with commas between",
    ar: "اختيارية، تفصل بينها فواصل",
    fa: "اختیاری، جداشده با ویرگول",
  },
  subjectExample: {
    en: "Optional, such as “package manager”",
    ar: "اختياري، مثل «مدير الحزم»",
    fa: "اختیاری، مانند «مدیر بسته»",
  },
  subjectHint: {
    en: "The one thing that this fact settles. It replaces another fact of the same scope, type and subject.",
    ar: "الأمر الذي تحسمه هذه المعلومة. تحلّ محل أي معلومة لها النطاق والنوع والموضوع نفسها.",
    fa: "آنچه این دانسته تکلیفش را روشن می‌کند. جای دانسته‌ای با همان دامنه، نوع و موضوع را می‌گیرد.",
  },
});

export const SOURCE_STATES = wordsOf({
  same: { en: "unchanged", ar: "لم يتغيّر", fa: "بدون تغییر" },
  changed: { en: "changed", ar: "تغيّر", fa: "تغییر کرده" },
  line_gone: { en: "not checked", ar: "لم يُفحص", fa: "بررسی نشده" },
  tie_gone: { en: "unchanged", ar: "لم يتغيّر", fa: "بدون تغییر" },
  gone: { en: "gone", ar: "غير موجود", fa: "دیگر نیست" },
  unchecked: { en: "cannot be checked here", ar: "لا يمكن فحصه هنا", fa: "اینجا قابل بررسی نیست" },
});

export const USUAL_REASONS = wordsOf({
  untrue: { en: "Not true", ar: "غير صحيحة", fa: "درست نیست" },
  known: { en: "Known already", ar: "معروفة مسبقًا", fa: "از پیش معلوم است" },
  passing: { en: "True only for now", ar: "صحيحة مؤقتًا فقط", fa: "فقط فعلاً درست است" },
  trivial: { en: "Not worth keeping", ar: "لا تستحق الحفظ", fa: "ارزش نگه‌داشتن ندارد" },
});

export const forgetting = translator({
  forgetTitle: {
    en: "{count, plural, one {Forget this memory?} other {Forget # memories?}}",
    ar: "هل تريد نسيان {count, plural, one {هذه الذكرى} two {ذكريين} few {# ذكريات} other {# ذكرى}}؟",
    fa: "{count, plural, one {این خاطره} other {# خاطره}} فراموش شود؟",
  },
  forgetForGood: { en: "Forget for good", ar: "نسيان نهائي", fa: "فراموشی برای همیشه" },
  forgetHelp: {
    en: "The words and their history are erased from this laptop now, and from each paired laptop when it next syncs.",
    ar: "تُمحى الكلمات وسجلها من هذا الحاسوب الآن، ومن كل حاسوب مقترن عند مزامنته التالية.",
    fa: "متن و تاریخچه‌اش همین حالا از این لپ‌تاپ، و در همگام‌سازی بعدی از هر لپ‌تاپ جفت‌شده پاک می‌شود.",
  },
  cannotBeUndone: { en: "This cannot be undone.", ar: "لا يمكن التراجع عن ذلك.", fa: "این کار برگشت ندارد." },
  retireInstead: {
    en: "To keep a fact from agents and still be able to bring it back, retire it instead.",
    ar: "لحجب معلومة عن الوكلاء مع إمكان استعادتها، أرشفها بدل ذلك.",
    fa: "برای پنهان‌کردن دانسته از عامل‌ها با امکان بازگرداندن، آن را بایگانی کنید.",
  },
  inJournal: { en: "Journal", ar: "اليوميات", fa: "روزنگار" },
  chosen: { en: "You chose", ar: "ما اخترته", fa: "انتخاب شما" },
  goesToo: {
    en: "Erased too, having the same words or being drawn from them ({count, number})",
    ar: "يُمحى أيضًا، لأنه بالكلمات نفسها أو مستمد منها ({count, number})",
    fa: "این‌ها هم پاک می‌شوند، چون همان متن را دارند یا از آن برآمده‌اند ({count, number})",
  },
  alsoRelated: {
    en: "Also erase earlier versions and the journal's copies ({count, number})",
    ar: "محو الصيغ السابقة وما في اليوميات من نسخ أيضًا ({count, number})",
    fa: "نسخه‌های پیشین و رونوشت‌های روزنگار هم پاک شود ({count, number})",
  },
  relatedGo: { en: "These are erased too", ar: "تُمحى هذه أيضًا", fa: "این‌ها هم پاک می‌شوند" },
  relatedStay: {
    en: "These stay. Agents no longer get the journal's copies",
    ar: "تبقى هذه، ولن تصل نسخ اليوميات إلى الوكلاء",
    fa: "این‌ها می‌مانند. رونوشت‌های روزنگار دیگر به عامل‌ها نمی‌رسد",
  },
  corruptCopies: {
    en: "Damaged copies of the vault that were set aside are deleted too.",
    ar: "وتُحذف أيضًا نسخ الخزنة التالفة التي وُضعت جانبًا.",
    fa: "نسخه‌های آسیب‌دیدهٔ گنجینه که کنار گذاشته شده بودند هم پاک می‌شوند.",
  },
  forgotten: { en: "Forgotten.", ar: "تم النسيان.", fa: "فراموش شد." },
});

export const episodes = translator({
  summary: { en: "Weekly summary", ar: "ملخص أسبوعي", fa: "خلاصهٔ هفته" },
  imported: { en: "Imported", ar: "مستورد", fa: "واردشده" },
  youTo: { en: "You, to {agent}", ar: "أنت، إلى {agent}", fa: "شما، به {agent}" },
  drawnFrom: {
    en: "Drawn from {count, plural, one {# episode} other {# episodes}}",
    ar: "مستمد من {count, plural, one {حدث واحد} two {حدثين} few {# أحداث} many {# حدثًا} other {# حدث}}",
    fa: "برگرفته از {count, plural, other {# رویداد}}",
  },
  open: { en: "Open", ar: "فتح", fa: "بازکردن" },
  someGone: {
    en: "Some have expired or were forgotten.",
    ar: "انتهت مدة بعضها أو نُسي.",
    fa: "برخی منقضی یا فراموش شده‌اند.",
  },
});

/** What consolidation and the mirror write into a proposal's source. */
export const GROUNDS = wordsOf({
  journal: { en: "The journal", ar: "اليوميات", fa: "روزنگار" },
  mirror: { en: "The Markdown mirror", ar: "مرآة Markdown", fa: "آینهٔ Markdown" },
  "asked to remember": { en: "You asked to remember it", ar: "طلبتَ تذكّرها", fa: "خواستید به یاد بماند" },
  "said more than once": { en: "Said more than once", ar: "قيلت أكثر من مرة", fa: "بیش از یک بار گفته شد" },
  "decision with its reason": {
    en: "A decision with its reason",
    ar: "قرار مع سببه",
    fa: "تصمیمی همراه با دلیلش",
  },
  "failed approach": { en: "An approach that failed", ar: "طريقة لم تنجح", fa: "روشی که جواب نداد" },
  model: { en: "A language model", ar: "نموذج لغوي", fa: "مدل زبانی" },
});
