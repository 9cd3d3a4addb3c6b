// What the doctor can find, and how to mend it from the window.

import type { FindingCode } from "../../../lib/bindings.ts";
import { translator, wordsOf } from "../../../lib/i18n.svelte.ts";

export const found = translator<FindingCode>({
  NOT_CHECKED: {
    en: "Not checked, as that takes a vault that opens.",
    ar: "لم يُفحص، لأن ذلك يتطلب خزنة تُفتح.",
    fa: "بررسی نشد، چون گنجینه باید باز شود.",
  },
  CHECK_UNFINISHED: { en: "The check did not finish.", ar: "لم يكتمل الفحص.", fa: "بررسی به پایان نرسید." },
  VAULT_SOUND: {
    en: "It opens, can be written, and passes its integrity check.",
    ar: "تُفتح وتقبل الكتابة وتجتاز فحص السلامة.",
    fa: "باز می‌شود، نوشتنی است و از آزمون سلامت می‌گذرد.",
  },
  VAULT_NOT_MADE: {
    en: "There is none in this folder yet.",
    ar: "لا توجد خزنة في هذا المجلد بعد.",
    fa: "هنوز گنجینه‌ای در این پوشه نیست.",
  },
  VAULT_UNUSABLE: { en: "It cannot be opened.", ar: "تعذّر فتحها.", fa: "باز نمی‌شود." },
  VAULT_BUSY: {
    en: "Another program holds it, or its drive does not answer.",
    ar: "يحجزها برنامج آخر، أو أن قرصها لا يستجيب.",
    fa: "برنامهٔ دیگری آن را گرفته است، یا دیسکش پاسخ نمی‌دهد.",
  },
  VAULT_NEWER: {
    en: "A newer version of Vouchsafe wrote it. Nothing was changed.",
    ar: "كتبها إصدار أحدث من التطبيق. لم يتغير شيء.",
    fa: "نسخهٔ تازه‌تری از برنامه آن را نوشته است. چیزی تغییر نکرد.",
  },
  VAULT_WRECKED: {
    en: "Its file is damaged, and was left as it is.",
    ar: "ملفها تالف، وقد تُرك كما هو.",
    fa: "فایلش آسیب دیده و دست‌نخورده مانده است.",
  },
  VAULT_DAMAGED: {
    en: "It opens, but fails its integrity check.",
    ar: "تُفتح لكنها لا تجتاز فحص السلامة.",
    fa: "باز می‌شود، اما از آزمون سلامت نمی‌گذرد.",
  },
  VAULT_UNWRITABLE: {
    en: "Nothing can be saved in it.",
    ar: "لا يمكن حفظ أي شيء فيها.",
    fa: "چیزی در آن ذخیره نمی‌شود.",
  },
  VAULT_EXPOSED: {
    en: "Other users of this computer can open its folder.",
    ar: "يستطيع مستخدمو هذا الحاسوب الآخرون فتح مجلدها.",
    fa: "کاربران دیگر این رایانه می‌توانند پوشه‌اش را باز کنند.",
  },
  MIRROR_PAUSED: {
    en: "Its Markdown mirror is paused, as files or most of their facts are missing.",
    ar: "مرآة Markdown متوقفة مؤقتًا، لأن ملفاتها أو معظم حقائقها مفقودة.",
    fa: "آینهٔ Markdown متوقف شده است، چون فایل‌ها یا بیشتر واقعیت‌هایشان نیستند.",
  },
  DISK_FULL: { en: "Its disk is full.", ar: "قرصها ممتلئ.", fa: "دیسکش پر است." },
  DISK_NEARLY_FULL: {
    en: "Its disk has only {count} MB free.",
    ar: "لم يبقَ في قرصها إلا {count} ميغابايت.",
    fa: "فقط {count} مگابایت از دیسکش خالی است.",
  },
  DOCUMENTS_DAMAGED: {
    en: "{count, plural, one {# memory is} other {# memories are}} damaged, and so withheld.",
    ar: "عدد الذكريات المحجوبة لتلفها: {count, number}.",
    fa: "{count, number} خاطره آسیب دیده و کنار گذاشته شده است.",
  },
  DOCUMENTS_NEWER: {
    en: "{count, plural, one {# memory needs} other {# memories need}} a newer version of Vouchsafe.",
    ar: "عدد الذكريات التي تحتاج إلى إصدار أحدث: {count, number}.",
    fa: "{count, number} خاطره به نسخهٔ تازه‌تری از برنامه نیاز دارد.",
  },
  INDEX_SOUND: { en: "No damage was found.", ar: "لم يُعثر على تلف.", fa: "آسیبی پیدا نشد." },
  INDEX_REBUILT: {
    en: "It was damaged, and has been rebuilt from your memories.",
    ar: "كان تالفًا وأُعيد بناؤه من ذكرياتك.",
    fa: "آسیب دیده بود و از روی خاطره‌هایتان دوباره ساخته شد.",
  },
  KEY_IN_KEYRING: {
    en: "It is unlocked, and holds Vouchsafe's keys.",
    ar: "غير مقفلة، وفيها مفاتيح التطبيق.",
    fa: "قفلش باز است و کلیدهای برنامه را دارد.",
  },
  KEY_IN_FILE: {
    en: "It is not used: keys are kept in private files in the vault's folder.",
    ar: "غير مستخدمة: تُحفظ المفاتيح في ملفات خاصة في مجلد الخزنة.",
    fa: "به کار نمی‌رود: کلیدها در فایل‌هایی خصوصی در پوشهٔ گنجینه‌اند.",
  },
  KEYRING_UNUSED: {
    en: "It answers. Nothing is kept in it until you set up sync.",
    ar: "تستجيب. لن يُحفظ فيها شيء حتى تُعِدّ المزامنة.",
    fa: "پاسخ می‌دهد. تا همگام‌سازی را راه نیندازید چیزی در آن نگه داشته نمی‌شود.",
  },
  KEYRING_UNNEEDED: {
    en: "None answers. Only sync would use one, and it can keep its key in a file.",
    ar: "لا تستجيب أي حافظة. لا تحتاج إليها إلا المزامنة، ويمكنها حفظ مفتاحها في ملف.",
    fa: "دسته‌کلیدی پاسخ نمی‌دهد. فقط همگام‌سازی به آن نیاز دارد، که می‌تواند کلیدش را در فایل نگه دارد.",
  },
  KEYRING_UNCHECKED: {
    en: "Not checked, as this system might ask for your password.",
    ar: "لم تُفحص، لأن النظام قد يطلب كلمة مرورك.",
    fa: "بررسی نشد، چون ممکن است سیستم گذرواژه‌تان را بخواهد.",
  },
  KEYRING_ABSENT: {
    en: "None answers, so Vouchsafe cannot get at its keys.",
    ar: "لا تستجيب أي حافظة، فلا يصل التطبيق إلى مفاتيحه.",
    fa: "دسته‌کلیدی پاسخ نمی‌دهد، پس برنامه به کلیدهایش نمی‌رسد.",
  },
  KEYRING_LOCKED: {
    en: "It is locked, so Vouchsafe cannot get at its keys.",
    ar: "مقفلة، فلا يصل التطبيق إلى مفاتيحه.",
    fa: "قفل است، پس برنامه به کلیدهایش نمی‌رسد.",
  },
  DEVICE_KEY_LOST: {
    en: "This laptop's key is missing or damaged, so it cannot sync.",
    ar: "مفتاح هذا الحاسوب مفقود أو تالف، فلا يمكنه المزامنة.",
    fa: "کلید این لپ‌تاپ گم شده یا آسیب دیده است، پس همگام نمی‌شود.",
  },
  ENDPOINT_KEY_LOST: {
    en: "The key of the journal's language model is missing.",
    ar: "مفتاح النموذج اللغوي لليوميات مفقود.",
    fa: "کلید مدل زبانی روزنگار گم شده است.",
  },
  NOTIFICATIONS_WORK: {
    en: "The desktop is ready to show them.",
    ar: "سطح المكتب جاهز لعرضها.",
    fa: "دسکتاپ آمادهٔ نمایش آن‌هاست.",
  },
  NOTIFICATIONS_OFF: { en: "They are switched off.", ar: "متوقفة باختيارك.", fa: "خاموش‌اند." },
  NOTIFICATIONS_NO_DESKTOP: {
    en: "There is no desktop here to show them.",
    ar: "لا يوجد هنا سطح مكتب يعرضها.",
    fa: "اینجا دسکتاپی برای نمایش آن‌ها نیست.",
  },
  NOTIFICATIONS_UNCHECKED: {
    en: "This system's own settings decide whether they show.",
    ar: "إعدادات النظام هي التي تحدد ظهورها.",
    fa: "نمایش آن‌ها به تنظیمات خود سیستم بستگی دارد.",
  },
  NOTIFICATIONS_ABSENT: {
    en: "No notification daemon answers. Stale facts are still withheld, and wait in Review.",
    ar: "لا تستجيب أي خدمة إشعارات. تبقى المعلومات المتقادمة محجوبة وتنتظر في «المراجعة».",
    fa: "سرویس اعلانی پاسخ نمی‌دهد. دانسته‌های کهنه همچنان کنار گذاشته می‌شوند و در «بازبینی» می‌مانند.",
  },
  NOTIFICATIONS_UNREACHED: {
    en: "A notification daemon answers, but the background service has not reached it.",
    ar: "تستجيب خدمة الإشعارات، لكن خدمة الخلفية لم تصل إليها.",
    fa: "سرویس اعلان پاسخ می‌دهد، اما سرویس پس‌زمینه به آن نرسیده است.",
  },
  MODEL_SOUND: {
    en: "It is installed, and matches its checksums.",
    ar: "مثبّت وملفاته سليمة.",
    fa: "نصب شده و فایل‌هایش سالم‌اند.",
  },
  MODEL_NOT_INSTALLED: {
    en: "None is installed, so search goes by keyword.",
    ar: "لا يوجد نموذج مثبّت، فيجري البحث بالكلمات.",
    fa: "مدلی نصب نیست، پس جست‌وجو با واژه‌ها انجام می‌شود.",
  },
  MODEL_INSTALLING: { en: "It is being installed.", ar: "جار تثبيته.", fa: "در حال نصب است." },
  MODEL_DAMAGED: {
    en: "It is damaged or cannot be read, so search goes by keyword.",
    ar: "تالف أو تتعذّر قراءته، فيجري البحث بالكلمات.",
    fa: "آسیب دیده یا خوانده نمی‌شود، پس جست‌وجو با واژه‌ها انجام می‌شود.",
  },
  MODEL_FAILING: {
    en: "The background service cannot use it, so search may go by keyword.",
    ar: "لا تستطيع خدمة الخلفية استخدامه، فقد يجري البحث بالكلمات.",
    fa: "سرویس پس‌زمینه نمی‌تواند از آن استفاده کند، پس شاید جست‌وجو با واژه‌ها انجام شود.",
  },
  ENDPOINT_FAILING: {
    en: "The journal's language model failed when it was last asked.",
    ar: "أخفق النموذج اللغوي لليوميات في آخر طلب.",
    fa: "مدل زبانی روزنگار در آخرین درخواست ناموفق بود.",
  },
  SERVICE_RUNNING: {
    en: "It is running, and answers.",
    ar: "تعمل وتستجيب.",
    fa: "در حال اجراست و پاسخ می‌دهد.",
  },
  SERVICE_UNUSED: {
    en: "It is not running. Agents work without it, but notifications do not.",
    ar: "لا تعمل. يعمل الوكلاء من دونها، أما الإشعارات فلا.",
    fa: "اجرا نمی‌شود. عامل‌ها بدون آن کار می‌کنند، اما اعلان‌ها نه.",
  },
  SERVICE_STOPPED: {
    en: "It is not running, and sync or search by meaning needs it.",
    ar: "لا تعمل، والمزامنة أو البحث بالمعنى بحاجة إليها.",
    fa: "اجرا نمی‌شود، و همگام‌سازی یا جست‌وجوی معنایی به آن نیاز دارد.",
  },
  SERVICE_STUCK: {
    en: "It is running, but does not answer.",
    ar: "تعمل لكنها لا تستجيب.",
    fa: "در حال اجراست، اما پاسخ نمی‌دهد.",
  },
  WATCHING_SLOWLY: {
    en: "The system will not watch any more files, so changes are noticed late.",
    ar: "لا يقبل النظام مراقبة مزيد من الملفات، فتُلاحَظ التغييرات متأخرة.",
    fa: "سیستم فایل بیشتری را زیر نظر نمی‌گیرد، پس تغییرها دیر دیده می‌شوند.",
  },
  SYNC_SOUND: {
    en: "It is set up, and reports no fault.",
    ar: "مُعدّة ولا تبلّغ عن أي خلل.",
    fa: "راه‌اندازی شده و ایرادی گزارش نمی‌کند.",
  },
  SYNC_UNUSED: {
    en: "No laptop is paired, and no sync folder is chosen.",
    ar: "لا يوجد حاسوب مقترن ولا مجلد مزامنة.",
    fa: "نه لپ‌تاپی جفت شده و نه پوشهٔ همگام‌سازی انتخاب شده است.",
  },
  SYNC_WAITING: {
    en: "It is set up, and waits for the background service.",
    ar: "مُعدّة وتنتظر خدمة الخلفية.",
    fa: "راه‌اندازی شده و منتظر سرویس پس‌زمینه است.",
  },
  SYNC_HINDERED: {
    en: "The background service reports a problem.",
    ar: "تبلّغ خدمة الخلفية عن مشكلة.",
    fa: "سرویس پس‌زمینه مشکلی گزارش می‌کند.",
  },
  DEVICE_REMOVED: {
    en: "This laptop was removed by another, and no longer syncs.",
    ar: "أزال حاسوب آخر هذا الحاسوب، فلم يعد يزامن.",
    fa: "لپ‌تاپ دیگری این لپ‌تاپ را حذف کرده و دیگر همگام نمی‌شود.",
  },
  VAULT_COPIED: {
    en: "This vault is a copy of another laptop's, and was given its own identity.",
    ar: "هذه الخزنة نسخة من خزنة حاسوب آخر، وقد مُنحت هوية خاصة بها.",
    fa: "این گنجینه کپی گنجینهٔ لپ‌تاپ دیگری است و هویت جداگانه گرفته است.",
  },
  PEER_FAILING: {
    en: "Syncing with a paired laptop failed.",
    ar: "أخفقت المزامنة مع حاسوب مقترن.",
    fa: "همگام‌سازی با یک لپ‌تاپ جفت‌شده ناموفق بود.",
  },
  PEER_AWAY: {
    en: "Changes wait for a laptop that has not synced for over {count} days.",
    ar: "هناك تغييرات تنتظر حاسوبًا لم يزامن منذ أكثر من {count} يومًا.",
    fa: "تغییرهایی منتظر لپ‌تاپی‌اند که بیش از {count} روز همگام نشده است.",
  },
  FOLDER_MISSING: {
    en: "The sync folder is not there.",
    ar: "مجلد المزامنة غير موجود.",
    fa: "پوشهٔ همگام‌سازی سر جایش نیست.",
  },
  FOLDER_FAILING: {
    en: "The sync folder, or a file in it, cannot be used.",
    ar: "تعذّر استخدام مجلد المزامنة أو ملف فيه.",
    fa: "پوشهٔ همگام‌سازی یا فایلی در آن قابل استفاده نیست.",
  },
  NO_RECOVERY_PHRASE: {
    en: "The sync folder has no recovery phrase.",
    ar: "ليست لمجلد المزامنة عبارة استعادة.",
    fa: "پوشهٔ همگام‌سازی عبارت بازیابی ندارد.",
  },
  CLIENT_WORKS: {
    en: "Vouchsafe starts as this tool would start it, and answers.",
    ar: "يبدأ التطبيق كما تشغّله هذه الأداة، ويستجيب.",
    fa: "برنامه همان‌طور که این ابزار اجرایش می‌کند راه می‌افتد و پاسخ می‌دهد.",
  },
  NO_CLIENTS: { en: "None is connected.", ar: "لا توجد أداة مربوطة.", fa: "ابزاری وصل نیست." },
  CLIENT_SHUT_OUT: {
    en: "It is connected, but has no access, or all agents are paused.",
    ar: "مربوطة، لكن ليس لها وصول أو أن كل الوكلاء متوقفون مؤقتًا.",
    fa: "وصل است، اما دسترسی ندارد یا همهٔ عامل‌ها متوقف‌اند.",
  },
  CLIENT_UNREADABLE: {
    en: "Its settings cannot be read.",
    ar: "تعذّرت قراءة إعداداتها.",
    fa: "تنظیماتش خوانده نمی‌شود.",
  },
  CLIENT_PROGRAM_MISSING: {
    en: "Its settings name a program that is not there.",
    ar: "تشير إعداداتها إلى برنامج غير موجود.",
    fa: "تنظیماتش برنامه‌ای را نام می‌برد که وجود ندارد.",
  },
  CLIENT_OUTDATED: {
    en: "Its entry is switched off, incomplete, or for another vault.",
    ar: "مدخلها معطّل أو ناقص أو لخزنة أخرى.",
    fa: "مدخلش خاموش، ناقص یا برای گنجینهٔ دیگری است.",
  },
  CLIENT_FAILING: {
    en: "Vouchsafe does not work when it is started as this tool would.",
    ar: "لا يعمل التطبيق حين يُشغَّل كما تشغّله هذه الأداة.",
    fa: "برنامه وقتی به شیوهٔ این ابزار اجرا شود کار نمی‌کند.",
  },
  HOOKS_NEVER_RAN: {
    en: "It is connected, but its hooks have never run, so it recalls nothing unasked.",
    ar: "مربوطة، لكن خطافاتها لم تعمل قط، فلا تسترجع شيئًا دون طلب.",
    fa: "وصل است، اما قلاب‌هایش هرگز اجرا نشده‌اند و بدون درخواست چیزی به یاد نمی‌آورد.",
  },
  HOOKS_UNTRUSTED: {
    en: "It is connected, but its hooks have never run. It runs them only once you trust them.",
    ar: "مربوطة، لكن خطافاتها لم تعمل قط، فهي لا تشغّلها إلا بعد أن تثق بها.",
    fa: "وصل است، اما قلاب‌هایش هرگز اجرا نشده‌اند. تنها وقتی اجرایشان می‌کند که به آن‌ها اعتماد کنید.",
  },
});

const SALVAGE = {
  en: "Quit Vouchsafe, and run “vouchsafe reindex” in a terminal. It keeps what can still be read. Then restore a backup under Files, if you have one.",
  ar: "أنهِ التطبيق ونفّذ «vouchsafe reindex» في الطرفية، فيحتفظ بما أمكنت قراءته. ثم استعد نسخة احتياطية من «الملفات» إن كانت لديك واحدة.",
  fa: "از برنامه خارج شوید و «vouchsafe reindex» را در ترمینال اجرا کنید تا آنچه خواندنی است بماند. سپس اگر پشتیبانی دارید، در «فایل‌ها» بازیابی‌اش کنید.",
};

export const REMEDIES: Partial<Record<FindingCode, string>> = wordsOf({
  CHECK_UNFINISHED: {
    en: "Check again. If this lasts, look for a drive or a program that has hung.",
    ar: "أعد الفحص. إن تكرر ذلك فابحث عن قرص أو برنامج لا يستجيب.",
    fa: "دوباره بررسی کنید. اگر ادامه داشت، دنبال دیسک یا برنامه‌ای بگردید که گیر کرده است.",
  },
  VAULT_UNUSABLE: {
    en: "See that this is the right folder, and that you may read and write it.",
    ar: "تأكد من أن هذا هو المجلد الصحيح وأن لديك إذن القراءة والكتابة فيه.",
    fa: "مطمئن شوید پوشه درست است و اجازهٔ خواندن و نوشتن در آن را دارید.",
  },
  VAULT_BUSY: {
    en: "Wait for an import or a restore to end. If none runs, restart Vouchsafe and your AI tools.",
    ar: "انتظر انتهاء الاستيراد أو الاستعادة. إن لم يكن أي منهما جاريًا فأعد تشغيل التطبيق وأدواتك.",
    fa: "صبر کنید تا واردکردن یا بازیابی تمام شود. اگر چیزی در جریان نیست، برنامه و ابزارهایتان را از نو باز کنید.",
  },
  VAULT_NEWER: {
    en: "Upgrade Vouchsafe, then restart it and your AI tools.",
    ar: "حدّث التطبيق ثم أعد تشغيله وتشغيل أدواتك.",
    fa: "برنامه را به‌روز کنید، سپس آن و ابزارهایتان را از نو باز کنید.",
  },
  VAULT_WRECKED: SALVAGE,
  VAULT_DAMAGED: SALVAGE,
  VAULT_UNWRITABLE: {
    en: "Make the vault's folder and its files writable, on a disk with free space.",
    ar: "اجعل مجلد الخزنة وملفاتها قابلة للكتابة، على قرص فيه مساحة خالية.",
    fa: "پوشهٔ گنجینه و فایل‌هایش را نوشتنی کنید، روی دیسکی که جای خالی دارد.",
  },
  VAULT_EXPOSED: {
    en: "In the folder's permissions, leave access to you alone.",
    ar: "اجعل الوصول في أذونات المجلد لك وحدك.",
    fa: "در مجوزهای پوشه، دسترسی را فقط برای خودتان نگه دارید.",
  },
  MIRROR_PAUSED: {
    en: "Choose how to go on under Files.",
    ar: "اختر كيف تتابع من «الملفات».",
    fa: "در «فایل‌ها» انتخاب کنید که چطور ادامه یابد.",
  },
  DISK_FULL: {
    en: "Free some space. What was saved before is safe.",
    ar: "أفرغ بعض المساحة. ما حُفظ من قبل سليم.",
    fa: "کمی جا باز کنید. آنچه پیش‌تر ذخیره شده سالم است.",
  },
  DISK_NEARLY_FULL: { en: "Free some space.", ar: "أفرغ بعض المساحة.", fa: "کمی جا باز کنید." },
  DOCUMENTS_DAMAGED: {
    en: "Sync with another laptop, or restore a backup under Files. A good copy replaces a damaged one.",
    ar: "زامِن مع حاسوب آخر أو استعد نسخة احتياطية من «الملفات». تحل النسخة السليمة محل التالفة.",
    fa: "با لپ‌تاپ دیگری همگام شوید یا در «فایل‌ها» پشتیبانی را بازیابی کنید. نسخهٔ سالم جای آسیب‌دیده را می‌گیرد.",
  },
  DOCUMENTS_NEWER: {
    en: "Upgrade Vouchsafe on this laptop.",
    ar: "حدّث التطبيق على هذا الحاسوب.",
    fa: "برنامه را در این لپ‌تاپ به‌روز کنید.",
  },
  KEYRING_ABSENT: {
    en: "Start your keyring, such as GNOME Keyring or KWallet, then choose “Sync now” under Devices.",
    ar: "شغّل حافظة مفاتيحك، مثل GNOME Keyring أو KWallet، ثم اختر «زامِن الآن» في «الأجهزة».",
    fa: "دسته‌کلیدتان، مانند GNOME Keyring یا KWallet، را اجرا کنید و در «دستگاه‌ها» «همگام‌سازی» را بزنید.",
  },
  KEYRING_LOCKED: {
    en: "Unlock it, then choose “Sync now” under Devices.",
    ar: "افتح قفلها ثم اختر «زامِن الآن» في «الأجهزة».",
    fa: "قفلش را باز کنید و در «دستگاه‌ها» «همگام‌سازی» را بزنید.",
  },
  DEVICE_KEY_LOST: {
    en: "Restore the key from a backup, or reset this laptop under Devices and pair again. Your memories stay.",
    ar: "استعد المفتاح من نسخة احتياطية، أو أعد ضبط هذا الحاسوب في «الأجهزة» واقترن من جديد. تبقى ذكرياتك.",
    fa: "کلید را از پشتیبان برگردانید، یا این لپ‌تاپ را در «دستگاه‌ها» بازنشانی و دوباره جفت کنید. خاطره‌هایتان می‌مانند.",
  },
  ENDPOINT_KEY_LOST: {
    en: "Enter it again in the Journal.",
    ar: "أدخله من جديد في «اليوميات».",
    fa: "آن را دوباره در «روزنگار» وارد کنید.",
  },
  NOTIFICATIONS_ABSENT: {
    en: "Start one, such as dunst or mako, or switch notifications off.",
    ar: "شغّل خدمة إشعارات، مثل dunst أو mako، أو أوقف الإشعارات.",
    fa: "یکی مانند dunst یا mako را اجرا کنید، یا اعلان‌ها را خاموش کنید.",
  },
  NOTIFICATIONS_UNREACHED: {
    en: "Restart Vouchsafe.",
    ar: "أعد تشغيل التطبيق.",
    fa: "برنامه را از نو باز کنید.",
  },
  MODEL_DAMAGED: {
    en: "Choose “Repair” under Search.",
    ar: "اختر «إصلاح» في «البحث».",
    fa: "در «جست‌وجو» «ترمیم» را بزنید.",
  },
  MODEL_FAILING: {
    en: "Search says why. Restart Vouchsafe once that is mended.",
    ar: "تجد السبب في «البحث». أعد تشغيل التطبيق بعد إصلاحه.",
    fa: "علتش در «جست‌وجو» آمده است. پس از رفع آن، برنامه را از نو باز کنید.",
  },
  ENDPOINT_FAILING: {
    en: "See that it is running. The Journal says what went wrong.",
    ar: "تأكد من أنه يعمل. تجد السبب في «اليوميات».",
    fa: "مطمئن شوید در حال اجراست. علتش در «روزنگار» آمده است.",
  },
  SERVICE_STOPPED: {
    en: "Vouchsafe keeps trying to start it. If this lasts, restart Vouchsafe.",
    ar: "يواصل التطبيق محاولة تشغيلها. إن طال ذلك فأعد تشغيله.",
    fa: "برنامه همچنان برای راه‌اندازی آن تلاش می‌کند. اگر طول کشید، از نو بازش کنید.",
  },
  SERVICE_STUCK: {
    en: "Restart Vouchsafe. If you started the service in a terminal, end it there.",
    ar: "أعد تشغيل التطبيق. إن كنت شغّلت الخدمة من الطرفية فأنهِها هناك.",
    fa: "برنامه را از نو باز کنید. اگر سرویس را در ترمینال اجرا کرده‌اید، همان‌جا ببندیدش.",
  },
  WATCHING_SLOWLY: {
    en: "On Linux, raise fs.inotify.max_user_watches and fs.inotify.max_user_instances.",
    ar: "في لينكس، ارفع قيمتي fs.inotify.max_user_watches و fs.inotify.max_user_instances.",
    fa: "در لینوکس، fs.inotify.max_user_watches و fs.inotify.max_user_instances را بالا ببرید.",
  },
  SYNC_HINDERED: {
    en: "Mend what it names, then choose “Sync now” under Devices.",
    ar: "أصلح ما ذكرته ثم اختر «زامِن الآن» في «الأجهزة».",
    fa: "آنچه گفته را رفع کنید و در «دستگاه‌ها» «همگام‌سازی» را بزنید.",
  },
  DEVICE_REMOVED: {
    en: "Reset it under Devices, and pair again. Your memories stay.",
    ar: "أعد ضبطه في «الأجهزة» واقترن من جديد. تبقى ذكرياتك.",
    fa: "آن را در «دستگاه‌ها» بازنشانی و دوباره جفت کنید. خاطره‌هایتان می‌مانند.",
  },
  VAULT_COPIED: {
    en: "Rename this laptop under Devices, or remove the original if that is gone.",
    ar: "أعد تسمية هذا الحاسوب في «الأجهزة»، أو أزل الأصل إن لم يعد موجودًا.",
    fa: "نام این لپ‌تاپ را در «دستگاه‌ها» عوض کنید، یا اگر اصلی دیگر نیست حذفش کنید.",
  },
  PEER_FAILING: {
    en: "Devices says with which, and why.",
    ar: "تجد اسمه والسبب في «الأجهزة».",
    fa: "نام آن و علتش در «دستگاه‌ها» آمده است.",
  },
  PEER_AWAY: {
    en: "Run Vouchsafe on both, on one network or with a relay. If it is gone, remove it under Devices.",
    ar: "شغّل التطبيق على كليهما، في شبكة واحدة أو عبر مُرحِّل. إن لم يعد موجودًا فأزله في «الأجهزة».",
    fa: "برنامه را روی هر دو اجرا کنید، در یک شبکه یا با رله. اگر دیگر نیست، در «دستگاه‌ها» حذفش کنید.",
  },
  FOLDER_MISSING: {
    en: "Connect its drive, or choose its new place under Devices.",
    ar: "صِل قرصه أو اختر مكانه الجديد في «الأجهزة».",
    fa: "دیسکش را وصل کنید، یا جای تازه‌اش را در «دستگاه‌ها» انتخاب کنید.",
  },
  FOLDER_FAILING: {
    en: "Devices says which, and why.",
    ar: "تجد التفاصيل في «الأجهزة».",
    fa: "جزئیاتش در «دستگاه‌ها» آمده است.",
  },
  NO_RECOVERY_PHRASE: {
    en: "Make one under Devices.",
    ar: "أنشئ واحدة في «الأجهزة».",
    fa: "در «دستگاه‌ها» یکی بسازید.",
  },
  CLIENT_UNREADABLE: {
    en: "Mend that file, then restart the tool.",
    ar: "أصلح ذلك الملف ثم أعد تشغيل الأداة.",
    fa: "آن فایل را درست کنید و ابزار را از نو باز کنید.",
  },
  CLIENT_PROGRAM_MISSING: {
    en: "Connect it again under Agents, then restart the tool.",
    ar: "أعد ربطها في «الوكلاء» ثم أعد تشغيلها.",
    fa: "آن را در «عامل‌ها» دوباره وصل و از نو باز کنید.",
  },
  CLIENT_OUTDATED: {
    en: "To have it use this vault, connect it again under Agents, then restart the tool.",
    ar: "لتستخدم هذه الخزنة، أعد ربطها في «الوكلاء» ثم أعد تشغيلها.",
    fa: "برای اینکه از این گنجینه استفاده کند، آن را در «عامل‌ها» دوباره وصل و از نو باز کنید.",
  },
  CLIENT_FAILING: {
    en: "Disconnect it under Agents, and connect it again.",
    ar: "افصلها في «الوكلاء» ثم أعد ربطها.",
    fa: "آن را در «عامل‌ها» قطع و دوباره وصل کنید.",
  },
  HOOKS_NEVER_RAN: {
    en: "Restart the tool and send a prompt. If this lasts, see that it trusts the folder and has hooks switched on.",
    ar: "أعد تشغيل الأداة وأرسل رسالة. إن استمر ذلك فتأكد من أنها تثق بالمجلد وأن الخطافات مفعّلة فيها.",
    fa: "ابزار را از نو باز کنید و پیامی بفرستید. اگر ادامه داشت، ببینید به پوشه اعتماد دارد و قلاب‌ها در آن روشن‌اند.",
  },
  HOOKS_UNTRUSTED: {
    en: "Start the tool, type /hooks, and trust those of Vouchsafe.",
    ar: "شغّل الأداة ونفّذ فيها الأمر hooks، ثم ثق بخطافات هذا التطبيق.",
    fa: "ابزار را باز کنید، فرمان hooks را بزنید و به قلاب‌های این برنامه اعتماد کنید.",
  },
});
