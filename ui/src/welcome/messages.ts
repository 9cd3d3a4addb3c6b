import { translator } from "../lib/i18n.svelte.ts";

export const t = translator({
  promise: {
    en: "One memory for all your AI agents, and you decide what goes in.",
    ar: "ذاكرة واحدة لكل وكلائك الأذكياء، وأنت تقرر ما يدخلها.",
    fa: "یک حافظه برای همهٔ عامل‌های هوش مصنوعی‌تان؛ و شما می‌گویید چه چیزی واردش شود.",
  },
  privacy: {
    en: "No account or cloud needed",
    ar: "لا حاجة إلى حساب أو سحابة",
    fa: "بی‌نیاز از حساب کاربری و ابر",
  },
  language: { en: "Language", ar: "اللغة", fa: "زبان" },
  steps: { en: "Steps", ar: "الخطوات", fa: "گام‌ها" },
  stepOf: { en: "Step {step} of {steps}", ar: "الخطوة {step} من {steps}", fa: "گام {step} از {steps}" },
  lastly: { en: "All set", ar: "كل شيء جاهز", fa: "همه‌چیز آماده است" },
  isDone: { en: "Done", ar: "تمّت", fa: "انجام شد" },
  back: { en: "Back", ar: "رجوع", fa: "بازگشت" },
  skip: { en: "Skip", ar: "تخطٍّ", fa: "رد شدن" },
  finish: { en: "Open Vouchsafe", ar: "افتح Vouchsafe", fa: "باز کردن Vouchsafe" },
  finishInReview: { en: "Open Review", ar: "افتح المراجعة", fa: "باز کردن بازبینی" },

  connectStep: { en: "Connect your tools", ar: "صِل أدواتك", fa: "اتصال ابزارها" },
  connectTitle: {
    en: "Connect your AI tools",
    ar: "صِل أدوات الذكاء الاصطناعي",
    fa: "ابزارهای هوش مصنوعی‌تان را وصل کنید",
  },
  connectLead: {
    en: "One click each. Their other settings stay as they are, and whatever they propose waits for your approval.",
    ar: "نقرة واحدة لكل أداة. تبقى إعداداتها الأخرى كما هي، وكل ما تقترحه ينتظر موافقتك.",
    fa: "برای هر کدام یک کلیک. تنظیمات دیگرشان دست نمی‌خورد و هرچه پیشنهاد دهند منتظر تأیید شما می‌ماند.",
  },
  notListed: { en: "My tool is not listed", ar: "أداتي ليست في القائمة", fa: "ابزار من در فهرست نیست" },

  importStep: { en: "Bring in your rules", ar: "أحضر قواعدك", fa: "آوردن قاعده‌ها" },
  importTitle: {
    en: "Bring in what you have already written",
    ar: "أحضر ما كتبته من قبل",
    fa: "آنچه پیش‌تر نوشته‌اید را بیاورید",
  },
  importLead: {
    en: "Each tool keeps its own rule file. Import them, and every agent can know the same things. Nothing is imported until you ask.",
    ar: "لكل أداة ملف قواعد خاص بها. استوردها ليعرف كل وكيل الأشياء نفسها. لا يُستورد شيء حتى تطلب.",
    fa: "هر ابزار فایل قاعدهٔ خودش را دارد. واردشان کنید تا همهٔ عامل‌ها یک چیز را بدانند. تا نخواهید چیزی وارد نمی‌شود.",
  },

  historyStep: { en: "Learn from your chats", ar: "تعلّم من محادثاتك", fa: "آموختن از گفت‌وگوها" },
  historyTitle: {
    en: "Start from what you have already explained",
    ar: "ابدأ مما شرحته من قبل",
    fa: "از آنچه پیش‌تر توضیح داده‌اید آغاز کنید",
  },
  historyLead: {
    en: "Your tools keep your past conversations. Choose which to learn from. They stay on this laptop, with secrets blanked out.",
    ar: "تحتفظ أدواتك بمحادثاتك السابقة. اختر ما يُتعلَّم منه. تبقى على هذا الحاسوب، مع حجب الأسرار.",
    fa: "ابزارهایتان گفت‌وگوهای گذشته را نگه می‌دارند. برگزینید از کدام‌ها بیاموزد. با پوشاندن رازها، روی همین لپ‌تاپ می‌مانند.",
  },
  lessonsLead: {
    en: "Now have the lessons in them found. Nothing is sent anywhere unless you ask below.",
    ar: "والآن استخرج ما فيها من دروس. لا يُرسل شيء إلى أي مكان ما لم تطلب ذلك أدناه.",
    fa: "حالا بگذارید درس‌هایشان پیدا شود. تا در پایین نخواهید، چیزی به جایی فرستاده نمی‌شود.",
  },
  findLessons: { en: "Find the lessons", ar: "استخراج الدروس", fa: "یافتن درس‌ها" },
  findWithRules: {
    en: "Find a few without sending anything",
    ar: "استخراج بعضها دون إرسال شيء",
    fa: "یافتن چندتایی بدون فرستادن چیزی",
  },
  lessonsFound: {
    en: "{count, plural, =0 {No lessons stood out} one {# lesson found} other {# lessons found}}",
    ar: "{count, plural, =0 {لم يبرز أي درس} one {عُثر على درس واحد} two {عُثر على درسين} few {عُثر على # دروس} other {عُثر على # درسًا}}",
    fa: "{count, plural, =0 {درسی به چشم نیامد} other {# درس پیدا شد}}",
  },
  lessonsWait: {
    en: "You decide on each in Review, with your own words beside it.",
    ar: "تقرر في كل منها في المراجعة، وبجانبه كلماتك.",
    fa: "دربارهٔ هر کدام در بازبینی تصمیم می‌گیرید، با سخن خودتان در کنارش.",
  },
  lessonsLater: {
    en: "The journal is looked through again each night.",
    ar: "يُعاد النظر في اليوميات كل ليلة.",
    fa: "روزنگار هر شب دوباره بررسی می‌شود.",
  },

  pairStep: { en: "Pair another laptop", ar: "اقرن حاسوبًا آخر", fa: "جفت‌کردن لپ‌تاپ دیگر" },
  pairTitle: {
    en: "Take it to your other laptop",
    ar: "خذها إلى حاسوبك الآخر",
    fa: "آن را به لپ‌تاپ دیگرتان ببرید",
  },
  pairLead: {
    en: "Paired laptops share one memory, directly and encrypted. You can also do this later, under Devices.",
    ar: "تتشارك الحواسيب المقترنة ذاكرة واحدة، مباشرةً وبتشفير. يمكنك فعل هذا لاحقًا من «الأجهزة».",
    fa: "لپ‌تاپ‌های جفت‌شده یک حافظه دارند، مستقیم و رمزگذاری‌شده. بعداً هم می‌توانید از «دستگاه‌ها» این کار را بکنید.",
  },
  invite: { en: "Invite a laptop", ar: "دعوة حاسوب", fa: "دعوت از یک لپ‌تاپ" },
  inviteMeans: {
    en: "Get a code to type on the other laptop.",
    ar: "احصل على رمز تكتبه في الحاسوب الآخر.",
    fa: "کدی بگیرید تا در لپ‌تاپ دیگر وارد کنید.",
  },
  join: { en: "Join a laptop", ar: "الانضمام إلى حاسوب", fa: "پیوستن به یک لپ‌تاپ" },
  joinMeans: {
    en: "Type the code that the other laptop shows.",
    ar: "اكتب الرمز الذي يعرضه الحاسوب الآخر.",
    fa: "کدی را که لپ‌تاپ دیگر نشان می‌دهد وارد کنید.",
  },
  recover: { en: "Restore from a folder", ar: "الاستعادة من مجلد", fa: "بازیابی از پوشه" },
  recoverMeans: {
    en: "If the other laptop is lost, use its sync folder and your recovery phrase.",
    ar: "إن فُقد الحاسوب الآخر فاستخدم مجلد مزامنته وعبارة الاستعادة.",
    fa: "اگر لپ‌تاپ دیگر از دست رفته، پوشهٔ همگام‌سازی‌اش و عبارت بازیابی‌تان را به کار ببرید.",
  },
  usesFolder: {
    en: "This laptop syncs through a folder.",
    ar: "يتزامن هذا الحاسوب عبر مجلد.",
    fa: "این لپ‌تاپ از راه یک پوشه همگام می‌شود.",
  },
  pairedWith: { en: "Paired with {name}.", ar: "اقترن مع {name}.", fa: "با {name} جفت شد." },

  tryStep: { en: "Try it", ar: "جرّبها", fa: "امتحانش کنید" },
  tryTitle: { en: "Now try it", ar: "جرّبها الآن", fa: "حالا امتحانش کنید" },
  tryLead: {
    en: "Restart {tools}, and say this to it.",
    ar: "أعد تشغيل {tools}، ثم اكتب هذه الجملة.",
    fa: "{tools} را دوباره اجرا کنید و این را به آن بگویید.",
  },
  tryLeadUnconnected: {
    en: "Once a tool is connected, restart it and say this to it.",
    ar: "بعد توصيل أداة، أعد تشغيلها ثم اكتب لها هذه الجملة.",
    fa: "وقتی ابزاری وصل شد، آن را دوباره اجرا کنید و این را به آن بگویید.",
  },
  tryLeadWithoutFact: {
    en: "Tell Vouchsafe one thing about how you work, and then watch an agent get it.",
    ar: "أخبر Vouchsafe بشيء واحد عن طريقتك في العمل، ثم شاهده يصل إلى وكيل.",
    fa: "یک چیز از شیوهٔ کارتان به Vouchsafe بگویید و بعد ببینید که به یک عامل می‌رسد.",
  },
  firstFact: { en: "Your first fact", ar: "معلومتك الأولى", fa: "نخستین دانستهٔ شما" },
  firstFactHint: {
    en: "Keep the example or write your own. Your agents get it in every project.",
    ar: "أبقِ المثال أو اكتب ما تريد. يحصل عليها وكلاؤك في كل مشروع.",
    fa: "نمونه را نگه دارید یا خودتان بنویسید. عامل‌هایتان آن را در هر پروژه‌ای می‌گیرند.",
  },
  exampleFact: {
    en: "I prefer short answers.",
    ar: "أفضّل الإجابات القصيرة.",
    fa: "پاسخ‌های کوتاه را ترجیح می‌دهم.",
  },
  remember: { en: "Remember this", ar: "احفظها", fa: "به خاطر بسپار" },
  sentenceToSearch: {
    en: "Search Vouchsafe for: {words}",
    ar: "ابحث في Vouchsafe عن: {words}",
    fa: "در Vouchsafe این را جست‌وجو کن: {words}",
  },
  copy: { en: "Copy", ar: "نسخ", fa: "کپی" },
  firstCall: { en: "First call", ar: "الطلب الأول", fa: "نخستین درخواست" },
  waiting: {
    en: "Waiting for the first call…",
    ar: "في انتظار الطلب الأول…",
    fa: "در انتظار نخستین درخواست…",
  },
  waitingMeans: {
    en: "It shows here the moment that it arrives.",
    ar: "سيظهر هنا لحظة وصوله.",
    fa: "به محض رسیدن، همین‌جا دیده می‌شود.",
  },
  given: {
    en: "{agent} was given a fact",
    ar: "حصل {agent} على معلومة",
    fa: "{agent} دانسته‌ای گرفت",
  },
  givenMeans: {
    en: "It works. Activity shows every call, and what was given.",
    ar: "إنها تعمل. يعرض «النشاط» كل طلب وما أُعطي فيه.",
    fa: "کار می‌کند. «فعالیت» هر درخواست و آنچه داده شده را نشان می‌دهد.",
  },
  empty: {
    en: "{agent} called, but has got no fact yet",
    ar: "اتصل {agent} ولم يحصل على معلومة بعد",
    fa: "{agent} درخواست داد ولی هنوز دانسته‌ای نگرفته است",
  },
  emptyMeans: {
    en: "It is connected. The fact shows here the moment that it gets one.",
    ar: "إنه متصل. ستظهر المعلومة هنا لحظة حصوله عليها.",
    fa: "وصل است. همین که دانسته‌ای بگیرد، همین‌جا دیده می‌شود.",
  },
  proposed: {
    en: "{agent} proposed a fact",
    ar: "اقترح {agent} معلومة",
    fa: "{agent} دانسته‌ای پیشنهاد داد",
  },
  proposedMeans: {
    en: "It waits in Review. Once you approve it, your agents know it.",
    ar: "إنها تنتظر في المراجعة. وحين توافق عليها يعرفها وكلاؤك.",
    fa: "در بازبینی منتظر است. همین که تأییدش کنید، عامل‌هایتان آن را می‌دانند.",
  },
  repeated: {
    en: "{agent} proposed what was already there",
    ar: "اقترح {agent} ما هو موجود أصلًا",
    fa: "{agent} چیزی را پیشنهاد داد که از پیش بود",
  },
  repeatedMeans: {
    en: "The connection works. Nothing was added twice.",
    ar: "الاتصال يعمل، ولم يُضف شيء مرتين.",
    fa: "اتصال کار می‌کند. چیزی دو بار افزوده نشد.",
  },
  recorded: {
    en: "{agent} wrote in the journal",
    ar: "كتب {agent} في اليوميات",
    fa: "{agent} در روزنگار نوشت",
  },
  recordedMeans: {
    en: "The connection works. The entry is under Journal.",
    ar: "الاتصال يعمل، وتجد ما كتبه في «اليوميات».",
    fa: "اتصال کار می‌کند. نوشته‌اش در «روزنگار» است.",
  },
  paused: {
    en: "{agent} called while all agents were paused",
    ar: "اتصل {agent} وكل الوكلاء موقوفون مؤقتًا",
    fa: "{agent} وقتی درخواست داد که همهٔ عامل‌ها متوقف بودند",
  },
  pausedMeans: {
    en: "The connection works. Let agents in again under Agents, and try once more.",
    ar: "الاتصال يعمل. استأنف عمل الوكلاء من «الوكلاء» ثم أعد المحاولة.",
    fa: "اتصال کار می‌کند. در «عامل‌ها» توقف را بردارید و دوباره تلاش کنید.",
  },
  refused: {
    en: "{agent} called, and was refused",
    ar: "اتصل {agent} ورُفض طلبه",
    fa: "{agent} درخواست داد و رد شد",
  },
  refusedMeans: {
    en: "The connection works. Activity says why, and under Agents you can change its access.",
    ar: "الاتصال يعمل. يبيّن «النشاط» السبب، ويمكنك تغيير وصوله من «الوكلاء».",
    fa: "اتصال کار می‌کند. «فعالیت» دلیلش را می‌گوید و در «عامل‌ها» می‌توانید دسترسی‌اش را تغییر دهید.",
  },
  startAtLogin: {
    en: "Start Vouchsafe when I log in",
    ar: "تشغيل Vouchsafe عند تسجيل الدخول",
    fa: "اجرای Vouchsafe هنگام ورود به سیستم",
  },
  startAtLoginMeans: {
    en: "Without it, sync and notifications end at the next restart.",
    ar: "من دونه تتوقف المزامنة والإشعارات عند إعادة التشغيل التالية.",
    fa: "بدون آن، همگام‌سازی و اعلان‌ها با راه‌اندازی بعدی متوقف می‌شوند.",
  },
});
