import { translator } from "../../lib/i18n.svelte.ts";

export const t = translator({
  open: { en: "Open", ar: "فتح", fa: "باز کردن" },
  newLines: {
    en: "{count, plural, one {# new fact} other {# new facts}}",
    ar: "{count, plural, one {معلومة جديدة} two {معلومتان جديدتان} few {# معلومات جديدة} other {# معلومة جديدة}}",
    fa: "{count, plural, other {# دانستهٔ تازه}}",
  },
  changedLines: {
    en: "{count, plural, one {# changed fact} other {# changed facts}}",
    ar: "{count, plural, one {معلومة تغيّرت} two {معلومتان تغيّرتا} few {# معلومات تغيّرت} other {# معلومة تغيّرت}}",
    fa: "{count, plural, other {# دانستهٔ تغییرکرده}}",
  },
  leftLines: {
    en: "{count, plural, one {# fact has} other {# facts have}} left the file",
    ar: "{count, plural, one {معلومة لم تعد} two {معلومتان لم تعودا} few {# معلومات لم تعد} other {# معلومة لم تعد}} في الملف",
    fa: "{count, plural, other {# دانسته}} دیگر در فایل نیست",
  },
  importHelp: {
    en: "Approve the file as a whole, or open it to decide on each fact.",
    ar: "اعتمد الملف كله، أو افتحه لتقرّر في كل معلومة على حدة.",
    fa: "کل فایل را تأیید کنید، یا آن را باز کنید تا دربارهٔ هر دانسته جدا تصمیم بگیرید.",
  },
  followsHelp: {
    en: "Each then holds for as long as the file says it.",
    ar: "ثم تسري كل معلومة ما دام الملف يذكرها.",
    fa: "سپس هر کدام تا وقتی در فایل هست برقرار می‌ماند.",
  },
  leftHelp: {
    en: "Agents no longer get them, unless the lines come back, as with a change of branch. If you took them out to keep them in Vouchsafe, keep them as your own.",
    ar: "لم يعد الوكلاء يحصلون عليها، إلا إن عادت الأسطر كما يحدث عند تبديل الفرع. إن كنت أخرجتها لتحفظها في Vouchsafe فاحتفظ بها لنفسك.",
    fa: "دیگر به عامل‌ها داده نمی‌شوند، مگر سطرها برگردند، مثلاً با عوض‌کردن شاخه. اگر آن‌ها را برداشته‌اید تا در Vouchsafe بمانند، برای خودتان نگهشان دارید.",
  },
  fromTeammate: { en: "From a teammate", ar: "من زميل", fa: "از یک هم‌تیمی" },
  leftHeading: { en: "No longer in {file}", ar: "لم تعد في {file}", fa: "دیگر در {file} نیست" },
});
