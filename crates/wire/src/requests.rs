//! Each tool's arguments as the core's request.

use vouchsafe_core::Result;
use vouchsafe_core::agent::CallContext;
use vouchsafe_core::agent::get::GetRequest;
use vouchsafe_core::agent::search::{Detail, Intent, Mode, SearchRequest};
use vouchsafe_core::agent::store::{StoreKind, StoreRequest};
use vouchsafe_core::agent::update::{Change, Restated, Reverification, UpdateRequest};
use vouchsafe_core::crdt::{Content, Tier, named_enum};
use vouchsafe_core::memory::{Draft, Lifecycle};
use vouchsafe_core::refusal::CallRefusal;

use crate::Arguments;
use crate::arguments::missing;
use crate::draft::{draft_from, freshness_from, provenance_from};

named_enum! {
    enum UpdateMode {
        Reverify = "REVERIFY",
        Replace = "REPLACE",
        Reject = "REJECT",
        Revoke = "REVOKE",
    }
}

pub(crate) fn context(arguments: &Arguments) -> Result<CallContext> {
    arguments.refuse_claims_of_authority()?;
    Ok(CallContext {
        project: arguments.string("project_id")?,
        workflow: arguments.string("workflow_id")?,
        agent: arguments.string("agent_id")?,
    })
}

pub(crate) fn search(arguments: &Arguments) -> Result<SearchRequest> {
    let (context, intent) = (context(arguments)?, arguments.name("intent_class")?);
    if intent == Some(Intent::NoMemoryRequired) {
        return Ok(SearchRequest { context, intent, ..SearchRequest::default() });
    }
    let top_k = [arguments.count("top_k")?, arguments.count("max_memories")?];
    let usual_detail = if arguments.is_wrapped() { Detail::Full } else { Detail::Brief };
    Ok(SearchRequest {
        context,
        intent,
        query: arguments.required_text("query")?.into(),
        method: arguments.name("retrieval_mode_kind")?,
        with_history: with_history(arguments)?,
        scope: arguments.name("scope")?,
        memory_type: arguments.name("memory_type")?,
        tags: arguments.list("tags")?.unwrap_or_default(),
        tiers: arguments.name("tier")?,
        top_k: top_k.into_iter().flatten().min(),
        max_bytes: arguments.count("max_bytes")?,
        max_tokens: arguments.count("max_tokens")?,
        detail: arguments.name("detail")?.unwrap_or(usual_detail),
    })
}

pub(crate) fn get(arguments: &Arguments) -> Result<GetRequest> {
    Ok(GetRequest {
        context: context(arguments)?,
        memory_id: memory_id(arguments)?,
        with_history: with_history(arguments)?,
    })
}

pub(crate) fn store(arguments: &Arguments) -> Result<StoreRequest> {
    let context = context(arguments)?;
    let kind = if arguments.name("tier")? == Some(Tier::Journal) {
        StoreKind::Episode { outcome: arguments.name("outcome")? }
    } else {
        refuse_claim_of_state(arguments)?;
        let correction = |replaces| StoreKind::Correction { replaces };
        arguments.string("replaces")?.map_or(StoreKind::Fact, correction)
    };
    let is_fact = !matches!(kind, StoreKind::Episode { .. });
    Ok(StoreRequest {
        context,
        episodes: arguments.list("episodes")?.filter(|_| is_fact).unwrap_or_default(),
        kind,
        draft: proposal(arguments)?,
        idempotency_key: arguments.string("idempotency_key")?,
    })
}

pub(crate) fn update(arguments: &Arguments) -> Result<UpdateRequest> {
    let outer = context(arguments)?;
    let verification = arguments.object("verification")?.unwrap_or_default();
    let replacement = arguments.object("replacement")?;
    let inner = || replacement.iter().chain([&verification]);
    let inner_contexts = inner().map(context).collect::<Result<_>>()?;
    inner().chain([arguments]).try_for_each(refuse_misnamed_source)?;
    let memory_id = memory_id(arguments)?;
    let change = match arguments.name("mode")?.ok_or_else(|| missing("mode"))? {
        UpdateMode::Reverify => Change::Reverify(Reverification {
            method: verification.name("verified_by")?,
            shelf_life: freshness_from(&verification)?.or(freshness_from(arguments)?),
            source: provenance_from(&verification)?.unwrap_or_default(),
            restated: inner().chain([arguments]).map(restated).collect::<Result<_>>()?,
        }),
        UpdateMode::Replace => {
            let replacement = replacement.as_ref().ok_or_else(|| missing("replacement"))?;
            refuse_claim_of_state(replacement)?;
            if replacement.name("tier")? == Some(Tier::Journal) {
                return Err(CallRefusal::JournalAsReplacement.into());
            }
            Change::Replace(Box::new(proposal(replacement)?))
        }
        UpdateMode::Reject => Change::Reject { reason: arguments.string("reason")? },
        UpdateMode::Revoke => Change::Revoke,
    };
    let expected_revision = arguments.count("expected_revision")?;
    Ok(UpdateRequest {
        context: outer,
        inner_contexts,
        memory_id,
        expected_revision: expected_revision.ok_or_else(|| missing("expected_revision"))?,
        expected_record_id: arguments.string("expected_record_id")?,
        change,
        idempotency_key: arguments.string("idempotency_key")?,
    })
}

/// FactLane also takes the subject from a tag, `subject:NAME`. Imports do not, or facts that were
/// exported with such tags would replace each other.
fn proposal(arguments: &Arguments) -> Result<Draft> {
    refuse_misnamed_source(arguments)?;
    let mut draft = draft_from(arguments)?;
    let subject_in = |tag: &String| {
        let (kind, name) = tag.split_once(':')?;
        (kind.trim().eq_ignore_ascii_case("subject") && !name.trim().is_empty())
            .then(|| name.to_owned())
    };
    if let Some(tags) = &mut draft.tags {
        draft.subject = draft.subject.take().or_else(|| tags.iter().find_map(subject_in));
        tags.retain(|tag| tag.len() <= Content::MAX_TAG_BYTES || subject_in(tag).is_none());
    }
    Ok(draft)
}

/// Ignored, it would leave a fact without the source that its author gave.
fn refuse_misnamed_source(arguments: &Arguments) -> Result<()> {
    let (field, meant) = ("provenance", "source_provenance");
    match arguments.get(field).is_some() && arguments.get(meant).is_none() {
        true => Err(CallRefusal::Misnamed { field: field.into(), meant: meant.into() }.into()),
        false => Ok(()),
    }
}

fn restated(arguments: &Arguments) -> Result<Restated> {
    Ok(Restated {
        fact: arguments.string("fact")?,
        subject: arguments.string("subject")?,
        scope: arguments.name("scope")?,
        memory_type: arguments.name("memory_type")?,
    })
}

fn memory_id(arguments: &Arguments) -> Result<String> {
    arguments.string("memory_id")?.ok_or_else(|| missing("memory_id"))
}

fn with_history(arguments: &Arguments) -> Result<bool> {
    Ok(arguments.name("retrieval_mode")? == Some(Mode::ReviewHistory))
}

/// A request has no field for it, but an agent that asked must not think that it was obeyed.
fn refuse_claim_of_state(arguments: &Arguments) -> Result<()> {
    match arguments.name("requested_lifecycle_state") {
        Ok(None | Some(Lifecycle::Candidate)) => Ok(()),
        _ => Err(CallRefusal::ClaimsState.into()),
    }
}
