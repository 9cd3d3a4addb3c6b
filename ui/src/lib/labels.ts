// The plain words for each of the core's enums.

import type {
  Action,
  Freshness,
  Level,
  Lifecycle,
  MemoryType,
  ScopeKind,
  StaleReason,
  State,
  VerifiedBy,
} from "./bindings.ts";
import type { TimeUnit } from "./format.ts";
import { wordsOf } from "./i18n.svelte.ts";

export const LIFECYCLES: Record<Lifecycle, string> = wordsOf({
  CANDIDATE: { en: "Candidate", ar: "مقترحة", fa: "پیشنهادی" },
  VALIDATED_CURRENT: { en: "Current", ar: "سارية", fa: "معتبر" },
  STALE: { en: "Stale", ar: "متقادمة", fa: "کهنه" },
  SUPERSEDED: { en: "Replaced", ar: "مستبدَلة", fa: "جایگزین‌شده" },
  HISTORICAL: { en: "Retired", ar: "مؤرشفة", fa: "بایگانی‌شده" },
  QUARANTINED: { en: "Rejected", ar: "مرفوضة", fa: "ردشده" },
});

export const STATES: Record<State, string> = wordsOf({
  current: { en: "Current", ar: "سارية", fa: "معتبر" },
  candidate: { en: "Candidates", ar: "مقترحات", fa: "پیشنهادها" },
  stale: { en: "Stale", ar: "متقادمة", fa: "کهنه" },
  conflict: { en: "In conflict", ar: "متعارضة", fa: "در تعارض" },
  history: { en: "History", ar: "السجل", fa: "تاریخچه" },
});

export const SCOPES: Record<ScopeKind, string> = wordsOf({
  GLOBAL_USER: { en: "Personal", ar: "شخصي", fa: "شخصی" },
  PROJECT: { en: "Project", ar: "مشروع", fa: "پروژه" },
  WORKFLOW: { en: "Workflow", ar: "سير عمل", fa: "گردش کار" },
  TOOL_ENVIRONMENT: { en: "One agent", ar: "وكيل واحد", fa: "یک عامل" },
  CROSS_PROJECT_WORKFLOW: { en: "Every project", ar: "كل المشاريع", fa: "همهٔ پروژه‌ها" },
});

export const SCOPE_MEANINGS: Record<ScopeKind, string> = wordsOf({
  GLOBAL_USER: {
    en: "About you, wherever you work.",
    ar: "عنك، أينما عملت.",
    fa: "دربارهٔ شما، هر جا که کار کنید.",
  },
  PROJECT: {
    en: "For agents that work in one project.",
    ar: "للوكلاء العاملين في مشروع واحد.",
    fa: "برای عامل‌هایی که در یک پروژه کار می‌کنند.",
  },
  WORKFLOW: {
    en: "For one workflow of one project.",
    ar: "لسير عمل واحد في مشروع واحد.",
    fa: "برای یک گردش کار از یک پروژه.",
  },
  TOOL_ENVIRONMENT: {
    en: "About one agent's own set-up.",
    ar: "عن إعداد وكيل بعينه.",
    fa: "دربارهٔ پیکربندی یک عامل.",
  },
  CROSS_PROJECT_WORKFLOW: {
    en: "A rule or decision for all projects.",
    ar: "قاعدة أو قرار لكل المشاريع.",
    fa: "قاعده یا تصمیمی برای همهٔ پروژه‌ها.",
  },
});

export const TYPES: Record<MemoryType, string> = wordsOf({
  USER_FACT: { en: "About you", ar: "عنك", fa: "دربارهٔ شما" },
  PREFERENCE: { en: "Preference", ar: "تفضيل", fa: "ترجیح" },
  WORKFLOW_RULE: { en: "Rule", ar: "قاعدة", fa: "قاعده" },
  PROJECT_LEARNED_FACT: { en: "Project fact", ar: "معلومة عن مشروع", fa: "دانستهٔ پروژه" },
  DECISION_RATIONALE: { en: "Decision", ar: "قرار", fa: "تصمیم" },
  TOOL_ENVIRONMENT_FACT: { en: "Tool set-up", ar: "إعداد أداة", fa: "پیکربندی ابزار" },
});

export const LEVELS: Record<Level, string> = wordsOf({
  none: { en: "No access", ar: "بلا وصول", fa: "بدون دسترسی" },
  "read-only": { en: "Read only", ar: "قراءة فقط", fa: "فقط خواندن" },
  "delegated-candidate": { en: "Can propose", ar: "يقترح", fa: "پیشنهاد می‌دهد" },
  verifier: { en: "Can verify", ar: "يتحقق", fa: "تأیید می‌کند" },
});

export const LEVEL_MEANINGS: Record<Level, string> = wordsOf({
  none: {
    en: "Sees nothing and saves nothing.",
    ar: "لا يرى شيئًا ولا يحفظ شيئًا.",
    fa: "نه چیزی می‌بیند و نه چیزی ذخیره می‌کند.",
  },
  "read-only": {
    en: "Recalls Current facts, and saves nothing.",
    ar: "يسترجع المعلومات السارية ولا يحفظ شيئًا.",
    fa: "دانسته‌های معتبر را می‌خواند و چیزی ذخیره نمی‌کند.",
  },
  "delegated-candidate": {
    en: "Also proposes facts, which wait in Review.",
    ar: "يقترح أيضًا معلومات تنتظر في المراجعة.",
    fa: "دانسته هم پیشنهاد می‌دهد، که در بازبینی منتظر می‌ماند.",
  },
  verifier: {
    en: "Also approves and renews facts, but never its own.",
    ar: "يعتمد المعلومات ويجدّدها أيضًا، إلا ما اقترحه هو.",
    fa: "دانسته‌ها را تأیید و تمدید هم می‌کند، جز پیشنهادهای خودش.",
  },
});

export const SHELF_LIVES: Record<Freshness["kind"], string> = wordsOf({
  manual: { en: "Until marked stale", ar: "حتى تُوسَم متقادمة", fa: "تا وقتی کهنه اعلام شود" },
  ttl: { en: "For a set time", ar: "لمدة محددة", fa: "برای مدتی معین" },
  on_change: { en: "Until a file changes", ar: "حتى يتغيّر ملف", fa: "تا وقتی فایلی تغییر کند" },
  never: { en: "Never runs out", ar: "لا تنتهي أبدًا", fa: "بدون انقضا" },
});

export const TIME_UNITS: Record<TimeUnit, string> = wordsOf({
  day: { en: "days", ar: "أيام", fa: "روز" },
  hour: { en: "hours", ar: "ساعات", fa: "ساعت" },
  minute: { en: "minutes", ar: "دقائق", fa: "دقیقه" },
  second: { en: "seconds", ar: "ثوانٍ", fa: "ثانیه" },
});

export const STALE_REASONS: Record<StaleReason, string> = wordsOf({
  expired: { en: "Its shelf life ran out", ar: "انتهت مدة صلاحيتها", fa: "مدت اعتبارش تمام شد" },
  marked: { en: "It was marked stale", ar: "وُسمت متقادمة", fa: "کهنه اعلام شد" },
  disputed: {
    en: "An agent proposed a correction",
    ar: "اقترح وكيل تصحيحها",
    fa: "عاملی اصلاحی پیشنهاد داد",
  },
  source_changed: {
    en: "The file that it rests on has changed",
    ar: "تغيّر الملف الذي تستند إليه",
    fa: "فایل منبعش تغییر کرده است",
  },
  line_gone: {
    en: "Its file no longer says it",
    ar: "لم يعد ملفها يذكرها",
    fa: "دیگر در فایلش نیست",
  },
  tie_gone: {
    en: "Something that it names is gone",
    ar: "لم يعد شيء تذكره موجودًا",
    fa: "چیزی که از آن نام می‌برد دیگر نیست",
  },
  source_gone: {
    en: "The file that it rests on is gone",
    ar: "لم يعد الملف الذي تستند إليه موجودًا",
    fa: "فایل منبعش دیگر وجود ندارد",
  },
});

export const ACTIONS: Record<Action, string> = wordsOf({
  proposed: { en: "Proposed", ar: "اقتُرحت", fa: "پیشنهاد شد" },
  imported: { en: "Imported", ar: "استُوردت", fa: "وارد شد" },
  added: { en: "Added", ar: "أُضيفت", fa: "افزوده شد" },
  approved: { en: "Approved", ar: "اعتُمدت", fa: "تأیید شد" },
  confirmed: { en: "Confirmed", ar: "أُكّدت", fa: "دوباره تأیید شد" },
  edited: { en: "Edited", ar: "عُدّلت", fa: "ویرایش شد" },
  disputed: { en: "Disputed", ar: "اعتُرض عليها", fa: "مورد تردید قرار گرفت" },
  marked_stale: { en: "Marked stale", ar: "وُسمت متقادمة", fa: "کهنه اعلام شد" },
  replaced: { en: "Replaced", ar: "استُبدلت", fa: "جایگزین شد" },
  retired: { en: "Retired", ar: "أُرشفت", fa: "بایگانی شد" },
  rejected: { en: "Rejected", ar: "رُفضت", fa: "رد شد" },
  restored: { en: "Restored", ar: "استُعيدت", fa: "بازگردانده شد" },
  resolved: { en: "Kept in a conflict", ar: "أُبقيت عند تعارض", fa: "در تعارض نگه داشته شد" },
});

export const VERIFIERS: Record<VerifiedBy, string> = wordsOf({
  OWNER: { en: "by you", ar: "من قِبلك", fa: "توسط شما" },
  CURRENT_REPO_CHECK: {
    en: "by an agent, against the repository",
    ar: "من قِبل وكيل، بمطابقة المستودع",
    fa: "توسط یک عامل، با بررسی مخزن",
  },
  AUTOMATED_CHECK: { en: "by an agent", ar: "من قِبل وكيل", fa: "توسط یک عامل" },
  UNVERIFIED: { en: "by nobody", ar: "لم يتحقق منها أحد", fa: "توسط هیچ‌کس" },
});

export interface Option<Value> {
  value: Value;
  label: string;
}

export function optionsOf<Value extends string>(labels: Record<Value, string>): Option<Value>[] {
  return (Object.keys(labels) as Value[]).map((value) => ({ value, label: labels[value] }));
}
