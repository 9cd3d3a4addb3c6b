//! What is a secret, and what only looks like one.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use vouchsafe_screening::{Secret, find_secret, redact};

/// Joined to its prefix at run time, so that no scanner finds a token in this file.
const TAIL: &str = concat!("m4Kd8Wq2Zx7", "Vb1Nc6Lp3Rt", "9Hy5Gf0Js2Ue8A");

#[test]
fn tokens_are_found_by_their_prefix_or_label() {
    for prefix in [
        "ghp_",
        "github_pat_",
        "glpat-",
        "sk-proj-",
        "sk-ant-api03-",
        "AIza",
        "xoxb-1234-",
        "sk_live_",
        "npm_",
        "pypi-AgE",
        "hf_",
        "eyJhbGciOiJIUzI1NiJ9.eyJ",
        "123456789:AA",
        "https://hooks.slack.com/services/T01/B02/",
        "Authorization: Bearer ",
        "aws_secret_access_key = ",
        "The API key for staging is ",
        "https://example.org/feed?token=",
        "Cookie: sessionid=",
        "MAPS_KEY=",
        "Mistral key: ",
        "КЛЮЧ API: ",
        "決済のAPIキーは",
        "https://example.org/dump?se=2026&sig=",
        "Try ",
    ] {
        assert_eq!(find_secret(&format!("Use `{prefix}{TAIL}`.")), Some(Secret::Token), "{prefix}");
    }
    let key = format!("-----BEGIN RSA PRIVATE{}\n{TAIL}", " KEY-----");
    assert_eq!(find_secret(&key), Some(Secret::PrivateKey));
    let hex = "9fceb02d0ae598e9".repeat(2);
    for text in [format!("secret_key_base: {hex}"), format!("https://{hex}@example.org/a.git")] {
        assert!(find_secret(&text).is_some(), "{text}");
    }
    let phrase = "ozone drill grab fiber curtain grace pudding thank cruise elder eight picnic";
    assert_eq!(find_secret(&format!("I wrote down {phrase}.")), Some(Secret::RecoveryCode));
    let aws = ["AKIA", &TAIL[..16].to_uppercase()].concat();
    assert_eq!(find_secret(&aws), Some(Secret::Token));
    let basic = ["Authorization: Basic ", "YW5uOmh1", "bnRlcjJ4"].concat();
    assert_eq!(find_secret(&basic), Some(Secret::Token));
}

#[test]
fn a_value_is_found_before_its_label_and_before_a_host() {
    let (chosen, jumble) = (["Harbour", "_2291"].concat(), &TAIL[..13]);
    for (before, value, after) in [
        ("Use ", jumble, " when the kiosk asks for its password."),
        ("Sunucuya ", &chosen, " parolasıyla girin."),
        ("", "4816", " is the PIN of the spare phone."),
        ("\"", "maple otter lantern kiosk", "\" is the passphrase."),
        ("| Host | Password |\n| nas | ", jumble, " |"),
        ("Dial shop:", jumble, "@tcp(db)/shop"),
        ("The authenticator's key is ", "QW7T ZK2M PX4R LD6N", ""),
    ] {
        assert_eq!(
            redact(&[before, value, after].concat()),
            [before, "[redacted]", after].concat()
        );
    }
    for harmless in [
        "The cache's key: build-linux-9fceb02d0ae598e95dc9".to_owned(),
        "Its partition key: SHOP#4471#ORDER".to_owned(),
        format!("Commit {} rotates the password.", "9fceb02d0ae598e9".repeat(2)),
        "then ".repeat(20),
    ] {
        assert_eq!(find_secret(&harmless), None, "{harmless}");
    }
}

#[test]
fn passwords_are_found_by_their_name() {
    for (before, value) in [
        ("my password is ", "Tr0ub4dor&3"),
        ("DB_PASSWORD=", "hunter2x"),
        ("PGPASSWORD=", "swordfish psql"),
        ("DB_PASS: ", "hunter2x"),
        ("{\"password\": ", "\"swordfish\"}"),
        ("**Password:** ", "`hunter2x`"),
        ("The password for the staging database is now ", "Blue-Heron-42."),
        ("I changed the wifi password to ", "c0ffee-beans"),
        ("The passphrase is ", "\"purple monkey dish washer\""),
        ("Log in as ann with password ", "hunter2x"),
        ("mysql --password=", "hunter2x"),
        ("curl -u ann:", "hunter2x https://example.org"),
        ("mysql -u root -p", "swordfish shop"),
        ("Run `/usr/bin/mysqldump -h db \\\n  -u ann shop -p", "'two words'`."),
        ("sshpass -p ", "hunter2x ssh ann@db"),
        ("redis-cli -h cache -a ", "hunter2x ping"),
        ("The passphrase is ", "\"My dog has 3 legs!\""),
        ("gpg --passphrase ", "'correct horse battery staple'"),
        ("WIFI_PASSWORD=", "\"Blue Heron\""),
        ("رمز عبور من ", "hunter2x است."),
        ("پسورد دیتابیس رو گذاشتم ", "hunter2x"),
        ("گذرواژه‌ام را به ", "«hunter2x» تغییر دادم"),
        ("کلمه‌ی عبور سرور web-01 برابر است با ", "hunter2x"),
        ("رمز وای‌فای: ", "۸۴۲۰۱۹۷۳"),
        ("رمزم ", "hunter2xه"),
        ("كلمة السر هي ", "hunter2x"),
        ("كلمة السر للواي فاي هي ", "hunter2x"),
        ("<password>", "hunter2x</password>"),
        ("SMTP_PWD=", "\"gh7 Kd92 llq\""),
        ("Log in with ann@example.org / ", "hunter2x!"),
        ("Remember that my Netflix password is ", "bluebanana"),
        ("My 1Password is ", "Xk29!pq7Zr"),
        ("DB1PASSWORD=", "hunter2x"),
        ("Пароль: ", "hunter2x"),
        ("ŞİFRE: ", "hunter2x"),
        ("كلمة مرور الخادم هي ", "hunter2x"),
        ("Datenbankkennwort lautet ", "Regen2031"),
        ("", "Xk29!pq7Zr is the root password."),
        ("What is the wifi password? It's ", "Heron#42"),
        ("DB_PASSWORD=", "Autumn.2031.Fog"),
        ("password: ", "Xk29/pq7Zr"),
        ("- name: DB_PASSWORD\n  value: ", "hunter2x"),
        ("CREATE USER ann IDENTIFIED BY ", "'hunter2x';"),
        ("Disk passphrase: ", "maple-otter-violin"),
        ("我的密码是", "hunter2x。"),
    ] {
        assert_eq!(find_secret(&[before, value].concat()), Some(Secret::Password), "{before}");
    }
    assert_eq!(find_secret("My card's PIN is 4821."), Some(Secret::Pin));
    for login in ["app:swordfish", ":hunter2x", "app:p@ss#1", "app:Xk29/pq7+Zr"] {
        let url = format!("redis://{login}@db/0");
        assert_eq!(find_secret(&url), Some(Secret::UrlPassword), "{login}");
    }
}

#[test]
fn talk_of_secrets_passes() {
    for text in [
        "The API key lives in the variable STRIPE_SECRET_KEY, never in the code.",
        "The password is stored in 1Password. The token is refreshed every 15 minutes.",
        "The password is in vault2, and the password is Argon2id hashed.",
        "Password: required, 12-character minimum. Password: min8chars",
        "apiKey: '...'",
        "Forgot password for user jsmith42. The PIN lockout is 1800 seconds. 密码保存在 Vault01 里",
        "PARTITION_KEY=tenant_id2 SSH_KEY=id_ed25519 PASSWORD_RESET_TIMEOUT=259200",
        "The password bug is AUTH-1234, fixed in 3f2a9c1b. The PIN was changed in 2024.",
        "The key's fingerprint is 9fceb02d0ae598e95dc970b74767f193.",
        "Mi clave pública es m4Kd8Wq2Zx7Vb1Nc6Lp3Rt9Hy5Gf0Js2Ue8A.",
        "See https://example.org/d/m4Kd8Wq2Zx7Vb1Nc6Lp3Rt9Hy5Gf0Js2Ue8A/edit for the token.",
        "db_password: \"{{ vault_db_password }}\"",
        "TOKEN=${TOKEN} PASSWORD=$DB_PASSWORD API_KEY=<your-key> SECRET=your_secret_here",
        "password = os.environ['DB_PASSWORD']; token = getToken2(); password: z.string().min(8)",
        "connect(user=user, password=password) or login(password=db_password)",
        "password: string; accessToken: OAuth2AccessToken; max_tokens=4096",
        "postgres://user:password@localhost and postgres://app:${PW}@db:5432/app",
        "ssh://git@example.org:22/app and http://localhost:3000/@vite/client",
        "Authorization: Bearer YOUR_ACCESS_TOKEN, or Basic authentication",
        "Fixed the token leak in 9fceb02d0ae598e95dc970b74767f19372d61af8.",
        "The idempotency key is 3f2b8c1e-7a4d-4e9b-9c1a-5d6e7f8a9b0c.",
        "Use sk-learn-compatible-estimators-only and npm_config_registry_for_private_scopes.",
        "Tokens look like ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx.",
        concat!("Never commit a file with -----BEGIN PRIVATE", " KEY----- in it."),
        "Run mysql -u root -p shop, mysql -p$DB_PASSWORD or mysql -pPASSWORD.",
        "docker run --name mysql -p3306:3306 mysql; find /var/lib/mysql -print",
        "mysql -e 'select 1' && mkdir -pv logs, as sshpass -p shows in the process list.",
        "Run `mysql -p` and then `status`, or \"mysql -p\". Type \"exit\" to leave.",
        "With mysql we always pass gcc -pedantic.",
        "password: \"Must be at least 8 characters\", password: 'Mot de passe'",
        "The passphrase is \"Kept in the team vault\". Password: \"Sign In\"",
        "رمز عبور در vault2 است و پسورد سرور web-01 عوض شد.",
        "رمز عبور باید 12رقمی باشد. گذرواژه با Argon2id هش می‌شود.",
        "خطای پسورد ORA-01017 است. رمز ارز ما USDT20 است.",
        "رمز الخطأ: E1234x",
        "We pin react@18.2.0 / node20, at git@example.org:a/app.git / release-2024.",
        "Ask ann@example.org / #team-infra2. RENDER_PASS=\"shadow\" My password is temporary.",
        "**1Password:** \"the store's signing key\", or <password>${env.PW}</password>",
        "My password is expired. My old password is somewhere safe. My password is strong.",
        "Write to ann@example.org / bo2@example.org / @bo_2024, or ann@example.org / 555-0142.",
        "All tests pass: 128/128. Pin to 2024. The secret is patience. PWD=/home/ann2",
        "The private key is ~/.ssh/id_ed25519; the signing key is release-2024.pem.",
    ] {
        assert_eq!(find_secret(text), None, "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_surrounding_text_hides_a_token(
        before in "(password|key|://|Basic|[ :=\"'`@]|\\PC){0,20}",
        body in "[a-zA-Z0-9]{36}",
        after in "\\PC{0,20}",
    ) {
        find_secret(&before);
        let text = format!("{before} ghp_{body} {after}");
        prop_assert!(find_secret(&text).is_some());
        prop_assert!(!redact(&text).contains(&body));
    }

    #[test]
    fn what_is_redacted_passes(
        text in "(password|PIN|key|is|-p|mysql|a://|4821|Xk29!pq7|hunter2x|[ \n:=\"'@(]|\\PC){0,30}",
    ) {
        prop_assert_eq!(find_secret(&redact(&text)), None);
    }
}
