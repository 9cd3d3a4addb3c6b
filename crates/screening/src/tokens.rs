//! Secrets that their issuer gives a recognisable shape.

/// A kind of token: its prefixes, and the least length of what follows one.
type Shape = (&'static str, &'static [&'static str], usize);

/// The first match names the token, so `sk-ant-` stands before `sk-`.
const SHAPES: &[Shape] = &[
    ("a GitHub token", &["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"], 20),
    ("a GitLab token", &["glpat-", "gldt-", "glrt-", "glptt-", "glcbt-", "gloas-"], 20),
    ("an Anthropic key", &["sk-ant-"], 20),
    ("an OpenRouter key", &["sk-or-"], 20),
    ("an OpenAI-style key", &["sk-"], 20),
    ("a Google key", &["AIza"], 30),
    ("a Google OAuth secret", &["GOCSPX-", "ya29."], 20),
    (
        "a Slack token",
        &["xoxa-", "xoxb-", "xoxc-", "xoxe-", "xoxp-", "xoxr-", "xoxs-", "xapp-"],
        16,
    ),
    ("a Stripe key", &["sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_"], 16),
    ("an npm token", &["npm_"], 30),
    ("a PyPI token", &["pypi-Ag"], 30),
    ("a Hugging Face token", &["hf_"], 30),
    ("a RubyGems key", &["rubygems_"], 40),
    ("a Docker token", &["dckr_pat_"], 20),
    ("a DigitalOcean token", &["dop_v1_", "doo_v1_", "dor_v1_"], 40),
    ("a SendGrid key", &["SG."], 22),
    ("a Shopify token", &["shpat_", "shpss_", "shpca_", "shppa_"], 30),
    ("a Groq key", &["gsk_"], 40),
    ("an xAI key", &["xai-"], 40),
    ("a Perplexity key", &["pplx-"], 40),
    ("a Replicate token", &["r8_"], 30),
    ("a Linear key", &["lin_api_"], 30),
    ("a Notion token", &["ntn_"], 40),
    ("an Atlassian token", &["ATATT3"], 40),
    ("a Databricks token", &["dapi"], 32),
    ("a Supabase key", &["sbp_", "sb_secret_"], 24),
    ("a Sentry token", &["sntrys_", "sntryu_"], 40),
    ("a Grafana token", &["glsa_", "glc_"], 32),
    ("a Vault token", &["hvs.", "hvb."], 24),
    ("a Tailscale key", &["tskey-"], 24),
    ("an age key", &["AGE-SECRET-KEY-1"], 40),
];
/// Addresses whose last part is all that it takes to post.
const WEBHOOKS: &[&str] = &[
    "hooks.slack.com/",
    "discord.com/api/webhooks/",
    "discordapp.com/api/webhooks/",
    "webhook.office.com/webhookb2/",
];

pub fn find_token(text: &str) -> Option<&'static str> {
    let mut previous = b' ';
    for (at, byte) in text.bytes().enumerate() {
        if byte.is_ascii_alphanumeric()
            && (!previous.is_ascii_alphanumeric() || ends_with_an_escape(&text.as_bytes()[..at]))
            && let Some(kind) = token_at(&text[at..])
        {
            return Some(kind);
        }
        previous = byte;
    }
    None
}

/// `\n` in pasted JSON, `%20` in an address and a terminal's colour code all end in a letter or digit.
fn ends_with_an_escape(before: &[u8]) -> bool {
    match before {
        [.., b'\\', b'n' | b'r' | b't'] | [.., b'%', _, _] | [.., b'\\', b'u', _, _, _, _] => true,
        [code @ .., b'm' | b'K'] => {
            code.iter().rev().take(24).find(|byte| !b"0123456789;".contains(byte)) == Some(&b'[')
        }
        _ => false,
    }
}

fn token_at(text: &str) -> Option<&'static str> {
    // Nearly every word ends here: no token is this short.
    if text.as_bytes().get(..16)?.iter().any(|byte| !byte.is_ascii_graphic()) {
        return None;
    }
    let shape = SHAPES.iter().find(|(_, prefixes, least)| {
        let mut bodies = prefixes.iter().filter_map(|prefix| text.strip_prefix(prefix)).map(body);
        bodies.any(|body| body.len() >= *least && looks_random(body))
    });
    match shape {
        Some((kind, ..)) => Some(kind),
        None if is_aws_key(text) => Some("an AWS access key"),
        None if is_jwt(text) => Some("a JSON Web Token"),
        None if is_telegram_token(text) => Some("a Telegram bot token"),
        None if is_webhook(text) => Some("a webhook address"),
        None => None,
    }
}

/// Tells generated text from `your-api-key-here` and `xxxxxxxx`.
pub fn looks_random(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    let is_sample =
        ["example", "xxxxxx", "placeholder", "redacted"].iter().any(|it| lower.contains(it));
    let is_generated = |part: &str| {
        let has = |class: fn(&u8) -> bool| part.as_bytes().iter().any(class);
        let is_mixed = has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic);
        (part.len() >= 8 && is_mixed) || (part.len() >= 20 && !is_camel_case(part))
    };
    let changes = text.as_bytes().windows(2).filter(|it| class(it[0]) != class(it[1])).count();
    let is_jumbled = changes * 2 > text.len() && text.len() >= 16;
    !is_sample && (is_jumbled || text.split(['-', '_', '.', '/']).any(is_generated))
}

fn class(byte: u8) -> (bool, bool, bool) {
    (byte.is_ascii_lowercase(), byte.is_ascii_uppercase(), byte.is_ascii_digit())
}

fn is_camel_case(text: &str) -> bool {
    let capitals = text.bytes().filter(u8::is_ascii_uppercase).count();
    capitals > 0 && capitals * 4 <= text.len() && text.bytes().all(|it| it.is_ascii_alphabetic())
}

/// The run of token characters that opens `text`, up to a length that keeps the scan linear.
fn body(text: &str) -> &str {
    let is_body = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    &text[..text.bytes().take(2048).take_while(is_body).count()]
}

fn is_aws_key(text: &str) -> bool {
    let id = ["AKIA", "ASIA"].iter().find_map(|prefix| text.strip_prefix(prefix)).map(body);
    id.is_some_and(|id| {
        id.len() == 16
            && id.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
            && !id.contains("XXXXXX")
            && !id.ends_with("EXAMPLE")
    })
}

fn is_jwt(text: &str) -> bool {
    if !text.starts_with("eyJ") {
        return false;
    }
    let claims = text[body(text).len()..].strip_prefix('.');
    claims.is_some_and(|claims| claims.starts_with("ey") && body(claims).len() >= 12)
}

fn is_telegram_token(text: &str) -> bool {
    let text = text.trim_start_matches("bot");
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let secret = text[digits..].strip_prefix(":AA").map(body);
    digits >= 8 && secret.is_some_and(|secret| secret.len() >= 30 && looks_random(secret))
}

fn is_webhook(text: &str) -> bool {
    WEBHOOKS.iter().filter_map(|address| text.strip_prefix(address)).any(|rest| {
        let path = rest.split(char::is_whitespace).next().unwrap_or_default();
        path.split('/').map(body).any(|part| part.len() >= 20 && looks_random(part))
    })
}
