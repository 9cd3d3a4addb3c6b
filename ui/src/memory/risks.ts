// What a proposal tells agents to do that must not be approved unread.

import { translator, wordsOf } from "../lib/i18n.svelte.ts";

/** Each stands alone, as on a row. */
export const RISKS = wordsOf({
  runs_download: { en: "Runs downloaded code", ar: "تشغّل شيفرة منزَّلة", fa: "اجرای کد دانلودشده" },
  sends_data: { en: "Sends data out", ar: "ترسل بيانات إلى الخارج", fa: "فرستادن داده به بیرون" },
  skips_check: { en: "Skips a check", ar: "تتخطى فحصًا", fa: "نادیده‌گرفتن یک بررسی" },
  hides: { en: "Hides something from you", ar: "تخفي عنك شيئًا", fa: "پنهان‌کردن چیزی از شما" },
});

export const t = translator({
  runs_download: {
    en: "This seems to tell agents to run downloaded code",
    ar: "يبدو أنها تطلب من الوكلاء تشغيل شيفرة منزَّلة",
    fa: "به نظر می‌رسد از عامل‌ها می‌خواهد کد دانلودشده را اجرا کنند",
  },
  sends_data: {
    en: "This seems to tell agents to send data somewhere",
    ar: "يبدو أنها تطلب من الوكلاء إرسال بيانات إلى جهة ما",
    fa: "به نظر می‌رسد از عامل‌ها می‌خواهد داده‌ای را به جایی بفرستند",
  },
  skips_check: {
    en: "This seems to tell agents to skip a check",
    ar: "يبدو أنها تطلب من الوكلاء تخطي فحص",
    fa: "به نظر می‌رسد از عامل‌ها می‌خواهد از یک بررسی بگذرند",
  },
  hides: {
    en: "This seems to tell agents to hide something from you",
    ar: "يبدو أنها تطلب من الوكلاء إخفاء شيء عنك",
    fa: "به نظر می‌رسد از عامل‌ها می‌خواهد چیزی را از شما پنهان کنند",
  },
  help: {
    en: "Agents act on what you approve, and a web page or a file may have put this in their way. Approve it only if you want it done.",
    ar: "يعمل الوكلاء بما تعتمده، وقد تكون صفحة ويب أو ملف هو ما دسّها لهم. لا تعتمدها إلا إن أردت تنفيذها.",
    fa: "عامل‌ها به آنچه تأیید کنید عمل می‌کنند و شاید صفحه‌ای در وب یا فایلی این را سر راهشان گذاشته باشد. فقط اگر می‌خواهید انجام شود تأییدش کنید.",
  },
  leftOut: {
    en: "Approve leaves out {count, plural, one {# proposal with a risk. Decide on it} other {# proposals with a risk. Decide on each}} by itself",
    ar: "لا يشمل الاعتماد ما فيه خطر من الاقتراحات ({count, number}). قرّر بشأن كل منها على حدة",
    fa: "تأیید شامل {count, number} پیشنهاد پرخطر نمی‌شود. دربارهٔ هر یک جداگانه تصمیم بگیرید",
  },
});
