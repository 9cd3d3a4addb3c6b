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
  wrong_state: {
    en: "{condition, select, conflict {This memory is in a conflict. Settle that in Review first.} journal_entry {That cannot be done to a journal entry.} candidate {This memory is waiting in Review. Approve or reject it.} current {That cannot be done to a Current memory.} stale {This memory is stale. Confirm it first.} superseded {This memory was replaced. Use the one that replaced it, or add its words again.} retired {This memory is retired. Restore it first.} other {This memory was rejected. Restore it first.}}",
    ar: "{condition, select, conflict {هذه الذكرى في تعارض. احسمه في المراجعة أولًا.} journal_entry {لا يمكن فعل ذلك بقيد في اليوميات.} candidate {هذه الذكرى تنتظر في المراجعة. اعتمدها أو ارفضها.} current {لا يمكن فعل ذلك بذكرى سارية.} stale {هذه الذكرى متقادمة. أكّدها أولًا.} superseded {استُبدلت هذه الذكرى. استعمل التي حلّت محلها، أو أضف نصها من جديد.} retired {هذه الذكرى مؤرشفة. استعدها أولًا.} other {رُفضت هذه الذكرى. استعدها أولًا.}}",
    fa: "{condition, select, conflict {این خاطره در تعارض است. نخست آن را در بازبینی حل کنید.} journal_entry {این کار با یادداشت روزنگار شدنی نیست.} candidate {این خاطره در بازبینی منتظر است. آن را تأیید یا رد کنید.} current {این کار با خاطرهٔ معتبر شدنی نیست.} stale {این خاطره کهنه است. نخست درستی‌اش را تأیید کنید.} superseded {این خاطره جایگزین شده است. از جایگزینش استفاده کنید یا متنش را دوباره بیفزایید.} retired {این خاطره بایگانی شده است. نخست آن را بازگردانید.} other {این خاطره رد شده است. نخست آن را بازگردانید.}}",
  },
  replaces_candidate: {
    en: "A proposal cannot be replaced. Edit or reject it in Review.",
    ar: "لا يمكن استبدال مقترح. عدّله أو ارفضه في المراجعة.",
    fa: "پیشنهاد را نمی‌توان جایگزین کرد. آن را در بازبینی ویرایش یا رد کنید.",
  },
};
