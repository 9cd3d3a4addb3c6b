import type { ImportRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

const STOPPED = {
  en: "{cause} The import stopped part of the way. Import again for the rest, or undo it under Earlier imports.",
  ar: "{cause} توقّف الاستيراد قبل نهايته. أعده لاستيراد الباقي، أو تراجع عنه من «عمليات استيراد سابقة».",
  fa: "{cause} واردکردن نیمه‌کاره ماند. برای بقیه دوباره وارد کنید، یا آن را از «واردکردن‌های پیشین» پس بگیرید.",
};

export const IMPORT: Record<ImportRefusal["reason"], Translations> = {
  no_such_import: {
    en: "That import has been undone already, or is too old to undo.",
    ar: "سبق التراجع عن هذا الاستيراد، أو أنه أقدم من أن يُتراجع عنه.",
    fa: "این واردکردن پیش‌تر پس گرفته شده، یا برای پس‌گرفتن بیش از حد قدیمی است.",
  },
  undo_declined: { en: "Nothing was taken back.", ar: "لم يُسحب شيء.", fa: "چیزی پس گرفته نشد." },
  cancelled: {
    en: "Stopped. Nothing was added.",
    ar: "توقّف الاستيراد، ولم يُضف شيء.",
    fa: "متوقف شد. چیزی افزوده نشد.",
  },
  stopped_while_busy: STOPPED,
  stopped: STOPPED,
  unknown_code_page: {
    en: "That alphabet is unknown. Choose one from the list.",
    ar: "هذا الترميز غير معروف. اختر واحدًا من القائمة.",
    fa: "این الفبا شناخته نیست. یکی را از فهرست انتخاب کنید.",
  },
  unreadable_input: {
    en: "The text could not be read. {cause}",
    ar: "تعذّرت قراءة النص. {cause}",
    fa: "متن خوانده نشد. {cause}",
  },
  nothing_read: {
    en: "No file could be read. {place}: {cause}",
    ar: "تعذّرت قراءة أي ملف. {place}: {cause}",
    fa: "هیچ فایلی خوانده نشد. {place}: {cause}",
  },
  other_format: {
    en: "Vouchsafe does not read {kind, select, pdf {PDF} rich_text {rich text} sqlite {SQLite databases} markup {HTML or XML} other {this kind of file}}. Save it as Markdown, text, CSV or JSON.",
    ar: "لا يقرأ Vouchsafe {kind, select, pdf {ملفات PDF} rich_text {النص المنسّق} sqlite {قواعد بيانات SQLite} markup {ملفات HTML أو XML} other {هذا النوع من الملفات}}. احفظه بصيغة Markdown أو نص أو CSV أو JSON.",
    fa: "Vouchsafe {kind, select, pdf {فایل PDF} rich_text {متن قالب‌دار} sqlite {پایگاه دادهٔ SQLite} markup {فایل HTML یا XML} other {این نوع فایل}} را نمی‌خواند. آن را به‌صورت Markdown، متن، CSV یا JSON ذخیره کنید.",
  },
  not_text: {
    en: "It is a binary file, or UTF-16 text without a byte-order mark. If it is text, save it as UTF-8.",
    ar: "هذا ملف ثنائي، أو نص UTF-16 بلا علامة ترتيب البايتات. إن كان نصًا فاحفظه بترميز UTF-8.",
    fa: "فایل دودویی است، یا متن UTF-16 بدون نشان ترتیب بایت. اگر متن است، آن را با UTF-8 ذخیره کنید.",
  },
  office: {
    en: "It is an Office document. Save it as CSV or plain text.",
    ar: "هذا مستند Office. احفظه بصيغة CSV أو نص عادي.",
    fa: "سند Office است. آن را به‌صورت CSV یا متن ساده ذخیره کنید.",
  },
  other_archive: {
    en: "It is a zip archive, but no OpenMemory export. Unpack it, and import the folder.",
    ar: "هذا أرشيف zip، لكنه ليس تصديرًا من OpenMemory. فكّ ضغطه واستورد المجلد.",
    fa: "بایگانی zip است، اما برون‌بری OpenMemory نیست. بازش کنید و پوشه را وارد کنید.",
  },
  broken_archive: {
    en: "It is a damaged or encrypted zip archive. Export it again, or unpack it yourself.",
    ar: "هذا أرشيف zip تالف أو مشفّر. صدّره من جديد، أو فكّ ضغطه بنفسك.",
    fa: "بایگانی zip آسیب‌دیده یا رمزگذاری‌شده است. دوباره برون‌بری کنید، یا خودتان بازش کنید.",
  },
  missing: {
    en: "There is no such file or folder. Check the path.",
    ar: "لا يوجد ملف أو مجلد بهذا الاسم. تحقّق من المسار.",
    fa: "چنین فایل یا پوشه‌ای نیست. مسیر را بررسی کنید.",
  },
  unreadable: {
    en: "It could not be read: {cause}.",
    ar: "تعذّرت قراءته: {cause}.",
    fa: "خوانده نشد: {cause}.",
  },
  not_regular: {
    en: "It is a pipe, socket or device. Save its text to a file, or paste it.",
    ar: "هذا أنبوب أو مقبس أو جهاز. احفظ نصه في ملف، أو الصقه.",
    fa: "لوله، سوکت یا دستگاه است. متنش را در فایلی ذخیره کنید، یا بچسبانید.",
  },
  too_large: {
    en: "It is over 200 MB, or unpacks to that. Split it into smaller files.",
    ar: "يتجاوز ٢٠٠ ميغابايت، مضغوطًا أو بعد فكّه. قسّمه إلى ملفات أصغر.",
    fa: "خودش یا بازشده‌اش بیش از ۲۰۰ مگابایت است. آن را به فایل‌های کوچک‌تر بخش کنید.",
  },
  large_record: {
    en: "One of its records takes over 16 MB to read. Split that record.",
    ar: "تحتاج قراءة أحد سجلاته إلى أكثر من ١٦ ميغابايت. قسّم ذلك السجل.",
    fa: "خواندن یکی از رکوردهایش بیش از ۱۶ مگابایت می‌خواهد. آن رکورد را بخش کنید.",
  },
  too_deep: {
    en: "It is nested more than 100 levels deep. Flatten it.",
    ar: "يتجاوز تداخله ١٠٠ مستوى. قلّل التداخل.",
    fa: "بیش از ۱۰۰ لایه تودرتو است. لایه‌هایش را کم کنید.",
  },
  expands: {
    en: "Its YAML aliases expand to many times its size. Write the values out.",
    ar: "تتمدّد إحالات YAML فيه إلى أضعاف حجمه. اكتب القيم صراحةً.",
    fa: "ارجاع‌های YAML آن به چند برابر اندازه‌اش باز می‌شوند. مقدارها را کامل بنویسید.",
  },
  syntax: {
    en: "It is not valid {language}. Mend line {line, number}.",
    ar: "ليس {language} صالحًا. أصلح السطر {line, number}.",
    fa: "{language} معتبر نیست. خط {line, number} را درست کنید.",
  },
  no_header: {
    en: "No header names a column of facts. Add a first row with “fact” above the text.",
    ar: "لا يوجد عنوان يسمّي عمود المعلومات. أضف صفًا أول فيه «معلومة» فوق النص.",
    fa: "هیچ سرستونی ستون دانسته‌ها را نام نمی‌برد. ردیف اولی با «دانسته» بالای متن بیفزایید.",
  },
  no_facts: { en: "It holds no facts.", ar: "لا يحوي معلومات.", fa: "دانسته‌ای ندارد." },
  no_texts: {
    en: "It holds no list of texts, and no field named fact, memory, content or text.",
    ar: "لا يحوي قائمة نصوص، ولا حقلًا باسم fact أو memory أو content أو text.",
    fa: "نه فهرستی از متن‌ها دارد، نه فیلدی به نام fact، memory، content یا text.",
  },
  no_files: {
    en: "The folder holds no rule files, memory files or lists of facts.",
    ar: "لا يحوي المجلد ملفات قواعد أو ذاكرة، ولا قوائم معلومات.",
    fa: "این پوشه فایل قواعد، فایل حافظه یا فهرست دانسته ندارد.",
  },
  conversation: {
    en: "It holds conversations, which are not facts. Read them under Journal, with Past conversations.",
    ar: "يحوي محادثات، وهي ليست معلومات. اقرأها من «اليوميات» عبر «المحادثات السابقة».",
    fa: "گفت‌وگو در آن است، نه دانسته. آن‌ها را در «روزنگار» با «گفت‌وگوهای گذشته» بخوانید.",
  },
  saved_chat: {
    en: "It reads as a chat, whose lines are not facts. Import only what should be remembered.",
    ar: "يبدو محادثة، وسطورها ليست معلومات. استورد ما ينبغي تذكّره فقط.",
    fa: "به گفت‌وگو می‌ماند و سطرهایش دانسته نیستند. فقط آنچه را باید به خاطر بماند وارد کنید.",
  },
  no_conversations: {
    en: "It holds no conversations of a tool that Vouchsafe knows.",
    ar: "لا يحوي محادثات من أداة يعرفها Vouchsafe.",
    fa: "گفت‌وگویی از ابزاری که Vouchsafe بشناسد در آن نیست.",
  },
  chat_line: {
    en: "It is a line of a chat, which is no fact.",
    ar: "إنه سطر من محادثة، وليس معلومة.",
    fa: "سطری از یک گفت‌وگوست، نه دانسته.",
  },
  link_leaves_folder: {
    en: "It is a link that leaves the imported folder. Choose that file itself.",
    ar: "هذا رابط يخرج من المجلد المستورَد. اختر ذلك الملف نفسه.",
    fa: "پیوندی به بیرون از پوشهٔ واردشده است. خود آن فایل را انتخاب کنید.",
  },
  include_in_pasted: {
    en: "Pasted text cannot include a file. Choose that file itself.",
    ar: "لا يمكن للنص الملصق أن يضمّن ملفًا. اختر ذلك الملف نفسه.",
    fa: "متن چسبانده نمی‌تواند فایلی را در بر بگیرد. خود آن فایل را انتخاب کنید.",
  },
  include_outside: {
    en: "The file that it includes is outside the imported folder. Choose that file itself.",
    ar: "الملف الذي يضمّنه خارج المجلد المستورَد. اختر ذلك الملف نفسه.",
    fa: "فایلی که در بر می‌گیرد بیرون از پوشهٔ واردشده است. خود آن فایل را انتخاب کنید.",
  },
  include_missing: {
    en: "The file that it includes does not exist.",
    ar: "الملف الذي يضمّنه غير موجود.",
    fa: "فایلی که در بر می‌گیرد وجود ندارد.",
  },
  include_is_folder: {
    en: "It includes a folder. Choose that folder itself.",
    ar: "يضمّن مجلدًا. اختر ذلك المجلد نفسه.",
    fa: "پوشه‌ای را در بر می‌گیرد. خود آن پوشه را انتخاب کنید.",
  },
  include_too_far: {
    en: "The file that it includes is more than four includes away. Choose that file itself.",
    ar: "الملف الذي يضمّنه أبعد من أربعة تضمينات. اختر ذلك الملف نفسه.",
    fa: "فایلی که در بر می‌گیرد بیش از چهار گام دور است. خود آن فایل را انتخاب کنید.",
  },
  long_line: {
    en: "The line is over 2 MB.",
    ar: "يتجاوز السطر ٢ ميغابايت.",
    fa: "این خط بیش از ۲ مگابایت است.",
  },
  no_text: {
    en: "It has no text: fact, memory, content or text is missing or empty.",
    ar: "لا نص فيه: الحقل fact أو memory أو content أو text مفقود أو فارغ.",
    fa: "متنی ندارد: فیلد fact، memory، content یا text نیست یا خالی است.",
  },
  no_observations: {
    en: "It is an entity with no observations.",
    ar: "هذا كيان بلا ملاحظات.",
    fa: "موجودیتی بدون مشاهده است.",
  },
  bare_row: {
    en: "It is a row without column names, so its text cannot be told from the rest.",
    ar: "هذا صف بلا أسماء أعمدة، فلا يمكن تمييز نصه من بقيته.",
    fa: "ردیفی بدون نام ستون است، پس متنش از بقیه شناخته نمی‌شود.",
  },
  stray_value: {
    en: "It is the value of a key. Only list items, and records with a text, are read.",
    ar: "هذه قيمة مفتاح. لا تُقرأ إلا عناصر القوائم والسجلات التي فيها نص.",
    fa: "مقدار یک کلید است. تنها موردهای فهرست و رکوردهای متن‌دار خوانده می‌شوند.",
  },
  misquoted: {
    en: "A quote is opened and not closed, or one inside a cell is not doubled.",
    ar: "علامة اقتباس فُتحت ولم تُغلق، أو علامة داخل خلية لم تُضاعف.",
    fa: "گیومه‌ای باز شده و بسته نشده، یا گیومهٔ درون خانه دوبار نوشته نشده است.",
  },
  cell_count: {
    en: "It has {found, number} cells, and the header has {wanted, number}. Put quotes around text that holds the mark between cells.",
    ar: "عدد خلاياه {found, number}، وخلايا العناوين {wanted, number}. ضع بين علامتي اقتباس كل نص فيه فاصل الخلايا.",
    fa: "{found, number} خانه دارد و سرستون {wanted, number} خانه. متنی را که جداکنندهٔ خانه‌ها در آن است در گیومه بگذارید.",
  },
  withdrawn: {
    en: "The file marks it as {state, select, superseded {superseded} rejected {rejected} deleted {deleted} archived {archived} other {retired}}.",
    ar: "يذكر الملف أنه {state, select, superseded {استُبدل} rejected {مرفوض} deleted {محذوف} archived {مؤرشف} other {لم يعد ساريًا}}.",
    fa: "فایل می‌گوید {state, select, superseded {جایگزین شده} rejected {رد شده} deleted {حذف شده} archived {بایگانی شده} other {کنار گذاشته شده}} است.",
  },
  bad_date: {
    en: "{problem, select, ambiguous {Its date could be day first or month first. Choose the order, or write} other {Its date cannot be read. Write}} it as YYYY-MM-DD.",
    ar: "{problem, select, ambiguous {قد يبدأ تاريخه باليوم أو بالشهر. اختر الترتيب، أو} other {تعذّرت قراءة تاريخه.}} اكتبه بصيغة YYYY-MM-DD.",
    fa: "{problem, select, ambiguous {تاریخش شاید با روز آغاز شود و شاید با ماه. ترتیب را انتخاب کنید، یا} other {تاریخش خوانده نمی‌شود.}} آن را به شکل YYYY-MM-DD بنویسید.",
  },
  bad_front_matter_date: {
    en: "The date in the front matter ({key}) was not used, as it {problem, select, ambiguous {could be day first or month first} other {cannot be read}}. Write it as YYYY-MM-DD.",
    ar: "لم يُستخدم التاريخ في مقدمة الملف ({key})، لأنه {problem, select, ambiguous {قد يبدأ باليوم أو بالشهر} other {غير مقروء}}. اكتبه بصيغة YYYY-MM-DD.",
    fa: "تاریخِ سرآغاز فایل ({key}) به کار نرفت، چون {problem, select, ambiguous {روشن نیست با روز آغاز می‌شود یا ماه} other {خوانده نمی‌شود}}. آن را به شکل YYYY-MM-DD بنویسید.",
  },
  date_out_of_range: {
    en: "Its date is out of range. Check the year.",
    ar: "تاريخه خارج المدى. تحقّق من السنة.",
    fa: "تاریخش بیرون از بازه است. سال را بررسی کنید.",
  },
  undated: {
    en: "A journal entry needs a date. Add one.",
    ar: "تحتاج التدوينة إلى تاريخ. أضف تاريخًا.",
    fa: "یادداشت روزنگار تاریخ می‌خواهد. تاریخی بیفزایید.",
  },
  tags_dropped: {
    en: "Only its first {kept, number} tags were kept.",
    ar: "لم يبقَ من وسومه إلا أول {kept, number}.",
    fa: "تنها {kept, number} برچسب نخستش ماند.",
  },
  empty_heading: {
    en: "It is a heading with no text under it.",
    ar: "هذا عنوان لا نص تحته.",
    fa: "عنوانی است که متنی زیرش نیست.",
  },
  empty_label: {
    en: "It is a label with no text under it.",
    ar: "هذه تسمية لا نص تحتها.",
    fa: "سرخطی است که متنی زیرش نیست.",
  },
  unclosed_comment: {
    en: "Its comment is never closed, and was taken to end with the line.",
    ar: "تعليقه لم يُغلق، فعُدّ منتهيًا بنهاية السطر.",
    fa: "توضیحش بسته نشده، و پایان خط پایان آن گرفته شد.",
  },
  unclosed_block: {
    en: "The block that Vouchsafe wrote here has no end, so the rest was not read.",
    ar: "المقطع الذي كتبه Vouchsafe هنا بلا نهاية، فلم يُقرأ الباقي.",
    fa: "بخشی که Vouchsafe اینجا نوشته پایان ندارد، پس بقیه خوانده نشد.",
  },
  not_a_bullet: {
    en: "Only bullets are facts in this file.",
    ar: "في هذا الملف لا تُعدّ معلوماتٍ إلا بنود القوائم.",
    fa: "در این فایل تنها موردهای فهرست دانسته‌اند.",
  },
  forgotten: {
    en: "These words were forgotten. Add them by hand to bring them back.",
    ar: "نُسيت هذه الكلمات. أضفها بنفسك لتعيدها.",
    fa: "این عبارت فراموش شده است. برای بازگرداندنش، خودتان آن را بیفزایید.",
  },
  summary_made_here: {
    en: "This vault makes that week's summary itself, from its episodes.",
    ar: "تصنع هذه الخزنة ملخص ذلك الأسبوع بنفسها من تدويناته.",
    fa: "این گنجینه خلاصهٔ آن هفته را خودش از یادداشت‌هایش می‌سازد.",
  },
};
