//! Keys, tokens and passwords, wherever a text may hold them.

use std::fmt;
use std::ops::Range;

use crate::words::Words;
use crate::{formats, labelled};

/// A kind of secret. It shows as English, with its article.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Secret {
    /// Or a passphrase.
    Password,
    /// A few digits that unlock something.
    Pin,
    /// What a program signs in with: an API key, a session's cookie, a webhook's address.
    Token,
    /// In PEM's or PuTTY's form.
    PrivateKey,
    /// A recovery code, or the words of a recovery phrase.
    RecoveryCode,
    /// Credentials before the host of a URL.
    UrlPassword,
}

impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Password => "a password",
            Self::Pin => "a PIN",
            Self::Token => "a key or token",
            Self::PrivateKey => "a private key",
            Self::RecoveryCode => "a recovery code or phrase",
            Self::UrlPassword => "an address with a password",
        })
    }
}

/// A secret's kind, and its bytes in the text.
pub(crate) type Found = (Secret, Range<usize>);

/// What kind of secret the text holds, if any.
pub fn find_secret(text: &str) -> Option<Secret> {
    secrets(text).first().map(|(kind, _)| *kind)
}

/// The surest come first. They may overlap.
pub(crate) fn secrets(text: &str) -> Vec<Found> {
    let words = Words::of(text);
    let mut found = Vec::from_iter(formats::private_keys(text));
    found.extend(formats::issued_tokens(text));
    found.extend(formats::url_credentials(text));
    found.extend(formats::bare_logins(text));
    found.extend(formats::basic_logins(&words));
    found.extend(formats::recovery_phrases(&words));
    let mut done = 0;
    for at in 0..words.len() {
        if words[at].start >= done
            && let Some((kind, span)) = labelled::secret_at(&words, at)
        {
            done = span.end;
            found.push((kind, span));
        }
    }
    found
}
