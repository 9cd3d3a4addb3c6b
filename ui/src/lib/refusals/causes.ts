import type { Cause, CauseKind } from "../bindings.ts";
import { wordsOf } from "../i18n.svelte.ts";

const CAUSES: Record<Exclude<CauseKind, "other">, string> = wordsOf({
  not_found: {
    en: "it, or its folder, is not there",
    ar: "هو أو مجلده غير موجود",
    fa: "خودش یا پوشه‌اش وجود ندارد",
  },
  permission_denied: {
    en: "the system does not allow it",
    ar: "النظام لا يسمح بذلك",
    fa: "سیستم اجازه نمی‌دهد",
  },
  storage_full: {
    en: "the disk is full",
    ar: "القرص ممتلئ",
    fa: "دیسک پر است",
  },
  file_too_large: {
    en: "it is too large",
    ar: "حجمه أكبر من الحد",
    fa: "بیش از حد بزرگ است",
  },
  is_a_directory: {
    en: "it is a folder, not a file",
    ar: "هذا مجلد لا ملف",
    fa: "پوشه است، نه فایل",
  },
  not_a_directory: {
    en: "it is not a folder",
    ar: "هذا ليس مجلدًا",
    fa: "پوشه نیست",
  },
  timed_out: {
    en: "no answer came in time",
    ar: "لم يصل ردّ في الوقت المحدد",
    fa: "پاسخی به‌موقع نرسید",
  },
  connection_refused: {
    en: "nothing answers at that address",
    ar: "لا شيء يجيب على هذا العنوان",
    fa: "در این نشانی چیزی پاسخ نمی‌دهد",
  },
  addr_in_use: {
    en: "another program uses that port",
    ar: "برنامج آخر يستخدم هذا المنفذ",
    fa: "برنامهٔ دیگری از این درگاه استفاده می‌کند",
  },
});

/** A failure of the system, as a clause. One that nobody foresaw is in the system's own words. */
export function causeOf({ kind, text }: Cause) {
  return kind === "other" ? text : CAUSES[kind];
}
