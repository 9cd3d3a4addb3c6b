import { translator, wordsOf } from "../../lib/i18n.svelte.ts";

export const WRITERS = wordsOf({
  rules: { en: "Built-in rules", ar: "القواعد المدمجة", fa: "قاعده‌های داخلی" },
  model: { en: "A language model", ar: "نموذج لغوي", fa: "یک مدل زبانی" },
});

export const WRITER_MEANINGS = wordsOf({
  rules: {
    en: "Picks out sentences, and notices what you repeat. Nothing is sent anywhere.",
    ar: "تنتقي الجمل وتلاحظ ما تكرره. لا يُرسل شيء إلى أي مكان.",
    fa: "جمله‌ها را برمی‌گزیند و تکرارهای شما را می‌یابد. چیزی به جایی فرستاده نمی‌شود.",
  },
  model: {
    en: "Better summaries, from Ollama, llama.cpp or any OpenAI-compatible service.",
    ar: "ملخصات أفضل من Ollama أو llama.cpp أو أي خدمة متوافقة مع OpenAI.",
    fa: "خلاصه‌های بهتر، با Ollama یا llama.cpp یا هر سرویس سازگار با OpenAI.",
  },
});

export const t = translator({
  title: { en: "Who writes the summaries", ar: "من يكتب الملخصات", fa: "نویسندهٔ خلاصه‌ها" },
  address: { en: "Address", ar: "العنوان", fa: "نشانی" },
  model: { en: "Model", ar: "النموذج", fa: "مدل" },
  key: { en: "Key, if it needs one", ar: "المفتاح، إن لزم", fa: "کلید، اگر لازم است" },
  keyHint: {
    en: "The key and this choice stay on this laptop.",
    ar: "يبقى المفتاح وهذا الاختيار على هذا الحاسوب.",
    fa: "کلید و این انتخاب روی همین لپ‌تاپ می‌مانند.",
  },
  keySaved: {
    en: "Saved. Leave empty to keep it",
    ar: "محفوظ. اتركه فارغًا لإبقائه",
    fa: "ذخیره شده. برای نگه‌داشتن خالی بگذارید",
  },
  sentHere: {
    en: "The text of your episodes, past weeks too, goes to {host}, on this laptop. Your memories are not sent.",
    ar: "يُرسل نص أحداثك، ومنها الأسابيع الماضية، إلى {host} على هذا الحاسوب. ولا تُرسل ذكرياتك.",
    fa: "متن رویدادهای شما، از جمله هفته‌های گذشته، به {host} روی همین لپ‌تاپ می‌رود. خاطره‌ها فرستاده نمی‌شوند.",
  },
  sentOn: {
    en: "This is a cloud model. The text of your episodes, past weeks too, leaves this laptop: {host} passes it on. Your memories are not sent.",
    ar: "هذا نموذج سحابي. يغادر نص أحداثك، ومنها الأسابيع الماضية، هذا الحاسوب، إذ يمرّره {host} إلى السحابة. ولا تُرسل ذكرياتك.",
    fa: "این یک مدل ابری است. متن رویدادهای شما، از جمله هفته‌های گذشته، از این لپ‌تاپ بیرون می‌رود، چون {host} آن را به ابر می‌فرستد. خاطره‌ها فرستاده نمی‌شوند.",
  },
  sentAway: {
    en: "The text of your episodes, past weeks too, leaves this laptop for {host}. Your memories are not sent.",
    ar: "يغادر نص أحداثك، ومنها الأسابيع الماضية، هذا الحاسوب إلى {host}. ولا تُرسل ذكرياتك.",
    fa: "متن رویدادهای شما، از جمله هفته‌های گذشته، از این لپ‌تاپ به {host} می‌رود. خاطره‌ها فرستاده نمی‌شوند.",
  },
  unencrypted: {
    en: "With http://, the text and the key travel unencrypted.",
    ar: "مع http ينتقل النص والمفتاح بلا تشفير.",
    fa: "با http متن و کلید بدون رمزنگاری جابه‌جا می‌شوند.",
  },
  lastFailed: {
    en: "Last time, the built-in rules had to stand in",
    ar: "نابت عنه القواعد المدمجة في المرة الأخيرة",
    fa: "بار آخر، قاعده‌های داخلی جای آن را گرفتند",
  },
  saveAnyway: { en: "Save anyway", ar: "احفظ على أي حال", fa: "با این حال ذخیره شود" },
  usesModel: {
    en: "{model} writes the summaries from now on.",
    ar: "يكتب {model} الملخصات من الآن.",
    fa: "از این پس {model} خلاصه‌ها را می‌نویسد.",
  },
  usesRules: {
    en: "The built-in rules write the summaries. Nothing is sent anywhere.",
    ar: "تكتب القواعد المدمجة الملخصات. لا يُرسل شيء إلى أي مكان.",
    fa: "قاعده‌های داخلی خلاصه‌ها را می‌نویسند. چیزی به جایی فرستاده نمی‌شود.",
  },
});
