import type { CallKind, Occasion } from "../lib/bindings.ts";
import { translator, wordsOf } from "../lib/i18n.svelte.ts";

export const t = translator({
  activity: { en: "Activity", ar: "النشاط", fa: "فعالیت" },
  local: {
    en: "Kept on this laptop only",
    ar: "يُحفظ على هذا الحاسوب فقط",
    fa: "فقط در همین لپ‌تاپ نگه داشته می‌شود",
  },
  clear: { en: "Clear activity", ar: "مسح النشاط", fa: "پاک‌کردن فعالیت" },
  askClear: { en: "Clear all activity?", ar: "مسح كل النشاط؟", fa: "همهٔ فعالیت پاک شود؟" },
  clearMeaning: {
    en: "This erases the record of what every agent did on this laptop, and of who last used each memory.",
    ar: "يمحو هذا سجل ما فعله كل وكيل على هذا الحاسوب، ومن استخدم كل ذكرى آخر مرة.",
    fa: "سابقهٔ کار همهٔ عامل‌ها در این لپ‌تاپ و اینکه هر خاطره را آخرین بار چه کسی به کار برده پاک می‌شود.",
  },
  clearNote: {
    en: "Your memories stay as they are. This cannot be undone.",
    ar: "تبقى ذكرياتك كما هي. لا يمكن التراجع عن هذا.",
    fa: "خاطره‌هایتان دست‌نخورده می‌ماند. این کار برگشت ندارد.",
  },
  cleared: { en: "Activity cleared.", ar: "مُسح النشاط.", fa: "فعالیت پاک شد." },
  byAgent: { en: "Filter by agent", ar: "تصفية حسب الوكيل", fa: "پالایش بر پایهٔ عامل" },
  anyAgent: { en: "Every agent", ar: "كل الوكلاء", fa: "همهٔ عامل‌ها" },
  byKind: { en: "Filter by kind", ar: "تصفية حسب النوع", fa: "پالایش بر پایهٔ نوع" },
  calls: { en: "Calls", ar: "الاستدعاءات", fa: "فراخوانی‌ها" },
  memories: {
    en: "{count, plural, one {# memory} other {# memories}}",
    ar: "{count, plural, one {ذكرى واحدة} two {ذكريان} few {# ذكريات} other {# ذكرى}}",
    fa: "{count} خاطره",
  },
  paused: { en: "All agents were paused", ar: "كان كل الوكلاء موقوفين مؤقتًا", fa: "همهٔ عامل‌ها متوقف بودند" },
  recorded: { en: "wrote in the journal", ar: "كتب في اليوميات", fa: "در روزنگار نوشت" },
  noMemories: { en: "no memories", ar: "لا ذكريات", fa: "بدون خاطره" },
  andMore: { en: "Show {count} more", ar: "عرض المزيد ({count})", fa: "نمایش {count} مورد دیگر" },
  emptyTitle: {
    en: "No agent has called yet",
    ar: "لم يستدع أي وكيل الذاكرة بعد",
    fa: "هنوز هیچ عاملی سر نزده است",
  },
  emptyHelp: {
    en: "Each search, read, proposal and refusal will show here, with the memories that the agent was given.",
    ar: "سيظهر هنا كل بحث وقراءة واقتراح ورفض، مع الذكريات التي حصل عليها الوكيل.",
    fa: "هر جست‌وجو، خواندن، پیشنهاد و رد، همراه با خاطره‌هایی که عامل گرفته، اینجا می‌آید.",
  },
  connect: { en: "Connect an agent", ar: "ربط وكيل", fa: "اتصال عامل" },
  noMatch: {
    en: "No calls of this kind",
    ar: "لا استدعاءات من هذا النوع",
    fa: "فراخوانی‌ای از این دست نیست",
  },
  noMatchHelp: {
    en: "Nothing in the log fits these filters.",
    ar: "لا شيء في السجل يطابق هذه التصفية.",
    fa: "چیزی در سابقه با این پالایه‌ها نمی‌خواند.",
  },
  showAll: { en: "Show all activity", ar: "عرض كل النشاط", fa: "نمایش همهٔ فعالیت" },
  noConversation: {
    en: "No conversation was given a fact",
    ar: "لم تُعطَ أي محادثة معلومة",
    fa: "به هیچ گفت‌وگویی دانسته‌ای داده نشده است",
  },
  noConversationHelp: {
    en: "The facts that hooks add to a conversation show here for 30 days, each with its reason.",
    ar: "تظهر هنا مدة ثلاثين يومًا المعلومات التي تُضاف إلى المحادثات تلقائيًا، ومع كل منها سببها.",
    fa: "دانسته‌هایی که خودکار به گفت‌وگوها افزوده می‌شوند، هر یک با دلیلش، سی روز اینجا می‌مانند.",
  },
  toSubagent: { en: "to a subagent", ar: "إلى وكيل فرعي", fa: "به یک زیرعامل" },
  notUsefulHere: { en: "Not useful here", ar: "غير مفيدة هنا", fa: "اینجا به کار نیامد" },
  dismissed: {
    en: "That fact is now less likely for such prompts.",
    ar: "صار وصول هذه المعلومة مع طلبات كهذه أقل احتمالًا.",
    fa: "از این پس این دانسته برای چنین درخواست‌هایی کمتر می‌آید.",
  },
  changeAccess: { en: "Change its access", ar: "تغيير صلاحياته", fa: "تغییر دسترسی" },
});

export const VIEWS = wordsOf({
  conversations: { en: "Conversations", ar: "المحادثات", fa: "گفت‌وگوها" },
  all: { en: "All calls", ar: "كل الاستدعاءات", fa: "همهٔ فراخوانی‌ها" },
  searches: { en: "Searches", ar: "البحث", fa: "جست‌وجوها" },
  reads: { en: "Reads", ar: "القراءة", fa: "خواندن‌ها" },
  proposals: { en: "Proposals", ar: "الاقتراحات", fa: "پیشنهادها" },
  refusals: { en: "Refused", ar: "المرفوض", fa: "ردشده" },
});

export const OCCASIONS: Record<Occasion, string> = wordsOf({
  start: { en: "At the start", ar: "عند البداية", fa: "در آغاز" },
  resume: { en: "On resuming", ar: "عند الاستئناف", fa: "هنگام ازسرگیری" },
  compaction: { en: "After compaction", ar: "بعد اختصار المحادثة", fa: "پس از فشرده‌سازی" },
  prompt: { en: "With a prompt", ar: "مع طلب", fa: "همراه یک درخواست" },
  action: { en: "At a tool call", ar: "عند استدعاء أداة", fa: "هنگام فراخوانی ابزار" },
});

export const CALLS: Record<CallKind, string> = wordsOf({
  searched: { en: "searched", ar: "بحث", fa: "جست‌وجو کرد" },
  read: { en: "read", ar: "قرأ", fa: "خواند" },
  proposed: { en: "proposed", ar: "اقترح", fa: "پیشنهاد داد" },
  repeated: {
    en: "proposed what was already there",
    ar: "اقترح ما هو موجود أصلًا",
    fa: "چیزی را پیشنهاد داد که از پیش بود",
  },
  updated: { en: "updated", ar: "حدّث", fa: "به‌روز کرد" },
  asked_status: { en: "checked its access", ar: "تحقق من صلاحياته", fa: "دسترسی‌اش را بررسی کرد" },
  asked_context: { en: "was given context", ar: "أُعطي سياقًا", fa: "زمینه گرفت" },
});

export const REFUSED_CALLS: Record<Exclude<CallKind, "repeated">, string> = wordsOf({
  searched: { en: "was refused a search", ar: "رُفض بحثه", fa: "جست‌وجویش رد شد" },
  read: { en: "was refused a read", ar: "رُفضت قراءته", fa: "خواندنش رد شد" },
  proposed: { en: "was refused a proposal", ar: "رُفض اقتراحه", fa: "پیشنهادش پذیرفته نشد" },
  updated: { en: "was refused an update", ar: "رُفض تحديثه", fa: "به‌روزرسانی‌اش رد شد" },
  asked_status: { en: "was refused its status", ar: "رُفض طلبه للحالة", fa: "درخواست وضعیتش رد شد" },
  asked_context: {
    en: "was refused context",
    ar: "رُفض طلبه للسياق",
    fa: "درخواست زمینه‌اش رد شد",
  },
});
