//! One file of the mirror. It is patched, never made afresh, so that notes, front matter and the
//! order that a person chose all stay. That is also why it is read by lines: a Markdown parser
//! lets one unclosed fence hide every bullet below it, which would read as their deletion.

use std::collections::BTreeMap;

use jiff::Timestamp;
use vouchsafe_core::crdt::Millis;
use vouchsafe_core::single_spaced;

use super::bullet::{Bullet, Tag, marker};
use crate::{fence, fenced_lines};

const STAMP: &str = "<!-- vouchsafe mirror ";
const VERSION: u32 = 1;

/// The headings that a bullet stands under. One that is not there is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seat {
    pub scope: String,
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
    seat: Seat,
    /// The first is its heading, except at the top of the page.
    blocks: Vec<Block>,
}

pub struct Page {
    /// Each scope's own section, and then its topics'. The first is the top of the page.
    groups: Vec<Vec<Section>>,
    /// Nothing, for one that has been removed.
    pub bullets: Vec<Option<Bullet>>,
    pub edition: Option<Millis>,
}

impl Page {
    pub fn titled(title: &str) -> Self {
        let blocks = vec![Block::Line(format!("# {title}")), blank(), Block::Stamp(String::new())];
        Self {
            groups: vec![vec![Section { blocks, ..Section::default() }]],
            bullets: Vec::new(),
            edition: None,
        }
    }

    pub fn read(text: &str) -> Result<Self, String> {
        let lines: Vec<&str> = text.lines().collect();
        let mut page =
            Self { groups: vec![vec![Section::default()]], bullets: Vec::new(), edition: None };
        // Front matter, code and comments hold no new facts. A line with an id counts anywhere.
        let (mut at, mut prose_from) = (0, front_matter_lines(&lines));
        while let Some(line) = lines.get(at) {
            let is_prose = at >= prose_from;
            let is_comment = line.trim_start().starts_with("<!--");
            let mut length = 1;
            if line.starts_with("<<<<<<< ") {
                return Err(format!(
                    "Line {} begins a merge conflict. Settle it, and save.",
                    at + 1
                ));
            } else if let Some(stamp) = line.trim_start().strip_prefix(STAMP) {
                page.edition = page.edition.or(edition(stamp)?);
                page.push(Block::Stamp((*line).into()));
            } else if let Some((level, title)) = heading(line).filter(|_| is_prose) {
                page.begin_section(level, title, line);
            } else if !is_comment && (Tag::find(line).is_some() || is_prose && is_item(line)) {
                length = bullet_lines(&lines[at..]);
                page.push_bullet(&lines[at..at + length]);
            } else {
                if is_prose {
                    let comment = is_comment.then(|| comment_lines(&lines[at..])).flatten();
                    prose_from = at + comment.or(fenced_lines(&lines[at..])).unwrap_or(1);
                }
                page.push(Block::Line((*line).into()));
            }
            at += length;
        }
        Ok(page)
    }

    fn push(&mut self, block: Block) {
        if let Some(section) = self.groups.last_mut().and_then(|group| group.last_mut()) {
            section.blocks.push(block);
        }
    }

    fn push_bullet(&mut self, lines: &[&str]) {
        let bullet = Bullet::read(lines);
        if bullet.text.is_empty() {
            return self.push(Block::Line(bullet.source));
        }
        self.push(Block::Bullet(self.bullets.len()));
        self.bullets.push(Some(bullet));
    }

    fn begin_section(&mut self, level: usize, title: String, line: &str) {
        let blocks = vec![Block::Line(line.into())];
        match (level, self.groups.last_mut()) {
            (1, _) => self.push(Block::Line(line.into())),
            (3.., Some(group)) => {
                let seat = Seat { scope: group[0].seat.scope.clone(), topic: title };
                group.push(Section { seat, blocks });
            }
            _ => self
                .groups
                .push(vec![Section { seat: Seat { scope: title, topic: String::new() }, blocks }]),
        }
    }

    /// Each section's headings, with the places of its bullets.
    pub fn seats(&self) -> impl Iterator<Item = (&Seat, Vec<usize>)> {
        self.groups.iter().flatten().map(|section| (&section.seat, section.places().collect()))
    }

    /// Puts bullets after those with the same headings. New headings go in by `order`.
    pub fn add<Key: Ord>(
        &mut self,
        mut news: BTreeMap<Seat, Vec<Bullet>>,
        order: impl Fn(&str) -> Key,
    ) {
        for section in self.groups.iter_mut().flatten() {
            if let Some(bullets) = news.remove(&section.seat) {
                section.append(bullets, &mut self.bullets);
            }
        }
        for (seat, bullets) in news {
            let known = self.groups.iter().position(|group| group[0].seat.scope == seat.scope);
            let at = known.unwrap_or_else(|| {
                let at = 1 + self.groups[1..]
                    .partition_point(|group| order(&group[0].seat.scope) < order(&seat.scope));
                self.groups[at - 1].last_mut().into_iter().for_each(Section::end_with_blank);
                self.groups.insert(
                    at,
                    vec![Section::headed(Seat { topic: String::new(), ..seat.clone() })],
                );
                at
            });
            let group = &mut self.groups[at];
            let mut at = 0;
            if !seat.topic.is_empty() {
                at = 1 + group[1..].partition_point(|section| section.seat.topic < seat.topic);
                group[at - 1].end_with_blank();
                group.insert(at, Section::headed(seat));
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
            group[0].seat.scope.is_empty() || !(was_fair && group.len() == 1 && is_bare(&group[0]))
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
            "{STAMP}{VERSION}, written {time:.3} | Edit, add or delete bullets. Keep this line and the ids. -->"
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
    fn headed(seat: Seat) -> Self {
        let heading = match seat.topic.is_empty() {
            true => format!("## {}", seat.scope),
            false => format!("### {}", seat.topic),
        };
        Self { seat, blocks: vec![Block::Line(heading), blank()] }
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

fn edition(stamp: &str) -> Result<Option<Millis>, String> {
    let mut words = stamp.split([' ', ',']);
    if words.next().and_then(|version| version.parse::<u32>().ok()) > Some(VERSION) {
        return Err("A newer version of Vouchsafe wrote this file. Upgrade this one.".into());
    }
    Ok(words.find_map(|word| word.parse::<Timestamp>().ok()).map(Timestamp::as_millisecond))
}

fn is_stamp(line: &str) -> bool {
    line.trim_start().starts_with(STAMP)
}

fn front_matter_lines(lines: &[&str]) -> usize {
    let is_rule = |line: &&str| line.trim_end() == "---";
    let is_field = |line: &&str| !is_stamp(line) && Tag::find(line).is_none();
    let inside = lines.split_first().filter(|(first, _)| is_rule(first)).map(|(_, rest)| rest);
    inside
        .and_then(|rest| rest.iter().copied().take_while(is_field).position(|line| is_rule(&line)))
        .map_or(0, |last| last + 2)
}

/// How many lines the comment has that the first of these opens, if it is closed. A stamp or an id
/// closes none, or writing one would hide the bullets above it.
fn comment_lines(lines: &[&str]) -> Option<usize> {
    let closes = |(at, line): (usize, &&str)| {
        let ids = usize::from(at > 0 && Tag::find(line).is_some());
        !is_stamp(line) && line.matches("-->").count() > ids
    };
    Some(lines.iter().enumerate().position(closes)? + 1)
}

fn indent(line: &str) -> usize {
    line.bytes()
        .map_while(|byte| {
            [(b' ', 1), (b'\t', 4)]
                .iter()
                .find(|(blank, _)| *blank == byte)
                .map(|(_, width)| *width)
        })
        .sum()
}

fn heading(line: &str) -> Option<(usize, String)> {
    let marks = line.trim_start();
    let title = marks.trim_start_matches('#');
    let level = marks.len() - title.len();
    let is_heading =
        (1..=6).contains(&level) && indent(line) < 4 && title.starts_with(char::is_whitespace);
    Some((level, single_spaced(title))).filter(|(_, title)| is_heading && !title.is_empty())
}

fn is_rule(line: &str) -> bool {
    let marks = || line.chars().filter(|c| !c.is_whitespace());
    marks().all(|mark| "-*_=".contains(mark)) && marks().count() >= 3
}

fn is_item(line: &str) -> bool {
    marker(line).is_some() && !is_rule(line)
}

/// How many of these lines belong to the bullet that the first begins.
fn bullet_lines(lines: &[&str]) -> usize {
    let (depth, mut has_tag, mut length) = (indent(lines[0]), Tag::find(lines[0]).is_some(), 1);
    for (at, line) in lines.iter().enumerate().skip(1).filter(|(_, line)| !line.trim().is_empty()) {
        let is_tagged = Tag::find(line).is_some();
        let is_wrapped = || {
            let begins_block = marker(line).is_some() || is_rule(line) || fence(line).is_some();
            let is_markup = line.trim_start().starts_with(['#', '<', '>', '|']) && !is_tagged;
            at == length && !begins_block && !is_markup
        };
        if is_tagged && (has_tag || marker(line).is_some())
            || indent(line) < depth + 2 && !is_wrapped()
        {
            break;
        }
        (has_tag, length) = (has_tag || is_tagged, at + 1);
    }
    length
}
