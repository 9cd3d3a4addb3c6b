//! Enums whose values have one fixed spelling in storage, JSON and messages.

/// An enum with a fixed name for each value.
pub trait Named: Copy + 'static {
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    /// Reads a name as people and models type it: in any case, with `-`, `_` or spaces.
    fn from_name(text: &str) -> Option<Self> {
        let plain = |name: &str| name.trim().replace(['-', ' '], "_").to_ascii_uppercase();
        let wanted = plain(text);
        Self::ALL.iter().copied().find(|value| plain(value.name()) == wanted)
    }

    fn names() -> Vec<&'static str> {
        Self::ALL.iter().map(|value| value.name()).collect()
    }
}

/// Declares an enum that is [`Named`], ordered as written, and serialised by its names.
#[macro_export]
macro_rules! named_enum {
    ($(#[$meta:meta])* $vis:vis enum $type:ident {
        $($(#[$value_meta:meta])* $value:ident = $name:literal),+ $(,)?
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize, ts_rs::TS)]
        $(#[$meta])*
        $vis enum $type {
            $($(#[$value_meta])* #[serde(rename = $name)] $value),+
        }

        impl $crate::Named for $type {
            const ALL: &'static [Self] = &[$(Self::$value),+];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$value => $name),+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::Named::name(*self))
            }
        }
    };
}
