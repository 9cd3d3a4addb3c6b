import type { ClientsRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const CLIENTS: Record<ClientsRefusal["reason"], Translations> = {
  no_home_folder: {
    en: "This user has no home folder, so no tool's settings can be found. Set HOME, and restart the app.",
    ar: "ليس لهذا المستخدم مجلد منزل، فلا يمكن العثور على إعدادات أي أداة. اضبط HOME ثم أعد تشغيل التطبيق.",
    fa: "این کاربر پوشهٔ خانه ندارد، پس تنظیمات هیچ ابزاری پیدا نمی‌شود. HOME را تنظیم و برنامه را دوباره اجرا کنید.",
  },
  nobody_to_ask: {
    en: "Nothing was changed, as it was not confirmed.",
    ar: "لم يتغير شيء، إذ لم يُؤكَّد الأمر.",
    fa: "چیزی تغییر نکرد، چون تأیید نشد.",
  },
  no_lasting_path: {
    en: "Tools need a lasting path to Vouchsafe, and {path} cannot be used: {cause}. Mend that, or install Vouchsafe again.",
    ar: "تحتاج الأدوات إلى مسار ثابت إلى Vouchsafe، وتعذّر استخدام {path}: {cause}. أصلح ذلك، أو ثبّت Vouchsafe من جديد.",
    fa: "ابزارها به مسیری پایدار به Vouchsafe نیاز دارند و {path} قابل استفاده نیست: {cause}. آن را برطرف یا Vouchsafe را دوباره نصب کنید.",
  },
  path_has_variable: {
    en: "Tools would read part of {path} as a variable. Rename the folder with a dollar sign.",
    ar: "ستقرأ الأدوات جزءًا من {path} على أنه متغيّر. غيّر اسم المجلد الذي فيه علامة الدولار.",
    fa: "ابزارها بخشی از {path} را متغیر می‌خوانند. نام پوشه‌ای را که علامت دلار دارد عوض کنید.",
  },
  path_not_unicode: {
    en: "{path} has characters that a tool's settings cannot hold. Rename that folder.",
    ar: "في {path} محارف لا تقبلها إعدادات الأدوات. غيّر اسم ذلك المجلد.",
    fa: "{path} نویسه‌هایی دارد که در تنظیمات ابزار جا نمی‌گیرد. نام آن پوشه را عوض کنید.",
  },
  unreadable: {
    en: "{file} cannot be read: {cause}. Mend that, then try again.",
    ar: "تعذّرت قراءة {file}: {cause}. أصلح ذلك ثم أعد المحاولة.",
    fa: "{file} خوانده نمی‌شود: {cause}. آن را برطرف و دوباره تلاش کنید.",
  },
  unwritable: {
    en: "{file} was left as it is: {cause}. Mend that, then try again.",
    ar: "تُرك {file} كما هو: {cause}. أصلح ذلك ثم أعد المحاولة.",
    fa: "{file} دست‌نخورده ماند: {cause}. آن را برطرف و دوباره تلاش کنید.",
  },
  changed_meanwhile: {
    en: "Another program has just changed {file}, so it was left as it is. Try again.",
    ar: "غيّر برنامج آخر {file} للتو، فتُرك كما هو. أعد المحاولة.",
    fa: "برنامهٔ دیگری همین حالا {file} را تغییر داد، پس دست‌نخورده ماند. دوباره تلاش کنید.",
  },
  malformed: {
    en: "{file} has a mistake on line {line, number}{mistake, select, not_utf8 {: it must be saved as UTF-8} comment {: this tool does not allow comments} root_not_object {: the settings should be an object} not_object {: “{detail}” should be an object} not_list {: “{detail}” should be a list} not_table {: “{detail}” should be a table} other {: {detail}}}. The file was left as it is. Mend that line, then try again.",
    ar: "في {file} خطأ في السطر {line, number}{mistake, select, not_utf8 {: يجب حفظه بترميز UTF-8} comment {: هذه الأداة لا تقبل التعليقات} root_not_object {: يجب أن تكون الإعدادات كائنًا} not_object {: يجب أن يكون «{detail}» كائنًا} not_list {: يجب أن يكون «{detail}» قائمة} not_table {: يجب أن يكون «{detail}» جدولًا} other {}}. تُرك الملف كما هو. أصلح ذلك السطر ثم أعد المحاولة.",
    fa: "{file} در خط {line, number} اشتباهی دارد{mistake, select, not_utf8 {: باید با UTF-8 ذخیره شود} comment {: این ابزار توضیح نمی‌پذیرد} root_not_object {: تنظیمات باید یک شیء باشد} not_object {: «{detail}» باید یک شیء باشد} not_list {: «{detail}» باید یک فهرست باشد} not_table {: «{detail}» باید یک جدول باشد} other {}}. فایل دست‌نخورده ماند. آن خط را درست کنید و دوباره تلاش کنید.",
  },
  needs_its_shell: {
    en: "The entry in {file} takes a flag from a shell variable, which connecting would lose. Write the value out, or press Disconnect first.",
    ar: "يأخذ الإدخال في {file} خيارًا من متغيّر في الصدفة، وسيضيع عند التوصيل. اكتب القيمة نفسها، أو اضغط «فصل» أولًا.",
    fa: "مدخلِ {file} گزینه‌ای را از یک متغیر پوسته می‌گیرد که با اتصال از دست می‌رود. خودِ مقدار را بنویسید یا اول «قطع اتصال» را بزنید.",
  },
  no_hooks: {
    en: "{tool} has no hooks. Connect it without them.",
    ar: "ليس في {tool} خطافات. وصّلها من دونها.",
    fa: "{tool} قلاب ندارد. بدون قلاب وصلش کنید.",
  },
  not_connected: {
    en: "{tool} is not connected. Press Connect first.",
    ar: "{tool} غير موصولة. اضغط «توصيل» أولًا.",
    fa: "{tool} وصل نیست. اول «اتصال» را بزنید.",
  },
  switched_off: {
    en: "{tool} has Vouchsafe switched off. Press Reconnect.",
    ar: "Vouchsafe متوقف في {tool}. اضغط «إعادة التوصيل».",
    fa: "Vouchsafe در {tool} خاموش است. «اتصال دوباره» را بزنید.",
  },
  cannot_start: {
    en: "{tool} would start {program}, which cannot be run: {cause}. Disconnect it, and connect it again.",
    ar: "ستشغّل {tool} البرنامج {program}، وقد تعذّر تشغيله: {cause}. افصلها ثم وصّلها من جديد.",
    fa: "{tool} برنامهٔ {program} را اجرا می‌کند که اجرا نمی‌شود: {cause}. اتصال را قطع و دوباره وصل کنید.",
  },
  no_answer: {
    en: "{tool} would start {program}, which gives no answer within {seconds, number} seconds. Press Test again, or run the doctor.",
    ar: "ستشغّل {tool} البرنامج {program}، ولم يُجب خلال {seconds, number} ثوانٍ. اضغط «اختبار» مرة أخرى، أو شغّل الفحص.",
    fa: "{tool} برنامهٔ {program} را اجرا می‌کند که در {seconds, number} ثانیه پاسخ نداد. دوباره «آزمایش» را بزنید یا عیب‌یابی را اجرا کنید.",
  },
  stopped: {
    en: "{tool} would start {program}, which stops without answering. Check the flags in its settings, or disconnect it and connect it again. {output}",
    ar: "ستشغّل {tool} البرنامج {program}، وهو يتوقف دون أن يجيب. راجع الخيارات في إعداداتها، أو افصلها ثم وصّلها من جديد.",
    fa: "{tool} برنامهٔ {program} را اجرا می‌کند که بی‌پاسخ متوقف می‌شود. گزینه‌های تنظیماتش را بررسی کنید، یا اتصال را قطع و دوباره وصل کنید.",
  },
  request_refused: {
    en: "{tool} would start {program}, which refuses the request “{method}”. Disconnect it, and connect it again.",
    ar: "ستشغّل {tool} البرنامج {program}، وهو يرفض الطلب «{method}». افصلها ثم وصّلها من جديد.",
    fa: "{tool} برنامهٔ {program} را اجرا می‌کند که درخواست «{method}» را رد می‌کند. اتصال را قطع و دوباره وصل کنید.",
  },
  status_refused: {
    en: "{tool} would start {program}, which cannot use the vault. Run the doctor to see why.",
    ar: "ستشغّل {tool} البرنامج {program}، وهو لا يستطيع استخدام الخزنة. شغّل الفحص لتعرف السبب.",
    fa: "{tool} برنامهٔ {program} را اجرا می‌کند که نمی‌تواند از گنجینه استفاده کند. عیب‌یابی را اجرا کنید تا علت را ببینید.",
  },
  not_vouchsafe: {
    en: "{tool} would start {program}, which does not answer as Vouchsafe does. Disconnect it, and connect it again.",
    ar: "ستشغّل {tool} البرنامج {program}، وهو لا يجيب كما يجيب Vouchsafe. افصلها ثم وصّلها من جديد.",
    fa: "{tool} برنامهٔ {program} را اجرا می‌کند که مانند Vouchsafe پاسخ نمی‌دهد. اتصال را قطع و دوباره وصل کنید.",
  },
};
