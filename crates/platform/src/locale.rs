//! The user's language, as the system has it.

/// Such as `fa_IR.UTF-8` or `fa-IR`. On macOS and Windows only a terminal sets the variables, if
/// anything does.
pub fn locale() -> Option<String> {
    let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let named = ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set);
    #[cfg(any(windows, target_os = "macos"))]
    let named = named.or_else(sys_locale::get_locale);
    named
}
