import type { ExportRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const EXPORT: Record<ExportRefusal["reason"], Translations> = {
  path_not_full: {
    en: "Give the full path, or one that begins with ~.",
    ar: "اكتب المسار كاملًا، أو مسارًا يبدأ بـ ~.",
    fa: "مسیر کامل را بنویسید، یا مسیری که با ~ آغاز شود.",
  },
  unwritable: {
    en: "{path} cannot be written: {cause}. Choose another place.",
    ar: "تعذّرت كتابة {path}: {cause}. اختر مكانًا آخر.",
    fa: "{path} نوشته نشد: {cause}. جای دیگری را انتخاب کنید.",
  },
  into_the_vault: {
    en: "{path} is in the vault's own folder. Choose another place.",
    ar: "يقع {path} في مجلد الخزنة نفسها. اختر مكانًا آخر.",
    fa: "{path} در پوشهٔ خود گنجینه است. جای دیگری را انتخاب کنید.",
  },
  interrupted: {
    en: "The export could not be written: {cause}. Try another place.",
    ar: "تعذّرت كتابة التصدير: {cause}. جرّب مكانًا آخر.",
    fa: "برون‌بری نوشته نشد: {cause}. جای دیگری را امتحان کنید.",
  },
  rule_file_failed: {
    en: "{path} was left as it is: {cause}.",
    ar: "تُرك {path} كما هو: {cause}.",
    fa: "{path} دست‌نخورده ماند: {cause}.",
  },
  rule_file_left: {
    en: "{path} was left as it is: {obstacle, select, settings {the block is Markdown, and would break it. Choose another file} folder {it is a folder. Name a file in it, such as AGENTS.md} user_level {it is read in every project, so it takes no one project’s facts. Choose a file in the project} not_text {it is not text. Save it as UTF-8} missing {it is not there. Write it again, or turn it off} block_removed {its block has been taken out. Write it again, or turn it off} other {another program keeps saving it. Try again}}.",
    ar: "تُرك {path} كما هو: {obstacle, select, settings {المقطع بصيغة Markdown وسيُفسده. اختر ملفًا آخر} folder {هذا مجلد. سمِّ ملفًا فيه، مثل AGENTS.md} user_level {يُقرأ في كل المشاريع، فلا يأخذ معلومات مشروع بعينه. اختر ملفًا داخل المشروع} not_text {ليس نصًا. احفظه بترميز UTF-8} missing {الملف غير موجود. اكتبه من جديد أو أوقفه} block_removed {أُزيل مقطعه. اكتبه من جديد أو أوقفه} other {برنامج آخر يواصل حفظه. أعد المحاولة}}.",
    fa: "{path} دست‌نخورده ماند: {obstacle, select, settings {بخش به قالب Markdown است و آن را خراب می‌کند. فایل دیگری انتخاب کنید} folder {پوشه است. فایلی در آن را نام ببرید، مانند AGENTS.md} user_level {در همهٔ پروژه‌ها خوانده می‌شود، پس دانسته‌های یک پروژه را نمی‌گیرد. فایلی درون پروژه انتخاب کنید} not_text {متن نیست. آن را با UTF-8 ذخیره کنید} missing {وجود ندارد. دوباره بنویسیدش یا خاموشش کنید} block_removed {بخش آن برداشته شده است. دوباره بنویسیدش یا خاموشش کنید} other {برنامهٔ دیگری پیوسته آن را ذخیره می‌کند. دوباره تلاش کنید}}.",
  },
  block_without_end: {
    en: "{path} was left as it is: the block that begins on line {line, number} has no end. Delete that block, and write it again.",
    ar: "تُرك {path} كما هو: المقطع الذي يبدأ في السطر {line, number} بلا نهاية. احذف ذلك المقطع ثم اكتبه من جديد.",
    fa: "{path} دست‌نخورده ماند: بخشی که از خط {line, number} آغاز می‌شود پایان ندارد. آن بخش را حذف کنید و دوباره بنویسید.",
  },
  write_declined: { en: "Nothing was written.", ar: "لم يُكتب شيء.", fa: "چیزی نوشته نشد." },
  no_block: {
    en: "{path} has no block of Vouchsafe's.",
    ar: "ليس في {path} مقطع من Vouchsafe.",
    fa: "{path} بخشی از Vouchsafe ندارد.",
  },
  mirror_off: {
    en: "The mirror is off. Turn it on in Settings, under Files.",
    ar: "المرآة متوقفة. فعّلها في الإعدادات، تحت الملفات.",
    fa: "آینه خاموش است. آن را در تنظیمات، بخش فایل‌ها، روشن کنید.",
  },
  not_paused: {
    en: "The mirror is not paused, so nothing was done.",
    ar: "المرآة ليست متوقفة مؤقتًا، فلم يحدث شيء.",
    fa: "آینه متوقف نیست، پس کاری انجام نشد.",
  },
  folder_missing: {
    en: "The mirror is paused, as {path} is missing. Put the folder back, or write the files again.",
    ar: "توقفت المرآة مؤقتًا لأن {path} مفقود. أعد المجلد، أو اكتب الملفات من جديد.",
    fa: "آینه متوقف شد، چون {path} پیدا نمی‌شود. پوشه را برگردانید یا فایل‌ها را دوباره بنویسید.",
  },
  vanished: {
    en: "The mirror is paused, as {missing, number} of its {total, number} facts vanished at once. Write the files again, or retire those facts.",
    ar: "توقفت المرآة مؤقتًا لاختفاء {missing, number} من أصل {total, number} من معلوماتها دفعة واحدة. اكتب الملفات من جديد، أو أرشف تلك المعلومات.",
    fa: "آینه متوقف شد، چون {missing, number} دانسته از {total, number} دانسته یک‌باره ناپدید شد. فایل‌ها را دوباره بنویسید یا آن دانسته‌ها را بایگانی کنید.",
  },
  folder_unusable: {
    en: "The mirror cannot go in {path}: {cause}. Choose another folder.",
    ar: "لا يمكن وضع المرآة في {path}: {cause}. اختر مجلدًا آخر.",
    fa: "آینه را نمی‌توان در {path} گذاشت: {cause}. پوشهٔ دیگری انتخاب کنید.",
  },
  folder_unreadable: {
    en: "The mirror in {path} cannot be read: {cause}.",
    ar: "تعذّرت قراءة المرآة في {path}: {cause}.",
    fa: "آینه در {path} خوانده نشد: {cause}.",
  },
  deletions_changed: {
    en: "The deleted facts changed after they were shown, so nothing was done. Look again.",
    ar: "تغيّرت المعلومات المحذوفة بعد عرضها، فلم يحدث شيء. راجعها من جديد.",
    fa: "دانسته‌های حذف‌شده پس از نمایش تغییر کردند، پس کاری انجام نشد. دوباره نگاه کنید.",
  },
  page_is_link: {
    en: "It is a link, and the mirror writes nothing outside its folder. Put the file itself there.",
    ar: "هذا رابط، والمرآة لا تكتب شيئًا خارج مجلدها. ضع الملف نفسه هناك.",
    fa: "پیوند است و آینه بیرون از پوشهٔ خود چیزی نمی‌نویسد. خود فایل را آنجا بگذارید.",
  },
  page_unreadable: {
    en: "It cannot be read: {cause}.",
    ar: "تعذّرت قراءته: {cause}.",
    fa: "خوانده نشد: {cause}.",
  },
  page_unwritable: {
    en: "It cannot be written: {cause}.",
    ar: "تعذّرت كتابته: {cause}.",
    fa: "نوشته نشد: {cause}.",
  },
  page_not_text: {
    en: "It is not text that can be read. Save it as UTF-8.",
    ar: "ليس نصًا يمكن قراءته. احفظه بترميز UTF-8.",
    fa: "متنی خواندنی نیست. آن را با UTF-8 ذخیره کنید.",
  },
  page_renamed: {
    en: "It was renamed to {name}. Rename that back, or delete it.",
    ar: "تغيّر اسمه إلى {name}. أعد إليه اسمه، أو احذفه.",
    fa: "نامش به {name} تغییر کرده است. نام را برگردانید یا آن را حذف کنید.",
  },
  page_in_merge_conflict: {
    en: "Line {line, number} begins a merge conflict. Settle it, and save.",
    ar: "يبدأ تعارض دمج في السطر {line, number}. احسمه ثم احفظ.",
    fa: "تعارض ادغام از خط {line, number} آغاز می‌شود. آن را حل و ذخیره کنید.",
  },
  page_newer: {
    en: "A newer version of Vouchsafe wrote this file. Upgrade this one.",
    ar: "كتب هذا الملفَ إصدارٌ أحدث من Vouchsafe. حدّث هذا الإصدار.",
    fa: "این فایل را نسخهٔ تازه‌تری از Vouchsafe نوشته است. این نسخه را به‌روز کنید.",
  },
  bullet_repeated: {
    en: "Another bullet already says this. Delete one of the two.",
    ar: "بند آخر يقول هذا. احذف أحدهما.",
    fa: "بند دیگری همین را می‌گوید. یکی از آن دو را حذف کنید.",
  },
  bullet_left_journal: {
    en: "A bullet cannot move between the journal and the facts. Take its id off to add it here.",
    ar: "لا ينتقل البند بين اليوميات والمعلومات. أزل معرّفه لتضيفه هنا.",
    fa: "بند میان روزنگار و دانسته‌ها جابه‌جا نمی‌شود. برای افزودنش در اینجا شناسه‌اش را بردارید.",
  },
  letters_lost: {
    en: "Letters here were lost in saving, so the memory was left as it was. Put them back, and save the file as UTF-8.",
    ar: "ضاعت حروف هنا عند الحفظ، فتُركت الذكرى كما كانت. أعدها واحفظ الملف بترميز UTF-8.",
    fa: "هنگام ذخیره حروفی از دست رفت، پس خاطره دست‌نخورده ماند. آن‌ها را برگردانید و فایل را با UTF-8 ذخیره کنید.",
  },
  capitals_only: {
    en: "A change of capitals alone cannot wait in Review. Edit the memory here instead.",
    ar: "تغيير حالة الأحرف وحده لا ينتظر في المراجعة. عدّل الذكرى هنا.",
    fa: "تغییر بزرگی و کوچکی حروف به‌تنهایی در بازبینی منتظر نمی‌ماند. خاطره را همین‌جا ویرایش کنید.",
  },
  summary_edited: {
    en: "A summary is made from its week's episodes. Edit those instead.",
    ar: "يُصنع الملخص من قيود أسبوعه. عدّل تلك القيود.",
    fa: "خلاصه از یادداشت‌های همان هفته ساخته می‌شود. آن‌ها را ویرایش کنید.",
  },
  entry_known: {
    en: "This entry is already in the journal, or was forgotten. Delete its bullet.",
    ar: "هذا القيد موجود في اليوميات أو نُسي. احذف بنده.",
    fa: "این یادداشت در روزنگار هست یا فراموش شده است. بندش را حذف کنید.",
  },
  entry_waits: {
    en: "This change to the journal waits for you to apply it.",
    ar: "هذا التغيير في اليوميات ينتظر أن تطبّقه.",
    fa: "این تغییر در روزنگار منتظر است تا آن را اعمال کنید.",
  },
};
