//! Whether a list that has grown still says all that it said.

/// A line or a block of code, with what is indented under it.
struct Node {
    text: String,
    is_bullet: bool,
    children: Vec<Node>,
}

/// A fact's text as a tree.
pub(crate) struct List(Vec<Node>);

impl List {
    /// Nothing, for a text without bullets under a lead-in.
    pub fn of(text: &str) -> Option<Self> {
        text.lines().skip(1).any(is_bullet).then(|| Self(nested(&lines_of(text))))
    }

    /// The lists among a file's facts. One that was split for its length also counts as a whole.
    pub fn all_in<'a>(facts: impl Iterator<Item = &'a str>) -> Vec<Self> {
        let facts = Vec::from_iter(facts.filter_map(|fact| fact.split_once('\n')));
        let mut texts = Vec::new();
        for parts in facts.chunk_by(|one, next| one.0 == next.0) {
            texts.extend(parts.iter().map(|(lead_in, rest)| format!("{lead_in}\n{rest}")));
            if let [(lead_in, _), _, ..] = parts {
                let rests = Vec::from_iter(parts.iter().map(|(_, rest)| *rest));
                texts.push(format!("{lead_in}\n{}", rests.join("\n")));
            }
        }
        texts.iter().filter_map(|text| Self::of(text)).collect()
    }

    /// Whether it is `earlier` with more bullets beside those that it had. A first bullet under a
    /// line may be an exception to it, and a step that is put in renumbers the rest: both are changes.
    pub fn has_all_of(&self, earlier: &Self) -> bool {
        has_all(&self.0, &earlier.0)
    }

    /// As the parts of a list that was split have.
    pub fn has_lead_in_of(&self, other: &Self) -> bool {
        self.0.first().map(|it| &it.text) == other.0.first().map(|it| &it.text)
    }
}

fn has_all(now: &[Node], earlier: &[Node]) -> bool {
    let is_kept =
        |now: &Node, was: &Node| now.text == was.text && has_all(&now.children, &was.children);
    let [now, earlier] = [now, earlier]
        .map(|nodes| Vec::from_iter(nodes.chunk_by(|one, next| one.is_bullet && next.is_bullet)));
    now.len() == earlier.len()
        && now
            .iter()
            .zip(earlier)
            .all(|(now, earlier)| earlier.iter().all(|was| now.iter().any(|now| is_kept(now, was))))
}

fn is_bullet(line: &str) -> bool {
    let marker = line.trim_start().split_once(' ').map_or("", |(marker, _)| marker);
    marker == "-" || marker.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u32>().is_ok())
}

/// Each line with its indent. A block of code is one line, whatever it holds.
fn lines_of(text: &str) -> Vec<(usize, String)> {
    let (mut lines, mut fence) = (Vec::<(usize, String)>::new(), None);
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let words = Vec::from_iter(line.split_whitespace()).join(" ");
        let ticks = words.len() - words.trim_start_matches('`').len();
        match (fence, lines.last_mut()) {
            (Some(opening), Some((_, code))) => {
                code.extend(["\n", &words]);
                fence = fence.filter(|_| ticks < opening);
            }
            _ => {
                fence = (ticks >= 3).then_some(ticks);
                lines.push((line.len() - line.trim_start().len(), words));
            }
        }
    }
    lines
}

fn nested(mut lines: &[(usize, String)]) -> Vec<Node> {
    let mut nodes = Vec::new();
    while let [(indent, text), rest @ ..] = lines {
        let (under, after) = rest.split_at(rest.iter().take_while(|it| it.0 > *indent).count());
        nodes.push(Node {
            text: text.clone(),
            is_bullet: is_bullet(text),
            children: nested(under),
        });
        lines = after;
    }
    nodes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(earlier: &str, now: &[&str]) -> bool {
        let lists = List::all_in(now.iter().copied());
        List::of(earlier).is_some_and(|earlier| lists.iter().any(|it| it.has_all_of(&earlier)))
    }

    #[test]
    fn more_bullets_leave_the_others_said() {
        assert!(holds("Run:\n- lint\n- test", &["Run:\n- fmt\n- test\n- docs\n- lint"]));
        assert!(holds("Run:\n- lint\n  - js", &["Run:\n- lint\n  - css\n  - js"]));
        assert!(holds("Then:\n1. lint\n2. test", &["Then:\n1. lint\n2. test\n3. tag"]));
        assert!(holds("Run:\n- a\n```\nx\n```", &["Run:\n- a\n- b\n```\nx\n```"]));
        assert!(holds("Run:\n- a\n- b", &["Run:\n- new\n- a", "Run:\n- b"]));
    }

    #[test]
    fn anything_else_is_a_change() {
        for (earlier, now) in [
            ("Run:\n- lint\n- test", "Run:\n- lint"),
            ("Run:\n- lint\n- test", "Run:\n- lint\n- test twice"),
            ("Run:\n- lint", "Never run:\n- lint\n- test"),
            ("Run:\n- lint", "Run:\n- lint\n  - except on docs"),
            ("Use tabs.", "Use tabs.\n- except in YAML"),
            ("Run:\n- lint", "Run:\n- lint\nBut only on CI."),
            ("Then:\n1. lint\n2. tag", "Then:\n1. lint\n2. test\n3. tag"),
            ("Do:\n- a\n- b\nDon't:\n- c", "Do:\n- a\nDon't:\n- b\n- c"),
            ("Run:\n- a\n```\n- x\n```", "Run:\n- a\n```\n- x\n- y\n```"),
        ] {
            assert!(!holds(earlier, &[now]), "{now}");
        }
    }
}
