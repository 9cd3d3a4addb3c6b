import type { VaultRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const VAULT: Record<VaultRefusal["reason"], Translations> = {
  busy: {
    en: "Another program is writing to the vault. Try again in a moment.",
    ar: "برنامج آخر يكتب في الخزنة. أعد المحاولة بعد قليل.",
    fa: "برنامهٔ دیگری در حال نوشتن در گنجینه است. کمی بعد دوباره تلاش کنید.",
  },
  newer: {
    en: "A newer version of Vouchsafe wrote this vault, and nothing was changed. Upgrade Vouchsafe.",
    ar: "كتب هذه الخزنةَ إصدارٌ أحدث من Vouchsafe، ولم يتغيّر شيء. حدّث Vouchsafe.",
    fa: "این گنجینه را نسخهٔ تازه‌تری از Vouchsafe نوشته است و چیزی تغییر نکرد. Vouchsafe را به‌روز کنید.",
  },
  corrupt: {
    en: "The vault's file is damaged, and was left as it is. Run the doctor to see how to mend it.",
    ar: "ملف الخزنة تالف، وقد تُرك كما هو. شغّل الفحص لتعرف كيف تصلحه.",
    fa: "فایل گنجینه آسیب دیده و دست‌نخورده مانده است. عیب‌یابی را اجرا کنید تا راه ترمیم را ببینید.",
  },
  disk_full: {
    en: "The vault's disk is full. Free some space; what was saved before is safe.",
    ar: "قرص الخزنة ممتلئ. حرّر بعض المساحة؛ ما حُفظ سابقًا سليم.",
    fa: "دیسک گنجینه پر است. کمی جا باز کنید؛ آنچه پیش‌تر ذخیره شده سالم است.",
  },
  read_only: {
    en: "The vault is read-only. Make its folder and files writable.",
    ar: "الخزنة للقراءة فقط. اسمح بالكتابة في مجلدها وملفاتها.",
    fa: "گنجینه فقط‌خواندنی است. پوشه و فایل‌هایش را قابل نوشتن کنید.",
  },
  disk_failed: {
    en: "The vault's disk failed to read or write. Check the disk, and any quota on it.",
    ar: "فشل قرص الخزنة في القراءة أو الكتابة. افحص القرص وأي حصة مفروضة عليه.",
    fa: "خواندن یا نوشتن روی دیسک گنجینه ناموفق بود. دیسک و سهمیهٔ آن را بررسی کنید.",
  },
  replaced: {
    en: "The vault was moved or replaced while it was open. Try again, or restart the app.",
    ar: "نُقلت الخزنة أو استُبدلت وهي مفتوحة. أعد المحاولة، أو أعد تشغيل التطبيق.",
    fa: "گنجینه هنگامی که باز بود جابه‌جا یا جایگزین شد. دوباره تلاش کنید یا برنامه را دوباره اجرا کنید.",
  },
  backups_unwritable: {
    en: "The vault's automatic backups cannot be written: {cause}. Check the folder {folder}.",
    ar: "تعذّرت كتابة النسخ التلقائية للخزنة: {cause}. افحص المجلد {folder}.",
    fa: "پشتیبان‌های خودکار گنجینه نوشته نمی‌شوند: {cause}. پوشهٔ {folder} را بررسی کنید.",
  },
  unavailable: {
    en: "The vault cannot be used: {cause}. Try again, or run the doctor.",
    ar: "تعذّر استخدام الخزنة: {cause}. أعد المحاولة، أو شغّل الفحص.",
    fa: "گنجینه قابل استفاده نیست: {cause}. دوباره تلاش کنید یا عیب‌یابی را اجرا کنید.",
  },
  document_refused: {
    en: "Nothing was changed, as the record would be too large, or comes from a newer version.",
    ar: "لم يتغيّر شيء، لأن السجل سيصير أكبر من الحد، أو لأنه من إصدار أحدث.",
    fa: "چیزی تغییر نکرد، چون رکورد بیش از حد بزرگ می‌شد یا از نسخهٔ تازه‌تری است.",
  },
  owner_required: {
    en: "This needs the window, or your own terminal.",
    ar: "يتطلب هذا النافذةَ أو طرفيتك أنت.",
    fa: "این کار به پنجره یا پایانهٔ خودتان نیاز دارد.",
  },
  service_not_running: {
    en: "Vouchsafe's background work has stopped. If this lasts, restart the app.",
    ar: "توقّف عمل Vouchsafe في الخلفية. إن استمر ذلك فأعد تشغيل التطبيق.",
    fa: "کار پس‌زمینهٔ Vouchsafe متوقف شده است. اگر ادامه داشت، برنامه را دوباره اجرا کنید.",
  },
};
