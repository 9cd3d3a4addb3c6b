import type { ImportRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const IMPORT: Record<ImportRefusal["reason"], Translations> = {
  no_such_import: {
    en: "That import has been undone already, or is too old to undo.",
    ar: "سبق التراجع عن هذا الاستيراد، أو أنه أقدم من أن يُتراجع عنه.",
    fa: "این واردکردن پیش‌تر پس گرفته شده، یا برای پس‌گرفتن بیش از حد قدیمی است.",
  },
  undo_declined: { en: "Nothing was taken back.", ar: "لم يُسحب شيء.", fa: "چیزی پس گرفته نشد." },
};
