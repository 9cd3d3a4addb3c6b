import { translator } from "../../lib/i18n.svelte.ts";

export const t = translator({
  open: { en: "Find lessons", ar: "استخراج الدروس", fa: "یافتن درس‌ها" },
  title: {
    en: "Have your agent find the lessons",
    ar: "دع وكيلك يستخرج الدروس",
    fa: "یافتن درس‌ها با عامل خودتان",
  },
  noTool: {
    en: "This takes the command of Claude Code, Codex, Gemini CLI or opencode, and none was found on this laptop. In any other connected tool, choose Vouchsafe's “learn” prompt.",
    ar: "يلزم لذلك أمر Claude Code أو Codex أو Gemini CLI أو opencode، ولم يُعثر على أي منها في هذا الحاسوب. في أي أداة متصلة أخرى، اختر طلب «learn» من Vouchsafe.",
    fa: "این کار به فرمان Claude Code، Codex، Gemini CLI یا opencode نیاز دارد و هیچ‌کدام روی این لپ‌تاپ پیدا نشد. در هر ابزار متصل دیگر، درخواست «learn» از Vouchsafe را انتخاب کنید.",
  },
  tool: { en: "Tool", ar: "الأداة", fa: "ابزار" },
  limit: { en: "Most turns in one run", ar: "أقصى عدد رسائل في المرة", fa: "بیشینهٔ پیام‌ها در هر بار" },
  sent: {
    en: "{tool} is given what you typed, the end of each reply before it, and the facts that are known there.",
    ar: "يُعطى {tool} ما كتبته، ونهاية كل ردّ سبقه، والمعلومات المعروفة هناك.",
    fa: "آنچه نوشته‌اید، پایان پاسخِ پیش از هر کدام و دانسته‌های همان‌جا به {tool} داده می‌شود.",
  },
  toProvider: {
    en: "It sends them to {provider}, unless you have set up another provider, and that counts against your plan.",
    ar: "وهو يرسلها إلى {provider} ما لم تضبط مزوّدًا آخر، ويُحسب ذلك من اشتراكك.",
    fa: "این ابزار آن‌ها را به {provider} می‌فرستد، مگر سرویس دیگری تنظیم کرده باشید، و از سهمیهٔ شما کم می‌شود.",
  },
  toItsProvider: {
    en: "It sends them to the provider that you have set up in it, and that counts against your plan.",
    ar: "وهو يرسلها إلى المزوّد الذي ضبطته فيه، ويُحسب ذلك من اشتراكك.",
    fa: "این ابزار آن‌ها را به سرویسی که در آن تنظیم کرده‌اید می‌فرستد و از سهمیهٔ شما کم می‌شود.",
  },
  whatIsSent: { en: "What is sent", ar: "ما يُرسل", fa: "آنچه فرستاده می‌شود" },
  turns: {
    en: "{turns, plural, one {# turn} other {# turns}}",
    ar: "{turns, plural, one {رسالة واحدة} two {رسالتان} few {# رسائل} other {# رسالة}}",
    fa: "{turns, number} پیام",
  },
  facts: {
    en: "{facts, plural, one {# fact that needs cues} other {# facts that need cues}}",
    ar: "{facts, plural, one {معلومة واحدة} two {معلومتان} few {# معلومات} other {# معلومة}} بلا عبارات تذكير",
    fa: "{facts, number} دانستهٔ بدون سرنخ",
  },
  nothingUnread: { en: "Nothing is unread.", ar: "لا شيء لم يُقرأ بعد.", fa: "چیز نخوانده‌ای نمانده است." },
  withheld: {
    en: "Not sent, since {tool} has no access there: {scopes}.",
    ar: "لا يُرسل، إذ لا صلاحية لـ{tool} فيه: {scopes}.",
    fa: "فرستاده نمی‌شود، چون {tool} به آن دسترسی ندارد: {scopes}.",
  },
  pastLimit: {
    en: "{left, plural, one {# older one is} other {# older ones are}} left for a later run.",
    ar: "يُترك الأقدم لمرة لاحقة، وعدده {left, number}.",
    fa: "{left, number} مورد قدیمی‌تر برای بار بعد می‌ماند.",
  },
  nightly: {
    en: "Go on each night with what is new",
    ar: "المتابعة كل ليلة بما يستجدّ",
    fa: "هر شب با موارد تازه ادامه بده",
  },
  inPlaceOfModel: {
    en: "It takes the place of the language model that you have set.",
    ar: "يحلّ محل النموذج اللغوي الذي ضبطته.",
    fa: "جای مدل زبانی‌ای را که تنظیم کرده‌اید می‌گیرد.",
  },
  readsNightly: {
    en: "{tool} reads your new turns each night. Choosing here ends that.",
    ar: "يقرأ {tool} رسائلك الجديدة كل ليلة. والاختيار هنا ينهي ذلك.",
    fa: "{tool} هر شب پیام‌های تازهٔ شما را می‌خواند. انتخاب در اینجا به آن پایان می‌دهد.",
  },
  start: { en: "Find lessons with {tool}", ar: "استخراج الدروس عبر {tool}", fa: "یافتن درس‌ها با {tool}" },
  reading: { en: "{tool} is reading…", ar: "{tool} يقرأ الآن…", fa: "{tool} در حال خواندن است…" },
  progress: {
    en: "Read {read, number} of {planned, number}. Lessons so far: {proposed, number}.",
    ar: "قُرئ {read, number} من {planned, number}. الدروس حتى الآن: {proposed, number}.",
    fa: "{read, number} از {planned, number} خوانده شد. درس‌ها تا اینجا: {proposed, number}.",
  },
  meanwhile: {
    en: "A batch can take a few minutes. You can do other things meanwhile.",
    ar: "قد تستغرق الدفعة بضع دقائق. يمكنك فعل أشياء أخرى في أثناء ذلك.",
    fa: "هر دسته ممکن است چند دقیقه طول بکشد. در این میان می‌توانید کار دیگری بکنید.",
  },
  stop: { en: "Stop", ar: "إيقاف", fa: "توقف" },
  stopped: { en: "Stopped.", ar: "أُوقف.", fa: "متوقف شد." },
  nothingLost: {
    en: "What it has not read is kept for the next run.",
    ar: "يبقى ما لم يُقرأ للمرة القادمة.",
    fa: "آنچه خوانده نشده برای بار بعد می‌ماند.",
  },
  found: {
    en: "{proposed, plural, =0 {No new lesson was found.} one {# lesson waits in Review.} other {# lessons wait in Review.}}",
    ar: "{proposed, plural, =0 {لم يُعثر على درس جديد.} one {درس واحد ينتظر في المراجعة.} two {درسان ينتظران في المراجعة.} few {# دروس تنتظر في المراجعة.} other {# درسًا في انتظار المراجعة.}}",
    fa: "{proposed, plural, =0 {درس تازه‌ای پیدا نشد.} other {# درس در انتظار بازبینی است.}}",
  },
  cued: {
    en: "{cued, plural, one {# fact was} other {# facts were}} given cues.",
    ar: "المعلومات التي أُضيفت إليها عبارات تذكير: {cued, number}.",
    fa: "به {cued, number} دانسته سرنخ داده شد.",
  },
  review: { en: "Open Review", ar: "فتح المراجعة", fa: "باز کردن بازبینی" },
});
