//! One file of the mirror. It is patched, never made afresh, so that notes, front matter and the
//! order that a person chose all stay.

use std::collections::BTreeMap;

use jiff::Timestamp;
use vouchsafe_crdt::Millis;

use crate::reader::{MIRROR_STAMP, Part, read};
use crate::{Bullet, heading};

const VERSION: u32 = 1;

/// Why a page has to be left alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unreadable {
    /// A merge conflict begins on the line of this number.
    MergeConflict(usize),
    /// Its stamp has a later version.
    Newer,
}

/// The headings that a bullet stands under. One that is not there is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The `##` heading.
    pub scope: String,
    /// The `###` heading.
    pub topic: String,
}

enum Block {
    Line(String),
    Stamp(String),
    /// Its place in `Page::bullets`.
    Bullet(usize),
}

#[derive(Default)]
struct Section {
    position: Position,
    /// The first is its heading, except at the top of the page.
    blocks: Vec<Block>,
}

/// A file's bullets, and all that stands around them.
pub struct Page {
    /// Each scope's own section, and then its topics'. The first is the top of the page.
    groups: Vec<Vec<Section>>,
    /// Nothing, for one that has been removed.
    pub bullets: Vec<Option<Bullet>>,
    /// When its stamp says that it was written.
    pub edition: Option<Millis>,
}

impl Page {
    /// A page with nothing on it yet.
    pub fn titled(title: &str) -> Self {
        let blocks = vec![Block::Line(format!("# {title}")), blank(), Block::Stamp(String::new())];
        Self {
            groups: vec![vec![Section { blocks, ..Section::default() }]],
            bullets: Vec::new(),
            edition: None,
        }
    }

    /// Reads a page, which prints again as it was.
    pub fn read(text: &str) -> Result<Self, Unreadable> {
        let lines: Vec<&str> = text.lines().collect();
        let mut page =
            Self { groups: vec![vec![Section::default()]], bullets: Vec::new(), edition: None };
        for (at, part) in read(&lines) {
            let line = lines[at];
            match part {
                _ if line.starts_with("<<<<<<< ") => return Err(Unreadable::MergeConflict(at + 1)),
                Part::Stamp(stamp) => {
                    page.edition = page.edition.or(edition(stamp)?);
                    page.push(Block::Stamp(line.into()));
                }
                Part::Heading(level, title) => page.begin_section(level, title, line),
                Part::Bullet(empty) if empty.text.is_empty() => {
                    page.push(Block::Line(empty.source))
                }
                Part::Bullet(bullet) => {
                    page.push(Block::Bullet(page.bullets.len()));
                    page.bullets.push(Some(bullet));
                }
                Part::Details(_) | Part::Note | Part::Blank => page.push(Block::Line(line.into())),
            }
        }
        Ok(page)
    }

    fn push(&mut self, block: Block) {
        if let Some(section) = self.groups.last_mut().and_then(|group| group.last_mut()) {
            section.blocks.push(block);
        }
    }

    fn begin_section(&mut self, level: usize, title: String, line: &str) {
        let blocks = vec![Block::Line(line.into())];
        match (level, self.groups.last_mut()) {
            (1, _) => self.push(Block::Line(line.into())),
            (3.., Some(group)) => {
                let position = Position { scope: group[0].position.scope.clone(), topic: title };
                group.push(Section { position, blocks });
            }
            _ => self.groups.push(vec![Section {
                position: Position { scope: title, topic: String::new() },
                blocks,
            }]),
        }
    }

    /// Each section's headings, with the places of its bullets.
    pub fn positions(&self) -> impl Iterator<Item = (&Position, Vec<usize>)> {
        self.groups.iter().flatten().map(|section| (&section.position, section.places().collect()))
    }

    /// Puts bullets after those with the same headings.
    pub fn add(&mut self, mut news: BTreeMap<Position, Vec<Bullet>>) {
        let order = heading::order;
        for section in self.groups.iter_mut().flatten() {
            if let Some(bullets) = news.remove(&section.position) {
                section.append(bullets, &mut self.bullets);
            }
        }
        for (position, bullets) in news {
            let known =
                self.groups.iter().position(|group| group[0].position.scope == position.scope);
            let at = known.unwrap_or_else(|| {
                let at = 1 + self.groups[1..].partition_point(|group| {
                    order(&group[0].position.scope) < order(&position.scope)
                });
                self.groups[at - 1].last_mut().into_iter().for_each(Section::end_with_blank);
                self.groups.insert(
                    at,
                    vec![Section::headed(Position { topic: String::new(), ..position.clone() })],
                );
                at
            });
            let group = &mut self.groups[at];
            let mut at = 0;
            if !position.topic.is_empty() {
                at = 1 + group[1..]
                    .partition_point(|section| section.position.topic < position.topic);
                group[at - 1].end_with_blank();
                group.insert(at, Section::headed(position));
            }
            group[at].append(bullets, &mut self.bullets);
        }
    }

    /// Drops the headings that removals have left with nothing under them, or with `every` all
    /// that have nothing. Returns whether there were any.
    pub fn prune(&mut self, every: bool) -> bool {
        let bullets = &self.bullets;
        let is_bare = |section: &Section| {
            section.blocks.iter().skip(1).all(|block| match block {
                Block::Bullet(at) => bullets[*at].is_none(),
                block => block.is_blank(),
            })
        };
        let is_fair = |section: &Section| every || section.places().next().is_some();
        let count = |groups: &[Vec<Section>]| groups.iter().map(Vec::len).sum::<usize>();
        let before = count(&self.groups);
        self.groups.retain_mut(|group| {
            let (was_fair, mut topics) = (group.iter().any(is_fair), group.split_off(1));
            topics.retain(|topic| !(is_fair(topic) && is_bare(topic)));
            group.append(&mut topics);
            group[0].position.scope.is_empty()
                || !(was_fair && group.len() == 1 && is_bare(&group[0]))
        });
        count(&self.groups) < before
    }

    /// Whether it holds nothing but its title and stamp.
    pub fn is_bare(&self) -> bool {
        let blocks = self.groups.iter().flatten().flat_map(|section| &section.blocks);
        blocks.enumerate().all(|(at, block)| match block {
            Block::Line(line) => block.is_blank() || at == 0 && line.starts_with("# "),
            Block::Stamp(_) => true,
            Block::Bullet(at) => self.bullets[*at].is_none(),
        })
    }

    /// Stamps the page with the time of its writing.
    pub fn stamp(&mut self, edition: Millis) {
        let time = Timestamp::from_millisecond(edition).unwrap_or_default();
        let stamp = format!(
            "{MIRROR_STAMP}{VERSION}, written {time:.3} | Edit, add or delete bullets. Keep this line and the ids. -->"
        );
        let blocks = self.groups.iter_mut().flatten().flat_map(|section| &mut section.blocks);
        let mut is_stamped = false;
        for block in blocks.filter(|block| matches!(block, Block::Stamp(_))) {
            (*block, is_stamped) = (Block::Stamp(stamp.clone()), true);
        }
        if !is_stamped {
            let top = &mut self.groups[0][0];
            top.end_with_blank();
            top.blocks.extend([Block::Stamp(stamp), blank()]);
        }
    }

    /// The text, and the line on which each bullet begins.
    pub fn print(&self) -> (String, Vec<usize>) {
        let (mut text, mut lines, mut line) = (String::new(), vec![0; self.bullets.len()], 1);
        let mut has_gap = false;
        for block in self.groups.iter().flatten().flat_map(|section| &section.blocks) {
            let source = match block {
                // What stood between two empty lines has gone.
                block if has_gap && block.is_blank() && text.ends_with("\n\n") => continue,
                Block::Line(source) | Block::Stamp(source) => source,
                Block::Bullet(at) => {
                    let Some(bullet) = &self.bullets[*at] else {
                        has_gap = true;
                        continue;
                    };
                    lines[*at] = line;
                    &bullet.source
                }
            };
            has_gap = false;
            text.extend([source, "\n"]);
            line += 1 + source.matches('\n').count();
        }
        text.truncate(text.trim_end_matches('\n').len() + usize::from(!text.is_empty()));
        (text, lines)
    }
}

fn blank() -> Block {
    Block::Line(String::new())
}

impl Block {
    fn is_blank(&self) -> bool {
        matches!(self, Self::Line(line) if line.trim().is_empty())
    }
}

impl Section {
    fn headed(position: Position) -> Self {
        let heading = match position.topic.is_empty() {
            true => format!("## {}", position.scope),
            false => format!("### {}", position.topic),
        };
        Self { position, blocks: vec![Block::Line(heading), blank()] }
    }

    fn places(&self) -> impl Iterator<Item = usize> {
        self.blocks
            .iter()
            .filter_map(|block| if let Block::Bullet(at) = block { Some(*at) } else { None })
    }

    fn end_with_blank(&mut self) {
        if self.blocks.last().is_some_and(|last| !last.is_blank()) {
            self.blocks.push(blank());
        }
    }

    fn append(&mut self, news: Vec<Bullet>, bullets: &mut Vec<Option<Bullet>>) {
        let last = self.blocks.iter().rposition(|block| matches!(block, Block::Bullet(_)));
        let at = last.map(|last| last + 1).unwrap_or_else(|| {
            self.end_with_blank();
            self.blocks.push(blank());
            self.blocks.len() - 1
        });
        self.blocks.splice(at..at, (bullets.len()..bullets.len() + news.len()).map(Block::Bullet));
        bullets.extend(news.into_iter().map(Some));
    }
}

fn edition(stamp: &str) -> Result<Option<Millis>, Unreadable> {
    let mut words = stamp.split([' ', ',']);
    if words.next().and_then(|version| version.parse::<u32>().ok()) > Some(VERSION) {
        return Err(Unreadable::Newer);
    }
    Ok(words.find_map(|word| word.parse::<Timestamp>().ok()).map(Timestamp::as_millisecond))
}
