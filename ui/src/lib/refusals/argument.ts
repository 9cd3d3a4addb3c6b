import type { ArgumentRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const ARGUMENT: Record<ArgumentRefusal["reason"], Translations> = {
  missing: {
    en: "The field {field} is missing.",
    ar: "الحقل {field} ناقص.",
    fa: "فیلد {field} نیامده است.",
  },
  not_text: {
    en: "The field {field} must be text.",
    ar: "يجب أن يكون الحقل {field} نصًا.",
    fa: "فیلد {field} باید متن باشد.",
  },
  not_number: {
    en: "The field {field} must be a number.",
    ar: "يجب أن يكون الحقل {field} عددًا.",
    fa: "فیلد {field} باید عدد باشد.",
  },
  not_count: {
    en: "The field {field} must be a whole number from one up.",
    ar: "يجب أن يكون الحقل {field} عددًا صحيحًا موجبًا.",
    fa: "فیلد {field} باید عدد صحیح مثبت باشد.",
  },
  not_list: {
    en: "The field {field} must be a list of texts.",
    ar: "يجب أن يكون الحقل {field} قائمة نصوص.",
    fa: "فیلد {field} باید فهرستی از متن‌ها باشد.",
  },
  not_object: {
    en: "The field {field} must be a JSON object.",
    ar: "يجب أن يكون الحقل {field} كائن JSON.",
    fa: "فیلد {field} باید یک شیء JSON باشد.",
  },
  not_among: {
    en: "The field {field} takes one of these: {choices}.",
    ar: "يقبل الحقل {field} واحدة من هذه القيم: {choices}.",
    fa: "فیلد {field} یکی از این‌ها را می‌پذیرد: {choices}.",
  },
  not_shelf_life: {
    en: "Its shelf life cannot be read. Give a time, a file to watch, or neither.",
    ar: "تعذّرت قراءة مدة صلاحيته. حدّد مدة أو ملفًا للمراقبة، أو اتركهما.",
    fa: "مدت اعتبارش خوانده نشد. یک مدت یا فایلی برای پایش بدهید، یا هیچ‌کدام.",
  },
};
