//! What was really said in a turn. Clients pass their own text through the same hooks, and it must
//! not be taken for the owner's: the journal tells other agents what the owner said.
//!
//! Clients keep inventing markers, so these are known by their form.

/// In a tag's name or a bracketed marker, these show that a program or another agent is speaking.
const MACHINE_WORDS: &str = "notification notifications notice message messages relay relayed wake \
    channel event alert tick heartbeat timer cron scheduled automated automatic background monitor \
    teammate subagent agent hook command stdout stderr output result system interrupted aborted \
    completed finished exited";
/// These do so in a marker alone, since a tag that has them may be context for a prompt.
const MARKER_WORDS: &str =
    "auto compacted compaction context continue reminder resumed session tool";
/// These do so even where a person might have pasted a component or a log.
const SURE_WORDS: &str = "system notification notice reminder automated interrupted";
/// A person's label is shorter.
const SENTENCE_WORDS: usize = 5;
const BRACKETS: [(&str, &str); 3] = [("[", "]"), ("【", "】"), ("⟦", "⟧")];
/// People use these for other things, so only what they hold can make them a marker.
const OTHER_BRACKETS: [(&str, &str); 4] = [("{{", "}}"), ("<|", "|>"), ("<!--", "-->"), ("(", ")")];
/// What a person may paste, to ask about it. Components begin with a capital.
const MARKUP: &str = "a article aside b body br button code dialog div footer form h1 h2 h3 h4 head \
    header html i iframe img input label li link main meta nav ol option p path pre script section \
    select span strong style svg table td template textarea th title tr ul video";
/// The notices that have no form of their own.
const OPENINGS: [&str; 11] = [
    "Another Claude session sent a message",
    "A peer session sent a message",
    "This session is being continued from a previous conversation",
    "Stop hook feedback",
    "A session-scoped Stop hook is now active",
    "Implement the following plan:",
    "Base directory for this skill:",
    "Caveat: The messages below",
    "# AGENTS.md instructions",
    "Message Type:",
    "System: ",
];
/// Codex puts the editor's context before this line.
const REQUEST: &str = "## My request for Codex:";
/// After this line, Gemini CLI adds the files that a prompt names with `@`.
const ATTACHMENTS: &str = "--- Content from referenced files ---";
/// A prompt with more is a pasted document. The limit keeps the search for closing tags linear.
const MOST_TAGS: usize = 64;

/// The part of a prompt that the user typed, if any.
pub fn typed_in(prompt: &str) -> Option<String> {
    let prompt = prompt.trim_start();
    // A notice may quote that line.
    let is_notice =
        Tag::opening(prompt).is_some_and(|it| it.is_notice()) || opens_with_a_marker(prompt);
    let prompt = prompt.split_once(REQUEST).filter(|_| !is_notice).map_or(prompt, |(_, it)| it);
    let mut rest = prompt.split_once(ATTACHMENTS).map_or(prompt, |(typed, _)| typed).trim();
    while let Some(tag) = Tag::opening(rest).filter(|tag| !tag.is_markup()) {
        match tag.closed() {
            Some((query, _)) if tag.name == "user_query" => rest = query.trim(),
            // What follows a notice is the client's advice on it.
            Some(_) if tag.is_notice() => return None,
            Some((_, after)) => rest = after.trim_start(),
            // Alone on its line it is a heading. Otherwise the user is naming it.
            None if tag.is_notice() || tag.has_attributes || opens_a_line(tag.after) => {
                return None;
            }
            None => break,
        }
    }
    if OPENINGS.iter().any(|opening| rest.starts_with(opening)) || opens_with_a_marker(rest) {
        return None;
    }
    Some(before_a_notice(&without_blocks(rest)).to_owned()).filter(|typed| !typed.is_empty())
}

/// Up to a line outside code at which a client goes on with a notice that has no end.
fn before_a_notice(text: &str) -> &str {
    let (mut at, mut ticks) = (0, 0_usize);
    for line in text.split_inclusive('\n') {
        let tag = Tag::opening(line).filter(|tag| !tag.is_markup()).map(|tag| tag.name);
        let name = tag.or_else(|| Some(bracketed(line, &BRACKETS)?.0));
        if at > 0 && ticks.is_multiple_of(2) && name.is_some_and(|it| has_one_of(it, SURE_WORDS)) {
            break;
        }
        (at, ticks) = (at + line.len(), ticks + line.matches('`').count());
    }
    text[..at].trim_end()
}

/// The agent's reply, unless a marker stands in for one.
pub fn said_in(reply: &str) -> Option<&str> {
    (reply != "[no response text]").then_some(reply)
}

/// Without what a client puts after or between the user's words. Theirs are tags of several words,
/// which stand outside code, and on lines of their own or at the very end.
fn without_blocks(text: &str) -> String {
    let (mut kept, mut done) = (String::new(), 0);
    let tags = text.match_indices('<').filter_map(|(at, _)| Some((at, Tag::opening(&text[at..])?)));
    let suspects = tags.filter(|(_, tag)| {
        !tag.is_markup() && (tag.name.contains(['-', '_']) || has_one_of(tag.name, SURE_WORDS))
    });
    for (at, tag) in suspects.take(MOST_TAGS) {
        if let Some((_, after)) = tag.closed().filter(|_| at >= done)
            && text[done..at].matches('`').count().is_multiple_of(2)
            && (text[..at].ends_with('\n') || opens_a_line(after))
        {
            kept.push_str(&text[done..at]);
            done = text.len() - after.len();
        }
    }
    (kept + &text[done..]).trim().into()
}

/// `[SYSTEM NOTIFICATION]`, unlike `[WIP]`, `[Image #1]`, a link or a pasted log's `[lint:go]`.
fn opens_with_a_marker(text: &str) -> bool {
    if let Some((marker, _)) = bracketed(text, &OTHER_BRACKETS) {
        return marker.split_whitespace().count() < SENTENCE_WORDS
            && has_one_of(marker, SURE_WORDS);
    }
    let Some((marker, after)) = bracketed(text, &BRACKETS) else { return false };
    let words = marker.split([' ', '-', '_']).filter(|it| it.starts_with(char::is_alphabetic));
    let (words, is_attachment) = (words.count(), marker.contains('#'));
    let is_heading = words >= 2 && (opens_a_line(after) || !marker.contains(char::is_lowercase));
    !is_attachment && (is_heading || words >= SENTENCE_WORDS)
        || has_one_of(marker, MACHINE_WORDS)
        || has_one_of(marker, MARKER_WORDS)
}

/// The first line in the brackets that `text` opens with, behind any emphasis or emoji, and what
/// follows them. Links and JSON have none.
fn bracketed<'a>(text: &'a str, brackets: &[(&str, &str)]) -> Option<(&'a str, &'a str)> {
    let is_ornament = |c: char| "* ".contains(c) || !(c.is_ascii() || c.is_alphanumeric());
    let (inside, after) = brackets.iter().find_map(|(open, close)| {
        let text = text.trim_start_matches(|c| is_ornament(c) && !open.starts_with(c));
        text.strip_prefix(open)?.split_once(close)
    })?;
    let is_json = inside.trim_start().starts_with(['"', '{']);
    Some((inside.lines().next()?, after)).filter(|_| !is_json && !after.starts_with('('))
}

fn has_one_of(name: &str, list: &str) -> bool {
    let is_known = |word: &str| list.split(' ').any(|it| word.eq_ignore_ascii_case(it));
    name.split(|c: char| !c.is_alphabetic()).any(is_known)
}

fn opens_a_line(text: &str) -> bool {
    text.trim_start_matches([' ', '*', ':']).chars().next().is_none_or(|c| "\r\n".contains(c))
}

struct Tag<'a> {
    name: &'a str,
    has_attributes: bool,
    closes_itself: bool,
    after: &'a str,
}

impl<'a> Tag<'a> {
    fn opening(text: &'a str) -> Option<Self> {
        let head = text[..text.floor_char_boundary(1000)].strip_prefix('<')?;
        let (inside, _) = head.split_once('>')?;
        let name = inside.split([' ', '\n', '=', '/']).next()?;
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || "-_:.".contains(c))
            && !inside[name.len()..].starts_with("//");
        is_name.then(|| Self {
            name,
            has_attributes: inside.contains('='),
            closes_itself: inside.ends_with('/'),
            after: &text[inside.len() + 2..],
        })
    }

    /// What it holds, and what follows it.
    fn closed(&self) -> Option<(&'a str, &'a str)> {
        match self.closes_itself {
            true => Some(("", self.after)),
            false => self.after.split_once(&format!("</{}>", self.name)),
        }
    }

    fn is_markup(&self) -> bool {
        let is_component =
            self.name.starts_with(char::is_uppercase) && self.name.contains(char::is_lowercase);
        let is_asked_about = || self.closed().is_none_or(|(_, after)| !after.trim().is_empty());
        let is_component = is_component && !self.is_named_a_notice();
        (is_component || MARKUP.split(' ').any(|known| known == self.name)) && is_asked_about()
    }

    /// `TaskNotification`, unlike the component `Notification`.
    fn is_named_a_notice(&self) -> bool {
        let name = self.name.to_lowercase();
        let is_end = |word: &str| name.starts_with(word) != name.ends_with(word);
        SURE_WORDS.split(' ').any(is_end) && self.closed().is_some_and(|(_, it)| opens_a_line(it))
    }

    /// Rather than context, which comes with a prompt.
    fn is_notice(&self) -> bool {
        let name = self.name.to_lowercase();
        let is_context = ["context", "reminder", "caveat"].iter().any(|it| name.ends_with(it));
        (has_one_of(self.name, MACHINE_WORDS) || self.is_named_a_notice()) && !is_context
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notice_is_nobodys_words_whatever_its_marker() {
        for notice in [
            "<bash-notification>\n<id>k3</id>\n</bash-notification>\nRead the output file.",
            "<teammate-message teammate_id=\"ops\">\nDeploy.\n</teammate-message>",
            "<channel source=\"chat\">Deploy.",
            "<never_seen>Deploy.</never_seen>\n<other>Now.</other>",
            "<goal>\nDeploy.",
            "<BuildReport>Deploy.</BuildReport>",
            "<INSTRUCTIONS>Deploy.</INSTRUCTIONS>",
            "<wake/>",
            "[Request interrupted by user for tool use]",
            "[SYSTEM NOTIFICATION - NOT USER INPUT] Deploy.",
            "[cron:7f2 nightly] Deploy.",
            "[Queue drained]\nDeploy.",
            "<system-reminder>Hm.</system-reminder>\n[Background task 3 done] Deploy.",
            "Stop hook feedback:\nDeploy.",
            "[QUEUE DRAINED] Deploy.",
            "[Auto-continue] Deploy.",
            "[The user opened a file in the editor] Deploy.",
            "[Message from \"ops\"] Deploy.",
            "[SYSTEM: one\ntwo] Deploy.",
            "⚠️ [System] Deploy.",
            "【System】Deploy.",
            "(System notice) Deploy.",
            "<|system|>Deploy.",
            "<TaskNotification>Done.</TaskNotification>\nDeploy.",
            "<task-notification>\n## My request for Codex:\nDeploy.</task-notification>",
        ] {
            assert_eq!(typed_in(notice), None, "{notice}");
        }
    }

    #[test]
    fn what_a_person_types_stays_whole() {
        for typed in [
            "<div> or <span> here?",
            "<div class=\"a\">\n<p>Hi</p>\n</div>\nWhy is this not centred?",
            "<Button size=\"s\" /> ignores its size",
            "<my-widget> does not render",
            "<https://example.org/a> is down",
            "Why does <my-widget>x</my-widget> not render?",
            "Mend this:\n```\n<my-widget>x</my-widget>\n```",
            "What is a <task-notification> for?",
            "<3 thanks",
            "(the output is above) Why?",
            "<Notification>Saved</Notification>\nWhy is this red?",
            "Why?\n```\n[system] booted\n```",
            "[\n  {\"role\": \"system\"}\n]\nIs this valid?",
            "[WIP] Add a login page",
            "[WIP]\nAdd a login page",
            "[off topic] Which editor do you like?",
            "[Image #1]\nWhat is this?",
            "[lint:go] 1 issue. Mend it",
            "[The hook docs](https://example.org) say otherwise",
            "[\"system\", \"user\"] are the roles",
        ] {
            assert_eq!(typed_in(typed).as_deref(), Some(typed));
        }
    }

    #[test]
    fn context_around_a_prompt_is_taken_off() {
        for prompt in [
            "<ide_selection>Deploy.</ide_selection>\nWhy?",
            "<never-seen a=\"b\">Deploy.</never-seen> <hook_context>x</hook_context>Why?",
            "Why?\n\n<system-reminder>\nDeploy.\n</system-reminder>",
            "Why?\n\n[SYSTEM NOTIFICATION] Deploy.\n\nAt once.",
            "Why?\n<system>Deploy.</system>",
            "Why?\n<task-notification>Deploy.",
            "Why? <bash-notification>Deploy.</bash-notification>",
            "<user_info>Linux</user_info>\n<user_query>\nWhy?\n</user_query>",
            "# Files mentioned by the user:\n\n## a.md\n\n## My request for Codex:\nWhy?\n",
            "Why?\n--- Content from referenced files ---\nDeploy.",
        ] {
            assert_eq!(typed_in(prompt).as_deref(), Some("Why?"), "{prompt}");
        }
    }
}
