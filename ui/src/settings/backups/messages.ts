import { translator } from "../../lib/i18n.svelte.ts";

export const t = translator({
  backups: { en: "Backups", ar: "النسخ الاحتياطية", fa: "پشتیبان‌ها" },
  daily: { en: "Daily backups", ar: "النسخ اليومية", fa: "پشتیبان‌های روزانه" },
  dailyMeaning: {
    en: "Made on each day that you use Vouchsafe, and kept on this laptop: seven days, then one a week for a month. What you forget leaves them too.",
    ar: "تُنشأ في كل يوم تستخدم فيه Vouchsafe وتُحفظ على هذا الحاسوب: سبعة أيام، ثم نسخة لكل أسبوع طوال شهر. وما تنساه يُمحى منها أيضًا.",
    fa: "هر روزی که از برنامه استفاده کنید ساخته و روی همین لپ‌تاپ نگه داشته می‌شوند: هفت روز، و سپس هفته‌ای یکی تا یک ماه. آنچه فراموش کنید از آن‌ها هم پاک می‌شود.",
  },
  noneYet: { en: "None yet", ar: "لا شيء بعد", fa: "هنوز هیچ" },
  paused: { en: "Paused", ar: "متوقفة مؤقتًا", fa: "متوقف" },
  lacksRoom: {
    en: "The disk is nearly full, so no more are made. Free some space.",
    ar: "القرص شبه ممتلئ، فلا تُنشأ نسخ جديدة. حرّر بعض المساحة.",
    fa: "دیسک تقریباً پر است و پشتیبان تازه‌ای ساخته نمی‌شود. کمی جا باز کنید.",
  },
  beforeUpgrade: { en: "Before an upgrade", ar: "قبل تحديث", fa: "پیش از به‌روزرسانی" },
  showOlder: {
    en: "Show older ({count, number})",
    ar: "عرض الأقدم ({count, number})",
    fa: "نمایش قدیمی‌ترها ({count, number})",
  },
  restoreThat: {
    en: "Restore the backup of {time}",
    ar: "استعادة نسخة {time}",
    fa: "بازیابی پشتیبان {time}",
  },
  file: { en: "File", ar: "الملف", fa: "فایل" },
  replace: { en: "Replace it", ar: "استبدالها", fa: "جایگزین شود" },
  next: { en: "Next", ar: "التالي", fa: "بعدی" },
  checkedFirst: {
    en: "You see what it holds before anything changes.",
    ar: "سترى ما فيها قبل أن يتغيّر شيء.",
    fa: "پیش از هر تغییری می‌بینید که چه در آن است.",
  },
  holds: {
    en: "The backup of {time} holds {count, plural, one {# memory} other {# memories}}.",
    ar: "في نسخة {time} {count, plural, zero {لا ذكريات} one {ذكرى واحدة} two {ذكريان} few {ما مجموعه # ذكريات} other {ما مجموعه # ذكرى}}.",
    fa: "پشتیبان {time} شامل {count, number} خاطره است.",
  },
  willErase: {
    en: "The backup has these as forgotten, so they are erased here for good",
    ar: "هذه منسية في النسخة، فتُمحى هنا نهائيًا",
    fa: "این‌ها در پشتیبان فراموش شده‌اند، پس اینجا برای همیشه پاک می‌شوند",
  },
  eraseAndRestore: { en: "Erase and restore", ar: "محو واستعادة", fa: "پاک‌کردن و بازیابی" },
  ownFile: { en: "A file of your own", ar: "ملف خاص بك", fa: "فایلی برای خودتان" },
  ownFileMeaning: {
    en: "Every memory and its history, to keep on another disk. Agents can go on working meanwhile.",
    ar: "كل ذكرى وسجلها، لتحفظها على قرص آخر. يواصل الوكلاء عملهم في الأثناء.",
    fa: "همهٔ خاطره‌ها و تاریخچهٔ آن‌ها، برای نگه‌داری روی دیسکی دیگر. عامل‌ها در این میان به کارشان ادامه می‌دهند.",
  },
  backUp: { en: "Back up", ar: "نسخ احتياطي", fa: "پشتیبان‌گیری" },
  backupTitle: { en: "Make a backup", ar: "إنشاء نسخة احتياطية", fa: "گرفتن پشتیبان" },
  backupHint: {
    en: "It is not encrypted, and what you forget later stays in it. Keep it somewhere private.",
    ar: "النسخة غير مشفّرة، وما تنساه لاحقًا يبقى فيها. احفظها في مكان خاص.",
    fa: "رمزگذاری نمی‌شود و آنچه بعداً فراموش کنید در آن می‌ماند. جای امنی نگهش دارید.",
  },
  backedUp: {
    en: "Backed up {count, plural, one {# memory} other {# memories}} to {path}",
    ar: "{count, plural, zero {حُفظت نسخة فارغة} one {نُسخت ذكرى واحدة} two {نُسخت ذكريان} few {نُسخت # ذكريات} other {نُسخت # ذكرى}} في {path}",
    fa: "پشتیبان {count, number} خاطره در {path} ذخیره شد",
  },
  restore: { en: "Restore", ar: "استعادة", fa: "بازیابی" },
  restoreTitle: { en: "Restore a backup", ar: "استعادة نسخة احتياطية", fa: "بازیابی پشتیبان" },
  restoreMeaning: {
    en: "The backup is merged with what is here, and later changes stand. What this vault has forgotten stays forgotten.",
    ar: "تُدمَج النسخة مع الموجود هنا، وتبقى التغييرات اللاحقة. وما نسيته هذه الخزنة يبقى منسيًا.",
    fa: "پشتیبان با آنچه اینجاست ادغام می‌شود و تغییرهای بعدی می‌مانند. آنچه این گنجینه فراموش کرده فراموش‌شده می‌ماند.",
  },
  mayReturn: {
    en: "What you forgot in another vault after this backup was made, such as on a laptop that this one replaces, comes back.",
    ar: "أما ما نسيته في خزنة أخرى بعد إنشاء النسخة، كحاسوب حلّ هذا محله، فيعود.",
    fa: "آنچه پس از ساخت این پشتیبان در گنجینهٔ دیگری فراموش کرده‌اید، مثلاً روی لپ‌تاپ پیشینتان، برمی‌گردد.",
  },
  restoreHint: {
    en: "Agents get the access that it records, unless you set theirs here. Laptops are not paired again.",
    ar: "ينال الوكلاء الصلاحيات المسجّلة فيها ما لم تحدّدها هنا. ولا يُعاد اقتران الحواسيب.",
    fa: "عامل‌ها دسترسی ثبت‌شده در آن را می‌گیرند، مگر اینجا تعیینش کرده باشید. لپ‌تاپ‌ها دوباره جفت نمی‌شوند.",
  },
  mergedIn: {
    en: "Merged in the backup of {time}.",
    ar: "دُمجت نسخة {time}.",
    fa: "پشتیبان {time} ادغام شد.",
  },
  restored: { en: "Memories restored", ar: "ذكريات استُعيدت", fa: "خاطره‌های بازیابی‌شده" },
  unchanged: { en: "Already here", ar: "موجودة أصلًا", fa: "از پیش موجود" },
  still_forgotten: {
    en: "Forgotten since, and not brought back",
    ar: "نُسيت بعدها ولم تُستعَد",
    fa: "بعداً فراموش شده و برنگشته",
  },
  erased: {
    en: "Erased here, as the backup has them as forgotten",
    ar: "مُحيت هنا لأنها منسية في النسخة",
    fa: "اینجا پاک شد، چون در پشتیبان فراموش شده بود",
  },
  expired: {
    en: "Older than the journal is kept for",
    ar: "أقدم من مدة حفظ اليوميات",
    fa: "قدیمی‌تر از مدت نگه‌داری روزنگار",
  },
  unreadable: {
    en: "Damaged before the backup, and left out",
    ar: "تلفت قبل النسخ فتُركت",
    fa: "پیش از پشتیبان‌گیری خراب بوده و کنار گذاشته شد",
  },
});
