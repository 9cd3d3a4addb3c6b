import { translator, wordsOf } from "../lib/i18n.svelte.ts";
import { FACTS } from "../memory/messages.ts";

export const t = translator({
  told: {
    en: "You have told your agents this {times, plural, one {once} =2 {twice} other {# times}}",
    ar: "قلت هذا لوكلائك {times, plural, one {مرة واحدة} two {مرتين} few {# مرات} other {# مرة}}",
    fa: "این را {times, number} بار به عامل‌هایتان گفته‌اید",
  },
  toldBriefly: {
    en: "Said {times, plural, one {once} =2 {twice} other {# times}}",
    ar: "قيل {times, plural, one {مرة واحدة} two {مرتين} few {# مرات} other {# مرة}}",
    fa: "{times, number} بار گفته شده",
  },
  title: { en: "Review", ar: "المراجعة", fa: "بازبینی" },
  view: { en: "What to review", ar: "ما تريد مراجعته", fa: "چه چیزی بازبینی شود" },
  waiting: { en: "Waiting", ar: "بالانتظار", fa: "در انتظار" },
  expiring: { en: "Expiring soon", ar: "تنتهي قريبًا", fa: "رو به انقضا" },
  queue: { en: "Waiting for review", ar: "بانتظار المراجعة", fa: "در انتظار بازبینی" },
  groupBy: { en: "Group by", ar: "التجميع حسب", fa: "گروه‌بندی" },
  group: { en: "Group", ar: "المجموعة", fa: "گروه" },
  selectGroup: { en: "Select the whole group", ar: "تحديد المجموعة كلها", fa: "انتخاب همهٔ گروه" },
  selectNone: { en: "Select none", ar: "إلغاء تحديد الكل", fa: "لغو انتخاب همه" },
  foldGroup: { en: "Fold the group", ar: "طيّ المجموعة", fa: "بستن گروه" },
  unfoldAll: { en: "Unfold all groups", ar: "فتح كل المجموعات", fa: "بازکردن همهٔ گروه‌ها" },
  unfoldOne: {
    en: "Unfold a group to review what is in it.",
    ar: "افتح مجموعة لتراجع ما فيها.",
    fa: "گروهی را باز کنید تا محتوایش را بازبینی کنید.",
  },
  versions: {
    en: "{count, plural, one {# version} other {# versions}}",
    ar: "{count, plural, two {صيغتان} few {# صيغ} other {# صيغة}}",
    fa: "{count, plural, other {# نسخه}}",
  },
  replaces: { en: `Replaces ${FACTS.en}`, ar: `تستبدل ${FACTS.ar}`, fa: `جایگزین ${FACTS.fa}` },
  selectionReplaces: {
    en: `Approving them replaces ${FACTS.en}`,
    ar: `اعتمادها يستبدل ${FACTS.ar}`,
    fa: `با تأیید، ${FACTS.fa} جایگزین می‌شود`,
  },
  appliesEverywhere: {
    en: "This will apply in every project",
    ar: "ستسري هذه في كل المشاريع",
    fa: "این در همهٔ پروژه‌ها به کار می‌رود",
  },
  proposedIn: {
    en: "It was proposed in {projects}. Once you approve it, agents get it in your other projects too.",
    ar: "اقتُرحت في {projects}. وإن اعتمدتها حصل عليها الوكلاء في مشاريعك الأخرى أيضًا.",
    fa: "در {projects} پیشنهاد شده است. با تأیید شما، در پروژه‌های دیگرتان هم به عامل‌ها داده می‌شود.",
  },
  keepTo: { en: "Keep it to {project}", ar: "قصرها على {project}", fa: "فقط برای {project}" },
  keepToIt: { en: "Keep it to that project", ar: "قصرها على ذلك المشروع", fa: "فقط برای همان پروژه" },
  forEveryProject: { en: "For every project", ar: "لكل المشاريع", fa: "برای همهٔ پروژه‌ها" },
  selectionSpreads: {
    en: `Approving them takes ${FACTS.en} from one project into every project`,
    ar: `اعتمادها ينقل ${FACTS.ar} من مشروع واحد إلى كل المشاريع`,
    fa: `با تأیید، ${FACTS.fa} از یک پروژه به همهٔ پروژه‌ها می‌رود`,
  },
  similar: { en: "Similar facts", ar: "معلومات مشابهة", fa: "دانسته‌های مشابه" },
  approveInPlace: { en: "Approve in its place", ar: "اعتمادها بدلًا منها", fa: "تأیید به‌جای این" },
  whichIsRight: { en: "Which version is right?", ar: "أي صيغة هي الصحيحة؟", fa: "کدام نسخه درست است؟" },
  conflictHelp: {
    en: "These disagree, so agents get none of them until you keep one or write a new text. The rest stay in the history.",
    ar: "هذه الصيغ متعارضة، فلا يحصل الوكلاء على أي منها حتى تُبقي واحدة أو تكتب نصًا جديدًا. ويبقى غيرها في السجل.",
    fa: "این‌ها با هم نمی‌خوانند، پس تا یکی را نگه ندارید یا متنی تازه ننویسید هیچ‌کدام به عامل‌ها داده نمی‌شود. بقیه در تاریخچه می‌مانند.",
  },
  versionFrom: { en: "Version from {device}", ar: "صيغة {device}", fa: "نسخهٔ {device}" },
  keepThis: { en: "Keep this", ar: "إبقاء هذه", fa: "نگه‌داشتن این" },
  keepVersion: {
    en: "Keep the version from {device}",
    ar: "إبقاء صيغة {device}",
    fa: "نگه‌داشتن نسخهٔ {device}",
  },
  state: { en: "State", ar: "الحالة", fa: "وضعیت" },
  newText: { en: "Write a new text", ar: "كتابة نص جديد", fa: "نوشتن متنی تازه" },
  newTextHint: {
    en: "It takes their place on every laptop. They stay in the history.",
    ar: "يحلّ محلها على كل حاسوب، وتبقى هي في السجل.",
    fa: "روی همهٔ لپ‌تاپ‌ها جای آن‌ها را می‌گیرد. آن‌ها در تاریخچه می‌مانند.",
  },
  resolved: { en: "Conflict resolved.", ar: "حُلّ التعارض.", fa: "تعارض حل شد." },
  nothingWaiting: { en: "Nothing to review", ar: "لا شيء للمراجعة", fa: "چیزی برای بازبینی نیست" },
  nothingWaitingHelp: {
    en: "What agents propose, what you import, stale facts and conflicts all wait here. An agent can propose once you allow it.",
    ar: "هنا ينتظر ما يقترحه الوكلاء وما تستورده، والمعلومات المتقادمة والمتعارضة. يستطيع الوكيل الاقتراح متى سمحت له.",
    fa: "پیشنهادهای عامل‌ها، آنچه وارد می‌کنید، دانسته‌های کهنه و تعارض‌ها همه اینجا منتظر می‌مانند. عامل وقتی اجازه دهید می‌تواند پیشنهاد دهد.",
  },
  chooseRights: {
    en: "Choose what agents may do",
    ar: "اختر ما يُسمح به للوكلاء",
    fa: "تعیین اختیار عامل‌ها",
  },
  getAhead: { en: "See what runs out soon", ar: "عرض ما ينتهي قريبًا", fa: "دیدن موارد رو به انقضا" },
  nothingExpiring: {
    en: "Nothing runs out in the next two weeks",
    ar: "لا شيء ينتهي خلال الأسبوعين القادمين",
    fa: "تا دو هفتهٔ آینده چیزی منقضی نمی‌شود",
  },
  nothingExpiringHelp: {
    en: "Facts with a shelf life show here before they go stale. Give one to any fact that will not stay true.",
    ar: "تظهر هنا المعلومات ذات مدة الصلاحية قبل أن تتقادم. حدّد مدة لكل معلومة لن تبقى صحيحة.",
    fa: "دانسته‌هایی که مدت اعتبار دارند پیش از کهنه‌شدن اینجا می‌آیند. به هر دانسته‌ای که همیشه درست نمی‌ماند مدت اعتبار بدهید.",
  },
});

export const GROUPINGS = wordsOf({
  origin: { en: "By agent or import", ar: "حسب الوكيل أو الاستيراد", fa: "بر پایهٔ عامل یا ورود" },
  source: { en: "By source", ar: "حسب المصدر", fa: "بر پایهٔ منبع" },
  scope: { en: "By scope", ar: "حسب النطاق", fa: "بر پایهٔ دامنه" },
});

export const GROUP_TITLES = wordsOf({
  risk: { en: "Read with care", ar: "اقرأها بعناية", fa: "با دقت بخوانید" },
  import: { en: "Imported", ar: "مستوردة", fa: "واردشده" },
  source: { en: "No source given", ar: "بلا مصدر", fa: "بدون منبع" },
  conflict: { en: "Conflicts", ar: "التعارضات", fa: "تعارض‌ها" },
  stale: { en: "Gone stale", ar: "تقادمت", fa: "کهنه‌شده" },
  expiring: { en: "Within two weeks", ar: "خلال أسبوعين", fa: "تا دو هفته" },
});
