//! Text analysis, ranking and context packs. The index itself is the store's; nothing here does I/O.

mod abbreviations;
mod commonness;
mod compounds;
mod filler;
mod keyword;
mod language;
mod line;
mod matching;
mod pack;
mod period;
pub mod prompt;
mod query;
mod quotation;
mod rank;
mod relation;
mod relevance;
mod stem;
mod terms;
mod tokens;
mod typos;
mod words;

pub use line::{ends_of, one_line, single_spaced};
pub use matching::{Effort, Index, Matches, Posting};
pub use pack::{Pack, holds_a_pack, without_packs};
pub use period::{Days, is_month, month_named};
pub use query::Query;
pub use quotation::Quotation;
pub use rank::{BestFirst, Hit, Meaning, NEIGHBOURS, Neighbours, Ranking, Surroundings};
pub use relation::{Relation, Statement};
pub use stem::root;
pub use terms::{Terms, is_question, leading_name};
pub use tokens::count_tokens;
pub use words::{evened, plain_words};
