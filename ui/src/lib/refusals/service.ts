import type { ServiceRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const SERVICE: Record<ServiceRefusal["reason"], Translations> = {
  already_running: {
    en: "Vouchsafe is already running for this vault.",
    ar: "Vouchsafe يعمل بالفعل لهذه الخزنة.",
    fa: "Vouchsafe از پیش برای این گنجینه در حال اجراست.",
  },
  no_answer: {
    en: "The background service did not answer. Restart the app.",
    ar: "لم تُجب خدمة الخلفية. أعد تشغيل التطبيق.",
    fa: "سرویس پس‌زمینه پاسخ نداد. برنامه را دوباره اجرا کنید.",
  },
  still_running: {
    en: "The service did not stop. Quit the app.",
    ar: "لم تتوقف الخدمة. أغلق التطبيق.",
    fa: "سرویس متوقف نشد. از برنامه خارج شوید.",
  },
  unknown_request: {
    en: "The background service is of an older version. Restart the app to upgrade it.",
    ar: "خدمة الخلفية من إصدار أقدم. أعد تشغيل التطبيق لتحديثها.",
    fa: "سرویس پس‌زمینه از نسخه‌ای قدیمی‌تر است. برای به‌روزرسانی، برنامه را دوباره اجرا کنید.",
  },
  request_too_large: {
    en: "That is over {kilobytes} KB, which no ticket, name or path is. Check what you pasted.",
    ar: "هذا يتجاوز {kilobytes} كيلوبايت، ولا تبلغ ذلك تذكرة ولا اسم ولا مسار. تحقق مما لصقته.",
    fa: "این بیش از {kilobytes} کیلوبایت است و هیچ بلیت، نام یا مسیری چنین نیست. آنچه چسبانده‌اید را بررسی کنید.",
  },
  malformed_call: {
    en: "Vouchsafe could not read what was entered. Check it, and try again.",
    ar: "تعذّر على Vouchsafe قراءة ما أُدخل. تحقق منه وأعد المحاولة.",
    fa: "Vouchsafe نتوانست آنچه وارد شده را بخواند. بررسی‌اش کنید و دوباره تلاش کنید.",
  },
  vault_silent: {
    en: "The vault does not answer. See that its drive is connected, and try again.",
    ar: "الخزنة لا تجيب. تأكد أن قرصها موصول وأعد المحاولة.",
    fa: "گنجینه پاسخ نمی‌دهد. مطمئن شوید درایوش وصل است و دوباره تلاش کنید.",
  },
  preference_invalid: {
    en: "That setting cannot be kept. Choose another value.",
    ar: "يتعذّر حفظ هذا الإعداد. اختر قيمة أخرى.",
    fa: "این تنظیم ذخیره نمی‌شود. مقدار دیگری انتخاب کنید.",
  },
  login_entry_unwritable: {
    en: "Start at login could not be set: {cause}. Mend that, or use the system's own settings.",
    ar: "تعذّر ضبط التشغيل عند تسجيل الدخول: {cause}. أصلح ذلك أو استخدم إعدادات النظام.",
    fa: "اجرا هنگام ورود تنظیم نشد: {cause}. آن را رفع کنید یا از تنظیمات خود سیستم استفاده کنید.",
  },
  no_notification_daemon: {
    en: "Notifications cannot be shown, as no notification daemon answers. Stale facts are still withheld from agents, and wait in Review.",
    ar: "يتعذّر عرض الإشعارات، إذ لا تجيب أي خدمة إشعارات. تظل الحقائق المتقادمة محجوبة عن الوكلاء وتنتظر في المراجعة.",
    fa: "اعلان‌ها نمایش داده نمی‌شوند، چون هیچ سرویس اعلانی پاسخ نمی‌دهد. خاطره‌های کهنه همچنان به عامل‌ها داده نمی‌شوند و در بازبینی منتظرند.",
  },
  out_of_watches: {
    en: "The system will not watch any more files, so they are checked every {seconds} seconds. Agents still never get a fact whose file has changed. On Linux, raise fs.inotify.max_user_watches and max_user_instances.",
    ar: "لا يقبل النظام مراقبة ملفات أخرى، فتُفحص كل {seconds} ثانية. لا يحصل الوكلاء أبدًا على حقيقة تغيّر ملفها. على Linux ارفع قيمتَي fs.inotify.max_user_watches و max_user_instances.",
    fa: "سیستم فایل دیگری را زیر نظر نمی‌گیرد، پس هر {seconds} ثانیه بررسی می‌شوند. خاطره‌ای که فایلش تغییر کرده هرگز به عامل‌ها داده نمی‌شود. در Linux مقدار fs.inotify.max_user_watches و max_user_instances را بالا ببرید.",
  },
  model_unknown: {
    en: "{given} is not a folder. Choose the one that holds the files of {model}.",
    ar: "{given} ليس مجلدًا. اختر المجلد الذي يضم ملفات {model}.",
    fa: "{given} پوشه نیست. پوشه‌ای را انتخاب کنید که فایل‌های {model} در آن است.",
  },
  model_incomplete: {
    en: "{folder} has no {missing}. The folder must hold tokenizer.json and model.safetensors of {model}.",
    ar: "ليس في {folder} الملف {missing}. يجب أن يضم المجلد tokenizer.json و model.safetensors للنموذج {model}.",
    fa: "در {folder} فایل {missing} نیست. پوشه باید tokenizer.json و model.safetensors مدل {model} را داشته باشد.",
  },
  model_mismatch: {
    en: "{origin} does not match the checksum of {model}: it is damaged, or of another model. It was not installed. Get the file again.",
    ar: "{origin} لا يطابق بصمة {model}: هو تالف أو لنموذج آخر، ولم يُثبَّت. احصل على الملف من جديد.",
    fa: "{origin} با اثر انگشت {model} جور نیست: آسیب دیده یا از مدل دیگری است و نصب نشد. فایل را دوباره بگیرید.",
  },
  model_not_downloaded: {
    en: "The model could not be downloaded from {host}: {cause}. What has arrived is kept. Check the connection and try again, or install it from a folder.",
    ar: "تعذّر تنزيل النموذج من {host}: {cause}. ما وصل محفوظ. تحقق من الاتصال وأعد المحاولة، أو ثبّته من مجلد.",
    fa: "مدل از {host} بارگیری نشد: {cause}. آنچه رسیده نگه داشته می‌شود. اتصال را بررسی و دوباره تلاش کنید، یا آن را از پوشه نصب کنید.",
  },
  model_damaged: {
    en: "The model is damaged. Choose Repair under Settings > Search.",
    ar: "النموذج تالف. اختر «إصلاح» في الإعدادات > البحث.",
    fa: "مدل آسیب دیده است. در تنظیمات > جست‌وجو «ترمیم» را بزنید.",
  },
  model_disk_full: {
    en: "The disk is full. The model needs {megabytes} MB in {folder}. Free some space and try again.",
    ar: "القرص ممتلئ. يحتاج النموذج إلى {megabytes} ميغابايت في {folder}. حرّر بعض المساحة وأعد المحاولة.",
    fa: "دیسک پر است. مدل به {megabytes} مگابایت در {folder} نیاز دارد. کمی جا باز کنید و دوباره تلاش کنید.",
  },
  model_file_unusable: {
    en: "{path} cannot be used: {cause}. Mend that, and try again.",
    ar: "تعذّر استخدام {path}: {cause}. أصلح ذلك وأعد المحاولة.",
    fa: "{path} قابل استفاده نیست: {cause}. آن را رفع کنید و دوباره تلاش کنید.",
  },
  model_being_installed: {
    en: "The model is being installed by another window or command. Wait for it to finish.",
    ar: "تثبّت النموذجَ نافذةٌ أخرى أو أمر آخر. انتظر حتى ينتهي.",
    fa: "پنجره یا فرمان دیگری در حال نصب مدل است. صبر کنید تا تمام شود.",
  },
  model_cancelled: {
    en: "The installation was cancelled.",
    ar: "أُلغي التثبيت.",
    fa: "نصب لغو شد.",
  },
  model_has_no_folder: {
    en: "This user has no data folder for the model. Set VOUCHSAFE_MODELS to one.",
    ar: "ليس لهذا المستخدم مجلد بيانات للنموذج. عيّن واحدًا في VOUCHSAFE_MODELS.",
    fa: "این کاربر پوشهٔ داده‌ای برای مدل ندارد. یکی را در VOUCHSAFE_MODELS تعیین کنید.",
  },
  model_failed: {
    en: "The model could not be run. Restart the app, or choose Repair under Settings > Search.",
    ar: "تعذّر تشغيل النموذج. أعد تشغيل التطبيق، أو اختر «إصلاح» في الإعدادات > البحث.",
    fa: "مدل اجرا نشد. برنامه را دوباره اجرا کنید یا در تنظیمات > جست‌وجو «ترمیم» را بزنید.",
  },
  model_not_loaded: {
    en: "The model is not loaded yet. Try again in a moment.",
    ar: "لم يُحمَّل النموذج بعد. أعد المحاولة بعد قليل.",
    fa: "مدل هنوز بار نشده است. کمی بعد دوباره تلاش کنید.",
  },
  endpoint_key_malformed: {
    en: "A key is one word of plain characters. Copy it again.",
    ar: "المفتاح كلمة واحدة من محارف لاتينية بسيطة. انسخه من جديد.",
    fa: "کلید یک واژه از نویسه‌های سادهٔ لاتین است. دوباره کپی‌اش کنید.",
  },
  endpoint_key_missing: {
    en: "The model needs its key, but this laptop's keyring does not hold it. Enter it again.",
    ar: "يحتاج النموذج إلى مفتاحه، وهو ليس في حافظة مفاتيح هذا الحاسوب. أدخله من جديد.",
    fa: "مدل به کلیدش نیاز دارد، اما کلید در دسته‌کلید این لپ‌تاپ نیست. دوباره واردش کنید.",
  },
  endpoint_keyring_failed: {
    en: "The model needs its key, but the keyring cannot be used. Start or unlock it, and try again.",
    ar: "يحتاج النموذج إلى مفتاحه، لكن يتعذّر استخدام حافظة المفاتيح. شغّلها أو افتح قفلها وأعد المحاولة.",
    fa: "مدل به کلیدش نیاز دارد، اما دسته‌کلید قابل استفاده نیست. آن را اجرا یا قفلش را باز کنید و دوباره تلاش کنید.",
  },
  endpoint_key_file_unusable: {
    en: "The model needs its key, but its file cannot be used: {cause}. Enter it again.",
    ar: "يحتاج النموذج إلى مفتاحه، لكن يتعذّر استخدام ملفه: {cause}. أدخله من جديد.",
    fa: "مدل به کلیدش نیاز دارد، اما فایل آن قابل استفاده نیست: {cause}. دوباره واردش کنید.",
  },
};
