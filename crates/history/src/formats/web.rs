//! The `conversations.json` of a data export from ChatGPT or Claude.

use std::collections::BTreeMap;

use vouchsafe_core::owner::history::Workplace;

use crate::file::Reading;
use crate::json::{Fields, Json};
use crate::talk::{Said, Talk};
use crate::text::Text;

pub fn read(mut text: Text, talk: &mut Talk) -> Reading {
    text.document("", |_, record, offset| {
        match talk.fields(&record) {
            Some(it) if it.has("mapping") => chatgpt(&it, talk),
            Some(it) if it.has("chat_messages") => claude(&it, talk),
            Some(_) => talk.skip(),
            None => {}
        }
        talk.goes_on_from(offset)
    })
}

fn begin(
    client: &'static str,
    id: Option<String>,
    made: Json,
    project: Option<String>,
    talk: &mut Talk,
) {
    // What was said in one of the site's projects is not for every other.
    let workplace =
        project.map_or(Workplace::Nowhere, |id| Workplace::Unknown(format!("{client}/{id}")));
    talk.begin(id.unwrap_or_else(|| made.0.into()), workplace);
    (talk.client, talk.undated_at) = (client, made.time().unwrap_or(talk.undated_at).min(talk.now));
}

/// Its messages are a tree, whose other branches are edits that were given up.
fn chatgpt(chat: &Fields, talk: &mut Talk) {
    let id = chat.text("id").or(chat.text("conversation_id"));
    let project = chat.text("gizmo_id").filter(|id| id.starts_with("g-p-"));
    begin("chatgpt", id, chat.get("create_time"), project, talk);
    let nodes = chat.get("mapping").fields().0;
    let last = nodes.last().map(|(id, _)| id.to_string());
    let mut nodes = BTreeMap::from_iter(nodes);
    let mut next = chat.text("current_node").filter(|id| nodes.contains_key(&**id)).or(last);
    let mut branch = Vec::new();
    while let Some(node) = next.and_then(|id| nodes.remove(&*id)).map(Json::fields) {
        next = node.text("parent");
        branch.push(node.get("message"));
    }
    for message in branch.into_iter().rev().map(Json::fields) {
        let content = message.get("content").fields();
        let is_hidden = message.get("metadata").get("is_visually_hidden_from_conversation");
        let is_shown = matches!(content.get("content_type").word(), "text" | "multimodal_text")
            && matches!(message.get("recipient").word(), "" | "all")
            && !is_hidden.is_true();
        let parts = content.get("parts").items().into_iter().filter_map(Json::string);
        let text = Vec::from_iter(parts).join("\n");
        let said = Said { id: message.text("id"), at: message.get("create_time").time(), text };
        match message.get("author").get("role").word() {
            "user" if is_shown => talk.prompt(said),
            "assistant" if is_shown => talk.reply(said, message.get("end_turn").0 != "false"),
            "user" | "assistant" | "system" | "tool" | "" => {}
            _ => talk.skip(),
        }
    }
}

fn claude(chat: &Fields, talk: &mut Talk) {
    let project = chat.text("project_uuid").or(chat.get("project").fields().text("uuid"));
    begin("claude-ai", chat.text("uuid"), chat.get("created_at"), project, talk);
    for message in chat.get("chat_messages").items().into_iter().map(Json::fields) {
        // `text` also holds the agent's thinking, and stand-ins for what it could not show.
        let text = Some(message.get("content").prose()).filter(|text| !text.is_empty());
        let text = text.or(message.text("text")).unwrap_or_default();
        let said = Said { id: message.text("uuid"), at: message.get("created_at").time(), text };
        match message.get("sender").word() {
            "human" => talk.prompt(said),
            "assistant" => talk.reply(said, true),
            _ => talk.skip(),
        }
    }
}
