//! Why something was not done.
//!
//! A refusal is a variant with fields, so each front end can word it itself. Its line here also
//! gives its wire code, and the English for terminals and agents. The window's words are in
//! `ui/src/lib/refusals/`, where a missing one does not compile.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Declares the refusals of one area, each as `Name { fields } => Code, "English"`. The English is
/// a format string over the fields, and stands for the variant's documentation.
macro_rules! refusals {
    ($(#[$meta:meta])* pub enum $type:ident {
        $($(#[$why:meta])* $reason:ident $({ $($field:ident: $kind:ty),* $(,)? })?
            => $code:ident, $english:literal $(, $argument:expr)*;)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
        #[serde(tag = "reason", rename_all = "snake_case")]
        pub enum $type {
            $(
                #[cfg_attr(doc, doc = $english)]
                #[allow(missing_docs)]
                $(#[$why])*
                $reason $({ $($field: $kind),* })?
            ),*
        }

        impl $type {
            pub(super) fn code(&self) -> super::ErrorCode {
                match *self {
                    $(Self::$reason { .. } => super::ErrorCode::$code),*
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match *self {
                    $(
                        #[allow(unused_variables)]
                        Self::$reason $({ $(ref $field),* })? => write!(f, $english $(, $argument)*)
                    ),*
                }
            }
        }
    };
}

/// Gathers the areas into one type, into which `?` and `.into()` turn any of their refusals.
macro_rules! areas {
    ($($area:ident($type:ty)),* $(,)?) => {
        /// Any refusal, by the area that it belongs to.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
        #[serde(tag = "area", rename_all = "snake_case")]
        #[expect(missing_docs, reason = "each area's type says what it holds")]
        pub enum Reason {
            $($area($type),)*
        }

        $(impl From<$type> for Error {
            fn from(refusal: $type) -> Self {
                let (error_code, message) = (refusal.code(), refusal.to_string());
Self { error_code, message, why: Box::new(Reason::$area(refusal)) }
            }
        })*
    };
}

pub mod argument;
pub mod call;
pub mod clients;
mod code;
pub mod draft;
pub mod export;
pub mod import;
pub mod learning;
pub mod memory;
pub mod project;
pub mod service;
pub mod sync;
pub mod text;
pub mod upkeep;
pub mod vault;

pub use argument::ArgumentRefusal;
pub use call::CallRefusal;
pub use clients::ClientsRefusal;
pub use code::ErrorCode;
pub use draft::DraftRefusal;
pub use export::ExportRefusal;
pub use import::ImportRefusal;
pub use learning::LearningRefusal;
pub use memory::MemoryRefusal;
pub use project::ProjectRefusal;
pub use service::ServiceRefusal;
pub use sync::SyncRefusal;
pub use text::TextRefusal;
pub use upkeep::UpkeepRefusal;
pub use vault::VaultRefusal;

areas! {
    Argument(ArgumentRefusal),
    Call(CallRefusal),
    Clients(ClientsRefusal),
    Draft(DraftRefusal),
    Export(ExportRefusal),
    Import(ImportRefusal),
    Learning(LearningRefusal),
    Memory(MemoryRefusal),
    Project(ProjectRefusal),
    Service(ServiceRefusal),
    Sync(SyncRefusal),
    Text(TextRefusal),
    Upkeep(UpkeepRefusal),
    Vault(VaultRefusal),
}

/// What every use case returns.
pub type Result<T> = std::result::Result<T, Error>;

/// A refusal. It shows as English that says what to do next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[error("{message}")]
#[ts(rename = "Refusal")]
pub struct Error {
    /// What programs branch on. It follows from `why`.
    pub error_code: ErrorCode,
    /// `why` in English, for programs that read JSON.
    #[ts(skip)]
    message: String,
    /// What front ends word.
    pub why: Box<Reason>,
}

/// Reads stored refusals, and drops what another version kept in another form: it is found again.
pub(crate) fn or_default<'de, D: serde::Deserializer<'de>, T: DeserializeOwned + Default>(
    stored: D,
) -> std::result::Result<T, D::Error> {
    Ok(serde_json::from_value(serde::Deserialize::deserialize(stored)?).unwrap_or_default())
}
