//! What a word says of the values near it, in any case and script.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

use crate::shape::pieces;

/// A set of the flags below.
pub type Cues = u16;

pub const PASSWORD: Cues = 1;
/// A password's label that is also an everyday word.
pub const PASS: Cues = 1 << 1;
pub const PIN: Cues = 1 << 2;
pub const TOKEN: Cues = 1 << 3;
/// Most keys are no secret: a table's, a cache's, a keyboard's.
pub const KEY: Cues = 1 << 4;
pub const RECOVERY: Cues = 1 << 5;
/// Talk of signing in, or a command that does.
pub const LOGIN: Cues = 1 << 6;
pub const LABEL: Cues = PASSWORD | PASS | PIN | TOKEN | KEY | RECOVERY | LOGIN;
/// Makes the key or token beside it a harmless one.
pub const PUBLIC: Cues = 1 << 7;
/// Names something else that a secret has, such as its hash, or what else looks random.
pub const ABOUT: Cues = 1 << 8;
/// Stands between a label and its value, as "is" does.
pub const IS: Cues = 1 << 9;
/// The same, in languages that put it after the value.
pub const FINAL_IS: Cues = 1 << 10;
/// What follows it is a place or a purpose, and no value.
pub const PREPOSITION: Cues = 1 << 11;
/// What is said of passwords, or stands in manuals for one.
pub const REMARK: Cues = 1 << 12;
pub const GRAMMAR: Cues = IS | FINAL_IS | PREPOSITION | REMARK;

/// Words, or two neighbours run together, as `fold` spells them. One with a `*` counts anywhere in
/// a word, for languages that inflect, compound or put no spaces.
#[rustfmt::skip]
const VOCABULARY: [(Cues, &str); 13] = [
    (PASSWORD, "password* passwd* passphrase* passcode* pgpass sshpass psk identifiedby \
        requirepass storepass keypass wifikey wpakey passwort* kennwort* wachtwoord* losenord* \
        passord* adgangskode* kodeord* salasan* depasse mdp contrasen* senha palavrapasse haslo \
        hasla haslem hesl* jelszo* jelszav* parola parolas* parolam* sifre* lozink* sandi \
        sandinya katalaluan matkhau nenosiri sharedkey securityanswer communitystring парол* \
        лозинк* κωδικ* συνθηματικ* סיסמ* مرور* السر کلمهسر عبور* پسورد* پسوورد* گذرواژه* پاسورد* \
        باسورد* باسوورد* पासवर्ड* পাসওয়ার্ড* கடவுச்சொல்* รหัสผ่าน* 密码* 密碼* 口令* パスワード* パスフレーズ* \
        비밀번호* 비번* 패스워드* 암호는"),
    (PASS, "pass pw pwd pword creds credentials clave zugangsdaten identifiants credenciales \
        credenciais wpa wep رمز رمزم رمزش رمزت الرمز"),
    (PIN, "pin nip codeconfidentiel disarmcode pincode puk cvv cvc passcode* doorcode accesscode alarmcode gatecode lockcode \
        unlockcode securitycode entrycode safecode keypad combination geheimzahl пин пинкод پین \
        رمز السری पिन 暗証番号* 密码* 비밀번호* sifre*"),
    (TOKEN, "secret token apikey* accesskey secretkey privatekey privkey authkey masterkey \
        accountkey keydata authtoken* credential credentials bearer authorization auth cookie \
        sessionid sessid* pat jwt totp jeton secreto secreta segredo segreto geheimnis tokenu \
        tokeni tokenet zugriffstoken* zugangstoken* appid токен* секрет* توکن* محرمانه الوصول טוקן* टोकन* \
        โทเค* 令牌* 密钥* 秘钥* 密鑰* 金鑰* 私钥* 秘密鍵* トークン* シークレット* 토큰* 시크릿* 인증키*"),
    (KEY, "key keys schlussel* sleutel* nyckel* nokkel* avain* cle clef clave llave chave chiave \
        cheia klucz* klic kulcs* anahtar* kunci khoa ключ* κλειδ* מפתח* مفتاح* کلید* कुंजी* คีย์* \
        キー* 鍵* 키 키는 키가"),
    (RECOVERY, "recoverycode* recoverykey backupcode* recoveryphrase seedphrase seedwords mnemonic \
        passphrase* licensekey licencekey productkey activationkey apppassword wiederherstellungs* \
        recuperacion recuperation recuperacao semilla восстановлени* بازیابی* الاسترداد* 恢复码* \
        助记词*"),
    (LOGIN, "login* sudo logon signin loginto signinto logsin user username admin root account ssh \
        wifi wlan api curl mysql* mariadb* mongo* sshpass rediscli sqlcmd ldap* smbclient usuario \
        benutzer* utilisateur логин* کاربر* المستخدم* 账号* 用户名* ログイン* 계정*"),
    (PUBLIC, "public* pub pubkey publishable publique pubblica publik* offentlich* openbare acik \
        публичн* открыт* عمومی* العام 公钥* 公開* 공개* primary primaria primaire foreign partition sort \
        cache idempot* dedup* object row host gpg pgp dkim kms site design page next pagination \
        continuation cursor sync ssh"),
    (ABOUT, "id ids uuid guid arn identifier identifiant identificador kennung name named called \
        hash* hashing sha md checksum digest integrity etag fingerprint* thumbprint* \
        fingerabdruck* empreinte huella prufsumme commit* revision rev build version salt nonce \
        address adres* direccion endereco contract mint wallet recipient cid file path dir url uri \
        endpoint env var variable ref field column policy rule rules length min max limit ttl \
        timeout expiry iterations rounds count reset hint prompt manager 1password vault type \
        format algorithm encoder bug issue ticket error branch request trace transaction example \
        sample pinto kid uid playlist sheet folder model lockout belongs seconds chars pinthe \
        parolachiave хеш* хэш* отпечат* коммит* идентификатор* адрес* خطا* الخطا* شناسه* معرف* \
        بصمه* هش کامیت* ادرس* عنوان رمزارز पिनकोड 提交* 指纹* 哈希* 地址* コミット* ハッシュ* 커밋* 해시* البرید* \
        الحاله المنطقه المنتج"),
    (IS, "is was be to as now still currently always just its s value use using try ist lautet auf \
        est es e eh era sera ar er je jest to adalah la ialah это هی هو برابر هست اینه میشه گذاشتم \
        شد به הוא היא ειναι คือ* 是* 为* 為* は* 는* 은*"),
    (FINAL_IS, "است هست هستش بود باشد میباشد گذاشتم ه تغییر है हैं था olarak dir です* 입니다* 이다* 예요* \
        야"),
    (PREPOSITION, "in on at for of from under via into inside through since until after before \
        like by than where see per im bei fur von des der unter aus seit dans sur pour de du en \
        del para em no na do da di su nel voor van op w dla across в на для от из у через در از تو \
        توی روی برای فی علی 在*"),
    (REMARK, "the and or not with your my our must should cannot enter choose confirm repeat \
        please something only she he they we you that this which characters least match forgot \
        forgotten same kept ask strong weak short long wrong correct incorrect invalid secure \
        insecure private random unique simple complex unknown blank empty hidden string number \
        boolean varchar optional default undefined none null true false postgres guest test \
        testing mypassword offline lowercase uppercase bitwarden keychain keyring bcrypt scrypt \
        plaintext"),
];
/// Longer words are values, or sentences of a script without spaces, whose end matters most.
const LONGEST: usize = 120;

struct Lexicon {
    whole: HashMap<&'static str, Cues>,
    /// Those in ASCII, and the others.
    stems: [Vec<(&'static str, Cues)>; 2],
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut lexicon = Lexicon { whole: HashMap::new(), stems: Default::default() };
    for (cue, entries) in VOCABULARY {
        for entry in entries.split(' ') {
            match entry.strip_suffix('*') {
                Some(stem) => lexicon.stems[usize::from(!stem.is_ascii())].push((stem, cue)),
                None => *lexicon.whole.entry(entry).or_default() |= cue,
            }
        }
    }
    lexicon
});

/// The cues of `word`, which may be a name of several pieces, and may finish a term that the word
/// `before` it began.
pub fn cues_of(before: &str, word: &str) -> Cues {
    let word = &word[word.ceil_char_boundary(word.len().saturating_sub(LONGEST))..];
    if word.starts_with('/') {
        return 0;
    }
    let ending = word.split_once('@').and_then(|(_, host)| host.rsplit_once('.'));
    if ending.is_some_and(|(_, it)| it.len() >= 2 && it.chars().all(char::is_alphabetic)) {
        return LOGIN;
    }
    let mut previous = pieces(before).last().map(fold).unwrap_or_default();
    let (mut cues, mut count) = (0, 0);
    for piece in pieces(word).map(fold) {
        let (alone, pair) = (look_up(&piece), previous.clone() + &piece);
        let paired = LEXICON.whole.get(pair.as_str()).copied().unwrap_or(0)
            | look_up(&pair) & !look_up(&previous) & LABEL;
        // A name is what its last piece says: `FILE_PASSWORD`, but `PASSWORD_FILE`.
        if (alone | paired) & LABEL != 0 {
            cues &= !ABOUT;
        }
        let paired = if count > 1 { paired & !ABOUT } else { paired };
        (cues, count, previous) = (cues | alone | paired, count + 1, piece);
    }
    let grammar = if count > 1 { IS | FINAL_IS | PREPOSITION } else { 0 };
    cues & !grammar | LEXICON.whole.get(fold(word).as_str()).copied().unwrap_or(0)
}

fn look_up(word: &str) -> Cues {
    let stems = LEXICON.stems[usize::from(!word.is_ascii())].iter();
    let found = stems.filter(|(stem, _)| stem.len() <= word.len() && word.contains(stem));
    found.fold(LEXICON.whole.get(word).copied().unwrap_or(0), |cues, (_, cue)| cues | cue)
}

/// In lower case, without accents and half-spaces, and with one letter for Arabic and Persian twins.
fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let is_mark =
        |c: &char| matches!(c, '\u{300}'..='\u{36f}' | '\u{64b}'..='\u{655}' | '\u{200c}');
    let twin = |c| "ıłøيىكة".chars().zip("iloییکه".chars()).find(|(it, _)| *it == c);
    let letters = word.nfkd().flat_map(char::to_lowercase).filter(|c| !is_mark(c));
    letters.map(|c| twin(c).map_or(c, |(_, plain)| plain)).nfc().collect()
}

#[test]
fn the_vocabulary_is_spelled_as_words_are_folded() {
    for entry in VOCABULARY.iter().flat_map(|(_, entries)| entries.split(' ')) {
        assert_eq!(fold(entry), entry);
    }
}
