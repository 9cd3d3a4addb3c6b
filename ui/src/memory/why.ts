// What brings a fact up, and why one came.

import type { MatchReason, Why } from "../lib/bindings.ts";
import { listOf } from "../lib/format.ts";
import { translator } from "../lib/i18n.svelte.ts";

export const t = translator({
  whenItComes: { en: "When it comes", ar: "متى تصل", fa: "کی داده می‌شود" },
  cues: { en: "Cues", ar: "عبارات التذكير", fa: "سرنخ‌ها" },
  cuesExample: { en: "add a dependency", ar: "أضف مكتبة", fa: "یک کتابخانه اضافه کن" },
  cuesHint: {
    en: "What you might type when it matters, one to a line. They are searched, and no agent sees them.",
    ar: "ما قد تكتبه حين تهمّ، عبارة في كل سطر. يُبحث فيها، ولا يراها أي وكيل.",
    fa: "آنچه شاید هنگام نیاز بنویسید، هر کدام در یک خط. جست‌وجو می‌شوند و هیچ عاملی آن‌ها را نمی‌بیند.",
  },
  commands: { en: "Commands", ar: "الأوامر", fa: "فرمان‌ها" },
  commandsHint: {
    en: "Their first words, one to a line.",
    ar: "كلماتها الأولى، أمر في كل سطر.",
    fa: "واژه‌های نخست هر فرمان، در یک خط.",
  },
  paths: { en: "Paths", ar: "المسارات", fa: "مسیرها" },
  pathsHint: {
    en: "From the project's root, one to a line.",
    ar: "من جذر المشروع، مسار في كل سطر.",
    fa: "از ریشهٔ پروژه، هر کدام در یک خط.",
  },
  tiedMeans: {
    en: "With a command or a path, it comes when an agent first meets that, and not at the start.",
    ar: "مع أمر أو مسار، تصل حين يصادفه الوكيل أول مرة، لا عند البداية.",
    fa: "با فرمان یا مسیر، نخستین بار که عامل به آن برسد داده می‌شود، نه در آغاز.",
  },
  suggested: { en: "Named in the fact", ar: "مذكور في المعلومة", fa: "در دانسته آمده" },
  addCommand: { en: "Add the command {entry}", ar: "إضافة الأمر {entry}", fa: "افزودن فرمان {entry}" },
  addPath: { en: "Add the path {entry}", ar: "إضافة المسار {entry}", fa: "افزودن مسیر {entry}" },
  askFirst: { en: "Ask me first", ar: "اسألني أولًا", fa: "اول از من بپرس" },
  askFirstMeans: {
    en: "Before each such command or edit, a tool that can ask stops and shows you this fact.",
    ar: "قبل كل أمر أو تعديل كهذا، تتوقف الأداة القادرة على السؤال وتعرض عليك هذه المعلومة.",
    fa: "پیش از هر فرمان یا ویرایشی از این دست، ابزاری که بتواند بپرسد می‌ایستد و این دانسته را نشانتان می‌دهد.",
  },
  on: { en: "On", ar: "مفعّل", fa: "روشن" },
  off: { en: "Off", ar: "متوقف", fa: "خاموش" },
  none: { en: "None", ar: "لا شيء", fa: "هیچ" },
  words: { en: "The prompt had {words}", ar: "ورد في الطلب {words}", fa: "در درخواست {words} آمده بود" },
  someWords: {
    en: "The prompt had some of its words",
    ar: "ورد في الطلب بعض كلماتها",
    fa: "برخی واژه‌هایش در درخواست آمده بود",
  },
  cue: { en: "Like its cue {cue}", ar: "يشبه عبارة التذكير {cue}", fa: "مانند سرنخ {cue}" },
  meaning: {
    en: "Near the prompt in meaning",
    ar: "قريبة من الطلب في المعنى",
    fa: "از نظر معنا به درخواست نزدیک است",
  },
  newer: {
    en: "It probably updates another fact that was given",
    ar: "يُرجَّح أنها تحدّث معلومة أخرى أُعطيت",
    fa: "احتمالاً دانستهٔ دیگری را که داده شد به‌روز می‌کند",
  },
  handOver: {
    en: "The prompt asked about earlier work",
    ar: "سأل الطلب عن عمل سابق",
    fa: "درخواست دربارهٔ کار پیشین بود",
  },
  quoted: { en: "“{text}”", ar: "«{text}»", fa: "«{text}»" },
  forCommand: { en: "For the command", ar: "بسبب الأمر", fa: "برای فرمان" },
  forPath: { en: "For the path", ar: "بسبب المسار", fa: "برای مسیر" },
  tokens: {
    en: "{count, plural, one {about # token} other {about # tokens}}",
    ar: "{count, plural, few {نحو # رموز} other {نحو # رمز}}",
    fa: "حدود {count, number} توکن",
  },
  facts: {
    en: "{count, plural, one {# fact} other {# facts}}",
    ar: "{count, plural, one {معلومة واحدة} two {معلومتان} few {# معلومات} other {# معلومة}}",
    fa: "{count, number} دانسته",
  },
  // No dot between them, which beside Arabic digits is a zero.
  cost: { en: "{facts}, {tokens}", ar: "{facts}، {tokens}", fa: "{facts}، {tokens}" },
  notUseful: { en: "Not useful", ar: "غير مفيدة", fa: "بی‌فایده" },
  undoFor: { en: "Undo: {reason}", ar: "تراجع: {reason}", fa: "واگرد: {reason}" },
});

export function costOf(facts: number, tokens: number) {
  return t("cost", { facts: t("facts", { count: facts }), tokens: t("tokens", { count: tokens }) });
}

export function inWords(reason: MatchReason) {
  const quoted = (text: string) => t("quoted", { text });
  switch (reason.kind) {
    case "words":
      return reason.words.length > 0
        ? t("words", { words: listOf(reason.words.map(quoted)) })
        : t("someWords");
    case "cue":
      return t("cue", { cue: quoted(reason.cue) });
    case "meaning":
      return t("meaning");
  }
}

/** Nothing for a fact of the starting pack, where the moment is the reason. */
export function explainWhy(why: Why): { text: string; code?: string } | undefined {
  switch (why.kind) {
    case "standing":
      return undefined;
    case "hand_over":
      return { text: t("handOver") };
    case "newer":
      return { text: t("newer") };
    case "prompt":
      return { text: inWords(why.reason) };
    case "command":
      return { text: t("forCommand"), code: why.pattern };
    case "path":
      return { text: t("forPath"), code: why.pattern };
  }
}
