import type { UpkeepRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

const UNSCRUBBED: Translations = {
  en: "It is forgotten, but its words are still on the disk. Vouchsafe removes them as soon as it can. {cause}",
  ar: "تم النسيان، لكن الكلمات ما زالت على القرص، وسيزيلها Vouchsafe حالما يستطيع. {cause}",
  fa: "فراموش شد، اما متنش هنوز روی دیسک است. برنامه در نخستین فرصت آن را پاک می‌کند. {cause}",
};

export const UPKEEP: Record<UpkeepRefusal["reason"], Translations> = {
  no_vault: {
    en: "There is no vault in {path}. Restart the app to make one.",
    ar: "لا توجد خزنة في {path}. أعد تشغيل التطبيق لإنشائها.",
    fa: "در {path} گنجینه‌ای نیست. برای ساختن آن برنامه را دوباره اجرا کنید.",
  },
  no_data_folder: {
    en: "This user has no data folder. Name a folder for the vault in VOUCHSAFE_HOME.",
    ar: "ليس لهذا المستخدم مجلد بيانات. حدّد مجلدًا للخزنة في VOUCHSAFE_HOME.",
    fa: "این کاربر پوشهٔ داده ندارد. در VOUCHSAFE_HOME پوشه‌ای برای گنجینه تعیین کنید.",
  },
  home_is_a_file: {
    en: "{path} is a file, and the vault needs a folder there. Move the file away.",
    ar: "{path} ملف، والخزنة تحتاج إلى مجلد هناك. انقل الملف إلى مكان آخر.",
    fa: "{path} فایل است، اما گنجینه آنجا به پوشه نیاز دارد. فایل را جابه‌جا کنید.",
  },
  home_is_shared: {
    en: "All users share {path}. Give the vault a folder of its own.",
    ar: "يتشارك كل المستخدمين {path}. خصّص للخزنة مجلدًا لها وحدها.",
    fa: "همهٔ کاربران در {path} شریک‌اند. به گنجینه پوشه‌ای جداگانه بدهید.",
  },
  home_unusable: {
    en: "The vault's folder, {path}, cannot be used: {cause}. Check the folder, and try again.",
    ar: "تعذّر استخدام مجلد الخزنة {path}: {cause}. افحص المجلد ثم أعد المحاولة.",
    fa: "پوشهٔ گنجینه، {path}، قابل استفاده نیست: {cause}. پوشه را بررسی و دوباره تلاش کنید.",
  },
  index_not_rebuilt: {
    en: "The index is damaged, and cannot be rebuilt yet. {cause}",
    ar: "الفهرس تالف، ولا يمكن إعادة بنائه الآن. {cause}",
    fa: "نمایه آسیب دیده و فعلاً بازسازی نمی‌شود. {cause}",
  },
  salvage_needs_owner: {
    en: "The vault is damaged. Mend it from your own terminal.",
    ar: "الخزنة تالفة. أصلحها من طرفيتك أنت.",
    fa: "گنجینه آسیب دیده است. آن را از پایانهٔ خودتان ترمیم کنید.",
  },
  other_file_in_the_way: {
    en: "Something that is not a backup is at {path}. Choose another name.",
    ar: "في {path} شيء ليس نسخة احتياطية. اختر اسمًا آخر.",
    fa: "در {path} چیزی هست که پشتیبان نیست. نام دیگری انتخاب کنید.",
  },
  other_vaults_backup: {
    en: "Another vault's backup is at {path}. Restore it, or choose another name.",
    ar: "في {path} نسخة احتياطية لخزنة أخرى. استعدها أو اختر اسمًا آخر.",
    fa: "در {path} پشتیبان گنجینهٔ دیگری هست. آن را بازیابی کنید یا نام دیگری انتخاب کنید.",
  },
  backup_exists: {
    en: "An earlier backup is at {path}. Replace it, or choose another name.",
    ar: "في {path} نسخة احتياطية أقدم. استبدلها أو اختر اسمًا آخر.",
    fa: "در {path} پشتیبان قدیمی‌تری هست. جایگزینش کنید یا نام دیگری انتخاب کنید.",
  },
  no_folder_for_backup: {
    en: "The folder of {path} does not exist. Choose another.",
    ar: "مجلد {path} غير موجود. اختر مجلدًا آخر.",
    fa: "پوشهٔ {path} وجود ندارد. پوشهٔ دیگری انتخاب کنید.",
  },
  backup_not_written: {
    en: "No backup was written to {path}: {cause}. Choose another place.",
    ar: "لم تُكتب نسخة في {path}: {cause}. اختر مكانًا آخر.",
    fa: "پشتیبانی در {path} نوشته نشد: {cause}. جای دیگری انتخاب کنید.",
  },
  not_a_backup: {
    en: "{path} is not a Vouchsafe backup. For other files, use Import.",
    ar: "{path} ليس نسخة احتياطية من Vouchsafe. للملفات الأخرى استخدم «استيراد».",
    fa: "{path} پشتیبان Vouchsafe نیست. فایل‌های دیگر را وارد کنید، نه بازیابی.",
  },
  backup_is_newer: {
    en: "A newer version of Vouchsafe made {path}. Upgrade, and try again.",
    ar: "أنشأ {path} إصدارٌ أحدث من Vouchsafe. حدّثه ثم أعد المحاولة.",
    fa: "{path} را نسخهٔ تازه‌تری از Vouchsafe ساخته است. به‌روز کنید و دوباره تلاش کنید.",
  },
  backup_cut_short: {
    en: "{path} is cut short. Copy it again from where it came from.",
    ar: "الملف {path} ناقص. انسخه من مصدره مرة أخرى.",
    fa: "{path} ناقص است. آن را دوباره از مبدأش کپی کنید.",
  },
  backup_damaged: {
    en: "{path} has changed since it was made. Copy it again, as a binary file.",
    ar: "تغيّر {path} بعد إنشائه. انسخه مرة أخرى ملفًا ثنائيًا.",
    fa: "{path} پس از ساخته‌شدن تغییر کرده است. آن را دوباره به‌صورت دودویی کپی کنید.",
  },
  backup_unreadable: {
    en: "{path} cannot be restored: {cause}. Check the path, or choose another backup.",
    ar: "تعذّرت استعادة {path}: {cause}. تحقّق من المسار أو اختر نسخة أخرى.",
    fa: "{path} بازیابی نمی‌شود: {cause}. مسیر را بررسی یا پشتیبان دیگری انتخاب کنید.",
  },
  more_than_shown: {
    en: "That would erase more than was shown, so it was stopped. Look at the list again.",
    ar: "كان ذلك سيمحو أكثر مما عُرض، فأُوقف. راجع القائمة من جديد.",
    fa: "این کار بیش از آنچه نشان داده شد را پاک می‌کرد، پس متوقف شد. فهرست را دوباره ببینید.",
  },
  replaces_with_several: {
    en: "Only one fact can take another’s place. Approve them one at a time.",
    ar: "لا تحلّ محل المعلومة إلا معلومة واحدة. اعتمدها واحدة تلو الأخرى.",
    fa: "فقط یک دانسته می‌تواند جای دیگری را بگیرد. آن‌ها را یکی‌یکی تأیید کنید.",
  },
  review_by_agent: {
    en: "Only you can review, and this is an agent’s shell.",
    ar: "المراجعة لك وحدك، وهذه طرفية وكيل.",
    fa: "بازبینی فقط کار شماست و این پایانهٔ یک عامل است.",
  },
  review_needs_terminal: {
    en: "Review needs a terminal to draw on.",
    ar: "تحتاج المراجعة إلى طرفية تُعرض فيها.",
    fa: "بازبینی برای نمایش به پایانه نیاز دارد.",
  },
  declined: {
    en: "Nothing was changed.",
    ar: "لم يتغيّر شيء.",
    fa: "چیزی تغییر نکرد.",
  },
  forgetting_unconfirmed: {
    en: "Nothing was forgotten. Confirm it first.",
    ar: "لم يُنسَ شيء. أكّد ذلك أولًا.",
    fa: "چیزی فراموش نشد. نخست آن را تأیید کنید.",
  },
  scrub_waits: UNSCRUBBED,
  scrub_failed: UNSCRUBBED,
  not_a_date: {
    en: "That is not a date. Choose a day.",
    ar: "هذا ليس تاريخًا. اختر يومًا.",
    fa: "این تاریخ نیست. روزی را انتخاب کنید.",
  },
  date_out_of_range: {
    en: "Its date is out of range. Check the year.",
    ar: "تاريخه خارج النطاق. تحقّق من السنة.",
    fa: "تاریخش بیرون از بازه است. سال را بررسی کنید.",
  },
  not_an_episode: {
    en: "A summary is made from its week's episodes. Edit those instead.",
    ar: "يُعدّ الملخص من أحداث أسبوعه، فعدّل تلك الأحداث.",
    fa: "خلاصه از رویدادهای همان هفته ساخته می‌شود. آن‌ها را ویرایش کنید.",
  },
  retention_out_of_range: {
    en: "Episodes are kept from one day to ten years, or for ever. Choose one of those.",
    ar: "تُحفظ الأحداث من يوم واحد إلى عشر سنوات، أو دائمًا. اختر مدة ضمن ذلك.",
    fa: "رویدادها از یک روز تا ده سال، یا برای همیشه، نگه داشته می‌شوند. یکی از این‌ها را انتخاب کنید.",
  },
  address_not_http: {
    en: "The address must start with http or https. Copy it whole.",
    ar: "يجب أن يبدأ العنوان بـ http أو https. انسخه كاملًا.",
    fa: "نشانی باید با http یا https آغاز شود. آن را کامل کپی کنید.",
  },
  address_has_credentials: {
    en: "The address must hold no password and no query. Put the key in its own field.",
    ar: "يجب ألا يحوي العنوان كلمة مرور ولا استعلامًا. ضع المفتاح في حقله.",
    fa: "نشانی نباید گذرواژه یا پرس‌وجو داشته باشد. کلید را در کادر خودش بنویسید.",
  },
  timeout_out_of_range: {
    en: "The time-out must be from one to {most, number} seconds.",
    ar: "يجب أن تكون المهلة من ثانية واحدة إلى {most, number} ثانية.",
    fa: "مهلت باید از یک تا {most, number} ثانیه باشد.",
  },
  key_too_long: {
    en: "The key is over {most, number} bytes. Give only the key.",
    ar: "يتجاوز المفتاح {most, number} بايت. أدخل المفتاح وحده.",
    fa: "کلید بیش از {most, number} بایت است. فقط خود کلید را بدهید.",
  },
  no_key_on_stdin: {
    en: "No key was given. Enter it.",
    ar: "لم يُعطَ مفتاح. أدخله.",
    fa: "کلیدی داده نشد. آن را وارد کنید.",
  },
  model_unreachable: {
    en: "The model at {url} cannot be reached: {cause}. Check the address, and that the server runs.",
    ar: "تعذّر الوصول إلى النموذج في {url}: {cause}. تحقّق من العنوان ومن أن الخادم يعمل.",
    fa: "مدل در {url} در دسترس نیست: {cause}. نشانی و روشن‌بودن سرور را بررسی کنید.",
  },
  model_timed_out: {
    en: "The model at {url} took too long to answer. Choose a smaller model.",
    ar: "تأخّر النموذج في {url} في الرد. اختر نموذجًا أصغر.",
    fa: "مدل در {url} دیر پاسخ داد. مدل کوچک‌تری انتخاب کنید.",
  },
  model_rate_limited: {
    en: "The model at {url} is limiting requests. It is asked again later.",
    ar: "يحدّ النموذج في {url} من الطلبات، وسيُسأل مرة أخرى لاحقًا.",
    fa: "مدل در {url} درخواست‌ها را محدود می‌کند. بعداً دوباره از آن پرسیده می‌شود.",
  },
  model_out_of_credit: {
    en: "The account at {url} is out of credit. Check its plan and billing.",
    ar: "نفد رصيد الحساب في {url}. راجع خطته وفواتيره.",
    fa: "اعتبار حساب در {url} تمام شده است. طرح و صورت‌حسابش را بررسی کنید.",
  },
  model_refused_key: {
    en: "The model at {url} refused the key. Check the key.",
    ar: "رفض النموذج في {url} المفتاح. تحقّق من المفتاح.",
    fa: "مدل در {url} کلید را نپذیرفت. کلید را بررسی کنید.",
  },
  model_busy: {
    en: "The server at {url} answered with status {status, number}. It may be busy, or still loading the model. Try again later.",
    ar: "ردّ الخادم في {url} بالحالة {status, number}. قد يكون مشغولًا أو ما زال يحمّل النموذج. أعد المحاولة لاحقًا.",
    fa: "سرور در {url} با وضعیت {status, number} پاسخ داد. شاید مشغول است یا هنوز مدل را بار می‌کند. بعداً دوباره تلاش کنید.",
  },
  model_refused: {
    en: "The server at {url} answered with status {status, number}. Check the address and the model's name.",
    ar: "ردّ الخادم في {url} بالحالة {status, number}. تحقّق من العنوان واسم النموذج.",
    fa: "سرور در {url} با وضعیت {status, number} پاسخ داد. نشانی و نام مدل را بررسی کنید.",
  },
  model_window_too_small: {
    en: "The model at {url} has no room for even a short note. If this lasts, choose a larger model.",
    ar: "لا يتّسع النموذج في {url} حتى لملاحظة قصيرة. إن استمر ذلك فاختر نموذجًا أكبر.",
    fa: "مدل در {url} حتی برای یک یادداشت کوتاه جا ندارد. اگر ادامه داشت، مدل بزرگ‌تری انتخاب کنید.",
  },
  model_declined: {
    en: "The model at {url} declined to read the week. If this lasts, choose another model.",
    ar: "امتنع النموذج في {url} عن قراءة الأسبوع. إن استمر ذلك فاختر نموذجًا آخر.",
    fa: "مدل در {url} از خواندن هفته خودداری کرد. اگر ادامه داشت، مدل دیگری انتخاب کنید.",
  },
  model_garbled: {
    en: "The model at {url} did not answer with the JSON that was asked for. If this lasts, choose a larger model.",
    ar: "لم يردّ النموذج في {url} بصيغة JSON المطلوبة. إن استمر ذلك فاختر نموذجًا أكبر.",
    fa: "مدل در {url} با JSON خواسته‌شده پاسخ نداد. اگر ادامه داشت، مدل بزرگ‌تری انتخاب کنید.",
  },
  model_unfounded: {
    en: "The summary from {url} did not keep to the episodes. If this lasts, choose a larger model.",
    ar: "لم يلتزم الملخص الوارد من {url} بالأحداث. إن استمر ذلك فاختر نموذجًا أكبر.",
    fa: "خلاصهٔ رسیده از {url} به رویدادها پایبند نبود. اگر ادامه داشت، مدل بزرگ‌تری انتخاب کنید.",
  },
  model_unsafe: {
    en: "The summary from {url} held a secret, or hidden text. If this lasts, choose a larger model.",
    ar: "في الملخص الوارد من {url} سرّ أو نص مخفي. إن استمر ذلك فاختر نموذجًا أكبر.",
    fa: "خلاصهٔ رسیده از {url} راز یا متن پنهان داشت. اگر ادامه داشت، مدل بزرگ‌تری انتخاب کنید.",
  },
};
