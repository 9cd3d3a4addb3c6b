// Follows the long work that the window's calls are waiting for.

import { call, onSlowCalls } from "./api.ts";
import type { LongWork, WorkProgress } from "./bindings.ts";
import { translator } from "./i18n.svelte.ts";

const ASK_EVERY_MILLISECONDS = 200;

let progress = $state.raw<WorkProgress>();
let asking: ReturnType<typeof setInterval> | undefined;

onSlowCalls((areAny) => {
  clearInterval(asking);
  asking = areAny ? setInterval(() => void ask(), ASK_EVERY_MILLISECONDS) : undefined;
  if (!areAny) progress = undefined;
});

async function ask() {
  const answer = await call("long_work", {});
  if (asking !== undefined) progress = answer ?? undefined;
}

export function longWork() {
  return progress;
}

export const workLabel: (work: LongWork) => string = translator({
  checking: { en: "Checking the vault…", ar: "جار فحص الخزنة…", fa: "در حال بررسی گنجینه…" },
  indexing: { en: "Rebuilding the index…", ar: "جار إعادة بناء الفهرس…", fa: "در حال بازسازی نمایه…" },
  regrouping: {
    en: "Moving memories between projects…",
    ar: "جار نقل الذكريات بين المشاريع…",
    fa: "در حال جابه‌جایی خاطره‌ها میان پروژه‌ها…",
  },
  previewing: {
    en: "Finding what would go…",
    ar: "جار البحث عما سيُمحى…",
    fa: "در حال یافتن آنچه پاک خواهد شد…",
  },
  forgetting: { en: "Erasing memories…", ar: "جار محو الذكريات…", fa: "در حال پاک کردن خاطره‌ها…" },
  scrubbing: {
    en: "Wiping erased words off the disk…",
    ar: "جار إزالة الكلمات الممحوّة من القرص…",
    fa: "در حال زدودن واژه‌های پاک‌شده از دیسک…",
  },
  restoring: {
    en: "Restoring the backup…",
    ar: "جار استعادة النسخة الاحتياطية…",
    fa: "در حال بازیابی پشتیبان…",
  },
  backing_up: { en: "Backing up…", ar: "جار النسخ الاحتياطي…", fa: "در حال پشتیبان‌گیری…" },
  undoing: {
    en: "Undoing the import…",
    ar: "جار التراجع عن الاستيراد…",
    fa: "در حال واگرد واردکردن…",
  },
  deciding: { en: "Saving decisions…", ar: "جار حفظ القرارات…", fa: "در حال ذخیرهٔ تصمیم‌ها…" },
  auditing: { en: "Comparing facts…", ar: "جار مقارنة المعلومات…", fa: "در حال مقایسهٔ دانسته‌ها…" },
  consolidating: {
    en: "Consolidating the journal…",
    ar: "جار الاستخلاص من اليوميات…",
    fa: "در حال جمع‌بندی روزنگار…",
  },
});
