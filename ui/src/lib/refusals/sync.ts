import type { SyncRefusal } from "../bindings.ts";
import type { Translations } from "../i18n.svelte.ts";

export const SYNC: Record<SyncRefusal["reason"], Translations> = {
  several_laptops: {
    en: "That fits several laptops. Choose one from the list.",
    ar: "ينطبق هذا على عدة حواسيب. اختر واحدًا من القائمة.",
    fa: "این با چند لپ‌تاپ جور است. یکی را از فهرست انتخاب کنید.",
  },
  own_laptop: {
    en: "That is this laptop. Remove it from another one, or choose Reset.",
    ar: "هذا هو الحاسوب الحالي. أزله من حاسوب آخر، أو اختر «إعادة ضبط».",
    fa: "این همین لپ‌تاپ است. آن را از لپ‌تاپی دیگر حذف کنید یا «بازنشانی» را بزنید.",
  },
  unknown_laptop: {
    en: "That laptop is not paired with this one. See Settings > Devices.",
    ar: "ذلك الحاسوب غير مقترن بهذا. انظر الإعدادات > الأجهزة.",
    fa: "آن لپ‌تاپ با این یکی جفت نیست. تنظیمات > دستگاه‌ها را ببینید.",
  },
  removed_by: {
    en: "This laptop was removed by {name}, and no longer syncs. Its memories stay. To pair it again, first reset it under Settings > Devices.",
    ar: "أزال {name} هذا الحاسوب، فلم يعد يتزامن. تبقى ذكرياته. لإقرانه من جديد أعد ضبطه أولًا في الإعدادات > الأجهزة.",
    fa: "{name} این لپ‌تاپ را حذف کرده است و دیگر همگام نمی‌شود. خاطره‌هایش می‌ماند. برای جفت‌سازی دوباره، نخست آن را در تنظیمات > دستگاه‌ها بازنشانی کنید.",
  },
  not_relay_address: {
    en: "That is not a relay's address. One looks like https://relay.example.org.",
    ar: "هذا ليس عنوان مُرحِّل. اكتبه على هذا الشكل: https://relay.example.org",
    fa: "این نشانی رله نیست. آن را به این شکل بنویسید: https://relay.example.org",
  },
  keystore_in_use: {
    en: "This laptop already has its key, so where that is kept cannot change.",
    ar: "لهذا الحاسوب مفتاح بالفعل، فلا يمكن تغيير مكان حفظه.",
    fa: "این لپ‌تاپ از پیش کلید دارد، پس جای نگه‌داری آن تغییر نمی‌کند.",
  },
  keyring_asking: {
    en: "Sync is waiting for the keyring. Unlock it if it asks.",
    ar: "تنتظر المزامنة حافظة المفاتيح. افتح قفلها إن طلبت ذلك.",
    fa: "همگام‌سازی منتظر دسته‌کلید است. اگر خواست، قفلش را باز کنید.",
  },
  keychain_asking: {
    en: "Sync is waiting for the Keychain, which asks again after each upgrade. Choose “Always Allow” there, then try again or choose “Sync now”. Memories keep working here.",
    ar: "تنتظر المزامنة سلسلة المفاتيح، وهي تسأل من جديد بعد كل ترقية. اختر فيها «السماح دائمًا» ثم أعد المحاولة أو اختر «زامِن الآن». تظل الذكريات تعمل هنا.",
    fa: "همگام‌سازی منتظر Keychain است که پس از هر ارتقا دوباره می‌پرسد. آنجا «Always Allow» را بزنید، سپس دوباره تلاش کنید یا «همگام‌سازی» را بزنید. خاطره‌ها اینجا کار می‌کنند.",
  },
  keyring_locked: {
    en: "Sync needs this laptop's key, but the keyring is locked. Unlock it, then try again or choose “Sync now”. Memories keep working here.",
    ar: "تحتاج المزامنة إلى مفتاح هذا الحاسوب، لكن حافظة المفاتيح مقفلة. افتح قفلها ثم أعد المحاولة أو اختر «زامِن الآن». تظل الذكريات تعمل هنا.",
    fa: "همگام‌سازی به کلید این لپ‌تاپ نیاز دارد، اما دسته‌کلید قفل است. قفلش را باز کنید و دوباره تلاش کنید یا «همگام‌سازی» را بزنید. خاطره‌ها اینجا کار می‌کنند.",
  },
  keyring_not_ready: {
    en: "Sync needs a key, but the keyring is locked or not set up. Unlock it, and try again.",
    ar: "تحتاج المزامنة إلى مفتاح، لكن حافظة المفاتيح مقفلة أو غير مهيأة. افتح قفلها وأعد المحاولة.",
    fa: "همگام‌سازی به کلید نیاز دارد، اما دسته‌کلید قفل است یا راه‌اندازی نشده. قفلش را باز کنید و دوباره تلاش کنید.",
  },
  no_keyring: {
    en: "Sync needs this laptop's key, but no keyring is running. Start one, such as GNOME Keyring or KWallet, and try again. Memories keep working here.",
    ar: "تحتاج المزامنة إلى مفتاح هذا الحاسوب، لكن لا تعمل أي حافظة مفاتيح. شغّل واحدة، مثل GNOME Keyring أو KWallet، وأعد المحاولة. تظل الذكريات تعمل هنا.",
    fa: "همگام‌سازی به کلید این لپ‌تاپ نیاز دارد، اما هیچ دسته‌کلیدی در حال اجرا نیست. یکی مانند GNOME Keyring یا KWallet را اجرا کنید و دوباره تلاش کنید. خاطره‌ها اینجا کار می‌کنند.",
  },
  keyring_failed: {
    en: "Sync needs this laptop's key, but the keyring failed ({cause}). Try again.",
    ar: "تحتاج المزامنة إلى مفتاح هذا الحاسوب، لكن حافظة المفاتيح أخفقت ({cause}). أعد المحاولة.",
    fa: "همگام‌سازی به کلید این لپ‌تاپ نیاز دارد، اما دسته‌کلید خطا داد ({cause}). دوباره تلاش کنید.",
  },
  key_missing: {
    en: "The keyring does not hold this laptop's key. Restore the keyring, or reset this laptop under Settings > Devices and pair again. Its memories stay.",
    ar: "مفتاح هذا الحاسوب ليس في حافظة المفاتيح. استعد الحافظة، أو أعد ضبط هذا الحاسوب في الإعدادات > الأجهزة وأقرنه من جديد. تبقى ذكرياته.",
    fa: "کلید این لپ‌تاپ در دسته‌کلید نیست. دسته‌کلید را بازیابی کنید، یا این لپ‌تاپ را در تنظیمات > دستگاه‌ها بازنشانی و دوباره جفت کنید. خاطره‌هایش می‌ماند.",
  },
  key_mismatch: {
    en: "The stored key is not this laptop's. Restore it from a backup, or reset this laptop and pair again.",
    ar: "المفتاح المحفوظ ليس مفتاح هذا الحاسوب. استعده من نسخة احتياطية، أو أعد ضبط الحاسوب وأقرنه من جديد.",
    fa: "کلید ذخیره‌شده از آنِ این لپ‌تاپ نیست. آن را از پشتیبان بازیابی کنید، یا لپ‌تاپ را بازنشانی و دوباره جفت کنید.",
  },
  key_file_unusable: {
    en: "This laptop's key, {path}, cannot be used: {cause}. Put it back, or reset this laptop and pair again.",
    ar: "تعذّر استخدام مفتاح هذا الحاسوب {path}: {cause}. أعده إلى مكانه، أو أعد ضبط الحاسوب وأقرنه من جديد.",
    fa: "کلید این لپ‌تاپ، {path}، قابل استفاده نیست: {cause}. آن را برگردانید، یا لپ‌تاپ را بازنشانی و دوباره جفت کنید.",
  },
  this_was_removed: {
    en: "This laptop was removed from the vault. To pair it again, first reset it under Settings > Devices.",
    ar: "أُزيل هذا الحاسوب من الخزنة. لإقرانه من جديد أعد ضبطه أولًا في الإعدادات > الأجهزة.",
    fa: "این لپ‌تاپ از گنجینه حذف شده است. برای جفت‌سازی دوباره، نخست آن را در تنظیمات > دستگاه‌ها بازنشانی کنید.",
  },
  other_was_removed: {
    en: "The other laptop was removed from the vault. To pair it again, first reset it under Settings > Devices.",
    ar: "أُزيل الحاسوب الآخر من الخزنة. لإقرانه من جديد أعد ضبطه أولًا في الإعدادات > الأجهزة.",
    fa: "لپ‌تاپ دیگر از گنجینه حذف شده است. برای جفت‌سازی دوباره، نخست آن را در تنظیمات > دستگاه‌ها بازنشانی کنید.",
  },
  no_network: {
    en: "This laptop is on no network. Connect it, and try again.",
    ar: "هذا الحاسوب غير متصل بأي شبكة. صِله وأعد المحاولة.",
    fa: "این لپ‌تاپ به هیچ شبکه‌ای وصل نیست. وصلش کنید و دوباره تلاش کنید.",
  },
  ticket_incomplete: {
    en: "That is not a whole ticket. Copy all of it from the other laptop.",
    ar: "هذه ليست تذكرة كاملة. انسخها كلها من الحاسوب الآخر.",
    fa: "این بلیت کامل نیست. همهٔ آن را از لپ‌تاپ دیگر کپی کنید.",
  },
  ticket_newer: {
    en: "That ticket is from a newer version of Vouchsafe. Upgrade this laptop first.",
    ar: "هذه التذكرة من إصدار أحدث من Vouchsafe. حدّث هذا الحاسوب أولًا.",
    fa: "این بلیت از نسخهٔ تازه‌تری از Vouchsafe است. نخست این لپ‌تاپ را به‌روز کنید.",
  },
  left_out: {
    en: "This laptop is left out of that. Change it on a laptop that keeps it.",
    ar: "هذا الحاسوب مستثنى من ذلك. غيّره على حاسوب يحفظه.",
    fa: "این لپ‌تاپ از آن کنار گذاشته شده است. آن را روی لپ‌تاپی که نگهش می‌دارد تغییر دهید.",
  },
  no_keeper: {
    en: "At least one laptop has to keep it.",
    ar: "يجب أن يحفظه حاسوب واحد على الأقل.",
    fa: "دست‌کم یک لپ‌تاپ باید آن را نگه دارد.",
  },
  narrowing_unconfirmed: {
    en: "That would now erase it from a laptop, so nothing was changed. Try again.",
    ar: "صار ذلك يمحوه من حاسوب، فلم يتغير شيء. حاول مرة أخرى.",
    fa: "این کار اکنون آن را از لپ‌تاپی پاک می‌کند، پس چیزی تغییر نکرد. دوباره تلاش کنید.",
  },
  kept_apart: {
    en: "Different laptops keep these two projects. First choose the same ones for both, under Settings > Devices.",
    ar: "يحفظ هذين المشروعين حواسيب مختلفة. اختر لهما الحواسيب نفسها أولًا من الإعدادات > الأجهزة.",
    fa: "این دو پروژه روی لپ‌تاپ‌های متفاوتی نگه داشته می‌شوند. نخست در تنظیمات > دستگاه‌ها برای هر دو همان لپ‌تاپ‌ها را برگزینید.",
  },
  ticket_older: {
    en: "That ticket is from an older version of Vouchsafe. Upgrade the other laptop first.",
    ar: "هذه التذكرة من إصدار أقدم من Vouchsafe. حدّث الحاسوب الآخر أولًا.",
    fa: "این بلیت از نسخهٔ قدیمی‌تری از Vouchsafe است. نخست لپ‌تاپ دیگر را به‌روز کنید.",
  },
  pairing_declined: {
    en: "The other laptop did not agree to pair.",
    ar: "لم يوافق الحاسوب الآخر على الاقتران.",
    fa: "لپ‌تاپ دیگر جفت شدن را نپذیرفت.",
  },
  pairing_cancelled: {
    en: "Nothing was paired.",
    ar: "لم يتم أي اقتران.",
    fa: "چیزی جفت نشد.",
  },
  nobody_waiting: {
    en: "No laptop is waiting to pair. Start again.",
    ar: "لا ينتظر أي حاسوب الاقتران. ابدأ من جديد.",
    fa: "هیچ لپ‌تاپی منتظر جفت شدن نیست. از نو آغاز کنید.",
  },
  peer_older: {
    en: "It runs an older version of Vouchsafe. Upgrade that laptop, and the two catch up.",
    ar: "يعمل عليه إصدار أقدم من Vouchsafe. حدّث ذلك الحاسوب فيتزامن الاثنان.",
    fa: "نسخهٔ قدیمی‌تری از Vouchsafe دارد. آن لپ‌تاپ را به‌روز کنید تا این دو همگام شوند.",
  },
  peer_newer: {
    en: "It runs a newer version of Vouchsafe. Upgrade this laptop, and the two catch up.",
    ar: "يعمل عليه إصدار أحدث من Vouchsafe. حدّث هذا الحاسوب فيتزامن الاثنان.",
    fa: "نسخهٔ تازه‌تری از Vouchsafe دارد. این لپ‌تاپ را به‌روز کنید تا این دو همگام شوند.",
  },
  own_ticket: {
    en: "That ticket is this laptop's own. Enter it on the other laptop.",
    ar: "هذه تذكرة هذا الحاسوب نفسه. أدخلها في الحاسوب الآخر.",
    fa: "این بلیت از آنِ همین لپ‌تاپ است. آن را در لپ‌تاپ دیگر وارد کنید.",
  },
  ticket_spent: {
    en: "That ticket was used already, was cancelled or has run out. Make a new one.",
    ar: "استُخدمت هذه التذكرة أو أُلغيت أو انتهت صلاحيتها. أنشئ واحدة جديدة.",
    fa: "این بلیت پیش‌تر استفاده یا لغو شده، یا مهلتش گذشته است. بلیت تازه‌ای بسازید.",
  },
  inviter_silent: {
    en: "The other laptop did not answer. Check that this version of Vouchsafe runs there, and that both are on one network with UDP allowed, or use the same relay.",
    ar: "لم يُجب الحاسوب الآخر. تأكد أن هذا الإصدار من Vouchsafe يعمل عليه، وأنهما على شبكة واحدة تسمح ببروتوكول UDP أو يستخدمان المُرحِّل نفسه.",
    fa: "لپ‌تاپ دیگر پاسخ نداد. بررسی کنید که همین نسخهٔ Vouchsafe آنجا در حال اجرا باشد و هر دو در یک شبکه با اجازهٔ UDP باشند یا از یک رله استفاده کنند.",
  },
  pairing_broke_off: {
    en: "The connection broke off before the laptops were paired. Make a new invitation.",
    ar: "انقطع الاتصال قبل اقتران الحاسوبين. أنشئ دعوة جديدة.",
    fa: "اتصال پیش از جفت‌شدن لپ‌تاپ‌ها قطع شد. دعوت تازه‌ای بسازید.",
  },
  local_network_may_be_off: {
    en: "{refusal} Also check that Vouchsafe is allowed under System Settings > Privacy & Security > Local Network.",
    ar: "{refusal} وتحقّق أيضًا من السماح لـ Vouchsafe في إعدادات النظام > الخصوصية والأمن > الشبكة المحلية.",
    fa: "{refusal} همچنین ببینید که Vouchsafe در System Settings > Privacy & Security > Local Network مجاز باشد.",
  },
  cannot_discover: {
    en: "This laptop cannot search the network. Use the ticket.",
    ar: "لا يستطيع هذا الحاسوب البحث في الشبكة. استخدم التذكرة.",
    fa: "این لپ‌تاپ نمی‌تواند شبکه را جست‌وجو کند. از بلیت استفاده کنید.",
  },
  code_wrong: {
    en: "That code is wrong. Check it: three wrong tries cancel it.",
    ar: "هذا الرمز خاطئ. تحقق منه: ثلاث محاولات خاطئة تلغيه.",
    fa: "این کد نادرست است. بررسی‌اش کنید: سه تلاش نادرست آن را باطل می‌کند.",
  },
  code_spent: {
    en: "That code was used or cancelled. Make a new one on the other laptop.",
    ar: "استُخدم هذا الرمز أو أُلغي. أنشئ رمزًا جديدًا على الحاسوب الآخر.",
    fa: "این کد استفاده یا باطل شده است. در لپ‌تاپ دیگر کد تازه‌ای بسازید.",
  },
  nobody_inviting: {
    en: "No laptop on this network is showing a code. If both are on one network, it may block discovery: use the ticket.",
    ar: "لا يعرض أي حاسوب على هذه الشبكة رمزًا. إن كانا على شبكة واحدة فلعلها تمنع الاكتشاف: استخدم التذكرة.",
    fa: "هیچ لپ‌تاپی در این شبکه کدی نشان نمی‌دهد. اگر هر دو در یک شبکه‌اند، شاید شبکه جلوی کشف را می‌گیرد: از بلیت استفاده کنید.",
  },
  cannot_listen: {
    en: "Sync cannot listen on {address} ({cause}). Start Vouchsafe with another address.",
    ar: "لا تستطيع المزامنة الاستماع على {address} ({cause}). شغّل Vouchsafe بعنوان آخر.",
    fa: "همگام‌سازی نمی‌تواند روی {address} گوش دهد ({cause}). Vouchsafe را با نشانی دیگری اجرا کنید.",
  },
  relay_unused: {
    en: "The relay is not used, as Vouchsafe was started with discovery off.",
    ar: "لا يُستخدم المُرحِّل، لأن Vouchsafe شُغّل والاكتشاف متوقف.",
    fa: "از رله استفاده نمی‌شود، چون Vouchsafe با کشفِ خاموش اجرا شده است.",
  },
  relay_unreached: {
    en: "The relay is not reached yet, so laptops meet only on one network. If this lasts, check its address.",
    ar: "لم يُبلغ المُرحِّل بعد، فلا تلتقي الحواسيب إلا على شبكة واحدة. إن استمر ذلك فتحقق من عنوانه.",
    fa: "هنوز دسترسی به رله برقرار نشده، پس لپ‌تاپ‌ها فقط در یک شبکه به هم می‌رسند. اگر ادامه داشت، نشانی‌اش را بررسی کنید.",
  },
  nothing_to_sync_with: {
    en: "There is nothing to sync with yet. Pair a laptop, or choose a sync folder.",
    ar: "لا يوجد بعد ما يُزامَن معه. أقرن حاسوبًا أو اختر مجلد مزامنة.",
    fa: "هنوز چیزی برای همگام‌سازی نیست. لپ‌تاپی را جفت کنید یا پوشهٔ همگام‌سازی انتخاب کنید.",
  },
  nobody_reached: {
    en: "No paired laptop could be reached. They sync by themselves once Vouchsafe runs on both, on one network or with a relay.",
    ar: "تعذّر الوصول إلى أي حاسوب مقترن. تتزامن الحواسيب تلقائيًا متى عمل Vouchsafe عليها، على شبكة واحدة أو عبر مُرحِّل.",
    fa: "هیچ لپ‌تاپ جفت‌شده‌ای در دسترس نبود. هر وقت Vouchsafe روی هر دو اجرا شود، در یک شبکه یا با رله، خودبه‌خود همگام می‌شوند.",
  },
  broke_off: {
    en: "The connection broke off. Vouchsafe tries again by itself.",
    ar: "انقطع الاتصال. يعيد Vouchsafe المحاولة تلقائيًا.",
    fa: "اتصال قطع شد. Vouchsafe خودش دوباره تلاش می‌کند.",
  },
  not_paired: {
    en: "That laptop is not paired with this one. Pair the two directly.",
    ar: "ذلك الحاسوب غير مقترن بهذا. أقرنهما مباشرة.",
    fa: "آن لپ‌تاپ با این یکی جفت نیست. این دو را مستقیم جفت کنید.",
  },
  unknown_to_peer: {
    en: "It does not know this laptop. Pair the two directly.",
    ar: "لا يعرف هذا الحاسوب. أقرنهما مباشرة.",
    fa: "این لپ‌تاپ را نمی‌شناسد. این دو را مستقیم جفت کنید.",
  },
  documents_refused: {
    en: "Damaged memories were refused ({count}); the rest is synced. Check for problems on both laptops, then sync again.",
    ar: "رُفضت ذكريات تالفة ({count})، وتزامن الباقي. شغّل الفحص على الحاسوبين ثم أعد المزامنة.",
    fa: "خاطره‌های آسیب‌دیده رد شدند ({count})؛ بقیه همگام شد. عیب‌یابی را روی هر دو لپ‌تاپ اجرا کنید و دوباره همگام کنید.",
  },
  path_not_text: {
    en: "That folder's path is not valid text. Rename it.",
    ar: "مسار هذا المجلد ليس نصًا صالحًا. أعد تسميته.",
    fa: "مسیر این پوشه متن معتبری نیست. نامش را تغییر دهید.",
  },
  not_a_folder: {
    en: "{path} is not a folder. Make it first.",
    ar: "{path} ليس مجلدًا. أنشئه أولًا.",
    fa: "{path} پوشه نیست. نخست آن را بسازید.",
  },
  folder_overlaps_vault: {
    en: "{path} holds the vault, or lies in it. Choose a folder of its own.",
    ar: "{path} يضم الخزنة أو يقع داخلها. اختر مجلدًا مستقلًا.",
    fa: "{path} گنجینه را در بر دارد یا درون آن است. پوشه‌ای جدا انتخاب کنید.",
  },
  folder_of_another_vault: {
    en: "That folder holds another vault. To join it, pair with one of its laptops or choose “Restore from a folder”. Otherwise choose an empty folder.",
    ar: "في هذا المجلد خزنة أخرى. للانضمام إليها اقترن بأحد حواسيبها أو اختر «الاستعادة من مجلد». وإلا فاختر مجلدًا فارغًا.",
    fa: "این پوشه گنجینهٔ دیگری دارد. برای پیوستن به آن با یکی از لپ‌تاپ‌هایش جفت شوید یا «بازیابی از پوشه» را بزنید. وگرنه پوشه‌ای خالی انتخاب کنید.",
  },
  folder_missing: {
    en: "The sync folder {path} is not there. Connect its drive, or choose another folder. Nothing is lost.",
    ar: "مجلد المزامنة {path} غير موجود. صِل قرصه أو اختر مجلدًا آخر. لم يُفقد شيء.",
    fa: "پوشهٔ همگام‌سازی {path} سر جایش نیست. درایوش را وصل کنید یا پوشهٔ دیگری انتخاب کنید. چیزی از دست نرفته است.",
  },
  folder_unusable: {
    en: "The sync folder {path} cannot be used: {cause}. Mend that, or choose another folder. Nothing is lost.",
    ar: "تعذّر استخدام مجلد المزامنة {path}: {cause}. أصلح ذلك أو اختر مجلدًا آخر. لم يُفقد شيء.",
    fa: "پوشهٔ همگام‌سازی {path} قابل استفاده نیست: {cause}. آن را رفع کنید یا پوشهٔ دیگری انتخاب کنید. چیزی از دست نرفته است.",
  },
  folder_file: {
    en: "{name} {problem, select, damaged {is incomplete or damaged. If it is not still being copied, delete it: each laptop writes again what is missing} for_others {is another vault’s, or was written before this laptop joined. If its writer is lost, restore from the folder with the recovery phrase again} newer {is from a newer version of Vouchsafe. Upgrade this laptop} stranger {is from a laptop that is not paired with this one} removed {is from a removed laptop, and is ignored. It can be deleted} placeholder {has not been downloaded. Set the folder to be always kept on this laptop} partial {holds memories that are damaged, or from a newer version; the rest were read} too_large {is larger than any file of Vouchsafe’s. It can be deleted} other {cannot be read. It is tried again by itself}}.",
    ar: "الملف {name} {problem, select, damaged {ناقص أو تالف. إن لم يكن قيد النسخ فاحذفه: يعيد كل حاسوب كتابة ما ينقص} for_others {لخزنة أخرى، أو كُتب قبل انضمام هذا الحاسوب. إن فُقد كاتبه فاستعد من المجلد بعبارة الاستعادة مرة أخرى} newer {من إصدار أحدث من Vouchsafe. حدّث هذا الحاسوب} stranger {من حاسوب غير مقترن بهذا} removed {من حاسوب أُزيل، فيُتجاهل. يمكن حذفه} placeholder {لم يُنزَّل. اضبط المجلد ليبقى دائمًا على هذا الحاسوب} partial {فيه ذكريات تالفة أو من إصدار أحدث، وقد قُرئ الباقي} too_large {أكبر من أي ملف يكتبه Vouchsafe. يمكن حذفه} other {تتعذّر قراءته. تُعاد المحاولة تلقائيًا}}.",
    fa: "فایل {name} {problem, select, damaged {ناقص یا آسیب‌دیده است. اگر در حال کپی نیست پاکش کنید: هر لپ‌تاپ آنچه کم است را دوباره می‌نویسد} for_others {از گنجینهٔ دیگری است یا پیش از پیوستن این لپ‌تاپ نوشته شده. اگر نویسنده‌اش از دست رفته، دوباره با عبارت بازیابی از پوشه بازیابی کنید} newer {از نسخهٔ تازه‌تری از Vouchsafe است. این لپ‌تاپ را به‌روز کنید} stranger {از لپ‌تاپی است که با این یکی جفت نیست} removed {از لپ‌تاپی حذف‌شده است و نادیده گرفته می‌شود. می‌توان پاکش کرد} placeholder {بارگیری نشده است. پوشه را طوری تنظیم کنید که همیشه روی این لپ‌تاپ بماند} partial {خاطره‌هایی آسیب‌دیده یا از نسخه‌ای تازه‌تر دارد؛ بقیه خوانده شد} too_large {از هر فایل Vouchsafe بزرگ‌تر است. می‌توان پاکش کرد} other {خوانده نمی‌شود. خودبه‌خود دوباره تلاش می‌شود}}.",
  },
  more_folder_files: {
    en: "{count, plural, one {And # more file.} other {And # more files.}}",
    ar: "وملفات أخرى عددها {count}.",
    fa: "و {count} فایل دیگر.",
  },
  damage_recurs: {
    en: "Memories in this vault keep being damaged. Check for problems.",
    ar: "يتكرر تلف الذكريات في هذه الخزنة. شغّل الفحص.",
    fa: "خاطره‌های این گنجینه پیوسته آسیب می‌بینند. عیب‌یابی را اجرا کنید.",
  },
  removed_from_folder: {
    en: "This laptop was removed, so it writes no more. Reset it to pair again.",
    ar: "أُزيل هذا الحاسوب، فلم يعد يكتب. أعد ضبطه لتقرنه من جديد.",
    fa: "این لپ‌تاپ حذف شده است، پس دیگر نمی‌نویسد. برای جفت‌سازی دوباره بازنشانی‌اش کنید.",
  },
  phrase_misspelt: {
    en: "Word {word} of the recovery phrase is misspelt. Check it against your copy.",
    ar: "في الكلمة رقم {word} من عبارة الاستعادة خطأ إملائي. قارنها بنسختك.",
    fa: "واژهٔ {word} عبارت بازیابی غلط املایی دارد. آن را با نسخهٔ خود بسنجید.",
  },
  phrase_length: {
    en: "A recovery phrase has 12 words, not {count}. Check it against your copy.",
    ar: "عبارة الاستعادة اثنتا عشرة كلمة، لا {count}. قارنها بنسختك.",
    fa: "عبارت بازیابی ۱۲ واژه دارد، نه {count}. آن را با نسخهٔ خود بسنجید.",
  },
  phrase_wrong: {
    en: "A word of the recovery phrase is wrong, or out of order. Check it against your copy.",
    ar: "إحدى كلمات عبارة الاستعادة خاطئة أو في غير موضعها. قارنها بنسختك.",
    fa: "یکی از واژه‌های عبارت بازیابی نادرست یا جابه‌جاست. آن را با نسخهٔ خود بسنجید.",
  },
  phrase_opens_nothing: {
    en: "That phrase opens no file in the folder. Check that it is this vault's latest phrase, and that the folder has finished downloading.",
    ar: "لا تفتح هذه العبارة أي ملف في المجلد. تأكد أنها أحدث عبارة لهذه الخزنة، وأن تنزيل المجلد قد اكتمل.",
    fa: "این عبارت هیچ فایلی از پوشه را باز نمی‌کند. بررسی کنید که تازه‌ترین عبارت این گنجینه باشد و بارگیری پوشه تمام شده باشد.",
  },
};
