//! Where clients keep their conversations.

use std::path::PathBuf;

use vouchsafe_core::crdt::Named;
use vouchsafe_platform::children;

use crate::{ClientId, Machine};

/// The files and folders of every client, whether or not they are there.
pub fn history_places(machine: &Machine) -> Vec<PathBuf> {
    ClientId::ALL.iter().flat_map(|client| (client.descriptor().history)(machine)).collect()
}

pub(crate) fn within(folder: PathBuf, names: &[&str]) -> Vec<PathBuf> {
    names.iter().map(|name| folder.join(name)).collect()
}

/// The folder of this name in each of a folder's own.
pub(crate) fn in_each(folder: PathBuf, name: &str) -> Vec<PathBuf> {
    children(&folder).map(|child| child.join(name)).collect()
}

pub(crate) fn cursor(machine: &Machine) -> Vec<PathBuf> {
    let (folder, editor) = (machine.home.join(".cursor"), machine.app_data().join("Cursor"));
    let stores =
        [editor.join("User").join("globalStorage").join("state.vscdb"), folder.join("chats")];
    [stores.into(), in_each(folder.join("projects"), "agent-transcripts")].concat()
}

pub(crate) fn vs_code(machine: &Machine) -> Vec<PathBuf> {
    let of_edition = |name| {
        let user = machine.app_data().join(name).join("User");
        let mut places = in_each(user.join("workspaceStorage"), "chatSessions");
        let profiles = children(&user.join("profiles")).chain([user]);
        places.extend(profiles.map(|it| it.join("globalStorage").join("emptyWindowChatSessions")));
        places
    };
    ["Code", "Code - Insiders"].into_iter().flat_map(of_edition).collect()
}

/// It takes the XDG folders on every system.
pub(crate) fn opencode(machine: &Machine) -> Vec<PathBuf> {
    let folder = machine.moved_by("XDG_DATA_HOME", ".local/share").join("opencode");
    let database = machine.path_in("OPENCODE_DB").unwrap_or_else(|| folder.join("opencode.db"));
    vec![database, folder.join("storage").join("session")]
}
