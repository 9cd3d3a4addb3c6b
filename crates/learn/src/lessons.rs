//! Finds what is worth keeping in a journal: above all, what the owner has had to say twice.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

use vouchsafe_search::single_spaced;

use crate::echo::Echoes;
use crate::habit::Habits;
use crate::prose::{passages, sentences};
use crate::statement::{Force, Statement, statements};
use crate::{Episode, Gist, GistIndex, Relation, Voice};

/// Why something is proposed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ground {
    Requested,
    Repeated,
    /// Said once, as the way things are always done.
    Custom,
    Decision,
    Failure,
    Model,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Rule,
    Preference,
    Decision,
    Fact,
    /// A fact about the owner.
    Person,
}

/// When and where an episode took place. The numbers are the caller's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Occasion {
    /// Later episodes have higher numbers.
    pub episode: usize,
    pub project: Option<usize>,
    pub day: i64,
    pub conversation: Option<usize>,
}

impl Occasion {
    /// Whether it is on another day, or in another conversation.
    pub(crate) fn is_apart_from(self, other: Self) -> bool {
        self.day != other.day
            || self.conversation.zip(other.conversation).is_some_and(|(a, b)| a != b)
    }
}

#[derive(Clone, Debug)]
pub struct Lesson {
    pub text: String,
    pub ground: Ground,
    pub topic: Topic,
    /// Nothing, if it holds everywhere.
    pub project: Option<usize>,
    /// The episode that `text` is from.
    pub quoted: usize,
    /// Oldest first.
    pub occasions: Vec<Occasion>,
    /// Each way in which it was put, `text` first.
    pub wordings: Vec<(String, Gist)>,
    /// Higher is better.
    pub merit: f64,
}

/// Wordings beyond these add nothing to what a lesson is recognised by.
const MOST_WORDINGS: usize = 32;
/// A longer prompt that comes again to the letter is a template, or was pasted.
const LONGEST_RETYPED: usize = 300;
/// A shorter sentence may be in a reply by chance.
const SHORTEST_QUOTATION: usize = 30;
/// Conversations that go on side by side.
const REPLIES_KEPT: usize = 8;

/// One wording, and each time that it was used.
struct Saying {
    statement: Statement,
    occasions: Vec<Occasion>,
}

/// Takes a journal's episodes one at a time, oldest first.
#[derive(Default)]
pub struct Study {
    sayings: Vec<Saying>,
    by_text: HashMap<(String, Force), usize>,
    successes: Vec<(Gist, Occasion)>,
    echoes: Echoes,
    habits: Habits,
    /// The prompts that count only once.
    seen: HashSet<u64>,
    /// The latest replies, each with its conversation.
    replies: VecDeque<(Option<usize>, String)>,
}

type Telling<'a> = (&'a Statement, Occasion);

impl Study {
    pub fn add(&mut self, episode: &Episode, occasion: Occasion) {
        if episode.voice == Voice::Reply {
            self.replies.truncate(REPLIES_KEPT - 1);
            return self.replies.push_front((occasion.conversation, episode.text.into()));
        }
        let is_prompt = occasion.conversation.is_some();
        if is_prompt && !self.is_first_time(episode.text, occasion) {
            return;
        }
        let reply = self.replies.iter().find(|(of, _)| is_prompt && *of == occasion.conversation);
        let reply = reply.map(|(_, text)| bare(text)).unwrap_or_default();
        let is_own = |text: &str| text.len() < SHORTEST_QUOTATION || !reply.contains(&bare(text));
        if episode.voice == Voice::Owner {
            let passages = passages(episode);
            let written = passages.iter().flat_map(|passage| sentences(&passage.text));
            written.filter(|it| is_own(it)).for_each(|it| self.habits.add(it, occasion));
        }
        if episode.succeeded == Some(true) {
            self.successes.extend(Gist::all_in(episode.text).into_iter().map(|g| (g, occasion)));
        }
        self.echoes.add(episode, occasion);
        // In a conversation, "I tried it and it failed" is a bug report.
        let lasts = |said: &Statement| !(is_prompt && said.force == Force::Failure);
        for statement in statements(episode).into_iter().filter(|it| lasts(it) && is_own(&it.text))
        {
            let key = (statement.text.clone(), statement.force);
            let at = *self.by_text.entry(key).or_insert(self.sayings.len());
            match self.sayings.get_mut(at) {
                Some(saying) => saying.occasions.push(occasion),
                None => self.sayings.push(Saying { statement, occasions: vec![occasion] }),
            }
        }
    }

    /// Not a prompt that was sent again in its conversation, nor a template.
    fn is_first_time(&mut self, prompt: &str, occasion: Occasion) -> bool {
        let mut hasher = DefaultHasher::new();
        let place = Some(occasion.conversation).filter(|_| prompt.len() <= LONGEST_RETYPED);
        (prompt, place).hash(&mut hasher);
        self.seen.insert(hasher.finish())
    }

    /// What was later taken back is left out. Some overlap, until they have been through [`distinct`].
    pub fn lessons(mut self) -> Vec<Lesson> {
        let mut lessons = self.habits.lessons();
        let (themes, index) = self.themes();
        let mut successes = GistIndex::default();
        self.successes.iter().enumerate().for_each(|(at, (gist, _))| successes.add(at, gist));
        for theme in &themes {
            let (lead, first) = theme[0];
            let is_once =
                lead.force <= Force::Rule && theme.iter().all(|(_, at)| !at.is_apart_from(first));
            let echo = is_once.then(|| self.echoes.of(lead, first)).flatten();
            let theme = &[&theme[..], echo.map(|occasion| (lead, occasion)).as_slice()].concat();
            if theme.len() == 1 && lead.force < Force::Directive {
                continue;
            }
            let contrary: Vec<Occasion> = match lead.force {
                Force::Failure => (successes.related(&lead.gist).into_iter())
                    .filter(|(_, how)| *how == Relation::Same)
                    .map(|(at, _)| self.successes[at].1)
                    .collect(),
                _ => (index.related(&lead.gist).into_iter())
                    .filter(|(_, how)| *how == Relation::Opposed)
                    .flat_map(|(other, _)| themes[other].iter().map(|(_, occasion)| *occasion))
                    .collect(),
            };
            lessons.extend(lessons_of(theme, &contrary));
        }
        lessons
    }

    /// Gathers the tellings of one thing around the most forceful, which comes first.
    fn themes(&self) -> (Vec<Vec<Telling<'_>>>, GistIndex<'_>) {
        let mut sayings: Vec<&Saying> = self.sayings.iter().collect();
        sayings.sort_by_key(|saying| Reverse(saying.statement.force));
        let (mut themes, mut index) = (Vec::<Vec<Telling>>::new(), GistIndex::default());
        for Saying { statement, occasions } in sayings {
            let is_failure = |said: &Statement| said.force == Force::Failure;
            let same = index.related(&statement.gist).into_iter().find(|(theme, how)| {
                let lead = themes[*theme][0].0;
                *how == Relation::Same
                    && is_failure(lead) == is_failure(statement)
                    && (statement.force > Force::Remark || lead.gist.is_mostly_in(&statement.gist))
            });
            let tellings = occasions.iter().map(|occasion| (statement, *occasion));
            match same {
                Some((theme, _)) => themes[theme].extend(tellings),
                None if statement.force == Force::Remark => {}
                None => {
                    index.add(themes.len(), &statement.gist);
                    themes.push(tellings.collect());
                }
            }
        }
        (themes, index)
    }
}

/// Without the marks that copying from a rendered reply loses or adds.
fn bare(text: &str) -> String {
    single_spaced(&text.replace(['`', '*'], "").to_lowercase()).trim_end_matches('.').into()
}

/// What to look for in the rest of a journal, to find where an episode's words were said before.
pub fn leads_in(episode: &Episode) -> Vec<String> {
    const SENTENCES: usize = 4;
    if episode.voice == Voice::Reply {
        return Vec::new();
    }
    let mut said = statements(episode);
    said.sort_by_key(|said| Reverse(said.force));
    let passages = passages(episode);
    let written = passages.iter().flat_map(|passage| sentences(&passage.text)).take(SENTENCES);
    let firm = said.into_iter().filter(|said| said.force > Force::Remark).take(SENTENCES);
    firm.map(|said| said.text).chain(written.flat_map(crate::habit::clauses_in)).collect()
}

/// A lesson for each project, after one for everywhere if it was said in several.
fn lessons_of(theme: &[Telling], contrary: &[Occasion]) -> Vec<Lesson> {
    let mut last_contrary = BTreeMap::new();
    for occasion in contrary {
        let last = last_contrary.entry(occasion.project).or_insert(occasion.episode);
        *last = occasion.episode.max(*last);
    }
    let mut by_project: BTreeMap<Option<usize>, Vec<Telling>> = BTreeMap::new();
    for &(said, occasion) in theme {
        if last_contrary.get(&occasion.project).is_none_or(|last| *last <= occasion.episode) {
            by_project.entry(occasion.project).or_default().push((said, occasion));
        }
    }
    let is_portable = |(said, _): &Telling| {
        !said.is_local && matches!(said.topic, Topic::Rule | Topic::Preference | Topic::Person)
    };
    let leads_are_portable = by_project.values().all(|tellings| {
        tellings.iter().filter(|(said, _)| said.force > Force::Remark).all(is_portable)
    });
    let is_general = by_project.len() > 1 && contrary.is_empty() && leads_are_portable;
    let general = is_general.then(|| lesson(theme, None, false)).flatten();
    let in_project = |(project, tellings): (&Option<usize>, &Vec<Telling>)| {
        let was_insisted_on = contrary.iter().filter(|c| c.project == *project).count() > 1;
        lesson(tellings, *project, was_insisted_on)
    };
    general.into_iter().chain(by_project.iter().filter_map(in_project)).collect()
}

/// Taking back what had been said twice is worth keeping at once.
fn lesson(tellings: &[Telling], project: Option<usize>, reverses: bool) -> Option<Lesson> {
    let lead = tellings.first()?.0;
    let mut occasions: Vec<Occasion> = tellings.iter().map(|(_, occasion)| *occasion).collect();
    occasions.sort_by_key(|occasion| occasion.episode);
    occasions.dedup();
    let days: BTreeSet<_> = occasions.iter().map(|occasion| occasion.day).collect();
    let talks: BTreeSet<_> =
        occasions.iter().filter_map(|occasion| occasion.conversation).collect();
    let times = days.len().max(talks.len());
    let (ground, merit) = match lead.force {
        Force::Request => (Ground::Requested, 4.0),
        Force::Decision => (Ground::Decision, 2.8),
        Force::Failure => (Ground::Failure, 2.4),
        Force::Rule if times > 1 || reverses => (Ground::Repeated, 2.6),
        Force::Directive if times > 1 || reverses => (Ground::Repeated, 2.0),
        _ => return None,
    };
    let mut wordings: Vec<&Statement> = tellings.iter().map(|(said, _)| *said).collect();
    wordings.dedup_by(|one, other| one.text == other.text);
    let worded = |said: &Statement| (said.text.clone(), said.gist.clone());
    Some(Lesson {
        text: lead.text.clone(),
        ground,
        topic: lead.topic,
        project: project.filter(|_| lead.topic != Topic::Person || lead.is_local),
        quoted: tellings[0].1.episode,
        occasions,
        wordings: wordings.into_iter().take(MOST_WORDINGS).map(worded).collect(),
        merit: merit + (times.min(6) as f64).ln(),
    })
}

/// Best first, without those that a better one covers.
pub fn distinct<T>(mut items: Vec<T>, lesson_of: impl Fn(&T) -> &Lesson) -> Vec<T> {
    items.sort_by(|one, other| {
        let (one, other) = (lesson_of(one), lesson_of(other));
        other.merit.total_cmp(&one.merit).then(other.latest().cmp(&one.latest()))
    });
    let (mut kept, mut is_kept) = (GistIndex::default(), Vec::new());
    for (at, lesson) in items.iter().map(&lesson_of).enumerate() {
        let covers = |(better, relation): (usize, Relation)| {
            let project = lesson_of(&items[better]).project;
            relation == Relation::Same
                && (project.is_none() || lesson.projects().contains(&project))
        };
        let gists = lesson.wordings.iter().map(|(_, gist)| gist);
        is_kept.push(!gists.clone().flat_map(|gist| kept.related(gist)).any(covers));
        gists.filter(|_| is_kept[at]).for_each(|gist| kept.add(at, gist));
    }
    items.into_iter().zip(is_kept).filter_map(|(item, is_kept)| is_kept.then_some(item)).collect()
}

impl Lesson {
    pub(crate) fn add_wording(&mut self, said: &Statement) {
        let is_new = self.wordings.iter().all(|(text, _)| *text != said.text);
        if is_new && self.wordings.len() < MOST_WORDINGS {
            self.wordings.push((said.text.clone(), said.gist.clone()));
        }
    }

    /// Where it would hold, and where it was said.
    pub fn projects(&self) -> BTreeSet<Option<usize>> {
        self.occasions.iter().map(|occasion| occasion.project).chain([self.project]).collect()
    }

    /// Up to `most` of its episodes: the one that it quotes, and the latest.
    pub fn cited(&self, most: usize) -> Vec<usize> {
        let latest = self.occasions.iter().rev().take(most - 1).map(|occasion| occasion.episode);
        Vec::from_iter(BTreeSet::from_iter(latest.chain([self.quoted])))
    }

    /// The last episode that says it.
    pub fn latest(&self) -> usize {
        self.occasions.last().map_or(0, |occasion| occasion.episode)
    }
}
