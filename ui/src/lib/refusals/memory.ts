import type { MemoryRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

const NAME_ANOTHER = {
  en: "Choose another file, or another shelf life.",
  ar: "اختر ملفًا آخر أو مدة صلاحية أخرى.",
  fa: "فایلی دیگر یا مدت اعتباری دیگر انتخاب کنید.",
};

export const MEMORY: Record<MemoryRefusal["reason"], Translations> = {
  unknown: {
    en: "That memory is not here. It may have been forgotten, here or on another laptop.",
    ar: "هذه الذكرى غير موجودة. ربما نُسيت هنا أو على حاسوب آخر.",
    fa: "این خاطره اینجا نیست. شاید اینجا یا روی لپ‌تاپی دیگر فراموش شده باشد.",
  },
  damaged: {
    en: "That memory is damaged. To mend it, restore a backup under Settings > Files, or sync with another laptop.",
    ar: "هذه الذكرى تالفة. لإصلاحها استعد نسخة احتياطية من الإعدادات > الملفات، أو زامن مع حاسوب آخر.",
    fa: "این خاطره آسیب دیده است. برای ترمیم، از تنظیمات > فایل‌ها پشتیبانی را بازگردانید یا با لپ‌تاپی دیگر همگام شوید.",
  },
  ambiguous_id: {
    en: "Several ids start that way. Give more of it.",
    ar: "تبدأ عدة معرّفات هكذا. اكتب جزءًا أطول منه.",
    fa: "چند شناسه این‌گونه آغاز می‌شود. بخش بیشتری از آن را بدهید.",
  },
  not_record_id: {
    en: "Give the whole id of a version.",
    ar: "اكتب معرّف الصيغة كاملًا.",
    fa: "شناسهٔ کامل نسخه را بدهید.",
  },
  wrong_state: {
    en: "{condition, select, conflict {This memory is in a conflict. Settle it in Review first.} journal_entry {This is a journal entry, and that can be done only to a fact.} candidate {This memory is waiting for review. Approve or reject it first.} current {This memory is Current, so there is no need for that.} stale {This memory is stale. Confirm or correct it first.} superseded {Another memory has replaced this one. Use that one, or add these words again.} retired {This memory is retired. Restore it first.} other {This memory was rejected. Restore it first.}}",
    ar: "{condition, select, conflict {هذه الذكرى في تعارض. احسمه في المراجعة أولًا.} journal_entry {هذا حدث في اليوميات، وهذا الإجراء للمعلومات فقط.} candidate {هذه الذكرى بانتظار المراجعة. اعتمدها أو ارفضها أولًا.} current {هذه الذكرى سارية، فلا حاجة إلى ذلك.} stale {هذه الذكرى متقادمة. أكّدها أو صحّحها أولًا.} superseded {حلّت ذكرى أخرى محل هذه. استخدم تلك، أو أضف هذه الكلمات من جديد.} retired {هذه الذكرى مؤرشفة. استعدها أولًا.} other {هذه الذكرى مرفوضة. استعدها أولًا.}}",
    fa: "{condition, select, conflict {این خاطره در تعارض است. نخست آن را در بازبینی حل کنید.} journal_entry {این رویدادی در روزنگار است و این کار فقط برای دانسته‌هاست.} candidate {این خاطره در انتظار بازبینی است. نخست تأیید یا ردش کنید.} current {این خاطره معتبر است و نیازی به این کار نیست.} stale {این خاطره کهنه است. نخست تأیید یا اصلاحش کنید.} superseded {خاطره‌ای دیگر جای این را گرفته است. همان را به کار ببرید یا این جمله را دوباره بیفزایید.} retired {این خاطره بایگانی شده است. نخست آن را بازگردانید.} other {این خاطره رد شده است. نخست آن را بازگردانید.}}",
  },
  candidate_replaced: {
    en: "A Candidate cannot be replaced. Edit or reject it.",
    ar: "لا يمكن استبدال معلومة مقترحة. عدّلها أو ارفضها.",
    fa: "دانستهٔ پیشنهادی جایگزین نمی‌شود. آن را ویرایش یا رد کنید.",
  },
  replaced_in_other_scope: {
    en: "A fact can replace only one of its own scope. Change its scope first.",
    ar: "لا تحلّ المعلومة إلا محل أخرى في نطاقها. غيّر نطاقها أولًا.",
    fa: "دانسته فقط جای دانسته‌ای از دامنهٔ خودش را می‌گیرد. نخست دامنه‌اش را تغییر دهید.",
  },
  changed_since_shown: {
    en: "This memory changed after it was shown, so nothing was done. Look again.",
    ar: "تغيّرت هذه الذكرى بعد عرضها، فلم يُنفَّذ شيء. انظر فيها مجددًا.",
    fa: "این خاطره پس از نمایش تغییر کرد، پس کاری انجام نشد. دوباره نگاه کنید.",
  },
  risk_in_bulk: {
    en: "A proposal with a risk is not approved along with others. Read it, and approve it by itself.",
    ar: "لا يُعتمد اقتراح فيه خطر مع غيره. اقرأه ثم اعتمده وحده.",
    fa: "پیشنهاد پرخطر همراه با بقیه تأیید نمی‌شود. آن را بخوانید و جداگانه تأیید کنید.",
  },
  not_in_conflict: {
    en: "This conflict has been settled already. Look at the memory again.",
    ar: "حُسم هذا التعارض من قبل. انظر في الذكرى مجددًا.",
    fa: "این تعارض پیش‌تر حل شده است. دوباره به خاطره نگاه کنید.",
  },
  version_arrived: {
    en: "Another version arrived after these were shown, so nothing was done. Look again.",
    ar: "وصلت صيغة أخرى بعد عرض هذه الصيغ، فلم يُنفَّذ شيء. انظر فيها مجددًا.",
    fa: "پس از نمایش این‌ها نسخهٔ دیگری رسید، پس کاری انجام نشد. دوباره نگاه کنید.",
  },
  not_a_version: {
    en: "That is not one of the versions in conflict. Look at them again.",
    ar: "ليست هذه من الصيغ المتعارضة. انظر فيها مجددًا.",
    fa: "این از نسخه‌های در تعارض نیست. دوباره به آن‌ها نگاه کنید.",
  },
  changed_since_decided: {
    en: "This memory has changed since, so that was not undone. Look at it again.",
    ar: "تغيّرت هذه الذكرى بعد ذلك، فلم يتم التراجع. انظر فيها مجددًا.",
    fa: "این خاطره از آن پس تغییر کرده است، پس واگرد نشد. دوباره به آن نگاه کنید.",
  },
  forgotten_since_decided: {
    en: "Its earlier words have been forgotten since, so that was not undone.",
    ar: "نُسيت كلماتها السابقة بعد ذلك، فلم يتم التراجع.",
    fa: "متن پیشینش از آن پس فراموش شده است، پس واگرد نشد.",
  },
  watch_for_type: {
    en: "A file is watched for one fact, not for a whole type. Choose a time.",
    ar: "يُراقَب الملف لمعلومة واحدة لا لنوع كامل. اختر مدة.",
    fa: "فایل برای یک دانسته پایش می‌شود، نه برای یک نوع. یک مدت انتخاب کنید.",
  },
  watch_without_file: {
    en: "No file is named. Choose the file to watch.",
    ar: "لم يُحدَّد ملف. اختر الملف المراد مراقبته.",
    fa: "فایلی مشخص نشده است. فایلی برای پایش انتخاب کنید.",
  },
  watch_path_refused: { en: "{refusal}", ar: "{refusal}", fa: "{refusal}" },
  watch_lines_reversed: {
    en: "Lines are counted from one, and named first to last, as in #L5-L9.",
    ar: "تُعدّ الأسطر من واحد، وتُذكر من الأول إلى الأخير، مثل ‎#L5-L9‎.",
    fa: "سطرها از یک شمرده و از اول به آخر نوشته می‌شوند، مانند ‎#L5-L9‎.",
  },
  watch_without_folder: {
    en: "An agent may watch only a file inside its project.",
    ar: "لا يراقب الوكيل إلا ملفًا داخل مشروعه.",
    fa: "عامل فقط فایلی درون پروژهٔ خودش را می‌تواند پایش کند.",
  },
  watch_needs_full_path: {
    en: "{file} cannot be found, as this fact has no project with a folder on this laptop. Give the file's full path.",
    ar: "تعذّر العثور على {file}، إذ ليس لهذه المعلومة مشروع له مجلد على هذا الحاسوب. اكتب مسار الملف كاملًا.",
    fa: "{file} پیدا نشد، چون این دانسته پروژه‌ای با پوشه روی این لپ‌تاپ ندارد. مسیر کامل فایل را بدهید.",
  },
  watch_past_end: {
    en: "{file} cannot be watched, as {path} ends at line {lines}. Name lines that it has.",
    ar: "تتعذّر مراقبة {file}، لأن {path} ينتهي عند السطر {lines}. اذكر أسطرًا موجودة فيه.",
    fa: "{file} را نمی‌توان پایش کرد، چون {path} در سطر {lines} تمام می‌شود. سطرهایی را بنویسید که در آن هست.",
  },
  watch_no_value: {
    en: "{file} cannot be watched, as {path} has no such value. Name it from the top of the file, as in package.json#/engines/node.",
    ar: "تتعذّر مراقبة {file}، لأن {path} لا يحوي هذه القيمة. اذكرها بدءًا من أعلى الملف، مثل ‎package.json#/engines/node‎.",
    fa: "{file} را نمی‌توان پایش کرد، چون {path} چنین مقداری ندارد. آن را از بالای فایل نام ببرید، مانند ‎package.json#/engines/node‎.",
  },
  watch_unparsed: {
    en: "{file} cannot be watched, as {path} is not valid JSON, TOML or YAML. Mend it, or watch some of its lines.",
    ar: "تتعذّر مراقبة {file}، لأن {path} ليس ملف JSON أو TOML أو YAML صالحًا. أصلحه، أو راقب بعض أسطره.",
    fa: "{file} را نمی‌توان پایش کرد، چون {path} یک JSON، TOML یا YAML معتبر نیست. آن را درست کنید یا چند سطرش را بپایید.",
  },
  no_such_tie: {
    en: "This fact is no longer tied to that.",
    ar: "لم تعد هذه المعلومة مرتبطة بذلك.",
    fa: "این دانسته دیگر به آن پیوند ندارد.",
  },
  watch_missing: {
    en: `{file} cannot be watched, as there is no such file within reach. ${NAME_ANOTHER.en}`,
    ar: `تتعذّر مراقبة {file}، إذ لا ملف بهذا الاسم يمكن الوصول إليه. ${NAME_ANOTHER.ar}`,
    fa: `{file} را نمی‌توان پایش کرد، چون چنین فایلی در دسترس نیست. ${NAME_ANOTHER.fa}`,
  },
  watch_not_regular: {
    en: `{file} cannot be watched, as it is not a regular file. ${NAME_ANOTHER.en}`,
    ar: `تتعذّر مراقبة {file}، لأنه ليس ملفًا عاديًا. ${NAME_ANOTHER.ar}`,
    fa: `{file} را نمی‌توان پایش کرد، چون فایلی معمولی نیست. ${NAME_ANOTHER.fa}`,
  },
  watch_too_large: {
    en: `{file} cannot be watched, as it is over {megabytes} MB. ${NAME_ANOTHER.en}`,
    ar: `تتعذّر مراقبة {file}، لأن حجمه يتجاوز {megabytes} ميغابايت. ${NAME_ANOTHER.ar}`,
    fa: `{file} را نمی‌توان پایش کرد، چون بیش از {megabytes} مگابایت است. ${NAME_ANOTHER.fa}`,
  },
  watch_unreadable: {
    en: `{file} cannot be read: {cause}. ${NAME_ANOTHER.en}`,
    ar: `تعذّرت قراءة {file}: {cause}. ${NAME_ANOTHER.ar}`,
    fa: `{file} خوانده نشد: {cause}. ${NAME_ANOTHER.fa}`,
  },
};
