import type { TiedTo } from "../../lib/bindings.ts";
import { translator } from "../../lib/i18n.svelte.ts";

export const t = translator({
  tiedTo: { en: "Tied to", ar: "مرتبطة بـ", fa: "پیوسته به" },
  cut: { en: "Cut", ar: "قطع", fa: "بریدن" },
  cutNamed: { en: "Cut the tie to {name}", ar: "قطع الارتباط بـ {name}", fa: "بریدن پیوند با {name}" },
  cutMeans: {
    en: "The fact will then hold whatever becomes of this.",
    ar: "ستبقى المعلومة سارية مهما حدث لهذا.",
    fa: "دانسته پس از آن، هر چه بر سر این بیاید، برقرار می‌ماند.",
  },
  onlyIn: {
    en: "That is so only in {folder}. In other worktrees agents still get it.",
    ar: "هذا في {folder} فقط. في نسخ العمل الأخرى ما زال الوكلاء يحصلون عليها.",
    fa: "فقط در {folder} چنین است. در نسخه‌های کاری دیگر هنوز به عامل‌ها داده می‌شود.",
  },
  renamed: { en: "It seems to have been renamed", ar: "يبدو أن اسمه تغيّر", fa: "گویا نامش عوض شده است" },
  nowCalled: { en: "{was} is now {is}.", ar: "صار {was} الآن {is}.", fa: "{was} اکنون {is} است." },
  useNewName: { en: "Use the new name", ar: "استخدام الاسم الجديد", fa: "به‌کاربردن نام تازه" },
  corrected: { en: "Corrected the name.", ar: "تم تصحيح الاسم.", fa: "نام اصلاح شد." },
});

const kinds = translator({
  script: { en: "script in {file}", ar: "سكربت في {file}", fa: "اسکریپت در {file}" },
  make_target: { en: "target in {file}", ar: "هدف في {file}", fa: "هدف در {file}" },
  just_recipe: { en: "recipe in {file}", ar: "وصفة في {file}", fa: "دستور در {file}" },
  dependency: { en: "dependency in {file}", ar: "اعتمادية في {file}", fa: "وابستگی در {file}" },
});

/** What sort of thing it is, and where. A path says that itself. */
export function kindOf({ kind, file = "" }: TiedTo) {
  return kind === "path" ? undefined : kinds(kind, { file });
}
