//! Lists of memories in a chosen order, read from indexes so that a first page is as cheap in a
//! large vault as in a small one.

use std::ops::ControlFlow;

use rusqlite::ToSql;
use vouchsafe_crdt::{AgentId, MemoryType, Millis, Named, Scope};

use crate::memories::{DOUBTFUL, scope};
use crate::views::{Index, Sql};
use crate::{IndexedState, Result, StoreError};

/// Some of the memories in one state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    All(IndexedState),
    /// The verified ones that have run out by this time, or watch a file.
    Doubtful(Millis),
    /// The verified ones that run out after the first time, and no later than the second.
    RunningOut(Millis, Millis),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Newest,
    Oldest,
    LastChanged,
    FirstChanged,
    /// Those that never run out follow, newest first.
    FirstToRunOut,
}

/// What is left out does not narrow it.
#[derive(Debug)]
pub struct Selection<'a> {
    pub parts: Vec<Part>,
    pub scopes: Option<Vec<Scope>>,
    pub memory_type: Option<MemoryType>,
    pub author: Option<&'a AgentId>,
    pub rows: Option<Vec<i64>>,
}

/// One pass over the selection, in the order of one column.
struct Sweep {
    column: &'static str,
    direction: &'static str,
    index: &'static str,
    condition: &'static str,
}

impl Order {
    fn sweeps(self) -> Vec<Sweep> {
        let by = |column, index, direction| Sweep { column, direction, index, condition: "1" };
        let by_creation = |direction| by("created_at", "memories_by_creation", direction);
        let by_change = |direction| by("changed_at", "memories_by_change", direction);
        match self {
            Self::Newest => vec![by_creation("DESC")],
            Self::Oldest => vec![by_creation("ASC")],
            Self::LastChanged => vec![by_change("DESC")],
            Self::FirstChanged => vec![by_change("ASC")],
            Self::FirstToRunOut => vec![
                Sweep {
                    condition: "expires_at IS NOT NULL",
                    ..by("expires_at", "memories_by_expiry", "ASC")
                },
                Sweep { condition: "expires_at IS NULL", ..by_creation("DESC") },
            ],
        }
    }
}

impl Selection<'_> {
    /// One `SELECT` for each part, which SQLite merges without sorting what an index has in order.
    fn query(&self, Sweep { column, direction, index, condition }: &Sweep) -> Option<String> {
        let filters = [
            (self.scopes.is_some(), " AND scope IN (SELECT value FROM json_each(:scopes))"),
            (self.memory_type.is_some(), " AND memory_type = :type"),
            (self.author.is_some(), " AND agent = :author"),
            (self.rows.is_some(), " AND +row IN (SELECT value FROM json_each(:rows))"),
        ];
        let filters: String = filters.iter().filter(|(is_on, _)| *is_on).map(|f| f.1).collect();
        let can_match =
            |part: &&Part| *column != "expires_at" || part.state() == IndexedState::Verified;
        let selects = self.parts.iter().filter(can_match).map(|part| {
            let source = match part {
                Part::All(state) => format!("INDEXED BY {index} WHERE shelf = '{state}'"),
                Part::Doubtful(_) => format!("NOT INDEXED WHERE {DOUBTFUL}"),
                Part::RunningOut(..) => "INDEXED BY memories_by_expiry
                    WHERE expires_at > :now AND expires_at <= :until"
                    .into(),
            };
            format!("SELECT row, {column} FROM memories {source} AND {condition}{filters}")
        });
        let selects = selects.collect::<Vec<_>>().join(" UNION ALL ");
        (!selects.is_empty()).then(|| format!("{selects} ORDER BY 2 {direction}, 1 {direction}"))
    }

    fn parameters(&self) -> Result<Vec<(&'static str, Box<dyn ToSql>)>> {
        let keys = self.scopes.iter().flatten().map(Scope::key).collect::<Vec<_>>();
        let mut parameters: Vec<(_, Box<dyn ToSql>)> = vec![
            (":scopes", Box::new(serde_json::to_string(&keys)?)),
            (":type", Box::new(self.memory_type.map(Named::name))),
            (":author", Box::new(self.author.map(AgentId::to_string))),
            (":rows", Box::new(serde_json::to_string(&self.rows)?)),
        ];
        for part in &self.parts {
            match *part {
                Part::All(_) => {}
                Part::Doubtful(now) => parameters.push((":now", Box::new(now))),
                Part::RunningOut(now, until) => {
                    parameters.push((":now", Box::new(now)));
                    parameters.push((":until", Box::new(until)));
                }
            }
        }
        Ok(parameters)
    }

    fn is_empty(&self) -> bool {
        self.scopes.as_ref().is_some_and(Vec::is_empty)
            || self.rows.as_ref().is_some_and(Vec::is_empty)
    }
}

impl Index<'_> {
    /// Shows `visit` the row of each selected memory, in order, until it breaks off.
    pub fn visit_selection<E: From<StoreError>>(
        &self,
        selection: &Selection,
        order: Order,
        mut visit: impl FnMut(i64) -> std::result::Result<ControlFlow<()>, E>,
    ) -> std::result::Result<(), E> {
        if selection.is_empty() {
            return Ok(());
        }
        for query in order.sweeps().iter().filter_map(|sweep| selection.query(sweep)) {
            let mut statement = self.bound(&query, selection)?;
            for row in statement.raw_query().mapped(|found| found.get(0)) {
                if visit(row.map_err(StoreError::from)?)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// The scopes that hold a memory in `state`.
    pub fn scopes_on(&self, state: IndexedState) -> Result<Vec<Scope>> {
        self.write_tallies()?;
        let query = "SELECT scope FROM tallies WHERE shelf = ? AND total > 0 ORDER BY scope";
        self.all(query, [state.name()], |row| scope(row, 0))
    }

    pub fn count_running_out(&self, after: Millis, until: Millis) -> Result<u32> {
        let query = "SELECT count(*) FROM memories WHERE expires_at > ? AND expires_at <= ?";
        Ok(self.first(query, [after, until], |row| Ok(row.get(0)?))?.unwrap_or(0))
    }
}

impl Sql<'_> {
    fn bound(&self, query: &str, selection: &Selection) -> Result<rusqlite::CachedStatement<'_>> {
        let mut statement = self.sql.prepare_cached(query)?;
        for (name, value) in selection.parameters()? {
            if let Some(index) = statement.parameter_index(name)? {
                statement.raw_bind_parameter(index, value)?;
            }
        }
        Ok(statement)
    }
}

impl Part {
    pub fn state(self) -> IndexedState {
        match self {
            Self::All(state) => state,
            Self::Doubtful(_) | Self::RunningOut(..) => IndexedState::Verified,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Database, Mode};

    #[test]
    fn no_order_sorts_or_scans_whole_shelves() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let mut database = Database::open(&folder.path().join("vault.db"))?;
        let tx = database.begin(Mode::Read)?;
        let author = AgentId::new("editor");
        let selection = Selection {
            parts: [IndexedState::Verified, IndexedState::Candidate, IndexedState::History]
                .map(Part::All)
                .into(),
            scopes: Some(vec![Scope::GlobalUser]),
            memory_type: Some(MemoryType::Preference),
            author: Some(&author),
            rows: None,
        };
        use Order::*;
        let sweeps = [Newest, Oldest, LastChanged, FirstChanged, FirstToRunOut].map(Order::sweeps);
        for query in sweeps.iter().flatten().filter_map(|sweep| selection.query(sweep)) {
            let mut plan = tx.bound(&format!("EXPLAIN QUERY PLAN {query}"), &selection)?;
            let steps = plan
                .raw_query()
                .mapped(|row| row.get(3))
                .collect::<rusqlite::Result<Vec<String>>>()?;
            let is_slow = |step: &String| {
                step.contains("TEMP B-TREE FOR ORDER BY") || step.contains("SCAN memories")
            };
            assert!(!steps.iter().any(is_slow), "{steps:#?}");
        }
        Ok(())
    }
}
