//! Which page and headings a memory stands under, and what those say about a new bullet.
//! Of what a person or an agent wrote, a file's name takes only some letters and digits of a
//! project's id.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::{Date, ISOWeekDate, Weekday};
use jiff::tz::TimeZone;
use vouchsafe_core::crdt::{JournalKind, MemoryType, Millis, ProjectId, Scope, fold};
use vouchsafe_core::owner::mirror::{ScopeInUse, Shown};
use vouchsafe_core::single_spaced;
use vouchsafe_markdown::{Position, heading};

use crate::hash;

pub const KNOWLEDGE: &str = "knowledge";
const PROJECT_PAGES: &str = "knowledge/projects";
const EPISODES: &str = "episodes";
const SUMMARIES: &str = "consolidated";
pub const JOURNAL_FOLDERS: [&str; 2] = [EPISODES, SUMMARIES];
/// Each before the folder that it is in.
pub(crate) const FOLDERS: [&str; 4] = [PROJECT_PAGES, KNOWLEDGE, EPISODES, SUMMARIES];
const NAME_LENGTH: usize = 40;
const HASH_LENGTH: usize = 8;

/// Where a bullet starts a project that has no page yet.
const PROJECTS: &str = "knowledge/projects.md";
const TECHNICAL: &str = "knowledge/technical.md";
/// Each page of facts that is always there, its title, and the type of a fact that is added to it.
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

/// The hash tells projects of one name apart. Renaming the project does not move its page.
pub fn project_page(project: &ProjectId) -> String {
    let last = project.as_str().rsplit('/').next().unwrap_or_default().to_lowercase();
    let words = last.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = Some(Vec::from_iter(words).join("-")).filter(|name| !name.is_empty());
    let name = name.as_deref().unwrap_or("project");
    let hash = blake3::hash(project.as_str().as_bytes()).to_hex();
    format!("{PROJECT_PAGES}/{name:.NAME_LENGTH$}-{}.md", &hash[..HASH_LENGTH])
}

/// The name in that of a project's page. The owner's own files in that folder have none.
pub fn project_on(page: &str) -> Option<&str> {
    let file = page.strip_prefix(PROJECT_PAGES)?.strip_prefix('/')?.strip_suffix(".md")?;
    let (name, hash) = file.rsplit_once('-')?;
    (hash.len() == HASH_LENGTH && hash.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(name)
}

pub fn is_always_there(name: &str) -> bool {
    FACT_PAGES.iter().any(|(page, ..)| *page == name)
}

pub fn is_page(name: &str) -> bool {
    is_always_there(name) || project_on(name).is_some() || journal_of(name).is_some()
}

pub fn title(page: &str) -> &str {
    let of_facts = FACT_PAGES.iter().find(|(name, ..)| *name == page).map(|(_, title, _)| *title);
    of_facts
        .or(project_on(page))
        .or_else(|| page.rsplit('/').next()?.strip_suffix(".md"))
        .unwrap_or(page)
}

/// The type of a fact that is put on this page, in this scope.
pub fn type_on(page: &str, scope: Option<&Scope>) -> Option<MemoryType> {
    let page = if project_on(page).is_some() { PROJECTS } else { page };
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

    /// The project whose page this is. What is added there must never become personal.
    pub fn scope_of_page(&self, page: &str) -> Option<Scope> {
        let name = project_on(page)?;
        let mut projects = self.scopes.iter().filter_map(|scope| scope.resolved.project());
        let known = projects.find(|id| project_page(id) == page).cloned();
        Some(Scope::Project { project_id: known.unwrap_or_else(|| ProjectId::new(name)) })
    }

    /// A hash of each scope's heading and page, by a hash of the scope.
    pub fn fingerprints(&self) -> BTreeMap<i64, i64> {
        self.scopes
            .iter()
            .map(|ScopeInUse { recorded, resolved, .. }| {
                let place =
                    [self.of(resolved)].into_iter().chain(resolved.project().map(project_page));
                (hash([recorded.key()]), hash(place))
            })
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
        let page = match (shown.journal_kind, shown.scope.project()) {
            (Some(kind), _) => journal_page(kind, zone(kind).to_datetime(shown.created_at).date()),
            (None, Some(project)) => project_page(project),
            (None, None) => {
                let own = FACT_PAGES.iter().find(|(.., of_page)| *of_page == shown.memory_type);
                own.map_or(TECHNICAL, |(page, ..)| page).into()
            }
        };
        let topic = single_spaced(shown.topic.as_deref().unwrap_or_default());
        (page, Position { scope: self.of(&shown.scope), topic })
    }
}
