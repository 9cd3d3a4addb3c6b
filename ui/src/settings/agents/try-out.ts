import type { TrialKind } from "../../lib/bindings.ts";
import { translator, wordsOf } from "../../lib/i18n.svelte.ts";

export const trying = translator({
  title: { en: "What would it get?", ar: "ماذا سيصل إليه؟", fa: "چه چیزی می‌گیرد؟" },
  means: {
    en: "The facts that a hook would add to a conversation that lacks them. Nothing is run.",
    ar: "المعلومات التي ستُضاف إلى محادثة تخلو منها. لا يُشغَّل شيء.",
    fa: "دانسته‌هایی که به گفت‌وگویی که آن‌ها را ندارد افزوده می‌شوند. چیزی اجرا نمی‌شود.",
  },
  kind: { en: "What to try", ar: "ما تريد تجربته", fa: "چه چیزی را بیازماییم" },
  agent: { en: "Agent", ar: "الوكيل", fa: "عامل" },
  nothing: { en: "It would get nothing.", ar: "لن يصل إليه شيء.", fa: "چیزی نمی‌گیرد." },
});

export const KINDS: Record<TrialKind, string> = wordsOf({
  prompt: { en: "Prompt", ar: "طلب", fa: "درخواست" },
  command: { en: "Command", ar: "أمر", fa: "فرمان" },
  file: { en: "File", ar: "ملف", fa: "فایل" },
});

const inAnyLanguage = (text: string) => ({ en: text, ar: text, fa: text });

export const EXAMPLES: Record<TrialKind, string> = wordsOf({
  prompt: {
    en: "Add a column to the orders table",
    ar: "أضف عمودًا إلى جدول الطلبات",
    fa: "یک ستون به جدول سفارش‌ها اضافه کن",
  },
  command: inAnyLanguage("cd api && make migrate"),
  file: inAnyLanguage("src/api/users.ts"),
});
