//! VS Code's Copilot Chat: `chatSessions/SESSION.jsonl`, a log of changes to one document. Older
//! files are that document.

use std::path::Path;

use url::Url;
use vouchsafe_core::owner::history::Workplace;

use super::{Layout, unknown};
use crate::file::{Reading, each_line};
use crate::json::{Fields, Json};
use crate::talk::{Said, Talk};
use crate::text::{Record, Text, small_file};
use crate::walk::name_of;

/// What its buttons send in the user's name.
const BUTTONS: [&str; 4] = ["Try Again", "Continue: \"", "Pause: \"", "Start implementation"];

/// Only what is wanted of a request, since the rest is most of the file.
#[derive(Default)]
struct Request {
    said: Said,
    is_automatic: bool,
    has_ended: bool,
    response: Vec<Piece>,
}

enum Piece {
    Prose(String),
    Action,
    Other,
}

pub fn may_be_requests(list: Json) -> bool {
    list.items().first().is_none_or(|request| request.fields().has("message"))
}

pub fn read(path: &Path, layout: Layout, talk: &mut Talk) -> Reading {
    let mut requests = Vec::new();
    let reading = match layout {
        Layout::Lines => each_line(path, talk, |change, talk| {
            if apply(change, &mut requests, talk).is_none() {
                talk.skip();
            }
        }),
        Layout::Document => Text::open(path, 0)?.document("requests", |name, record, offset| {
            match (name, &record) {
                ("", _) => requests.extend(talk.fields(&record).map(|it| Request::of(&it))),
                ("sessionId", Record::Whole(id)) => talk.thread.id = Json(id).word().into(),
                _ => {}
            }
            talk.goes_on_from(offset)
        }),
    };
    if talk.is_stopped() {
        return reading;
    }
    talk.thread.workplace = match path.parent().filter(|it| name_of(it) == "chatSessions") {
        Some(chats) => workspace(chats.parent().unwrap_or(chats)),
        None if path.iter().any(|part| part == "emptyWindowChatSessions") => Workplace::Nowhere,
        None => talk.thread.workplace.clone(),
    };
    for Request { said, is_automatic, has_ended, response } in requests {
        let reply = Said { text: last_prose(&response), ..said.clone() };
        let words = said.text.trim().trim_start_matches("@agent ");
        let is_button = |it: &&str| words == *it || it.ends_with('"') && words.starts_with(it);
        if !is_automatic && !BUTTONS.iter().any(is_button) {
            talk.prompt(said);
        }
        talk.reply(reply, has_ended);
    }
    reading
}

/// Kind 0 is the whole state. 1 sets the path `k`, 2 adds to it from `i` on, and 3 deletes it.
fn apply(change: &Fields, requests: &mut Vec<Request>, talk: &mut Talk) -> Option<()> {
    let (kind, value, path) = (change.get("kind").0, change.get("v"), change.get("k").items());
    let index = |it: Json| it.0.parse::<usize>().ok();
    let kept = |len: usize| if kind == "2" { index(change.get("i")).unwrap_or(len) } else { 0 };
    let listed =
        |list: Json| list.items().into_iter().map(|it| Request::of(&it.fields())).collect();
    match (kind, &path[..]) {
        ("0", _) => {
            let state = value.fields();
            talk.thread.id = state.text("sessionId").unwrap_or_else(|| talk.thread.id.clone());
            *requests = listed(state.get("requests"));
        }
        ("1" | "2" | "3", [list, rest @ ..]) if list.is("requests") => {
            let [place, rest @ ..] = rest else {
                requests.truncate(kept(requests.len()));
                requests.append(&mut listed(value));
                return Some(());
            };
            let request = requests.get_mut(index(*place)?)?;
            match rest {
                [] => *request = Request::of(&value.fields()),
                [name] if name.is("response") => {
                    request.response.truncate(kept(request.response.len()));
                    request.response.extend(value.items().into_iter().map(Piece::of));
                }
                [name, at, field @ ..] if name.is("response") => {
                    let piece = request.response.get_mut(index(*at)?)?;
                    match (field, piece) {
                        ([], piece) => *piece = Piece::of(value),
                        ([it], Piece::Prose(text)) if it.is("value") => *text = value.prose(),
                        _ => {}
                    }
                }
                [name] => request.set(name.word(), value),
                [name, it] if name.is("message") && it.is("text") => request.set("message", value),
                _ => {}
            }
        }
        ("1" | "2" | "3", _) => {}
        _ => return None,
    }
    Some(())
}

impl Request {
    fn of(fields: &Fields) -> Self {
        let mut request = Self::default();
        fields.0.iter().for_each(|(name, value)| request.set(name, *value));
        request
    }

    fn set(&mut self, name: &str, value: Json) {
        match name {
            "requestId" => self.said.id = value.string().map(Into::into),
            "timestamp" => self.said.at = value.time(),
            "message" => self.said.text = value.prose(),
            "isSystemInitiated" => self.is_automatic |= value.is_true(),
            "confirmation" => self.is_automatic |= value.is_some(),
            "result" => self.has_ended = value.is_some(),
            "response" => self.response = value.items().into_iter().map(Piece::of).collect(),
            _ => {}
        }
    }
}

impl Piece {
    fn of(item: Json) -> Self {
        let item = item.fields();
        match item.get("kind").word() {
            "" => item.text("value").map_or(Self::Other, Self::Prose),
            "markdownContent" => Self::Prose(item.get("content").get("value").prose()),
            // A link to a file or a symbol, in the middle of a sentence.
            "inlineReference" => {
                let target = item.get("inlineReference").fields();
                let path = target.text("path").or(target.get("uri").fields().text("path"));
                let file = path.map(|path| name_of(Path::new(&path)).to_owned());
                item.text("name").or(target.text("name")).or(file).map_or(Self::Other, Self::Prose)
            }
            "toolInvocation" | "toolInvocationSerialized" => Self::Action,
            _ => Self::Other,
        }
    }
}

/// What the agent said after its last use of a tool, or else before it.
fn last_prose(response: &[Piece]) -> String {
    let joined = |pieces: &[Piece]| {
        String::from_iter(pieces.iter().filter_map(|piece| match piece {
            Piece::Prose(text) => Some(text.as_str()),
            _ => None,
        }))
    };
    let mut runs = response.rsplit(|piece| matches!(piece, Piece::Action)).map(joined);
    runs.find(|text| text.contains(char::is_alphanumeric)).unwrap_or_default()
}

/// The project of a folder in `workspaceStorage`. Cursor keeps the same.
pub fn workspace(storage: &Path) -> Workplace {
    let text = small_file(&storage.join("workspace.json"));
    let named = Json(&text).fields();
    let Some(address) = named.text("folder").or(named.text("workspace")) else {
        return unknown(storage);
    };
    let Ok(mut url) = Url::parse(&address) else { return unknown(storage) };
    let is_local = named.has("folder") && url.scheme() == "file" && !url.has_host();
    match url.to_file_path().ok().filter(|_| is_local) {
        Some(folder) => Workplace::folder(folder.to_string_lossy()),
        // On another machine, or of several folders.
        None => {
            url.set_password(None).ok();
            Workplace::Unknown(url.into())
        }
    }
}
