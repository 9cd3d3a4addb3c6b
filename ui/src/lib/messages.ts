// Words that several features share.

import { translator } from "./i18n.svelte.ts";

export const common = translator({
  cancel: { en: "Cancel", ar: "إلغاء", fa: "لغو" },
  save: { en: "Save", ar: "حفظ", fa: "ذخیره" },
  close: { en: "Close", ar: "إغلاق", fa: "بستن" },
  done: { en: "Done", ar: "تم", fa: "تمام" },
  working: { en: "Working…", ar: "جار العمل…", fa: "در حال انجام…" },
  tryAgain: { en: "Try again", ar: "أعد المحاولة", fa: "تلاش دوباره" },
  undo: { en: "Undo", ar: "تراجع", fa: "واگرد" },
  continue: { en: "Continue", ar: "متابعة", fa: "ادامه" },
  remove: { en: "Remove", ar: "إزالة", fa: "حذف" },
  choose: { en: "Choose…", ar: "اختيار…", fa: "انتخاب…" },
  showMore: { en: "Show more", ar: "عرض المزيد", fa: "نمایش بیشتر" },
  andMore: {
    en: "And {count, number} more.",
    ar: "وغيرها: {count, number}.",
    fa: "و {count, number} مورد دیگر.",
  },
  discardQuestion: {
    en: "Discard what you typed?",
    ar: "أتتجاهل ما كتبته؟",
    fa: "آنچه نوشته‌اید دور ریخته شود؟",
  },
  discard: { en: "Discard", ar: "تجاهل", fa: "دور ریختن" },
  keepEditing: { en: "Keep editing", ar: "متابعة التحرير", fa: "ادامهٔ ویرایش" },
  settings: { en: "Settings", ar: "الإعدادات", fa: "تنظیمات" },
  details: { en: "Details", ar: "التفاصيل", fa: "جزئیات" },
  loading: {
    en: "Loading. This should take only a moment.",
    ar: "جار التحميل. لن يستغرق إلا لحظة.",
    fa: "در حال بارگذاری. یک لحظه بیشتر طول نمی‌کشد.",
  },
  copied: { en: "Copied", ar: "نُسخ", fa: "کپی شد" },
  copyFailed: {
    en: "Copying failed. Select the text and copy it yourself.",
    ar: "تعذّر النسخ. حدّد النص وانسخه بنفسك.",
    fa: "کپی نشد. متن را انتخاب و خودتان کپی کنید.",
  },
  project: { en: "Project", ar: "المشروع", fa: "پروژه" },
  anotherProject: { en: "Another project…", ar: "مشروع آخر…", fa: "پروژه‌ای دیگر…" },
  projectAddress: {
    en: "Project's folder or git remote",
    ar: "مجلد المشروع أو عنوان مستودع git",
    fa: "پوشهٔ پروژه یا نشانی مخزن git",
  },
  justNow: { en: "just now", ar: "الآن", fa: "همین حالا" },
  inUnderAMinute: { en: "in under a minute", ar: "خلال أقل من دقيقة", fa: "تا کمتر از یک دقیقهٔ دیگر" },
});
