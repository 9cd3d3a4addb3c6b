//! The `memories.json` of a claude.ai data export: a text in Markdown about the owner, and one for
//! each of the site's projects.

use std::io::Read;

use serde_json::Value;
use vouchsafe_core::crdt::MemoryType;
use vouchsafe_core::owner::import::Origin;
use vouchsafe_core::refusal::ImportRefusal;
use vouchsafe_platform::Cause;

use crate::import::markdown::{self, FrontMatter, Style, is_label};
use crate::import::reader::{Claim, Format, Found, Reader, Reading, Sample};

pub const FORMAT: Format = Format {
    method: "json",
    extensions: "",
    is_personal: true,
    is_auto_memory: true,
    has_long_lines: true,
    ..Format::new("claude_export", claim, read)
};

const MAX_BYTES: u64 = 16 << 20;
const STYLE: Style = Style { is_named_markdown: true, has_paragraphs: true, is_terse: false };

fn claim(Sample { head, .. }: &Sample) -> Option<Claim> {
    let opening = head.trim_start_matches(|c: char| c.is_whitespace() || c == '[');
    let first_key = opening.strip_prefix('{')?.trim_start().strip_prefix('"')?.split('"').next()?;
    let is_claudes = ["conversations_memory", "project_memories"];
    let has_one = || is_claudes.iter().any(|key| head.contains(&format!("\"{key}\"")));
    (is_claudes.contains(&first_key) || first_key == "account_uuid" && has_one())
        .then_some(Claim::Content)
}

fn read(reader: &Reader) -> Reading {
    let mut bytes = Vec::new();
    reader.stream(|text| Ok(text.take(MAX_BYTES).read_to_end(&mut bytes).map(drop)?))?;
    let export: Value =
        serde_json::from_slice(&bytes).map_err(|error| match bytes.len() as u64 {
            MAX_BYTES => ImportRefusal::LargeRecord,
            _ => ImportRefusal::Syntax {
                language: "JSON".into(),
                line: error.line(),
                cause: Cause::other(error),
            },
        })?;
    for account in export.as_array().map_or(std::slice::from_ref(&export), Vec::as_slice) {
        memory(reader, &account["conversations_memory"], None)?;
        for (project, text) in account["project_memories"].as_object().into_iter().flatten() {
            memory(reader, text, Some(project))?;
        }
        for file in account["memory_files"].as_array().into_iter().flatten() {
            let path = file["path"].as_str().unwrap_or_default();
            let project = path.split('/').skip_while(|part| *part != "projects").nth(1);
            memory(reader, &file["content"], project)?;
        }
    }
    Ok(())
}

fn memory(reader: &Reader, text: &Value, project: Option<&str>) -> Reading {
    let body = FrontMatter::of(text.as_str().unwrap_or_default()).body;
    let text = Vec::from_iter(body.lines().map(with_heading)).join("\n");
    for fact in markdown::parse(&text, 1, STYLE)?.facts {
        reader.fact(Found {
            line: 1,
            topic: Some(fact.headings.join(" > ")).filter(|topic| !topic.is_empty()),
            memory_type: project.is_none().then_some(MemoryType::UserFact),
            // The same project that its conversations get.
            origin: Origin {
                unknown: project.map(|id| format!("claude-ai/{id}")),
                ..Origin::default()
            },
            prefix: fact.prefix,
            text: fact.text,
            ..Found::default()
        })?;
    }
    Ok(())
}

/// It writes its headings in bold, and those below them in italics.
fn with_heading(line: &str) -> String {
    let within = |mark: &str| line.trim().strip_prefix(mark)?.strip_suffix(mark);
    let heading = [("**", "##"), ("*", "###")].into_iter().find_map(|(mark, level)| {
        let title = within(mark).filter(|title| is_label(title) && !title.contains('*'))?;
        Some(format!("{level} {title}"))
    });
    heading.unwrap_or_else(|| line.into())
}
