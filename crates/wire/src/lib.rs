//! The tools' JSON. It reads a call's arguments into one of the core's typed requests, and words the
//! outcome as an [`Answer`]. The bridge adds MCP around it, and importers share its fields.

#![warn(missing_docs)]

mod answer;
mod arguments;
mod draft;
mod requests;

pub use answer::{Answer, Status};
pub use arguments::Arguments;
pub use draft::draft_from;
use vouchsafe_core::Result;
use vouchsafe_core::agent::Agent;
use vouchsafe_core::crdt::named_enum;
use vouchsafe_core::owner::activity::CallKind;

named_enum! {
    /// The five tools, by the names that clients call.
    #[expect(missing_docs, reason = "each is its own wire name")]
    pub enum Tool {
        Search = "memory_search",
        Get = "memory_get",
        Store = "memory_store",
        Update = "memory_update",
        Status = "memory_status",
    }
}

impl Tool {
    /// Calls the tool as `agent`.
    pub fn call(self, agent: &mut Agent, arguments: &Arguments) -> Result<Answer> {
        let mut refuse = |kind, error| agent.refuse_unreadable(kind, error);
        Ok(match self {
            Self::Search => {
                let request = requests::search(arguments);
                let request = request.map_err(|error| refuse(CallKind::Searched, error))?;
                agent.search(&request)?.into()
            }
            Self::Get => {
                let request = requests::get(arguments).map_err(|e| refuse(CallKind::Read, e))?;
                agent.get(&request)?.into()
            }
            Self::Store => {
                let request = requests::store(arguments);
                let request = request.map_err(|error| refuse(CallKind::Proposed, error))?;
                agent.store(&request)?.into()
            }
            Self::Update => {
                let request = requests::update(arguments);
                let request = request.map_err(|error| refuse(CallKind::Updated, error))?;
                agent.update(&request)?.into()
            }
            Self::Status => {
                let context = requests::context(arguments);
                let context = context.map_err(|error| refuse(CallKind::AskedStatus, error))?;
                agent.status(&context)?.into()
            }
        })
    }
}
