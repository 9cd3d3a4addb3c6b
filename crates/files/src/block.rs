//! The lines of the block that vaults write into a rule file, read back.

use vouchsafe_core::memory::{RULES_BEGIN, RULES_END};
use vouchsafe_core::related::without_label;

/// One fact of a block, as it is written there.
#[derive(Clone, Debug, PartialEq)]
pub struct BlockLine {
    /// Counted from the first line of the text, which is 0.
    pub line: usize,
    /// The `###` line above it, or nothing.
    pub heading: String,
    /// With its mark, and its further lines indented.
    pub bullet: String,
}

impl BlockLine {
    /// Its words, with any escapes that they were given.
    pub fn written(&self) -> String {
        without_label(&self.bullet[2..]).replace("\n  ", "\n")
    }

    /// Its words as they were before they were escaped.
    pub fn fact(&self) -> String {
        unescaped(&self.written())
    }

    pub fn topic(&self) -> Option<String> {
        self.heading.strip_prefix("### ").map(unescaped)
    }
}

/// The bullets of `text`, which is a block or several. Both sides of a merge conflict count.
pub fn block_lines(text: &str) -> Vec<BlockLine> {
    let (mut lines, mut heading) = (Vec::<BlockLine>::new(), "");
    // How many empty lines have followed the last bullet, while it is open.
    let mut gap = None;
    for (number, line) in text.lines().enumerate() {
        let line = line.split(RULES_END).next().unwrap_or_default();
        let words = ["- ", "* ", "+ "].into_iter().find_map(|mark| line.strip_prefix(mark));
        if let Some(words) = words.filter(|words| !words.trim().is_empty()) {
            lines.push(BlockLine {
                line: number,
                heading: heading.into(),
                bullet: format!("- {words}"),
            });
            gap = Some(0);
        } else if line.trim().is_empty() {
            gap = gap.map(|gap| gap + 1);
        } else if let Some((gap, open)) =
            gap.as_mut().zip(lines.last_mut()).filter(|_| line.starts_with("  "))
        {
            open.bullet.extend(["\n".repeat(std::mem::take(gap) + 1).as_str(), line]);
        } else {
            gap = None;
            if line.starts_with("### ") {
                heading = line.trim_end();
            } else if line.trim_start().starts_with(RULES_BEGIN) {
                heading = "";
            }
        }
    }
    lines
}

/// Code is never escaped.
fn unescaped(text: &str) -> String {
    let plain = |(at, part): (usize, &str)| match at % 2 {
        0 => part
            .replace("&lt;!--", "<!--")
            .replace("vouchsafe\\:", "vouchsafe:")
            .replace("\\@", "@"),
        _ => part.to_owned(),
    };
    Vec::from_iter(text.split('`').enumerate().map(plain)).join("`")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bullets_keep_their_lines_and_headings_through_a_merge_conflict() {
        let text = "Intro.\r\n\r\n- One\r\n  more\r\n\r\n  and more\r\n\r\n### Git\n\n<<<<<<< HEAD\n\
                    - Ask \\@ops, not `\\@x`.\n=======\n* Three\n>>>>>>> main\n\n2 more were left out.";
        let found = block_lines(text);
        let facts = Vec::from_iter(found.iter().map(BlockLine::fact));
        assert_eq!(facts, ["One\nmore\n\nand more", "Ask @ops, not `\\@x`.", "Three"]);
        assert_eq!((found[0].topic(), found[2].topic()), (None, Some("Git".into())));
    }
}
