//! The bridge's entry in a client's list of servers, whatever the file's format.

use std::path::Path;

use vouchsafe_core::Result;
use vouchsafe_core::refusal::ClientsRefusal;
use vouchsafe_core::vault::follow_home;

use crate::ClientId;
use crate::file::shown;

/// The entry's name.
pub(crate) const NAME: &str = "vouchsafe";
/// The bridge's tools that change nothing.
pub(crate) const READING_TOOLS: [&str; 3] = ["memory_search", "memory_get", "memory_status"];
const OUR_FLAGS: [&str; 2] = ["--home", "--agent-id"];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ServerEntry {
    pub command: String,
    pub args: Vec<String>,
    /// Only ever read: what the user has put here stays as it is.
    pub env: Vec<(String, String)>,
    /// Whether the user has switched it off in the client.
    pub is_off: bool,
}

impl ServerEntry {
    /// It names the vault, since many clients strip the environment. Without `client`, the agent
    /// goes by the name that its client gives.
    pub fn new(bridge: &Path, vault: &Path, client: Option<ClientId>) -> Result<Self> {
        let mut args = vec!["mcp".into(), "--home".into(), literal(vault)?];
        args.extend(client.into_iter().flat_map(|id| ["--agent-id".into(), id.to_string()]));
        Ok(Self { command: literal(bridge)?, args, ..Self::default() })
    }

    /// Keeps the flags that the user added to `present`, which may be there to lower its rights.
    pub fn in_place_of(&self, present: Option<&Self>) -> Self {
        let added = present.map(Self::added_args).unwrap_or_default();
        Self { args: [self.args.clone(), added].concat(), ..self.clone() }
    }

    /// Whether it starts a bridge on the same vault and as the same agent as `wanted`.
    pub fn does_the_job_of(&self, wanted: &Self) -> bool {
        let command = Path::new(&self.command);
        !self.is_off
            && command.is_absolute()
            && command.is_file()
            && self.args_today() == wanted.in_place_of(Some(self)).args
    }

    /// With the vault's folder as it is now, should that have moved.
    fn args_today(&self) -> Vec<String> {
        let mut args = self.args.clone();
        if let Some(home) = args.iter_mut().skip_while(|arg| *arg != "--home").nth(1) {
            *home = follow_home(Path::new(home)).to_string_lossy().into_owned();
        }
        args
    }

    /// Its arguments, or those of the first command in `bash -c "vouchsafe mcp …"`.
    fn words(&self) -> Vec<String> {
        let is_wrapped = !self.args.iter().any(|arg| arg == "mcp");
        let script = self.args.iter().find(|arg| is_wrapped && arg.contains(" mcp "));
        let Some(script) = script else { return self.args.clone() };
        let from_mcp = &script[script.find(" mcp ").unwrap_or_default()..];
        let own = from_mcp.split(['|', '&', ';', '<', '>']).next().unwrap_or_default();
        // The number is that of the stream which was to be redirected.
        shlex::split(own.strip_suffix(" 2").unwrap_or(own)).unwrap_or_default()
    }

    /// Whether a flag of the user's needs the shell that it would lose.
    pub fn needs_its_shell(&self) -> bool {
        self.words() != self.args && self.added_args().iter().any(|arg| arg.contains(['$', '`']))
    }

    fn added_args(&self) -> Vec<String> {
        let words = self.words();
        let mut args = words.iter().skip_while(|arg| *arg != "mcp").skip(1);
        let mut added = Vec::new();
        while let Some(arg) = args.next() {
            if OUR_FLAGS.contains(&arg.as_str()) {
                args.next();
            } else if !arg.split_once('=').is_some_and(|(flag, _)| OUR_FLAGS.contains(&flag)) {
                added.push(arg.clone());
            }
        }
        added
    }
}

/// A path as text that clients will take as it stands.
pub(crate) fn literal(path: &Path) -> Result<String> {
    match path.to_str() {
        Some(text) if !text.contains("${") => Ok(text.to_owned()),
        Some(_) => Err(ClientsRefusal::PathHasVariable { path: shown(path) }.into()),
        None => Err(ClientsRefusal::PathNotUnicode { path: shown(path) }.into()),
    }
}
