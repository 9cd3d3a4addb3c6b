//! Vouchsafe's entries in the OS keyring.

pub const KEYRING_SERVICE: &str = "vouchsafe";

/// Each entry has a session of its own with the Secret Service. The `keyring` crate opens one for
/// good, so a keyring that started after us, or restarted, could never be used.
#[cfg(target_os = "linux")]
pub fn keyring_entry(name: &str) -> keyring::Result<keyring::Entry> {
    use keyring_core::api::CredentialStoreApi;

    let store = zbus_secret_service_keyring_store::Store::new();
    let store = store.map_err(|_| keyring::Error::NoDefaultStore)?;
    Ok(keyring::Entry { inner: store.build(KEYRING_SERVICE, name, None)? })
}

/// By default a credential roams with the user's profile, and a device's key is to stay on it.
#[cfg(windows)]
pub fn keyring_entry(name: &str) -> keyring::Result<keyring::Entry> {
    const STAYS: (&str, &str) = ("persistence", "Local");

    keyring::Entry::store_status().as_ref().map_err(|_| keyring::Error::NoDefaultStore)?;
    let inner = keyring_core::Entry::new_with_modifiers(KEYRING_SERVICE, name, &[STAYS].into())?;
    // One that 0.1.0 stored stops roaming when it is written again.
    if inner.get_attributes().is_ok_and(|it| it.get(STAYS.0).is_some_and(|it| it != STAYS.1)) {
        inner.get_secret().and_then(|secret| inner.set_secret(&secret)).ok();
    }
    Ok(keyring::Entry { inner })
}

#[cfg(not(any(target_os = "linux", windows)))]
pub fn keyring_entry(name: &str) -> keyring::Result<keyring::Entry> {
    keyring::Entry::new(KEYRING_SERVICE, name)
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;

    #[test]
    fn a_key_that_roamed_is_kept_and_roams_no_more() {
        let name = format!("test-{}", getrandom::u64().unwrap());
        keyring::Entry::new(KEYRING_SERVICE, &name).unwrap().set_password("key").unwrap();
        let entry = keyring_entry(&name).unwrap();
        let (key, attributes) = (entry.get_password(), entry.inner.get_attributes());
        entry.delete_credential().unwrap();
        assert_eq!([&key.unwrap(), &attributes.unwrap()["persistence"]], ["key", "Local"]);
    }
}
