//! Whether the keys are where the vault left them. No key is read from a keyring, since that
//! would have a locked one ask for its password.

use vouchsafe_core::replica::Keystore;
use vouchsafe_sync::{device_key_name, has_key_file};

use super::finding::any_or;
use super::pending::{PATIENCE, Pending};
use super::{Check, Code, Finding, Usage};
use crate::consolidation::Keys;

pub(super) fn check(usage: &Usage) -> Vec<Finding> {
    match usage.keystore {
        Keystore::File => in_files(usage),
        Keystore::Os => in_keyring(usage),
    }
}

fn in_files(Usage { home, device, endpoint_key, .. }: &Usage) -> Vec<Finding> {
    let is_lost = |name: &&String| Keys::Folder(home.clone()).load(name).is_err();
    let lost = [
        device.filter(|id| !has_key_file(home, *id)).map(|_| Code::DeviceKeyLost),
        endpoint_key.as_ref().filter(is_lost).map(|_| Code::EndpointKeyLost),
    ];
    any_or(lost.map(|code| code.map(found)), found(Code::KeyInFile))
}

fn in_keyring(usage: &Usage) -> Vec<Finding> {
    let device = usage.device.map(|id| (device_key_name(id), Code::DeviceKeyLost));
    let endpoint = usage.endpoint_key.clone().map(|name| (name, Code::EndpointKeyLost));
    let keys: Vec<_> = device.into_iter().chain(endpoint).collect();
    let is_needed = !keys.is_empty();
    let codes = Pending::start(PATIENCE, move || platform::look_for(&keys)).finish().flatten();
    let absent = if is_needed { Code::KeyringAbsent } else { Code::KeyringUnneeded };
    let sound = if is_needed { Code::KeyInKeyring } else { Code::KeyringUnused };
    let codes = codes.unwrap_or_else(|| vec![absent]);
    any_or(codes.into_iter().map(found).map(Some), found(sound))
}

fn found(code: Code) -> Finding {
    Check::Keyring.found(code)
}

#[cfg(target_os = "linux")]
mod platform {
    use std::collections::HashMap;

    use vouchsafe_sync::KEYRING_SERVICE;
    use zbus::blocking::Proxy;
    use zbus::blocking::connection::Builder;
    use zbus::zvariant::OwnedObjectPath;

    use super::{Code, PATIENCE};

    const SECRETS: &str = "org.freedesktop.secrets";

    /// Takes each key's name, and what its loss is called. Gives nothing if no keyring answers.
    pub fn look_for(keys: &[(String, Code)]) -> Option<Vec<Code>> {
        let bus = Builder::session().ok()?.method_timeout(PATIENCE).build().ok()?;
        let proxy = |path: &str, interface| Proxy::new(&bus, SECRETS, path.to_owned(), interface);
        let secrets = proxy("/org/freedesktop/secrets", "org.freedesktop.Secret.Service").ok()?;
        let usual: OwnedObjectPath = secrets.call("ReadAlias", &("default",)).ok()?;
        // Some keyrings do not admit to holding an item while they are locked.
        let is_locked = || {
            let collection = proxy(usual.as_str(), "org.freedesktop.Secret.Collection");
            collection.and_then(|collection| collection.get_property("Locked")).unwrap_or(false)
        };
        let mut diagnostics = Vec::new();
        for (name, loss) in keys {
            let wanted = HashMap::from([("service", KEYRING_SERVICE), ("username", name.as_str())]);
            let (unlocked, locked): (Vec<OwnedObjectPath>, Vec<OwnedObjectPath>) =
                secrets.call("SearchItems", &(wanted,)).ok()?;
            if !locked.is_empty() || unlocked.is_empty() && is_locked() {
                return Some(vec![Code::KeyringLocked]);
            }
            diagnostics.extend(unlocked.is_empty().then_some(*loss));
        }
        Some(diagnostics)
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    use super::Code;

    pub fn look_for(_: &[(String, Code)]) -> Option<Vec<Code>> {
        Some(vec![Code::KeyringUnchecked])
    }
}
