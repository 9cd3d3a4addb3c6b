//! The little HTML that Markdown files hold.

use crate::import::names::is_among;

/// Elements that only lay text out. Any other tag may be an author's section or a placeholder.
const LAYOUT: &[&str] = &[
    "a",
    "b",
    "blockquote",
    "br",
    "center",
    "details",
    "div",
    "em",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "hr",
    "i",
    "img",
    "li",
    "ol",
    "p",
    "picture",
    "source",
    "span",
    "strong",
    "sub",
    "summary",
    "sup",
    "table",
    "tbody",
    "td",
    "th",
    "thead",
    "tr",
    "ul",
];

/// Attributes that say where a section applies.
const LIMITING: &str = "for only scope appliesto applyto applies path paths glob globs files env \
    environment os platform branch";

pub struct Tag<'a> {
    pub name: &'a str,
    pub closes: bool,
    attributes: &'a str,
}

impl<'a> Tag<'a> {
    /// The tag, if the text is nothing else.
    pub fn alone(text: &'a str) -> Option<Self> {
        let inside = text.trim_end().strip_prefix('<')?.strip_suffix('>')?;
        let name = inside.trim_start_matches('/').split([' ', '/']).next()?;
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
        let attributes = &inside.trim_start_matches('/')[name.len()..];
        let is_one_tag = !attributes.split('"').step_by(2).any(|it| it.contains(['<', '>']));
        (is_name && is_one_tag).then_some(Self {
            name,
            closes: inside.starts_with('/'),
            attributes,
        })
    }

    /// What its attributes limit its contents to, as a heading: `If the branch is a hotfix`.
    pub fn condition(&self) -> Option<String> {
        let (mut rest, mut conditions) = (self.attributes, Vec::new());
        while let Some((before, after)) = rest.split_once('=') {
            let after = after.trim_start();
            let (value, after) = match after.chars().next()? {
                quote @ ('"' | '\'') => after[1..].split_once(quote)?,
                _ => after.split_once(' ').unwrap_or((after, "")),
            };
            let name = before.split_whitespace().next_back().unwrap_or_default().to_lowercase();
            conditions.extend(match name.replace(['_', '-'], "").as_str() {
                "if" | "condition" | "onlyif" => Some(format!("if {value}")),
                word @ ("when" | "unless" | "until" | "except") => Some(format!("{word} {value}")),
                name if is_among(name, LIMITING) => Some(format!("only for {value}")),
                _ => None,
            });
            rest = after;
        }
        let condition = conditions.join(", ");
        Some(condition.get(..1)?.to_uppercase() + &condition[1..])
    }

    pub fn is_html(&self) -> bool {
        LAYOUT.contains(&self.name)
    }
}

/// `<h2>Title</h2>` as `## Title`.
pub fn heading_as_markdown(line: &str) -> Option<String> {
    let level = line.strip_prefix("<h")?.get(..1)?.parse().ok()?;
    let is_whole = line.trim_end().ends_with(&format!("</h{level}>"));
    is_whole.then(|| format!("{} {}", "#".repeat(level), visible_text(line).trim()))
}

/// The text without comments and layout tags, on the same lines.
pub fn visible_text(html: &str) -> String {
    let mut text = String::new();
    let mut rest = html;
    while let Some(start) = rest.find('<') {
        text.push_str(&rest[..start]);
        rest = &rest[start..];
        let hidden_len = if rest.starts_with("<!--") {
            let Some(end) = rest.find("-->") else { break };
            Some(end + 3)
        } else {
            let end = rest[1..].find(['<', '>']).map(|end| end + 2);
            end.filter(|end| Tag::alone(&rest[..*end]).is_some_and(|tag| tag.is_html()))
        };
        let (taken, after) = rest.split_at(hidden_len.unwrap_or(1));
        match hidden_len {
            Some(_) if taken.starts_with("</t") || taken.starts_with("<br") => text.push(' '),
            Some(_) => text.extend(taken.matches('\n')),
            None => text.push_str(taken),
        }
        rest = after;
    }
    text + rest
}
