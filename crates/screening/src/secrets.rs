//! Keys, tokens and passwords, wherever a text may hold them.

use data_encoding::BASE64_NOPAD;

use super::commands::has_password_option;
use super::passwords::{find_named_secret, first_value, is_code, is_made_up, is_stand_in};
use super::persian::has_persian_password;
use super::tokens::{find_token, looks_random};

/// What kind of secret the text holds, in words for a message ("a GitHub token"). Never the
/// secret itself.
pub fn find_secret(text: &str) -> Option<&'static str> {
    find_token(text)
        .or_else(|| has_private_key(text).then_some("a private key"))
        .or_else(|| has_url_password(text).then_some("an address with a password"))
        .or_else(|| has_authorization(text).then_some("an authorization header"))
        .or_else(|| has_login_option(text).then_some("a password"))
        .or_else(|| has_login_pair(text).then_some("a password"))
        .or_else(|| has_password_option(text).then_some("a password"))
        .or_else(|| find_named_secret(text))
        .or_else(|| has_persian_password(text).then_some("a password"))
}

/// The opening line alone is only talk about keys.
fn has_private_key(text: &str) -> bool {
    ["PRIVATE KEY-----", "PRIVATE KEY BLOCK-----", "Private-Lines:"].iter().any(|opening| {
        text.split(opening).skip(1).any(|rest| {
            let head = &rest[..rest.floor_char_boundary(300)];
            let mut runs = head.split(|c: char| !c.is_ascii_alphanumeric() && !"+/".contains(c));
            runs.any(|run| run.len() >= 16 && looks_random(run))
        })
    })
}

fn has_url_password(text: &str) -> bool {
    text.split("://").skip(1).any(|rest| {
        let authority = rest.split(|c: char| c.is_whitespace() || "/\"`".contains(c)).next();
        let login = authority.and_then(|authority| authority.rsplit_once('@'));
        login.is_some_and(|(login, _)| has_password(login))
    })
}

/// `curl -u name:password`
fn has_login_option(text: &str) -> bool {
    text.contains("curl ")
        && [" -u ", " --user "].iter().flat_map(|option| text.split(option).skip(1)).any(|rest| {
            let login = rest.split_whitespace().next().unwrap_or_default();
            has_password(login.trim_matches(['"', '\'', '`']))
        })
}

/// `ann@example.org / password`
fn has_login_pair(text: &str) -> bool {
    text.match_indices(" / ").any(|(at, bar)| {
        let name = text[..at].rsplit(char::is_whitespace).next().unwrap_or_default();
        let (value, _) = first_value(&text[at + bar.len()..]);
        let is_address = |word: &str| {
            let ending = word.split_once('@').and_then(|(_, host)| host.rsplit_once('.'));
            !word.contains([':', '/'])
                && ending.is_some_and(|(_, it)| it.chars().all(char::is_alphabetic))
        };
        is_address(name)
            && is_made_up(value)
            && !(value.starts_with(['@', '#'])
                || is_address(value)
                || is_stand_in(value)
                || is_code(value))
    })
}

/// Whether `name:password` has a real one. A password that repeats the name is a local default.
fn has_password(login: &str) -> bool {
    login.split_once(':').is_some_and(|(name, password)| {
        let lower = password.to_ascii_lowercase();
        let describes_itself =
            ["password", "pass", "token", "key"].iter().any(|it| lower.ends_with(it));
        password.len() >= 3 && password != name && !describes_itself && !is_stand_in(password)
    })
}

fn has_authorization(text: &str) -> bool {
    let words = || text.split_ascii_whitespace().map(|word| word.trim_matches(['"', '\'', '`']));
    words().zip(words().skip(1)).any(|(before, after)| {
        let scheme = before.rsplit(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        let is_value = |c: char| c.is_ascii_alphanumeric() || "-_.~+/=".contains(c);
        let value = || after.split(|c| !is_value(c)).next().unwrap_or_default();
        if scheme.eq_ignore_ascii_case("bearer") {
            value().len() >= 16 && looks_random(value()) && !is_stand_in(value())
        } else {
            scheme.eq_ignore_ascii_case("basic") && is_encoded_login(value())
        }
    })
}

/// Whether the text is Base64 for `name:password`.
fn is_encoded_login(text: &str) -> bool {
    let encoded = text.trim_end_matches(['=', '.']);
    let decoded = BASE64_NOPAD.decode(encoded.as_bytes()).unwrap_or_default();
    decoded.len() >= 7
        && str::from_utf8(&decoded)
            .is_ok_and(|login| !login.contains(char::is_control) && has_password(login))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Joined to its prefix at run time, so that no scanner finds a token in this file.
    const TAIL: &str = concat!("m4Kd8Wq2Zx7", "Vb1Nc6Lp3Rt", "9Hy5Gf0Js2Ue8A");

    #[test]
    fn tokens_are_named() {
        for (prefix, kind) in [
            ("ghp_", "a GitHub token"),
            ("github_pat_", "a GitHub token"),
            ("glpat-", "a GitLab token"),
            ("sk-proj-", "an OpenAI-style key"),
            ("sk-ant-api03-", "an Anthropic key"),
            ("AIza", "a Google key"),
            ("xoxb-1234-", "a Slack token"),
            ("sk_live_", "a Stripe key"),
            ("npm_", "an npm token"),
            ("pypi-AgE", "a PyPI token"),
            ("hf_", "a Hugging Face token"),
            ("eyJhbGciOiJIUzI1NiJ9.eyJ", "a JSON Web Token"),
            ("123456789:AA", "a Telegram bot token"),
            ("https://hooks.slack.com/services/T01/B02/", "a webhook address"),
            ("Authorization: Bearer ", "an authorization header"),
            (concat!("-----BEGIN RSA PRIVATE", " KEY-----\n"), "a private key"),
            ("aws_secret_access_key = ", "a key or token"),
            ("The API key for staging is ", "a key or token"),
            ("https://example.org/feed?token=", "a key or token"),
            ("Cookie: sessionid=", "a key or token"),
            ("MAPS_KEY=", "a key or token"),
        ] {
            assert_eq!(find_secret(&format!("Use `{prefix}{TAIL}`.")), Some(kind), "{prefix}");
        }
        let aws = ["AKIA", &TAIL[..16].to_uppercase()].concat();
        assert_eq!(find_secret(&aws), Some("an AWS access key"));
        let basic = ["Authorization: Basic ", "YW5uOmh1", "bnRlcjJ4"].concat();
        assert_eq!(find_secret(&basic), Some("an authorization header"));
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
            ("我的密码是", "hunter2x。"),
        ] {
            assert_eq!(find_secret(&[before, value].concat()), Some("a password"), "{before}");
        }
        assert_eq!(find_secret("My card's PIN is 4821."), Some("a PIN"));
        for login in ["app:swordfish", ":hunter2x", "app:p@ss#1"] {
            let url = format!("redis://{login}@db/0");
            assert_eq!(find_secret(&url), Some("an address with a password"), "{login}");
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
            prop_assert_eq!(find_secret(&text), Some("a GitHub token"));
        }
    }
}
