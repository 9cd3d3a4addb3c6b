import { translator } from "../lib/i18n.svelte.ts";

export const t = translator({
  view: { en: "May disagree", ar: "قد تتعارض", fa: "شاید ناسازگار" },
  updatesOne: {
    en: "Probably updates a fact",
    ar: "تحدّث معلومة على الأرجح",
    fa: "احتمالاً دانسته‌ای را به‌روز می‌کند",
  },
  repeatsOne: { en: "Seems to repeat a fact", ar: "يبدو أنها تكرّر معلومة", fa: "گویا تکرار دانسته‌ای است" },
  updates: {
    en: "It probably updates this fact",
    ar: "تحدّث هذه المعلومة على الأرجح",
    fa: "احتمالاً این دانسته را به‌روز می‌کند",
  },
  replace: { en: "Replace", ar: "استبدال", fa: "جایگزینی" },
  keepBoth: { en: "Keep both", ar: "إبقاء الاثنتين", fa: "نگه‌داشتن هر دو" },
  keepNewer: { en: "Keep newer", ar: "إبقاء الأحدث", fa: "نگه‌داشتن تازه‌تر" },
  keepOlder: { en: "Keep older", ar: "إبقاء الأقدم", fa: "نگه‌داشتن قدیمی‌تر" },
  older: {
    en: "Compared with the older fact",
    ar: "مقارنةً بالمعلومة الأقدم",
    fa: "در مقایسه با دانستهٔ قدیمی‌تر",
  },
  untilSettled: {
    en: "Until you choose, agents get the newer first, and the older is marked as probably outdated.",
    ar: "إلى أن تختار، يحصل الوكلاء على الأحدث أولًا، وتُوسم الأقدم بأنها متقادمة على الأرجح.",
    fa: "تا انتخاب نکنید، عامل‌ها اول تازه‌تر را می‌گیرند و قدیمی‌تر با نشان «احتمالاً کهنه» می‌آید.",
  },
  bothServed: {
    en: "These seem to say the same. Until you choose, agents get both.",
    ar: "يبدو أن معناهما واحد. وإلى أن تختار، يحصل الوكلاء على الاثنتين.",
    fa: "گویا هر دو یک چیز را می‌گویند. تا انتخاب نکنید، عامل‌ها هر دو را می‌گیرند.",
  },
  wordings: {
    en: "{count, plural, other {In # wordings}}",
    ar: "{count, plural, two {بصياغتين} few {بـ# صياغات} other {بـ# صياغة}}",
    fa: "{count, plural, other {با # بیان}}",
  },
  repeats: {
    en: "Also proposed in these words, which your decision settles too",
    ar: "اقتُرحت أيضًا بهذه الصياغة، وقرارك يشملها",
    fa: "با این بیان هم پیشنهاد شده است و تصمیم شما شامل آن هم می‌شود",
  },
  approveApart: { en: "Approve it separately", ar: "اعتمادها على حدة", fa: "تأیید جداگانه" },
  selectionUpdates: {
    en: "These probably update a fact. Approving them together replaces nothing, and leaves each pair under May disagree",
    ar: "كل واحدة من هذه تحدّث معلومة على الأرجح. اعتمادها معًا لا يستبدل شيئًا، ويترك كل زوج في «قد تتعارض»",
    fa: "این‌ها احتمالاً دانسته‌ای را به‌روز می‌کنند. تأیید یک‌جا چیزی را جایگزین نمی‌کند و هر جفت در «شاید ناسازگار» می‌ماند",
  },
  nothing: {
    en: "No facts seem to disagree",
    ar: "لا تبدو أي معلومات متعارضة",
    fa: "دانسته‌ای ناسازگار به نظر نمی‌رسد",
  },
  nothingHelp: {
    en: "When a Current fact probably updates or repeats another, the two wait here.",
    ar: "إذا رجح أن معلومة سارية تحدّث أخرى أو تكرّرها، انتظرت الاثنتان هنا.",
    fa: "هرگاه دانسته‌ای معتبر احتمالاً دیگری را به‌روز یا تکرار کند، هر دو اینجا منتظر می‌مانند.",
  },
});
