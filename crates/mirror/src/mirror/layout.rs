//! Which page and headings a memory stands under, and what those say about a new bullet.
//! No file's name comes from anything that a person or an agent wrote.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::{Date, ISOWeekDate, Weekday};
use jiff::tz::TimeZone;
use vouchsafe_core::crdt::{JournalKind, MemoryType, Millis, ProjectId, Scope, fold};
use vouchsafe_core::owner::mirror::{ScopeInUse, Shown};
use vouchsafe_core::single_spaced;
use vouchsafe_markdown::{Position, heading};

use crate::hash;

pub const KNOWLEDGE: &str = "knowledge";
const EPISODES: &str = "episodes";
const SUMMARIES: &str = "consolidated";
pub const JOURNAL_FOLDERS: [&str; 2] = [EPISODES, SUMMARIES];
pub(crate) const FOLDERS: [&str; 3] = [KNOWLEDGE, EPISODES, SUMMARIES];

const PROJECTS: &str = "knowledge/projects.md";
const TECHNICAL: &str = "knowledge/technical.md";
/// Each page of facts, its title, and the type of a fact that is added to it.
pub const FACT_PAGES: [(&str, &str, MemoryType); 5] = [
    ("knowledge/people.md", "People", MemoryType::UserFact),
    ("knowledge/preferences.md", "Preferences", MemoryType::Preference),
    (PROJECTS, "Projects", MemoryType::ProjectLearnedFact),
    (TECHNICAL, "Technical", MemoryType::ToolEnvironmentFact),
    ("knowledge/decisions.md", "Decisions", MemoryType::DecisionRationale),
];

/// The kind and time of the entries on a page of the journal.
pub fn journal_of(page: &str) -> Option<(JournalKind, Millis)> {
    let (kind, day) = match page.strip_suffix(".md")?.split_once('/')? {
        (EPISODES, day) => (JournalKind::Episode, day.parse::<Date>().ok()?),
        (SUMMARIES, week) => {
            let (year, week) = week.split_once("-W")?;
            let monday = ISOWeekDate::new(year.parse().ok()?, week.parse().ok()?, Weekday::Monday);
            (JournalKind::Summary, monday.ok()?.date())
        }
        _ => return None,
    };
    let at = zone(kind).to_timestamp(day.at(12, 0, 0, 0)).ok()?.as_millisecond();
    (journal_page(kind, day) == page).then_some((kind, at))
}

/// A day is the owner's own. A summary's time stands for its week, and is the same everywhere.
fn zone(kind: JournalKind) -> TimeZone {
    if kind == JournalKind::Episode { TimeZone::system() } else { TimeZone::UTC }
}

fn journal_page(kind: JournalKind, day: Date) -> String {
    match kind {
        JournalKind::Episode => format!("{EPISODES}/{day}.md"),
        JournalKind::Summary => {
            let week = day.iso_week_date();
            format!("{SUMMARIES}/{:04}-W{:02}.md", week.year(), week.week())
        }
    }
}

pub fn is_of_facts(page: &str) -> bool {
    page.starts_with(KNOWLEDGE)
}

pub fn is_page(name: &str) -> bool {
    FACT_PAGES.iter().any(|(page, ..)| *page == name) || journal_of(name).is_some()
}

pub fn title(page: &str) -> &str {
    let of_facts = FACT_PAGES.iter().find(|(name, ..)| *name == page).map(|(_, title, _)| *title);
    of_facts.or_else(|| page.rsplit('/').next()?.strip_suffix(".md")).unwrap_or(page)
}

/// The type of a fact that is put on this page, in this scope.
pub fn type_on(page: &str, scope: Option<&Scope>) -> Option<MemoryType> {
    let &(.., memory_type) = FACT_PAGES.iter().find(|(name, ..)| *name == page)?;
    Some(match scope {
        Some(Scope::CrossProjectWorkflow) if memory_type != MemoryType::DecisionRationale => {
            MemoryType::WorkflowRule
        }
        Some(Scope::Workflow { .. }) if page == PROJECTS => MemoryType::WorkflowRule,
        _ => memory_type,
    })
}

/// On the page of projects any heading names one, or its facts would reach every project.
pub fn scope_implied(page: &str, heading: &str) -> Option<Scope> {
    heading::project(heading).filter(|_| page == PROJECTS)
}

/// Ignores spacing, which editors and formatters change unasked.
pub fn words_hash(text: &str) -> i64 {
    hash([single_spaced(text)])
}

pub fn position_hash(page: &str, position: &Position) -> i64 {
    hash([page, &position.scope, &position.topic])
}

#[derive(Default)]
pub struct Headings {
    /// A project goes by its name, or by its id if another has that name too.
    labels: BTreeMap<ProjectId, String>,
    scopes: Vec<ScopeInUse>,
}

impl Headings {
    pub fn new(scopes: Vec<ScopeInUse>) -> Self {
        let named = |scope: &ScopeInUse| {
            Some((scope.resolved.project()?.clone(), scope.project_name.clone()?))
        };
        let names: BTreeMap<_, _> = scopes.iter().filter_map(named).collect();
        let mut met = BTreeSet::new();
        let shared: BTreeSet<_> = names
            .values()
            .map(|name| fold(name))
            .filter(|name| !met.insert(name.clone()))
            .collect();
        let labels =
            names.into_iter().filter(|(_, name)| !name.is_empty() && !shared.contains(&fold(name)));
        Self { labels: labels.collect(), scopes }
    }

    fn of(&self, scope: &Scope) -> String {
        heading::of(scope, |id| self.labels.get(id).cloned())
    }

    /// A hash of each scope's heading, by a hash of the scope.
    pub fn fingerprints(&self) -> BTreeMap<i64, i64> {
        self.scopes
            .iter()
            .map(|scope| (hash([scope.recorded.key()]), hash([self.of(&scope.resolved)])))
            .collect()
    }

    /// The scope with this heading, or of the project with this name or id.
    pub fn scope(&self, heading: &str) -> Option<Scope> {
        let always = [Scope::GlobalUser, Scope::CrossProjectWorkflow];
        let known = || always.iter().chain(self.scopes.iter().map(|scope| &scope.resolved));
        let exact = known().find(|scope| self.of(scope) == heading);
        let near = || known().find(|scope| fold(&self.of(scope)) == fold(heading));
        exact.or_else(near).cloned().or_else(|| {
            let spelled = heading::scope(heading)
                .unwrap_or(Scope::Project { project_id: ProjectId::new(heading) });
            let name = fold(spelled.project()?.as_str());
            let is_meant = |id: &&ProjectId| {
                fold(id.as_str()) == name
                    || self.labels.get(id).is_some_and(|label| fold(label) == name)
            };
            known().filter_map(Scope::project).find(is_meant).map(|id| spelled.in_project(id))
        })
    }

    pub fn place(&self, shown: &Shown) -> (String, Position) {
        let page = match (shown.journal_kind, shown.memory_type) {
            (Some(kind), _) => journal_page(kind, zone(kind).to_datetime(shown.created_at).date()),
            (None, memory_type) => {
                let own = FACT_PAGES.iter().find(|(.., of_page)| *of_page == memory_type);
                let of_rules = if shown.scope.project().is_some() { PROJECTS } else { TECHNICAL };
                own.map_or(of_rules, |(page, ..)| page).into()
            }
        };
        let topic = single_spaced(shown.topic.as_deref().unwrap_or_default());
        (page, Position { scope: self.of(&shown.scope), topic })
    }
}
