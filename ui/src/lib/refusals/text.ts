import type { TextRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

// The editor's fields. Any other dialog has only one.
const FIELD = {
  en: "{field, select, fact {The fact} subject {The subject} topic {The topic} tag {A tag} other {This text}}",
  ar: "{field, select, fact {نص المعلومة} subject {حقل الموضوع} topic {حقل الباب} tag {أحد الوسوم} other {هذا النص}}",
  fa: "{field, select, fact {متن دانسته} subject {موضوع} topic {سرفصل} tag {یکی از برچسب‌ها} other {این متن}}",
};

export const TEXT: Record<TextRefusal["reason"], Translations> = {
  too_long: {
    en: `${FIELD.en} is {size, number} bytes long, and the limit is {limit, number}. Shorten it.`,
    ar: `${FIELD.ar} طوله بالبايت {size, number}، والحد {limit, number}. اختصره.`,
    fa: `${FIELD.fa} {size, number} بایت است و حد آن {limit, number} بایت. کوتاهش کنید.`,
  },
  not_one_line: {
    en: "Write something, on one line.",
    ar: "اكتب شيئًا، في سطر واحد.",
    fa: "چیزی بنویسید، در یک خط.",
  },
  holds_secret: {
    en: `${FIELD.en} seems to hold {kind, select, password {a password} pin {a PIN} private_key {a private key} recovery_code {a recovery code or phrase} url_password {an address with a password} other {a key or token}}. Secrets are never stored: say where it is kept instead.`,
    ar: `يبدو أن ${FIELD.ar} يحتوي على {kind, select, password {كلمة مرور} pin {رقم سري} private_key {مفتاح خاص} recovery_code {رمز استرداد أو عبارة استرداد} url_password {عنوان فيه كلمة مرور} other {مفتاح أو رمز وصول}}. الأسرار لا تُخزَّن أبدًا: اذكر مكان حفظ السر بدلًا منه.`,
    fa: `به نظر می‌رسد ${FIELD.fa} {kind, select, password {یک گذرواژه} pin {یک پین} private_key {یک کلید خصوصی} recovery_code {یک کد یا عبارت بازیابی} url_password {یک نشانی همراه با گذرواژه} other {یک کلید یا توکن}} در خود دارد. رازها هرگز ذخیره نمی‌شوند: به‌جایش بنویسید کجا نگهداری می‌شود.`,
  },
  holds_hidden: {
    en: `${FIELD.en} holds {kind, select, control_code {a control code} direction_override {a direction override} annotation {an annotation character} stray_selector {a stray variation selector} tag {a tag character} other {a run of invisible characters}}, which cannot be seen. Type it again instead of pasting it.`,
    ar: `${FIELD.ar} يحتوي على ما لا يُرى: {kind, select, control_code {رمز تحكم} direction_override {محرف يفرض اتجاه الكتابة} annotation {محرف حاشية} stray_selector {محدِّد شكل زائد} tag {محرف وسم} other {سلسلة من المحارف الخفية}}. اكتبه من جديد بدل لصقه.`,
    fa: `${FIELD.fa} {kind, select, control_code {یک کد کنترلی} direction_override {یک نویسهٔ تحمیل جهت} annotation {یک نویسهٔ حاشیه‌نویسی} stray_selector {یک گزینشگر شکلِ اضافی} tag {یک نویسهٔ برچسب} other {رشته‌ای از نویسه‌های نامرئی}} دارد که دیده نمی‌شود. به‌جای چسباندن، دوباره تایپش کنید.`,
  },
  query_too_long: {
    en: "A search takes up to {limit, number} bytes. Shorten it.",
    ar: "أقصى طول للبحث بالبايت {limit, number}. اختصره.",
    fa: "جست‌وجو حداکثر {limit, number} بایت می‌پذیرد. کوتاهش کنید.",
  },
};
