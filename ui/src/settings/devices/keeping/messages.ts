import type { KeptArea, KeptState } from "../../../lib/bindings.ts";
import { listOf } from "../../../lib/format.ts";
import { isolated, translator, wordsOf } from "../../../lib/i18n.svelte.ts";

const MOST_NAMED = 6;

export const t = translator({
  title: { en: "What is kept where", ar: "ما يُحفظ وأين", fa: "چه چیزی کجا می‌ماند" },
  meaning: {
    en: "A laptop that is left out learns nothing of a project, not even its name. Click a cell to change it.",
    ar: "الحاسوب المستثنى لا يعرف شيئًا عن المشروع، ولا حتى اسمه. انقر خانة لتغييرها.",
    fa: "لپ‌تاپی که کنار گذاشته شود از پروژه هیچ نمی‌داند، حتی نامش را. برای تغییر، روی خانه‌ای کلیک کنید.",
  },
  what: { en: "Memories", ar: "الذكريات", fa: "خاطره‌ها" },
  thisLaptop: { en: "This laptop", ar: "هذا الحاسوب", fa: "همین لپ‌تاپ" },
  laterLaptops: { en: "Laptops paired later", ar: "ما يُقرن لاحقًا", fa: "لپ‌تاپ‌های بعدی" },
  preferences: { en: "Preferences and rules", ar: "التفضيلات والقواعد", fa: "ترجیح‌ها و قاعده‌ها" },
  always: { en: "Always on every laptop", ar: "على كل حاسوب دائمًا", fa: "همیشه روی همهٔ لپ‌تاپ‌ها" },
  aboutMe: { en: "About me", ar: "عنّي", fa: "دربارهٔ من" },
  history: { en: "Imported history", ar: "السجل المستورد", fa: "تاریخچهٔ واردشده" },
  newProjects: { en: "New projects", ar: "المشاريع الجديدة", fa: "پروژه‌های تازه" },
  begunHere: {
    en: "Those that you begin on this laptop",
    ar: "التي تبدؤها على هذا الحاسوب",
    fa: "آن‌هایی که روی همین لپ‌تاپ آغاز می‌کنید",
  },
  memories: {
    en: "{count, plural, =0 {No memories} one {# memory} other {# memories}}",
    ar: "{count, plural, =0 {لا ذكريات} one {ذكرى واحدة} two {ذكريان} few {# ذكريات} other {# ذكرى}}",
    fa: "{count, plural, =0 {بدون خاطره} other {# خاطره}}",
  },
  cell: { en: "{what} on {laptop}", ar: "{what} على {laptop}", fa: "{what} روی {laptop}" },
  cellLater: {
    en: "{what} on laptops that are paired later",
    ar: "{what} على الحواسيب التي تُقرن لاحقًا",
    fa: "{what} روی لپ‌تاپ‌هایی که بعدا جفت می‌شوند",
  },
  onlyHere: { en: "Only on this laptop", ar: "على هذا الحاسوب فقط", fa: "فقط روی همین لپ‌تاپ" },
  leftOut: {
    en: "Change it on a laptop that keeps it",
    ar: "غيّره على حاسوب يحفظه",
    fa: "آن را روی لپ‌تاپی که نگهش می‌دارد تغییر دهید",
  },
  phraseBringsAll: {
    en: "If every laptop were lost, the recovery phrase would bring all of this back.",
    ar: "إن فُقدت كل الحواسيب أعادت عبارة الاستعادة هذا كله.",
    fa: "اگر همهٔ لپ‌تاپ‌ها از دست بروند، عبارت بازیابی همهٔ این‌ها را بازمی‌گرداند.",
  },
  phraseBringsSome: {
    en: "If every laptop were lost, the recovery phrase would bring back all of this but {names}. Keep a backup of what it would not.",
    ar: "إن فُقدت كل الحواسيب أعادت عبارة الاستعادة هذا كله عدا {names}. احتفظ بنسخة احتياطية مما لا تعيده.",
    fa: "اگر همهٔ لپ‌تاپ‌ها از دست بروند، عبارت بازیابی همه را جز {names} بازمی‌گرداند. از آنچه بازنمی‌گردد پشتیبان بگیرید.",
  },
  noPhrase: {
    en: "There is no recovery phrase, so only a backup would bring anything back if every laptop were lost.",
    ar: "لا توجد عبارة استعادة، فلن يعيد شيئًا إن فُقدت كل الحواسيب إلا نسخة احتياطية.",
    fa: "عبارت بازیابی وجود ندارد؛ پس اگر همهٔ لپ‌تاپ‌ها از دست بروند، تنها نسخهٔ پشتیبان چیزی را بازمی‌گرداند.",
  },
  askErase: {
    en: "Erase {what} from {laptops}?",
    ar: "أتمحو {what} من {laptops}؟",
    fa: "{what} از {laptops} پاک شود؟",
  },
  eraseMeaning: {
    en: "It goes at the next sync, from the automatic backups there too, once a laptop that keeps it has taken in the last changes. The other copies stay.",
    ar: "يُمحى عند المزامنة التالية، ومن النسخ الاحتياطية التلقائية هناك أيضًا، بعد أن يستلم حاسوب يحفظه آخر التغييرات. تبقى النسخ الأخرى.",
    fa: "در همگام‌سازی بعدی، پس از آنکه لپ‌تاپی که نگهش می‌دارد آخرین تغییرها را گرفت، پاک می‌شود؛ از پشتیبان‌های خودکار آنجا هم. نسخه‌های دیگر می‌مانند.",
  },
  erase: { en: "Erase", ar: "محو", fa: "پاک کردن" },
  askSend: {
    en: "Send {what} to {laptops}?",
    ar: "أترسل {what} إلى {laptops}؟",
    fa: "{what} به {laptops} فرستاده شود؟",
  },
  sendMeaning: {
    en: "Its memories and journal go there at the next sync, and agents there can read them as far as their access allows.",
    ar: "تنتقل ذكرياته ويومياته إلى هناك عند المزامنة التالية، ويقرؤها الوكلاء هناك بقدر صلاحياتهم.",
    fa: "خاطره‌ها و روزنگارش در همگام‌سازی بعدی به آنجا می‌روند و عامل‌های آنجا در حد دسترسی‌شان آن‌ها را می‌خوانند.",
  },
  send: { en: "Send", ar: "إرسال", fa: "فرستادن" },
  leavesRecovery: {
    en: "The recovery phrase will no longer bring it back.",
    ar: "لن تعيده عبارة الاستعادة بعد الآن.",
    fa: "عبارت بازیابی دیگر آن را بازنمی‌گرداند.",
  },
  pairWith: { en: "Pair with {name}?", ar: "أتقترن مع {name}؟", fa: "با {name} جفت شود؟" },
  pairIntro: {
    en: "Nothing is sent until you have answered on both laptops. What may {name} have of this one’s memories?",
    ar: "لا يُرسل شيء حتى تجيب على الحاسوبين. ما الذي يحصل عليه {name} من ذكريات هذا الحاسوب؟",
    fa: "تا روی هر دو لپ‌تاپ پاسخ ندهید چیزی فرستاده نمی‌شود. {name} از خاطره‌های این لپ‌تاپ چه داشته باشد؟",
  },
  sharing: { en: "What it gets", ar: "ما يحصل عليه", fa: "آنچه می‌گیرد" },
  everything: { en: "Everything", ar: "كل شيء", fa: "همه‌چیز" },
  everythingMeaning: {
    en: "About me and every project, later ones too.",
    ar: "«عنّي» وكل المشاريع، واللاحقة أيضًا.",
    fa: "«دربارهٔ من» و همهٔ پروژه‌ها، بعدی‌ها هم.",
  },
  everythingBut: {
    en: "Later projects too, but not what you keep on some laptops only: {names}.",
    ar: "والمشاريع اللاحقة أيضًا، عدا ما تحفظه على بعض الحواسيب فقط: {names}.",
    fa: "پروژه‌های بعدی هم، جز آنچه فقط روی برخی لپ‌تاپ‌ها نگه می‌دارید: {names}.",
  },
  only: {
    en: "Only preferences, and what I tick",
    ar: "التفضيلات وما أحدده فقط",
    fa: "فقط ترجیح‌ها و آنچه علامت می‌زنم",
  },
  onlyMeaning: {
    en: "For a work laptop and a home one. It learns nothing of the rest.",
    ar: "لحاسوب عمل وآخر منزلي. لا يعرف شيئًا عن الباقي.",
    fa: "برای یک لپ‌تاپ کار و یک لپ‌تاپ خانه. از بقیه هیچ نمی‌داند.",
  },
  laterProjects: {
    en: "Projects that I begin later",
    ar: "المشاريع التي أبدؤها لاحقًا",
    fa: "پروژه‌هایی که بعدا آغاز می‌کنم",
  },
  untickedLeavesRecovery: {
    en: "The recovery phrase will not bring back what you leave unticked.",
    ar: "لن تعيد عبارة الاستعادة ما تتركه بلا تحديد.",
    fa: "عبارت بازیابی آنچه را علامت نزنید بازنمی‌گرداند.",
  },
  more: { en: "{count} more", ar: "{count} غيرها", fa: "{count} مورد دیگر" },
  grantsChange: {
    en: "Paired laptops share agents’ access, so this changes here",
    ar: "تتشارك الحواسيب المقترنة صلاحياتها، فتتغير هذه هنا",
    fa: "لپ‌تاپ‌های جفت‌شده دسترسی‌های مشترک دارند، پس این‌ها اینجا تغییر می‌کنند",
  },
  withoutGrant: {
    en: "Agents that are not listed",
    ar: "الوكلاء بلا صلاحية محددة",
    fa: "عامل‌های بدون دسترسیِ تعیین‌شده",
  },
  levelBecomes: {
    en: "from {before} to {after}",
    ar: "من «{before}» إلى «{after}»",
    fa: "از «{before}» به «{after}»",
  },
  getsLimited: { en: "limited to some projects", ar: "يُقصر على بعض المشاريع", fa: "محدود به برخی پروژه‌ها" },
  limitedByBoth: {
    en: "limited to the projects that both allow",
    ar: "يُقصر على المشاريع التي يسمح بها الاثنان",
    fa: "محدود به پروژه‌هایی که هر دو اجازه می‌دهند",
  },
  losesPersonal: {
    en: "loses personal memories",
    ar: "يفقد الذكريات الشخصية",
    fa: "خاطره‌های شخصی را از دست می‌دهد",
  },
  losesJournal: { en: "loses the journal", ar: "يفقد اليوميات", fa: "روزنگار را از دست می‌دهد" },
  getsJournal: { en: "gets the journal", ar: "يحصل على اليوميات", fa: "روزنگار را می‌گیرد" },
  pair: { en: "Pair", ar: "اقتران", fa: "جفت کردن" },
  waitingFor: {
    en: "Waiting for the answer on {name}…",
    ar: "في انتظار الإجابة على {name}…",
    fa: "در انتظار پاسخ روی {name}…",
  },
});

/** Under a cell, where a tick alone would not be the whole truth. */
export const STATE_NOTES: Partial<Record<KeptState, string>> = wordsOf({
  offered: { en: "Not received yet", ar: "لم يصل بعد", fa: "هنوز نرسیده" },
  erasing: { en: "Yet to be erased", ar: "لم يُمحَ بعد", fa: "هنوز پاک نشده" },
  own: { en: "Has its own", ar: "لديه ما يخصه", fa: "مال خودش را دارد" },
});

export function titleOf({ area, name }: KeptArea) {
  return area.kind === "project"
    ? (name ?? area.project_id)
    : t(area.kind === "history" ? "history" : "aboutMe");
}

/** Each keeps its own direction in the sentence. */
export function namesOf(names: string[]) {
  const count = names.length - MOST_NAMED;
  const shown = count > 1 ? [...names.slice(0, MOST_NAMED), t("more", { count })] : names;
  return listOf(shown.map(isolated));
}

export function keyOf({ area }: KeptArea) {
  return area.kind === "project" ? `project ${area.project_id}` : area.kind;
}
