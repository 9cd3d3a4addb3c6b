import type { ProjectRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const PROJECT: Record<ProjectRefusal["reason"], Translations> = {
  not_project_folder: {
    en: "{path} is not a project's folder. Give its folder or its git remote.",
    ar: "{path} ليس مجلد مشروع. اكتب مجلده أو عنوان مستودعه.",
    fa: "{path} پوشهٔ یک پروژه نیست. پوشه یا نشانی مخزنش را بدهید.",
  },
  ambiguous: {
    en: "Several projects have that name: {projects}. Give the one that you mean in full.",
    ar: "لعدة مشاريع هذا الاسم: {projects}. اكتب الذي تقصده كاملًا.",
    fa: "چند پروژه این نام را دارند: {projects}. آن را که می‌خواهید کامل بنویسید.",
  },
  unknown: {
    en: "There is no project {project}. Choose one from the list.",
    ar: "لا يوجد مشروع {project}. اختر واحدًا من القائمة.",
    fa: "پروژهٔ {project} وجود ندارد. یکی را از فهرست انتخاب کنید.",
  },
  already_one: {
    en: "These are one project already.",
    ar: "هذان مشروع واحد أصلًا.",
    fa: "این دو از پیش یک پروژه‌اند.",
  },
  not_merged: {
    en: "That project is not part of another, so there is nothing to undo.",
    ar: "هذا المشروع ليس جزءًا من غيره، فلا شيء يُلغى.",
    fa: "این پروژه بخشی از پروژهٔ دیگری نیست، پس چیزی برای لغو نیست.",
  },
  nothing_to_answer: {
    en: "That was answered meanwhile, or the remote was changed back.",
    ar: "أُجيب عن هذا في الأثناء، أو أُعيد عنوان المستودع كما كان.",
    fa: "در این فاصله به آن پاسخ داده شد، یا نشانی مخزن به حالت قبل برگشت.",
  },
  merge_unconfirmed: { en: "Nothing was merged.", ar: "لم يُدمج شيء.", fa: "چیزی ادغام نشد." },
  inherited: {
    en: "This fact belongs to the project that the repository was before.",
    ar: "هذه المعلومة للمشروع الذي كانه المستودع من قبل.",
    fa: "این دانسته از آنِ پروژهٔ پیشین این مخزن است.",
  },
  default_too_high: {
    en: "A new agent can at most read. Give more in its own row.",
    ar: "أقصى ما للوكيل الجديد القراءة. امنحه أكثر من صفّه.",
    fa: "عامل تازه حداکثر می‌تواند بخواند. دسترسی بیشتر را در ردیف خودش بدهید.",
  },
  agent_exists: {
    en: "That agent is in the list already ({agent}), and was left as it is. Change its access in its own row.",
    ar: "هذا الوكيل في القائمة أصلًا ({agent})، وقد تُرك كما هو. غيّر صلاحيته من صفّه.",
    fa: "این عامل از پیش در فهرست است ({agent}) و دست‌نخورده ماند. دسترسی‌اش را در ردیف خودش تغییر دهید.",
  },
  higher_on_one_laptop: {
    en: "An agent can only have less on one laptop. Raise its access for all of them, and lower it on the others.",
    ar: "لا يمكن أن تكون صلاحية الوكيل على حاسوب واحد إلا أدنى. ارفعها على الحواسيب كلها، ثم اخفضها على البقية.",
    fa: "دسترسی عامل روی یک لپ‌تاپ فقط می‌تواند کمتر باشد. آن را برای همه بالا ببرید و روی بقیه پایین بیاورید.",
  },
  unknown_agent: {
    en: "{agent} has been removed already.",
    ar: "أُزيل {agent} من قبل.",
    fa: "{agent} پیش‌تر برداشته شده است.",
  },
};
