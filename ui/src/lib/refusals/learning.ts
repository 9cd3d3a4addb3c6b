import type { LearningRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const LEARNING: Record<LearningRefusal["reason"], Translations> = {
  client_has_no_command: {
    en: "{tool} has no command that can be run as a model. Choose the “learn” prompt in one of its conversations.",
    ar: "ليس لـ{tool} أمر يمكن تشغيله نموذجًا. اختر طلب «learn» في إحدى محادثاته.",
    fa: "{tool} فرمانی ندارد که بشود به‌عنوان مدل اجرا کرد. در یکی از گفتگوهایش درخواست «learn» را انتخاب کنید.",
  },
  client_missing: {
    en: "The command of {tool}, {program}, was not found. Install it, or choose another tool.",
    ar: "لم يُعثر على أمر {tool}، وهو {program}. ثبّته أو اختر أداة أخرى.",
    fa: "فرمان {tool}، یعنی {program}، پیدا نشد. آن را نصب کنید یا ابزار دیگری برگزینید.",
  },
  client_logged_out: {
    en: "{tool} is not logged in. Run {program} in a terminal, log in, and try again.",
    ar: "لم يُسجَّل الدخول في {tool}. شغّل {program} في الطرفية وسجّل الدخول، ثم أعد المحاولة.",
    fa: "در {tool} وارد حساب نشده‌اید. {program} را در پایانه اجرا کنید، وارد شوید و دوباره امتحان کنید.",
  },
  client_out_of_quota: {
    en: "{tool} has reached a limit of its plan. Try again later.",
    ar: "بلغ {tool} حدًّا من حدود اشتراكه. أعد المحاولة لاحقًا.",
    fa: "{tool} به سقف سهمیه‌اش رسیده است. بعداً دوباره امتحان کنید.",
  },
  client_timed_out: {
    en: "{tool} gave no answer in {minutes, number} minutes. Check that it works, and try again.",
    ar: "لم يُجب {tool} خلال {minutes, number} دقائق. تأكد من أنه يعمل، ثم أعد المحاولة.",
    fa: "{tool} در {minutes, number} دقیقه پاسخی نداد. مطمئن شوید کار می‌کند و دوباره امتحان کنید.",
  },
  client_window_too_small: {
    en: "The model that {tool} uses cannot read even a few turns at once. Choose a larger one in its settings.",
    ar: "لا يستطيع نموذج {tool} قراءة بضع رسائل معًا. اختر نموذجًا أكبر في إعداداته.",
    fa: "مدل {tool} حتی چند پیام را یک‌جا نمی‌خواند. در تنظیماتش مدل بزرگ‌تری برگزینید.",
  },
  client_garbled: {
    en: "The answer of {tool} was not the list of lessons that was asked for. If this lasts, choose a larger model in its settings.",
    ar: "لم يكن جواب {tool} قائمة الدروس المطلوبة. إن تكرر ذلك فاختر نموذجًا أكبر في إعداداته.",
    fa: "پاسخ {tool} فهرست درس‌های خواسته‌شده نبود. اگر تکرار شد، در تنظیماتش مدل بزرگ‌تری برگزینید.",
  },
  client_failed: {
    en: "{tool} failed. Check that it works and is up to date. It said: {output}",
    ar: "أخفق {tool}. تأكد من أنه يعمل ومحدَّث. وقد قال: {output}",
    fa: "{tool} خطا داد. مطمئن شوید کار می‌کند و به‌روز است. پیامش این بود: {output}",
  },
  many_lessons_wait: {
    en: "{count, number} lessons wait in Review. Decide on some, and then go on.",
    ar: "الدروس المنتظرة في المراجعة: {count, number}. احسم بعضها ثم تابع.",
    fa: "{count, number} درس در انتظار بازبینی است. دربارهٔ برخی تصمیم بگیرید و سپس ادامه دهید.",
  },
  learning_under_way: {
    en: "The journal is being read already. Wait for that to end, or stop it.",
    ar: "تجري قراءة اليوميات الآن. انتظر انتهاءها أو أوقفها.",
    fa: "روزنگار هم‌اکنون خوانده می‌شود. صبر کنید تمام شود یا متوقفش کنید.",
  },
  learning_stopped: { en: "It was stopped.", ar: "أُوقف ذلك.", fa: "متوقف شد." },
  limit_out_of_range: {
    en: "The limit must be from 1 to {most, number}.",
    ar: "يجب أن يكون الحد من ١ إلى {most, number}.",
    fa: "سقف باید از ۱ تا {most, number} باشد.",
  },
};
