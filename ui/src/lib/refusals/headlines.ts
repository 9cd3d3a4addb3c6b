// What kind of refusal it is, in a few words.

import type { ErrorCode } from "../bindings.ts";
import { wordsOf } from "../i18n.svelte.ts";

export const HEADLINES: Record<ErrorCode, string> = wordsOf({
  WRITE_AUTHORIZATION_DENIED: {
    en: "Not allowed at this level of access",
    ar: "غير مسموح بهذا المستوى من الوصول",
    fa: "با این سطح دسترسی مجاز نیست",
  },
  HOST_IDENTITY_CLAIM_DENIED: {
    en: "An agent cannot act under another name",
    ar: "لا يمكن لوكيل أن يعمل باسم غيره",
    fa: "عامل نمی‌تواند با نام دیگری کار کند",
  },
  BOUND_CONTEXT_IDENTITY_MISMATCH: {
    en: "That is another project or agent",
    ar: "هذا مشروع أو وكيل آخر",
    fa: "این پروژه یا عامل دیگری است",
  },
  CROSS_SCOPE_DENIED: { en: "Outside the agent's reach", ar: "خارج نطاق الوكيل", fa: "بیرون از دامنهٔ عامل" },
  OWNER_REQUIRED: {
    en: "Only you can do this",
    ar: "لا يفعل هذا أحد غيرك",
    fa: "فقط شما می‌توانید این کار را بکنید",
  },
  UNKNOWN_PROJECT_ID: { en: "The project is not known", ar: "المشروع غير معروف", fa: "پروژه شناخته نشد" },
  INVALID_ENVELOPE: {
    en: "Something is missing or not valid",
    ar: "هناك مُدخَل ناقص أو غير صالح",
    fa: "چیزی کم است یا معتبر نیست",
  },
  INVALID_ENUM: {
    en: "That is not one of the choices",
    ar: "هذا ليس من الخيارات المتاحة",
    fa: "این جزو گزینه‌ها نیست",
  },
  INVALID_FRESHNESS: {
    en: "That shelf life cannot be used",
    ar: "لا يمكن استخدام مدة الصلاحية هذه",
    fa: "این مدت اعتبار پذیرفتنی نیست",
  },
  INVALID_STATE: {
    en: "That cannot be done now",
    ar: "لا يمكن فعل ذلك الآن",
    fa: "اکنون نمی‌توان این کار را کرد",
  },
  SCOPE_TYPE_MISMATCH: {
    en: "The type does not fit the scope",
    ar: "النوع لا يناسب النطاق",
    fa: "نوع با دامنه نمی‌خواند",
  },
  SCOPE_INTENT_MISMATCH: { en: "The scope does not fit", ar: "النطاق غير مناسب", fa: "دامنه مناسب نیست" },
  RAW_OR_SENSITIVE_CONTENT: {
    en: "This text is not safe to remember",
    ar: "ليس من الآمن حفظ هذا النص",
    fa: "نگه‌داشتن این متن امن نیست",
  },
  IDEMPOTENCY_CONFLICT: {
    en: "The same request came with other contents",
    ar: "ورد الطلب نفسه بمحتوى مختلف",
    fa: "همان درخواست با محتوای دیگری رسید",
  },
  VERSION_CONFLICT: {
    en: "It has changed. Look at it again",
    ar: "لقد تغيّرت. اطّلع عليها من جديد",
    fa: "تغییر کرده است. دوباره نگاهش کنید",
  },
  CANDIDATE_REPLACE_DENIED: {
    en: "It cannot be replaced this way",
    ar: "لا يمكن استبدالها بهذه الطريقة",
    fa: "از این راه نمی‌توان جایگزینش کرد",
  },
  REVIEW_QUEUE_FULL: {
    en: "Too much is waiting for review",
    ar: "ما ينتظر المراجعة كثير جدًا",
    fa: "موارد زیادی منتظر بازبینی است",
  },
  NOT_FOUND: { en: "Not found", ar: "لم يُعثر عليه", fa: "پیدا نشد" },
  BACKEND_BUSY: {
    en: "The vault is busy. Try again",
    ar: "الخزنة مشغولة. أعد المحاولة",
    fa: "گنجینه مشغول است. دوباره تلاش کنید",
  },
  BACKEND_UNAVAILABLE: { en: "That did not work", ar: "لم تنجح العملية", fa: "انجام نشد" },
  CANCELLED: { en: "Cancelled", ar: "أُلغي", fa: "لغو شد" },
  UNREADABLE_FILE: {
    en: "A file or folder cannot be used",
    ar: "تعذّر استخدام ملف أو مجلد",
    fa: "فایل یا پوشه‌ای قابل استفاده نیست",
  },
  SERVICE_NOT_RUNNING: {
    en: "Sync and notifications are not running",
    ar: "المزامنة والإشعارات متوقفة",
    fa: "همگام‌سازی و اعلان‌ها در حال اجرا نیستند",
  },
  SERVICE_ALREADY_RUNNING: {
    en: "Vouchsafe is already running",
    ar: "التطبيق يعمل بالفعل",
    fa: "برنامه از پیش در حال اجراست",
  },
  KEYRING_UNAVAILABLE: {
    en: "The system keyring cannot be used",
    ar: "تعذّر استخدام حافظة مفاتيح النظام",
    fa: "دسته‌کلید سیستم در دسترس نیست",
  },
  PAIRING_FAILED: { en: "Pairing did not work", ar: "لم ينجح الاقتران", fa: "جفت‌سازی انجام نشد" },
  RECOVERY_FAILED: { en: "Restoring did not work", ar: "لم تنجح الاستعادة", fa: "بازیابی انجام نشد" },
  UNWRITABLE_FILE: { en: "A file could not be written", ar: "تعذّرت كتابة ملف", fa: "فایلی نوشته نشد" },
  MODEL_UNAVAILABLE: {
    en: "The search model cannot be used",
    ar: "تعذّر استخدام نموذج البحث",
    fa: "مدل جست‌وجو در دسترس نیست",
  },
  ENDPOINT_FAILED: { en: "The model did not answer", ar: "لم يُجب النموذج", fa: "مدل پاسخ نداد" },
  CONNECT_FAILED: { en: "The tool could not be connected", ar: "تعذّر ربط الأداة", fa: "ابزار وصل نشد" },
  MIRROR_PAUSED: {
    en: "The Markdown folder is paused",
    ar: "مجلد Markdown متوقف مؤقتًا",
    fa: "پوشهٔ Markdown متوقف است",
  },
  SYNC_FAILED: { en: "Sync did not work", ar: "لم تنجح المزامنة", fa: "همگام‌سازی انجام نشد" },
});
