import type { DraftRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const DRAFT: Record<DraftRefusal["reason"], Translations> = {
  empty_fact: {
    en: "The fact is empty. Say what to remember.",
    ar: "المعلومة فارغة. اكتب ما تريد تذكّره.",
    fa: "دانسته خالی است. بنویسید چه چیزی به خاطر سپرده شود.",
  },
  confidence_out_of_range: {
    en: "Confidence must be from zero to one.",
    ar: "يجب أن تكون درجة الثقة بين الصفر والواحد.",
    fa: "میزان اطمینان باید بین صفر و یک باشد.",
  },
  too_many_tags: {
    en: "A memory takes up to {limit, number} tags. Drop some.",
    ar: "الحد الأقصى لعدد الوسوم هو {limit, number}. احذف بعضها.",
    fa: "حداکثر {limit, number} برچسب می‌توان گذاشت. چند تا را بردارید.",
  },
  too_many_cues: {
    en: "A memory takes up to {count, number} cues, of {bytes, number} bytes in all. Drop or shorten some.",
    ar: "الحد الأقصى لعدد عبارات التذكير هو {count, number}، ولمجموع حجمها {bytes, number} بايت. احذف بعضها أو اختصره.",
    fa: "حداکثر {count, number} سرنخ و در مجموع {bytes, number} بایت می‌توان گذاشت. چند تا را بردارید یا کوتاه کنید.",
  },
  too_many_triggers: {
    en: "A memory applies to up to {limit, number} paths and as many commands. Drop some.",
    ar: "الحد الأقصى لعدد المسارات هو {limit, number}، وكذلك الأوامر. احذف بعضها.",
    fa: "حداکثر {limit, number} مسیر و به همین تعداد فرمان می‌توان گذاشت. چند تا را بردارید.",
  },
  path_outside_project: {
    en: "Write each path from the project’s root, such as src/api/**.",
    ar: "اكتب كل مسار بدءًا من جذر المشروع، مثل \u2066src/api/**\u2069.",
    fa: "هر مسیر را از ریشهٔ پروژه بنویسید، مانند \u2066src/api/**\u2069.",
  },
  nothing_to_ask_before: {
    en: "To be asked first, name a command or a path.",
    ar: "لكي تُسأل أولًا، حدّد أمرًا أو مسارًا.",
    fa: "برای این‌که اول از شما پرسیده شود، فرمان یا مسیری را مشخص کنید.",
  },
  not_for_every_project: {
    en: "Only a rule or a decision can apply to every project. Choose one of those types, or another scope.",
    ar: "لا يسري على كل المشاريع إلا قاعدة أو قرار. اختر أحد هذين النوعين، أو نطاقًا آخر.",
    fa: "فقط قاعده یا تصمیم می‌تواند برای همهٔ پروژه‌ها باشد. یکی از این دو نوع، یا دامنهٔ دیگری را انتخاب کنید.",
  },
  needs_project: {
    en: "This scope needs a project. Choose one, or another scope.",
    ar: "يحتاج هذا النطاق إلى مشروع. اختر مشروعًا، أو نطاقًا آخر.",
    fa: "این دامنه به پروژه نیاز دارد. یک پروژه یا دامنهٔ دیگری را انتخاب کنید.",
  },
  needs_workflow: {
    en: "This scope needs a workflow. Name one, or choose another scope.",
    ar: "يحتاج هذا النطاق إلى سير عمل. سمِّه، أو اختر نطاقًا آخر.",
    fa: "این دامنه به گردش کار نیاز دارد. نامش را بنویسید یا دامنهٔ دیگری را انتخاب کنید.",
  },
  needs_agent: {
    en: "This scope needs an agent. Name one, or choose another scope.",
    ar: "يحتاج هذا النطاق إلى وكيل. سمِّه، أو اختر نطاقًا آخر.",
    fa: "این دامنه به عامل نیاز دارد. نامش را بنویسید یا دامنهٔ دیگری را انتخاب کنید.",
  },
  unused_identity: {
    en: "This scope takes no {identity, select, project {project} workflow {workflow} other {agent}}. Leave it out, or choose another scope.",
    ar: "لا يقبل هذا النطاق {identity, select, project {مشروعًا} workflow {سير عمل} other {وكيلًا}}. اتركه، أو اختر نطاقًا آخر.",
    fa: "این دامنه {identity, select, project {پروژه} workflow {گردش کار} other {عامل}} نمی‌پذیرد. آن را بردارید یا دامنهٔ دیگری را انتخاب کنید.",
  },
  time_out_of_range: {
    en: "A shelf life is from one second to ten years.",
    ar: "مدة الصلاحية من ثانية واحدة إلى عشر سنوات.",
    fa: "مدت اعتبار از یک ثانیه تا ده سال است.",
  },
  time_without_unit: {
    en: "A shelf life needs a number and a unit.",
    ar: "تحتاج مدة الصلاحية إلى عدد ووحدة.",
    fa: "مدت اعتبار به عدد و واحد نیاز دارد.",
  },
};
