//! What the core lists for Review, as rows, with a cursor and a selection.

use std::collections::{BTreeMap, BTreeSet};

use vouchsafe_core::Result;
use vouchsafe_core::crdt::MemoryId;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::browse::Overview;
use vouchsafe_core::owner::pairs::Pair;
use vouchsafe_core::owner::review::{Group, Grouping, Heading, QueueRequest, Waiting};

use super::questions::Question;

/// How many items are loaded at a time. Each decision loads them again.
const PAGE: u32 = 200;
pub const MOST_SELECTED: u32 = 5000;

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Waiting,
    Pairs,
    Expiring,
}

#[derive(Clone, Copy)]
pub enum Row<'a> {
    Question(&'a Question),
    /// The only row that the cursor passes over.
    Heading(&'a Group),
    Item(&'a Group, &'a Waiting),
    /// A file that is not opened, or a group that is folded.
    Closed(&'a Group),
    /// What is not loaded of a group.
    Rest(&'a Group),
    Pair(&'a Pair),
}

/// What a row is known by, from one load to the next.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Question(String),
    Memory(MemoryId),
    Closed(Heading),
    Rest(Heading),
}

impl<'a> Row<'a> {
    pub fn place(self) -> Option<Place> {
        Some(match self {
            Self::Heading(_) => return None,
            Self::Question(question) => Place::Question(question.id.clone()),
            Self::Item(_, item) => Place::Memory(item.record.memory_id),
            Self::Pair(pair) => Place::Memory(pair.newer.memory_id),
            Self::Closed(group) => Place::Closed(group.heading.clone()),
            Self::Rest(group) => Place::Rest(group.heading.clone()),
        })
    }

    pub fn group(self) -> Option<&'a Group> {
        match self {
            Self::Heading(it) | Self::Item(it, _) | Self::Closed(it) | Self::Rest(it) => Some(it),
            Self::Question(_) | Self::Pair(_) => None,
        }
    }
}

pub struct Inbox {
    pub view: View,
    pub grouping: Grouping,
    pub overview: Overview,
    pub groups: Vec<Group>,
    pairs: Vec<Pair>,
    questions: Vec<Question>,
    request: QueueRequest,
    /// Whether a group is open, where the owner has said.
    opened: BTreeMap<Heading, bool>,
    pub cursor: Option<Place>,
    /// With the words that were ticked, since a tick does not carry over to other words.
    ticks: BTreeMap<MemoryId, String>,
}

impl Inbox {
    pub fn load(owner: &mut Owner) -> Result<Self> {
        let mut inbox = Self {
            view: View::Waiting,
            grouping: Grouping::default(),
            overview: owner.overview()?,
            groups: Vec::new(),
            pairs: Vec::new(),
            questions: Vec::new(),
            request: QueueRequest { limit: Some(PAGE), ..QueueRequest::default() },
            opened: BTreeMap::new(),
            cursor: None,
            ticks: BTreeMap::new(),
        };
        inbox.reload(owner).map(|()| inbox)
    }

    /// The cursor stays on its row or, once that has left, goes to the one that followed it.
    pub fn reload(&mut self, owner: &mut Owner) -> Result<()> {
        let mut earlier = self.places();
        let at = earlier.iter().position(|it| Some(it) == self.cursor.as_ref()).unwrap_or(0);
        let mut around = earlier.split_off(at).into_iter().chain(earlier.into_iter().rev());

        self.overview = owner.overview()?;
        (self.groups, self.pairs, self.questions) = match self.view {
            View::Pairs => (Vec::new(), owner.pairs_to_settle(PAGE)?, Vec::new()),
            View::Waiting | View::Expiring => {
                self.request.expiring = Some(self.view == View::Expiring);
                self.request.grouping = Some(self.grouping);
                let queue = owner.review(&self.request)?;
                self.request.approval_rates = Some(queue.approval_rates);
                let questions = (self.view == View::Waiting).then(|| Question::all(owner));
                (queue.groups, Vec::new(), questions.transpose()?.unwrap_or_default())
            }
        };
        let ticked =
            self.ticked().into_iter().map(|it| (it.record.memory_id, it.record.fact.clone()));
        self.ticks = ticked.collect();

        let places = self.places();
        let present = BTreeSet::from_iter(&places);
        self.cursor = around.find(|it| present.contains(it)).or_else(|| places.first().cloned());
        self.load_current(owner)
    }

    /// Loads what the row under the cursor stands for.
    pub fn load_current(&mut self, owner: &mut Owner) -> Result<()> {
        match self.current() {
            Some(Row::Rest(group)) => {
                let (heading, loaded) = (group.heading.clone(), group.items.len());
                self.load_of(owner, &heading, loaded as u32 + PAGE)?;
                let group = self.groups.iter().find(|it| it.heading == heading);
                if let Some(next) = group.and_then(|group| group.items.get(loaded)) {
                    self.cursor = Some(Place::Memory(next.record.memory_id));
                }
                Ok(())
            }
            Some(Row::Closed(group)) if group.is_one_item => {
                self.load_of(owner, &group.heading.clone(), MOST_SELECTED)
            }
            _ => Ok(()),
        }
    }

    /// Loads a group's first `count` items, and with them all that stand before it.
    fn load_of(&mut self, owner: &mut Owner, heading: &Heading, count: u32) -> Result<()> {
        let Some(at) = self.groups.iter().position(|it| it.heading == *heading) else {
            return Ok(());
        };
        let before: u32 = self.groups[..at].iter().map(|group| group.total).sum();
        let limit = Some(before + count.min(self.groups[at].total));
        if limit > self.request.limit {
            self.request.limit = limit;
            self.groups = owner.review(&self.request)?.groups;
        }
        Ok(())
    }

    pub fn switch(&mut self, owner: &mut Owner, view: View) -> Result<()> {
        (self.view, self.cursor, self.request.limit) = (view, None, Some(PAGE));
        (self.groups, self.pairs, self.questions) = Default::default();
        self.reload(owner)
    }

    pub fn rows(&self) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        for group in &self.groups {
            if !self.is_open(group) {
                rows.push(Row::Closed(group));
                continue;
            }
            rows.push(Row::Heading(group));
            rows.extend(group.items.iter().map(|item| Row::Item(group, item)));
            rows.extend((group.items.len() < group.total as usize).then_some(Row::Rest(group)));
        }
        rows.extend(self.pairs.iter().map(Row::Pair));
        rows.extend(self.questions.iter().map(Row::Question));
        rows
    }

    fn is_open(&self, group: &Group) -> bool {
        self.opened.get(&group.heading).copied().unwrap_or(!group.is_one_item)
    }

    fn places(&self) -> Vec<Place> {
        self.rows().into_iter().filter_map(Row::place).collect()
    }

    pub fn current(&self) -> Option<Row<'_>> {
        self.rows().into_iter().find(|row| self.cursor.is_some() && row.place() == self.cursor)
    }

    pub fn step(&mut self, by: isize) {
        let places = self.places();
        let at = places.iter().position(|it| Some(it) == self.cursor.as_ref()).unwrap_or(0);
        let to = at.saturating_add_signed(by).min(places.len().saturating_sub(1));
        self.cursor = places.get(to).cloned();
    }

    /// Goes to a row, or to the closed one that stands for it.
    pub fn go_to(&mut self, place: &Place) {
        let holds = |group: &Group| {
            group.items.iter().any(|item| Place::Memory(item.record.memory_id) == *place)
        };
        let is_it = |row: &Row| {
            row.place().as_ref() == Some(place) || matches!(row, Row::Closed(group) if holds(group))
        };
        if let Some(row) = self.rows().into_iter().find(is_it) {
            self.cursor = row.place();
        }
    }

    /// Opens or closes the group under the cursor.
    pub fn set_open(&mut self, is_open: bool) {
        let Some(group) = self.current().and_then(Row::group).cloned() else { return };
        if is_open == self.is_open(&group) {
            return;
        }
        self.opened.insert(group.heading.clone(), is_open);
        self.tick(&group.items, false);
        self.cursor = Some(match group.items.first() {
            _ if !is_open => Place::Closed(group.heading),
            Some(first) => Place::Memory(first.record.memory_id),
            None => Place::Rest(group.heading),
        });
    }

    pub fn open_all(&mut self) {
        self.set_open(true);
        self.opened.extend(self.groups.iter().map(|group| (group.heading.clone(), true)));
    }

    pub fn is_ticked(&self, item: &Waiting) -> bool {
        self.ticks.get(&item.record.memory_id) == Some(&item.record.fact)
    }

    pub fn ticked(&self) -> Vec<&Waiting> {
        let selectable = self.groups.iter().filter(|group| group.is_selectable);
        selectable.flat_map(|group| &group.items).filter(|item| self.is_ticked(item)).collect()
    }

    fn tick(&mut self, items: &[Waiting], is_ticked: bool) {
        for Waiting { record, .. } in items {
            match is_ticked {
                true => self.ticks.insert(record.memory_id, record.fact.clone()),
                false => self.ticks.remove(&record.memory_id),
            };
        }
    }

    /// Ticks the item under the cursor, or unticks it. Without `is_ticked`, it changes.
    pub fn tick_current(&mut self, is_ticked: Option<bool>) {
        if let Some(Row::Item(group, item)) = self.current()
            && group.is_selectable
        {
            let (is_ticked, item) = (is_ticked.unwrap_or(!self.is_ticked(item)), item.clone());
            self.tick(&[item], is_ticked);
        }
    }

    pub fn untick_all(&mut self) {
        self.ticks.clear();
    }

    /// Ticks the group under the cursor, or unticks it if it all is. Without `only_current`, every
    /// group. Returns whether it took all that it was to.
    pub fn tick_groups(&mut self, owner: &mut Owner, only_current: bool) -> Result<bool> {
        let current = self.current().and_then(Row::group).map(|group| group.heading.clone());
        let is_wanted = |it: &&Group| {
            it.is_selectable && (!only_current || Some(&it.heading) == current.as_ref())
        };
        let (mut room, mut is_whole) = (MOST_SELECTED, true);
        let mut wanted = Vec::new();
        for group in self.groups.iter().filter(is_wanted) {
            is_whole &= group.total <= room;
            wanted.extend((room > 0).then(|| (group.heading.clone(), room)));
            room = room.saturating_sub(group.total);
        }
        if let Some((last, room)) = wanted.last() {
            self.load_of(owner, last, *room)?;
        }
        self.set_open(true);
        for (heading, room) in wanted {
            let group = self.groups.iter().filter(|group| group.heading == heading);
            let items = Vec::from_iter(group.flat_map(|it| &it.items).take(room as usize).cloned());
            let are_ticked = only_current && items.iter().all(|item| self.is_ticked(item));
            self.tick(&items, !are_ticked);
            self.opened.insert(heading, true);
        }
        Ok(is_whole)
    }
}
