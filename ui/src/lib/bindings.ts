// Generated from src-tauri/src/api/ by `npm run bindings`. Do not edit.

/**
 * What made a revision. Its writer acts on it, but no state is derived from a stored one.
 */
export type Action = "proposed" | "imported" | "added" | "approved" | "confirmed" | "edited" | "disputed" | "marked_stale" | "replaced" | "retired" | "rejected" | "restored" | "resolved";

/**
 * A record, or something that holds one, with what the owner can do with it.
 */
export type Actionable<T> = {
/**
 * As [`Record::offers`] gives them.
 */
offers: Array<Operation>, } & T;

/**
 * What is left out does not narrow it.
 */
export type ActivityListing = {
/**
 * Only this agent's.
 */
agent_id?: AgentId,
/**
 * Only those of this category.
 */
category?: CallCategory,
/**
 * How many to give at most.
 */
limit?: number, };

/**
 * One of an agent's calls.
 */
export type ActivityRow = {
/**
 * Unique within the log.
 */
id: number,
/**
 * When it was made.
 */
at: string,
/**
 * Who made it.
 */
agent_id: AgentId,
/**
 * What it did, or asked for.
 */
kind: CallKind,
/**
 * Why it was refused, if it was.
 */
error_code: ErrorCode | null,
/**
 * Whether that was because all agents were paused.
 */
paused?: boolean,
/**
 * What it was given, or wrote. Forgotten memories are left out.
 */
memories: Array<Mention>, };

/**
 * Why a fact may not belong in memory.
 */
export type Advice = "changes_daily" | "in_repository" | "no_reason" | "long_rule_file";

/**
 * Advice on a row or file that was imported all the same.
 */
export type Advised = {
/**
 * `FILE:LINE`, or `FILE` for a whole file.
 */
where: string,
/**
 * What is worth a second look.
 */
advice: Advice, };

/**
 * An agent's name: a label, not a credential.
 */
export type AgentId = string;

/**
 * An agent and its rights.
 */
export type AgentRow = {
/**
 * The name that it connects under.
 */
agent_id: AgentId,
/**
 * Its level, or the default one if it has no grant.
 */
write_profile: Level,
/**
 * The only projects that it may use, if it is limited, by the ids that the owner gave.
 */
projects: Array<ProjectId> | null,
/**
 * Whether personal memories are closed to it.
 */
hide_personal: boolean,
/**
 * Whether the journal is open to it.
 */
journal: boolean,
/**
 * What this laptop takes away from all that.
 */
this_laptop?: LaptopLimits,
/**
 * How its proposals have fared.
 */
record: TrackRecord,
/**
 * When it last connected on this device.
 */
last_seen: string | null, };

/**
 * One agent's calls.
 */
export type AgentUse = { agent_id: AgentId, searches: number, reads: number, proposals: number, refusals: number, };

/**
 * What an agent gets from a [`Viewpoint`].
 */
export type AgentView = {
/**
 * Whether it may read anything at all just now.
 */
may_read: boolean,
/**
 * Whether its grant closes the project that it is working in.
 */
is_project_closed: boolean,
/**
 * Best first.
 */
memories: Array<MemoryRecord>,
/**
 * Whether the limit cut the list short.
 */
more: boolean,
/**
 * The workflows that it could name there.
 */
workflows: Array<WorkflowId>, };

/**
 * A fact with any of these is given when an agent first touches such a file or runs such a command.
 */
export type AppliesTo = {
/**
 * Globs, from the project's root.
 */
paths: Array<string>,
/**
 * The whole words that a command begins with.
 */
commands: Array<string>, };

/**
 * What helps to decide on a memory.
 */
export type Appraisal = {
/**
 * For a Candidate, the facts that say nearly the same and would be served with it, closest first.
 */
similar: Array<MemoryRecord>,
/**
 * Those of them that it can be approved in place of, besides the one that it probably updates.
 */
replaceable: Array<MemoryId>,
/**
 * For a fact that looks short-lived and has no end.
 */
shelf_life: Freshness | null,
/**
 * What is doubtful about a Candidate's words.
 */
advice: Array<Advice>, };

/**
 * What the owner chooses laptops for.
 */
export type Area = { "kind": "about_me" } | { "kind": "history" } | { "kind": "project", project_id: ProjectId, };

/**
 * Why a field could not be read.
 */
export type ArgumentRefusal = { "reason": "missing", field: string, } | { "reason": "not_text", field: string, } | { "reason": "not_number", field: string, } | { "reason": "not_count", field: string, } | { "reason": "not_list", field: string, } | { "reason": "not_object", field: string, } | { "reason": "not_among", field: string, choices: Array<string>, } | { "reason": "not_shelf_life" };

/**
 * One of the vault's own backups.
 */
export type AutomaticBackup = {
/**
 * What to restore.
 */
path: string,
/**
 * When it was made.
 */
made_at: string,
/**
 * Otherwise it is a daily one.
 */
before_upgrade: boolean, };

/**
 * The backups that the vault makes by itself, and that forgetting and expiry reach.
 */
export type AutomaticBackups = {
/**
 * Newest first.
 */
backups: Array<AutomaticBackup>,
/**
 * Whether no more are made until the disk has more room.
 */
lacks_room: boolean, };

/**
 * A backup that has been written.
 */
export type BackupMade = {
/**
 * Where, in full.
 */
path: string,
/**
 * How many it holds, the journal's entries included.
 */
memories: number, };

/**
 * What calls are filtered and counted by. Each is in exactly one.
 */
export type CallCategory = "searches" | "reads" | "proposals" | "refusals";

export type CallKind = "searched" | "read" | "proposed" | "repeated" | "updated" | "asked_status" | "asked_context";

/**
 * Why an agent's call was refused.
 */
export type CallRefusal = { "reason": "read_denied", agent: AgentId, limit: Limit, } | { "reason": "write_denied", agent: AgentId, needed: Level, limit: Limit, } | { "reason": "closed_to_reads", agent: AgentId, scope: ScopeKind, } | { "reason": "closed_to_writes", agent: AgentId, scope: ScopeKind, } | { "reason": "journal_closed_to_reads", agent: AgentId, } | { "reason": "journal_closed_to_writes", agent: AgentId, } | { "reason": "not_an_episode", place: number, } | { "reason": "too_many_episodes", limit: number, } | { "reason": "bound_to_agent", agent: AgentId, } | { "reason": "bound_to_workflow", workflow: string, } | { "reason": "bound_to_projects", projects: Array<ProjectId>, } | { "reason": "path_outside_projects" } | { "reason": "claims_authority", field: string, } | { "reason": "claims_state" } | { "reason": "misnamed", field: string, meant: string, } | { "reason": "history_not_asked" } | { "reason": "journal_as_replacement" } | { "reason": "correction_in_other_scope", scope: ScopeKind, } | { "reason": "queue_full", limit: number, } | { "reason": "key_reused" } | { "reason": "record_id_missing" } | { "reason": "other_revision" } | { "reason": "field_differs", field: string, } | { "reason": "verifies_as_owner" } | { "reason": "verifies_as_unverified" } | { "reason": "shelf_life_lengthened" } | { "reason": "from_the_mirror" } | { "reason": "from_a_rule_file" } | { "reason": "own_words" } | { "reason": "replacement_waiting" } | { "reason": "revokes_guard" } | { "reason": "displaces_hidden" };

/**
 * A failure from outside Vouchsafe. It shows as its own text.
 */
export type Cause = {
/**
 * What a front end words.
 */
kind: CauseKind,
/**
 * As the system or the library put it.
 */
text: string, };

/**
 * The failures that a person can do something about.
 */
export type CauseKind = "not_found" | "permission_denied" | "storage_full" | "file_too_large" | "is_a_directory" | "not_a_directory" | "timed_out" | "connection_refused" | "addr_in_use" | "other";

export type Checkup = { report: DoctorReport,
/**
 * As `vouchsafe doctor` prints it.
 */
text: string, };

/**
 * The client whose command line is the model. It stays on this laptop.
 */
export type ChosenClient = {
/**
 * Its name, which is also its agent's.
 */
client: string,
/**
 * Its command, as it was found then. The service may have another `PATH`.
 */
program: string,
/**
 * The most turns and facts that one run sends.
 */
limit: number, };

export type ClientChange = { file: string,
/**
 * Where the user's own contents are kept. Nothing, if all of the file is ours.
 */
backup: string | null, };

/**
 * Also the name of the agent that the client connects as.
 */
export type ClientId = "claude-code" | "claude-desktop" | "cursor" | "vscode" | "codex" | "gemini" | "windsurf" | "zed" | "opencode" | "cline";

export type ClientOutcome = { client: ClientId,
/**
 * Empty if all was as wanted already.
 */
changed: Array<ClientChange>, };

/**
 * What the bridge said of itself.
 */
export type ClientProbe = { agent_id: string, write_profile: Level, tools: number,
/**
 * How many Current facts the agent can read outside any project.
 */
facts: number, };

export type ClientRow = { client: ClientId, title: string,
/**
 * Whether it has been run on this machine.
 */
is_found: boolean, standing: ConnectionState, files: Array<string>,
/**
 * Whether its hooks are installed. Nothing, if it has none.
 */
hooks: boolean | null,
/**
 * Whether it runs them only once the user has trusted them there.
 */
hooks_need_trust: boolean,
/**
 * Whether it has run one since they were written.
 */
hooks_have_run: boolean,
/**
 * Whether they bring facts with each prompt, and not only at the start.
 */
recalls_with_prompts: boolean, };

/**
 * How to connect a client.
 */
export type ClientTerms = {
/**
 * Without one, its rights stay as they are.
 */
level?: Level,
/**
 * Whether the client is to call `vouchsafe hook` in each conversation. By default as was
 * last chosen, and at first if it can.
 */
hooks?: boolean, };

/**
 * Why connecting an AI tool was refused, or its test failed. `tool` is its title.
 */
export type ClientsRefusal = { "reason": "no_home_folder" } | { "reason": "nobody_to_ask" } | { "reason": "no_lasting_path", path: string, cause: Cause, } | { "reason": "path_has_variable", path: string, } | { "reason": "path_not_unicode", path: string, } | { "reason": "unreadable", file: string, cause: Cause, } | { "reason": "unwritable", file: string, cause: Cause, } | { "reason": "changed_meanwhile", file: string, } | { "reason": "malformed", file: string, line: number, mistake: ConfigMistake, detail: string, } | { "reason": "needs_its_shell", file: string, } | { "reason": "no_hooks", tool: string, } | { "reason": "not_connected", tool: string, } | { "reason": "switched_off", tool: string, } | { "reason": "cannot_start", tool: string, program: string, cause: Cause, } | { "reason": "no_answer", tool: string, program: string, seconds: number, } | { "reason": "stopped", tool: string, program: string, output: string, } | { "reason": "request_refused", tool: string, program: string, method: string, output: string, } | { "reason": "status_refused", tool: string, program: string, output: string, } | { "reason": "not_vouchsafe", tool: string, program: string, };

/**
 * A [`Lifecycle`], or one of the two things that outweigh it. It shows as the English that
 * completes "This memory is …".
 */
export type Condition = "conflict" | "journal_entry" | "candidate" | "current" | "stale" | "superseded" | "retired" | "rejected";

/**
 * What is wrong in a tool's settings.
 */
export type ConfigMistake = "syntax" | "not_utf8" | "comment" | "root_not_object" | "not_object" | "not_list" | "not_table";

/**
 * A conflict to settle. With `shown`, that happens only if it has no version but those.
 */
export type Conflict = {
/**
 * Any of its memories.
 */
memory_id: MemoryId,
/**
 * The versions that were shown.
 */
shown?: Array<RecordId>, };

export type ConnectionState = { "kind": "not_connected" } | { "kind": "connected" } | { "kind": "outdated" } | { "kind": "broken" } & Refusal;

/**
 * What one run did.
 */
export type Consolidated = {
/**
 * How many were written or rewritten.
 */
summaries: number,
/**
 * How many facts were put in Review.
 */
proposed: number,
/**
 * Proposals that are left for later nights.
 */
held_back: number,
/**
 * Why the model's part is left for a later run. The rest was done without it.
 */
problem: Refusal | null,
/**
 * What the owner's agent read, if it was asked.
 */
client?: Learnt, };

export type ConsolidationStatus = { nightly: boolean, endpoint: ModelEndpoint | null,
/**
 * The client that reads the journal in place of an endpoint.
 */
client: ChosenClient | null,
/**
 * Whether what is sent to the model goes to another computer.
 */
leaves_this_device: boolean, destination: ModelDestination | null, last_run_at: string | null,
/**
 * What went wrong with the model in that run.
 */
problem: Refusal | null, };

/**
 * Facts as text for a model, with the records behind it.
 */
export type ContextPack = {
/**
 * Empty when nothing is remembered, or nothing fits.
 */
text: string,
/**
 * About how many the text takes.
 */
tokens: number,
/**
 * The budget.
 */
max_tokens: number,
/**
 * Whether the budget left something out.
 */
truncated: boolean,
/**
 * What the text holds.
 */
results: Array<MemoryRecord>, };

/**
 * Whether a memory is, or was, in a conflict.
 */
export type ContradictionState = "NONE" | "UNRESOLVED" | "RESOLVED";

/**
 * A conversation that was given some fact.
 */
export type ConversationRow = {
/**
 * A hash of the client's id for it.
 */
id: string,
/**
 * Whose it is.
 */
agent_id: AgentId,
/**
 * Where it was last held.
 */
project_id: ProjectId | null,
/**
 * When it was first given a fact.
 */
started_at: string,
/**
 * When it last was.
 */
last_at: string,
/**
 * How many different facts it got.
 */
facts: number,
/**
 * About how many they took in all.
 */
tokens: number, };

/**
 * A vault that came with another's identity, and was given its own.
 */
export type Copied = {
/**
 * The name of the laptop that it is a copy of.
 */
original: string,
/**
 * The name that it syncs under.
 */
name: string, };

/**
 * How many memories are in each list.
 */
export type Counts = { current: number, candidate: number, stale: number, conflict: number, };

/**
 * One notification a day, at this local time, in place of single ones.
 */
export type DailyDigest = {
/**
 * When it comes.
 */
at: string, };

export type DateOrder = "day_first" | "month_first";

/**
 * Why a text gives no date.
 */
export type DateProblem = "ambiguous" | "unreadable";

/**
 * What the owner decides on a memory.
 */
export type Decision = { "kind": "approve" } | { "kind": "replace",
/**
 * That fact.
 */
old: Target, } | { "kind": "keep_both",
/**
 * Those facts.
 */
others: Array<MemoryId>, } | { "kind": "reject",
/**
 * What an agent that proposes its words is told.
 */
reason?: string, } | { "kind": "reverify" } | { "kind": "mark_stale" } | { "kind": "retire" } | { "kind": "restore" } | { "kind": "shelf_life",
/**
 * The new one.
 */
freshness: Freshness, } | { "kind": "private",
/**
 * Which of the two.
 */
private: boolean, } | { "kind": "cut_tie",
/**
 * What sort of thing that is.
 */
tie: TieKind,
/**
 * Its name, as the record has it.
 */
name: string, } | { "kind": "move",
/**
 * The new scope.
 */
scope: ScopeKind,
/**
 * Its project, if it has one.
 */
project_id?: ProjectId, };

/**
 * A memory whose bullet was deleted.
 */
export type DeletedFact = {
/**
 * Its id.
 */
memory_id: MemoryId,
/**
 * Its words.
 */
fact: string,
/**
 * The page that it stood on.
 */
page: string, };

/**
 * The owner's answer to [`Deletions`].
 */
export type DeletionChoice = { "kind": "retire" } | { "kind": "put_back" } | { "kind": "keep_history" } | { "kind": "forget",
/**
 * Whether what they replaced goes too.
 */
with_replaced: boolean, };

/**
 * Deletions that the owner has yet to decide on.
 */
export type Deletions = {
/**
 * How many there are.
 */
count: number,
/**
 * The first of them.
 */
facts: Array<DeletedFact>, };

/**
 * What a conversation was given at one moment.
 */
export type DeliveryRow = {
/**
 * Unique within the log.
 */
id: number,
/**
 * When.
 */
at: string,
/**
 * At which moment.
 */
occasion: Occasion,
/**
 * Whether a subagent got it.
 */
to_subagent: boolean,
/**
 * About how many it took.
 */
tokens: number,
/**
 * Forgotten ones are left out.
 */
facts: Array<GivenFact>, };

/**
 * Where the window should go.
 */
export type Destination = { "kind": "stay" } | { "kind": "review", memory_id: MemoryId | null, } | { "kind": "quick_add" } | { "kind": "still_running" };

/**
 * A record, with what a decision on it needs.
 */
export type Detail = {
/**
 * Newest first.
 */
revisions: Array<MemoryRecord>,
/**
 * In a conflict, every version to choose from.
 */
heads?: Array<MemoryRecord>,
/**
 * What approving this Candidate would supersede.
 */
would_replace: Array<MemoryRecord>,
/**
 * The fact that this Candidate probably makes false, and could replace.
 */
updates?: MemoryRecord,
/**
 * The facts nearest to it, and what it seems to do to each.
 */
related: Array<Related>,
/**
 * The projects that a Candidate came from, if it would apply beyond them.
 */
proposed_in?: Array<ProjectId>,
/**
 * What this memory replaced, and what that replaced, nearest first.
 */
replaced: Array<MemoryRecord>,
/**
 * The episodes that a fact was drawn from. Forgetting offers to erase them with `replaced`.
 */
drawn_from: Array<MemoryRecord>,
/**
 * The same through all of its revisions.
 */
memory_id: MemoryId,
/**
 * The id of this revision.
 */
record_id: RecordId,
/**
 * This revision's number, from 1.
 */
revision: number,
/**
 * The revision that this one follows.
 */
parent_record_id: RecordId | null,
/**
 * Its words.
 */
fact: string,
/**
 * Where it applies, with a merged project under its present id.
 */
scope: Scope,
/**
 * What kind of fact it is.
 */
memory_type: MemoryType,
/**
 * The one thing that it settles.
 */
subject: string | null,
/**
 * The heading that it is filed under.
 */
topic: string | null,
/**
 * Labels to search and filter by.
 */
tags: Array<string>,
/**
 * How sure its author was, from 0 to 1.
 */
confidence: number | null,
/**
 * Whether it stays out of every file that may be committed or shared.
 */
private: boolean,
/**
 * Whether it is a fact or a journal entry.
 */
tier: Tier,
/**
 * Its state, leaving conflicts aside.
 */
lifecycle_state: Lifecycle,
/**
 * Whether it is in a conflict.
 */
contradiction_state: ContradictionState,
/**
 * Its shelf life.
 */
freshness_policy: Freshness,
/**
 * Where it was learnt.
 */
source_provenance: Provenance,
/**
 * Who wrote the words: an agent's id, or `OWNER`.
 */
author: string,
/**
 * The laptop that they were written on.
 */
device: string,
/**
 * When they were written. Times are in RFC 3339.
 */
created_at: string,
/**
 * When it was last found to be true.
 */
last_verified_at: string | null,
/**
 * How that was done.
 */
verified_by: VerifiedBy,
/**
 * The memory that it replaces, or would once verified.
 */
supersedes: MemoryId | null,
/**
 * What made this revision.
 */
action: Action,
/**
 * Who made this revision.
 */
changed_by: string,
/**
 * The laptop that it was made on.
 */
changed_on: string,
/**
 * When it was made.
 */
changed_at: string,
/**
 * What a person might type when it matters. No agent is given them.
 */
cues?: Array<string>,
/**
 * The files and commands that it is about.
 */
applies_to?: AppliesTo,
/**
 * Whether the client asks the person before those.
 */
ask_first?: boolean,
/**
 * For the owner, what a Candidate tells agents to do that keeps it out of bulk approval.
 */
risks?: Array<Risk>,
/**
 * When its time to live ends.
 */
expires_at?: string,
/**
 * Why it is stale, if it is.
 */
stale_reason?: StaleReason,
/**
 * How its watched file and its ties stand on this laptop.
 */
source_state?: SourceState,
/**
 * What it names in its project's checkout, and goes stale without.
 */
ties?: Array<TiedTo>,
/**
 * The files that it was imported from, or has moved to. It holds while one of them says it.
 */
said_in?: Array<string>,
/**
 * Whether it is a line that another vault wrote into a rule file's block.
 */
from_teammate?: boolean,
/**
 * For the owner, the worktree in which it is stale, if it is Current where it was verified.
 */
stale_in?: string,
/**
 * For a journal entry, whether it is an episode or a summary.
 */
journal_kind?: JournalKind,
/**
 * For an episode, how the work went.
 */
outcome?: Outcome,
/**
 * For an episode, whose words they are.
 */
speaker?: Speaker,
/**
 * What it was drawn from. They may have expired since.
 */
episodes?: Array<MemoryId>,
/**
 * Why the owner turned it down.
 */
rejection_reason?: string,
/**
 * The memory that took its place.
 */
replaced_by?: MemoryId,
/**
 * A newer Current fact that probably updates it, until the owner settles the pair.
 */
outdated_by?: MemoryId,
/**
 * How well it matched a search.
 */
relevance_score?: number, };

/**
 * A device's Ed25519 public key.
 */
export type DeviceId = string;

/**
 * One line of the list of devices.
 */
export type DeviceRow = {
/**
 * This device has none until it first pairs, which is when its key is made.
 */
device_id: DeviceId | null,
/**
 * As the device calls itself.
 */
name: string,
/**
 * Whether it is the one that the list was made on.
 */
this_device: boolean, };

export type DoctorCheck = "vault" | "index" | "keyring" | "notifications" | "model" | "service" | "sync" | "clients";

export type DoctorReport = { version: string, system: string, home: string, log: string, findings: Array<Finding>, };

/**
 * Some memories that would be erased.
 */
export type Doomed = {
/**
 * How many.
 */
total: number,
/**
 * The first of them.
 */
items: Array<MemoryRecord>, };

/**
 * What is left out takes its default, or in an edit stays as it was. Empty text clears a field.
 */
export type Draft = {
/**
 * Its words.
 */
fact: string,
/**
 * Where it applies.
 */
scope?: ScopeKind,
/**
 * An id, a name, a remote or a folder.
 */
project_id?: string,
/**
 * For the scope of one workflow.
 */
workflow_id?: string,
/**
 * For the scope of one agent.
 */
agent_id?: string,
/**
 * Without one, the usual type for its scope.
 */
memory_type?: MemoryType,
/**
 * The one thing that it settles. It supersedes a fact of its scope and type with the same.
 */
subject?: string,
/**
 * The heading that it is filed under.
 */
topic?: string,
/**
 * Labels to search and filter by.
 */
tags?: Array<string>,
/**
 * How sure its author is, from 0 to 1.
 */
confidence?: number,
/**
 * Its shelf life. Without one, the owner's default for its type.
 */
freshness_policy?: Freshness,
/**
 * Where it was learnt.
 */
source_provenance?: Provenance,
/**
 * Whether it stays out of every file that may be committed or shared. Left out of a new fact,
 * its type and source decide. `false` counts only from the owner.
 */
private?: boolean,
/**
 * What a person might type when it matters. Searched, and never given to an agent.
 */
cues?: Array<string>,
/**
 * The files and commands that it is about.
 */
applies_to?: AppliesTo,
/**
 * Whether the client asks the person before those. It counts only from the owner.
 */
ask_first?: boolean, };

/**
 * Why a draft cannot become a memory, or change one.
 */
export type DraftRefusal = { "reason": "empty_fact" } | { "reason": "confidence_out_of_range" } | { "reason": "too_many_tags", limit: number, } | { "reason": "too_many_cues", count: number, bytes: number, } | { "reason": "too_many_triggers", limit: number, } | { "reason": "path_outside_project" } | { "reason": "nothing_to_ask_before" } | { "reason": "not_for_every_project" } | { "reason": "needs_project", scope: ScopeKind, } | { "reason": "needs_workflow" } | { "reason": "needs_agent" } | { "reason": "unused_identity", scope: ScopeKind, identity: Identity, } | { "reason": "time_out_of_range" } | { "reason": "time_without_unit" };

/**
 * Something that the owner notes down.
 */
export type Episode = {
/**
 * What happened. Secrets in it are redacted.
 */
text: string,
/**
 * A day, a local time, or a time with its offset, in ISO 8601. Without one, now.
 */
date?: string,
/**
 * How it went.
 */
outcome?: Outcome,
/**
 * An id, a name, a remote or a folder.
 */
project_id?: string,
/**
 * As for a fact.
 */
scope?: ScopeKind, };

/**
 * The `error_code` of an answer. `docs/agents.md` says what each means.
 */
export type ErrorCode = "WRITE_AUTHORIZATION_DENIED" | "HOST_IDENTITY_CLAIM_DENIED" | "BOUND_CONTEXT_IDENTITY_MISMATCH" | "CROSS_SCOPE_DENIED" | "OWNER_REQUIRED" | "UNKNOWN_PROJECT_ID" | "INVALID_ENVELOPE" | "INVALID_ENUM" | "INVALID_FRESHNESS" | "INVALID_STATE" | "SCOPE_TYPE_MISMATCH" | "SCOPE_INTENT_MISMATCH" | "RAW_OR_SENSITIVE_CONTENT" | "IDEMPOTENCY_CONFLICT" | "VERSION_CONFLICT" | "CANDIDATE_REPLACE_DENIED" | "REVIEW_QUEUE_FULL" | "NOT_FOUND" | "BACKEND_BUSY" | "BACKEND_UNAVAILABLE" | "UNREADABLE_FILE" | "SERVICE_NOT_RUNNING" | "SERVICE_ALREADY_RUNNING" | "KEYRING_UNAVAILABLE" | "PAIRING_FAILED" | "RECOVERY_FAILED" | "CANCELLED" | "UNWRITABLE_FILE" | "MODEL_UNAVAILABLE" | "ENDPOINT_FAILED" | "CONNECT_FAILED" | "MIRROR_PAUSED" | "SYNC_FAILED";

export type ExportFormat = "jsonl" | "md" | "csv";

/**
 * Why an export, the mirror or a rule file was refused.
 */
export type ExportRefusal = { "reason": "path_not_full" } | { "reason": "unwritable", path: string, cause: Cause, } | { "reason": "into_the_vault", path: string, } | { "reason": "interrupted", cause: Cause, } | { "reason": "rule_file_failed", path: string, cause: Cause, } | { "reason": "rule_file_left", path: string, obstacle: RuleFileObstacle, } | { "reason": "block_without_end", path: string, line: number, } | { "reason": "write_declined" } | { "reason": "no_block", path: string, } | { "reason": "mirror_off" } | { "reason": "not_paused" } | { "reason": "folder_missing", path: string, } | { "reason": "vanished", missing: number, total: number, } | { "reason": "folder_unusable", path: string, cause: Cause, } | { "reason": "folder_unreadable", path: string, cause: Cause, } | { "reason": "deletions_changed" } | { "reason": "page_is_link" } | { "reason": "page_unreadable", cause: Cause, } | { "reason": "page_unwritable", cause: Cause, } | { "reason": "page_not_text" } | { "reason": "page_renamed", name: string, } | { "reason": "page_in_merge_conflict", line: number, } | { "reason": "page_newer" } | { "reason": "bullet_repeated" } | { "reason": "bullet_left_journal" } | { "reason": "letters_lost" } | { "reason": "capitals_only" } | { "reason": "summary_edited" } | { "reason": "entry_known" } | { "reason": "entry_waits" };

export type FileRead = { path: string,
/**
 * The name of its format.
 */
format: string,
/**
 * The code page that was guessed, for a file that is not in Unicode.
 */
code_page: string | null, };

export type Finding = { check: DoctorCheck, client: ClientId | null,
/**
 * What it is about: the check, or the client, by name.
 */
title: string, status: FindingStatus, code: FindingCode, message: string, remedy: string | null,
/**
 * The number in `message`, if it has one.
 */
count: number | null, detail: FindingDetail | null, };

export type FindingCode = "NOT_CHECKED" | "CHECK_UNFINISHED" | "VAULT_SOUND" | "VAULT_NOT_MADE" | "VAULT_UNUSABLE" | "VAULT_BUSY" | "VAULT_NEWER" | "VAULT_WRECKED" | "VAULT_DAMAGED" | "VAULT_UNWRITABLE" | "VAULT_EXPOSED" | "MIRROR_PAUSED" | "DISK_FULL" | "DISK_NEARLY_FULL" | "DOCUMENTS_DAMAGED" | "DOCUMENTS_NEWER" | "INDEX_SOUND" | "INDEX_REBUILT" | "KEY_IN_KEYRING" | "KEY_IN_FILE" | "KEYRING_UNUSED" | "KEYRING_UNNEEDED" | "KEYRING_UNCHECKED" | "KEYRING_ABSENT" | "KEYRING_LOCKED" | "DEVICE_KEY_LOST" | "ENDPOINT_KEY_LOST" | "NOTIFICATIONS_WORK" | "NOTIFICATIONS_OFF" | "NOTIFICATIONS_NO_DESKTOP" | "NOTIFICATIONS_UNCHECKED" | "NOTIFICATIONS_ABSENT" | "NOTIFICATIONS_UNREACHED" | "MODEL_SOUND" | "MODEL_NOT_INSTALLED" | "MODEL_INSTALLING" | "MODEL_DAMAGED" | "MODEL_FAILING" | "ENDPOINT_FAILING" | "SERVICE_RUNNING" | "SERVICE_UNUSED" | "SERVICE_STOPPED" | "SERVICE_STUCK" | "WATCHING_SLOWLY" | "SYNC_SOUND" | "SYNC_UNUSED" | "SYNC_WAITING" | "SYNC_HINDERED" | "DEVICE_REMOVED" | "VAULT_COPIED" | "PEER_FAILING" | "PEER_AWAY" | "FOLDER_MISSING" | "FOLDER_FAILING" | "NO_RECOVERY_PHRASE" | "CLIENT_WORKS" | "NO_CLIENTS" | "CLIENT_SHUT_OUT" | "CLIENT_UNREADABLE" | "CLIENT_PROGRAM_MISSING" | "CLIENT_OUTDATED" | "CLIENT_FAILING" | "HOOKS_NEVER_RAN" | "HOOKS_UNTRUSTED";

/**
 * What a finding is about, or why it is so.
 */
export type FindingDetail = Refusal | string;

export type FindingStatus = "ok" | "note" | "warning" | "fault";

export type FolderChoice = { path: string,
/**
 * Joins the vault that is in the folder.
 */
recovery_phrase?: string,
/**
 * Makes a new recovery phrase, and revokes any earlier one.
 */
new_phrase?: boolean, };

/**
 * Why a file of the sync folder cannot be used.
 */
export type FolderFileProblem = "damaged" | "for_others" | "newer" | "stranger" | "removed" | "placeholder" | "partial" | "too_large" | "unreadable";

export type FolderInUse = {
/**
 * Given this once, and stored nowhere.
 */
recovery_phrase: string | null, running: boolean,
/**
 * Empty until the owner starts to pair.
 */
listening: Array<string>, problems: Array<Problem>,
/**
 * The paired devices, by name.
 */
devices: Array<Peer>,
/**
 * The relay that all of them use.
 */
relay: Relay,
/**
 * The sync folder, if this device uses one.
 */
folder: FolderState | null,
/**
 * If this device was removed, the refusal that sync gives for it.
 */
removed: Refusal | null,
/**
 * If this vault is a copy of another laptop's, what came of that.
 */
copied: Copied | null, };

/**
 * How sync stands with the folder.
 */
export type FolderState = {
/**
 * Its real path.
 */
path: string,
/**
 * When it last held all of this vault's changes.
 */
last_synced: string | null,
/**
 * Documents that have changed here since.
 */
waiting: number,
/**
 * Whether the vault has a phrase that is not revoked.
 */
has_recovery_phrase: boolean,
/**
 * Why the folder, or each of some files in it, could not be used in the last pass.
 */
problems: Array<Refusal>, };

/**
 * A kind of file that is recognised, but not read.
 */
export type ForeignFormat = "pdf" | "rich_text" | "sqlite" | "markup" | "unknown";

/**
 * All that forgetting some memories would erase.
 */
export type ForgetPreview = {
/**
 * Those memories, any other with the same words, and what was drawn from an episode.
 */
erased: Array<MemoryRecord>,
/**
 * What goes too on request: what they replaced, and the journal's copies of their words.
 */
related: Array<MemoryRecord>,
/**
 * How many corrupt copies of the vault were set aside, and would be deleted.
 */
corrupt_copies: number, };

export type FoundFile = {
/**
 * A file or a folder.
 */
path: string,
/**
 * The same, with `~` for the home folder.
 */
short_path: string, tool: string, holds_rules: boolean,
/**
 * The name of its project's folder. Nothing, for a user-level file.
 */
project: string | null, };

/**
 * A shelf life. Shorter ones sort first.
 */
export type Freshness = { "kind": "ttl", ttl_seconds: number, } | { "kind": "on_change", recheck_ref: string, } | { "kind": "manual" } | { "kind": "never" };

/**
 * Each verified fact is in one of these.
 */
export type FreshnessShares = {
/**
 * With no end.
 */
lasting: number,
/**
 * Tied to a file.
 */
watched: number,
/**
 * Running out later than in two weeks.
 */
timed: number,
/**
 * Running out within two weeks.
 */
expiring_soon: number,
/**
 * Withheld until they are confirmed.
 */
stale: number, };

/**
 * A fact that a hook gave, or would.
 */
export type GivenFact = {
/**
 * Its id.
 */
memory_id: MemoryId,
/**
 * Its words as they were given.
 */
fact: string,
/**
 * Why it was.
 */
why: Why,
/**
 * Whether the client was to stop, and ask the person.
 */
asks: boolean,
/**
 * Whether the owner has said "Not useful here" of such a match.
 */
is_dismissed: boolean, };

/**
 * What is left out stays as it is, so that changing a level never lifts a limit by accident.
 */
export type GrantChange = {
/**
 * The agent, which need not have connected yet.
 */
agent_id: string,
/**
 * What it may do.
 */
level?: Level,
/**
 * Limits the agent to these projects: ids, remotes or folders.
 */
projects?: Array<string>,
/**
 * Lifts that limit.
 */
all_projects?: boolean,
/**
 * Closes or opens personal memories.
 */
hide_personal?: boolean,
/**
 * Opens or closes the journal.
 */
journal?: boolean, };

/**
 * How pairing changes one agent's rights on this laptop. If it is limited on both laptops, it is
 * left with the projects that both allow.
 */
export type GrantShift = {
/**
 * Nothing, for the agents that have no grant.
 */
agent_id: AgentId | null,
/**
 * As they are.
 */
before: Rights,
/**
 * As they will be.
 */
after: Rights,
/**
 * Whether the other laptop limits it to some projects.
 */
is_limited_there: boolean, };

/**
 * Items that can be decided together.
 */
export type Group = {
/**
 * What they share. No other group of the queue has the same.
 */
heading: GroupHeading,
/**
 * How many there are.
 */
total: number,
/**
 * Whether they come from one file, and so are one item until the owner opens it.
 */
is_one_item: boolean,
/**
 * Whether one decision can take several of them.
 */
is_selectable: boolean,
/**
 * As many of the first as the limit left room for.
 */
items: Array<Waiting>, };

/**
 * What the items of a group share.
 */
export type GroupHeading = {
/**
 * What sort of thing that is.
 */
kind: GroupKind,
/**
 * The agent, file or source, if the kind has one and they name it.
 */
origin: string | null,
/**
 * Their scope, or the project of their file: many projects have a `CLAUDE.md`.
 */
scope: Scope | null, };

/**
 * The sorts of group.
 */
export type GroupKind = "risk" | "agent" | "import" | "source" | "scope" | "conflict" | "stale" | "left" | "expiring";

/**
 * What Candidates are grouped by.
 */
export type Grouping = "origin" | "source" | "scope";

/**
 * The facts of one day.
 */
export type Growth = {
/**
 * As `2026-01-31`.
 */
day: string,
/**
 * How many were written on it.
 */
added: number, };

/**
 * A row that waits in Review although the import approves.
 */
export type HeldBack = {
/**
 * `FILE:LINE`.
 */
where: string,
/**
 * What it seems to tell agents to do.
 */
risk: Risk, };

/**
 * A kind of character that a reviewer could not see. It shows as English, with its article.
 */
export type Hidden = "control_code" | "direction_override" | "annotation" | "stray_selector" | "tag" | "invisible_run";

/**
 * What the owner chooses for past conversations. It stays on this laptop.
 */
export type HistoryChoice = {
/**
 * Without it, all conversations, also of clients and projects that come later.
 */
only: Array<HistorySource> | null,
/**
 * Whether the service goes on reading what is new.
 */
keeps_up: boolean, };

/**
 * What is new of one client in one project.
 */
export type HistoryFound = {
/**
 * The name of the client's agent.
 */
client: string,
/**
 * As in a [`HistorySource`].
 */
project: string,
/**
 * The last part of that.
 */
name: string,
/**
 * Those that gave an episode.
 */
conversations: number,
/**
 * The owner's turns, and the replies around them.
 */
episodes: number,
/**
 * When the latest was said, in RFC 3339.
 */
latest: string,
/**
 * Whether the client's format is known only from others' notes.
 */
is_unconfirmed: boolean, };

/**
 * What was added to the journal, or in a preview would be.
 */
export type HistoryReport = {
/**
 * Those that gave an episode.
 */
conversations: number,
/**
 * The owner's turns, and the replies around them.
 */
episodes: number,
/**
 * Records that were broken, too large or of an unknown kind.
 */
skipped: number,
/**
 * Turns that the journal has or had: from a fork, a hook or an earlier import.
 */
duplicates: number,
/**
 * The same by client and project, the latest first.
 */
found: Array<HistoryFound>,
/**
 * The first of the files that could not be read to their end.
 */
unreadable: Array<Skipped>,
/**
 * For undoing it. Nothing, if it added nothing.
 */
import_id: number | null,
/**
 * Whether it was cancelled. What was read stays, and the next import goes on from there.
 */
is_unfinished: boolean, };

/**
 * The conversations of a client in a project. In a choice, a part that is left out stands for any.
 */
export type HistorySource = {
/**
 * The name of the client's agent.
 */
client: string | null,
/**
 * A remote, or else a folder. It is empty for conversations that had no project.
 */
project: string | null, };

/**
 * What a scope may have to name.
 */
export type Identity = "project" | "workflow" | "agent";

export type ImportInput = {
/**
 * Files and folders.
 */
paths: Array<string>, text?: string,
/**
 * For dates such as 01/02/2024, in a file that does not show its order.
 */
date_order?: DateOrder,
/**
 * For files that are not in Unicode, in place of a guess: `windows-1256`, `shift_jis`…
 */
code_page?: string, };

/**
 * What the owner chooses for an import as a whole.
 */
export type ImportOptions = {
/**
 * Whether its facts are Current at once, and do not wait in Review. One with a risk waits.
 */
approve: boolean,
/**
 * Whether it only reports what it would do.
 */
dry_run: boolean,
/**
 * For rows that name no scope of their own: an id, a remote or a folder.
 */
project_id?: string, };

export type ImportOutcome = {
/**
 * The first of the files that were read.
 */
files: Array<FileRead>,
/**
 * Whether rows were left out that a `date_order` would bring in.
 */
has_ambiguous_dates: boolean,
/**
 * Facts and journal entries.
 */
imported: number,
/**
 * How many of those are journal entries.
 */
journal: number,
/**
 * The scopes of what was imported, in the order in which they were met.
 */
scopes: Array<ScopeCount>,
/**
 * Rows whose words the vault had already.
 */
duplicates: number,
/**
 * The first of what was left out.
 */
skipped: Array<Skipped>,
/**
 * How many more were left out than `skipped` lists.
 */
more_skipped: number,
/**
 * What may not belong in memory.
 */
advice: Array<Advised>,
/**
 * The first of what was imported, and not approved, for its risk.
 */
held_back?: Array<HeldBack>,
/**
 * In a dry run, the first of what is new.
 */
preview: Array<Previewed>,
/**
 * What undoes it, if it changed anything.
 */
import_id: number | null, };

/**
 * Why an import was refused, or left something out.
 */
export type ImportRefusal = { "reason": "no_such_import" } | { "reason": "undo_declined" } | { "reason": "cancelled" } | { "reason": "stopped_while_busy", cause: Refusal, } | { "reason": "stopped", cause: Refusal, } | { "reason": "unknown_code_page" } | { "reason": "unreadable_input", cause: Refusal, } | { "reason": "nothing_read", place: string, cause: Refusal, others: Array<Skipped>, } | { "reason": "other_format", kind: ForeignFormat, } | { "reason": "not_text" } | { "reason": "office" } | { "reason": "other_archive" } | { "reason": "broken_archive" } | { "reason": "missing" } | { "reason": "unreadable", cause: Cause, } | { "reason": "not_regular" } | { "reason": "too_large" } | { "reason": "large_record" } | { "reason": "too_deep" } | { "reason": "expands" } | { "reason": "syntax", language: string, line: number, cause: Cause, } | { "reason": "no_header" } | { "reason": "no_facts" } | { "reason": "no_texts" } | { "reason": "no_files" } | { "reason": "conversation" } | { "reason": "saved_chat" } | { "reason": "no_conversations" } | { "reason": "link_leaves_folder" } | { "reason": "include_in_pasted" } | { "reason": "include_outside" } | { "reason": "include_missing" } | { "reason": "include_is_folder" } | { "reason": "include_too_far" } | { "reason": "long_line" } | { "reason": "no_text" } | { "reason": "chat_line" } | { "reason": "no_observations" } | { "reason": "bare_row" } | { "reason": "stray_value" } | { "reason": "misquoted" } | { "reason": "cell_count", found: number, wanted: number, delimiter: string, } | { "reason": "withdrawn", state: WithdrawnAs, } | { "reason": "bad_date", problem: DateProblem, } | { "reason": "bad_front_matter_date", key: string, problem: DateProblem, } | { "reason": "date_out_of_range" } | { "reason": "undated" } | { "reason": "tags_dropped", kept: number, } | { "reason": "empty_heading" } | { "reason": "empty_label" } | { "reason": "unclosed_comment" } | { "reason": "unclosed_block" } | { "reason": "not_a_bullet" } | { "reason": "forgotten" } | { "reason": "summary_made_here" };

/**
 * What undoing an import did.
 */
export type ImportUndone = {
/**
 * Memories that were erased, or put back in Review.
 */
undone: number,
/**
 * Those that were replaced since, or that the owner approved singly, added by hand or edited.
 */
kept: number, };

/**
 * What Home draws.
 */
export type Insights = {
/**
 * Current facts, most first.
 */
by_project: Array<ProjectShare>,
/**
 * Current facts, most first.
 */
by_type: Array<TypeShare>,
/**
 * Verified facts, by how they end.
 */
freshness: FreshnessShares,
/**
 * Current and stale facts by the local day on which they were written, oldest first.
 */
growth: Array<Growth>,
/**
 * Calls of the last 30 days that are still in the activity log.
 */
use_by_agent: Array<AgentUse>,
/**
 * What no agent has needed.
 */
unused: Unused, };

export type Invitation = { ticket: string,
/**
 * Stands for the ticket on one network. There is none without discovery.
 */
code: string | null, valid_for_seconds: number, };

export type JournalKind = "episode" | "summary";

/**
 * Which entries to list. What is left out does not narrow it.
 */
export type JournalListing = {
/**
 * With one, the best matches come first, and else the newest. Its last word may be cut short.
 */
query?: string,
/**
 * An id, a name, a remote or a folder.
 */
project_id?: string,
/**
 * Episodes alone, or summaries alone.
 */
kind?: JournalKind,
/**
 * From this time on.
 */
from?: string,
/**
 * Before this time.
 */
to?: string,
/**
 * How many to skip.
 */
offset?: number,
/**
 * The most to give.
 */
limit?: number, };

/**
 * The laptops that are to keep something.
 */
export type KeepOn = { "kind": "here" } | { "kind": "everywhere" } | { "kind": "laptops",
/**
 * Their ids.
 */
devices: Array<DeviceId>, };

/**
 * What a choice would do.
 */
export type KeepPreview = {
/**
 * The laptops that would be sent it.
 */
gaining: Array<DeviceRow>,
/**
 * The laptops that would erase it.
 */
losing: Array<DeviceRow>,
/**
 * Whether the recovery phrase brings it back now, and would no longer.
 */
leaves_recovery: boolean, };

/**
 * Which laptops keep what.
 */
export type KeepingGrid = {
/**
 * This one first.
 */
laptops: Array<DeviceRow>,
/**
 * About me, imported history if there is any, and then the projects by name.
 */
areas: Array<KeptArea>,
/**
 * For each laptop, whether projects that are begun on this one go to it.
 */
new_projects: Array<boolean>,
/**
 * Whether there is a recovery phrase, and a sync folder for it to open.
 */
can_recover: boolean, };

/**
 * One row of the grid.
 */
export type KeptArea = {
/**
 * What the row is of.
 */
area: Area,
/**
 * A project's name.
 */
name: string | null,
/**
 * How many memories and journal entries this laptop has of it.
 */
memories: number,
/**
 * For each laptop, in the order of the grid's.
 */
on: Array<KeptState>,
/**
 * Whether it is kept on named laptops only.
 */
is_restricted: boolean,
/**
 * Whether no other laptop is known to have what this one has of it.
 */
is_only_here: boolean,
/**
 * Whether the recovery phrase would bring it back from the sync folder.
 */
is_recoverable: boolean,
/**
 * Only a laptop that keeps something can change who else does.
 */
can_change: boolean, };

/**
 * How something stands on one laptop.
 */
export type KeptState = "kept" | "offered" | "erasing" | "own" | "absent";

/**
 * Where the device key is kept.
 */
export type Keystore = "os" | "file";

/**
 * Whether two ids that one repository has had are one project. Of concurrent ones the later wins.
 */
export type Kinship = "moved" | "forked";

/**
 * A language of the window, the tray and notifications.
 */
export type Language = "en" | "ar" | "fa";

/**
 * What this laptop takes away from an agent's grant. The default takes nothing.
 */
export type LaptopLimits = {
/**
 * The highest level here, whatever the grant becomes.
 */
level: Level | null,
/**
 * Whether personal memories are closed to it here.
 */
hide_personal: boolean, };

/**
 * The last time that an agent was given a memory.
 */
export type LastUse = {
/**
 * Which agent.
 */
agent_id: AgentId,
/**
 * When.
 */
at: string,
/**
 * How often any agent was given the memory.
 */
times: number, };

/**
 * What the owner is told before anything is sent.
 */
export type LearningOffer = { client: ClientId,
/**
 * Where the client sends it by default, if it has one default.
 */
provider: string | null, plan: LearningPlan, };

/**
 * What a run would send to a client.
 */
export type LearningPlan = {
/**
 * The largest first.
 */
sent: Array<PlannedScope>,
/**
 * What its grant does not cover.
 */
withheld: Array<PlannedScope>,
/**
 * How many turns and facts are past the limit.
 */
left: number,
/**
 * The limit.
 */
limit: number, };

/**
 * Why a client's command gave no lessons. What it did not read is left for a later run.
 */
export type LearningRefusal = { "reason": "client_has_no_command", tool: string, } | { "reason": "client_missing", tool: string, program: string, } | { "reason": "client_logged_out", tool: string, program: string, } | { "reason": "client_out_of_quota", tool: string, } | { "reason": "client_timed_out", tool: string, minutes: number, } | { "reason": "client_window_too_small", tool: string, } | { "reason": "client_garbled", tool: string, } | { "reason": "client_failed", tool: string, output: string, } | { "reason": "many_lessons_wait", count: number, } | { "reason": "learning_under_way" } | { "reason": "learning_stopped" } | { "reason": "limit_out_of_range", most: number, };

/**
 * How far a client has read.
 */
export type Learnt = {
/**
 * The turns and facts that it has read in this run.
 */
read: number,
/**
 * How many it was to read.
 */
planned: number,
/**
 * How many that it may read are left for later runs.
 */
left: number,
/**
 * How many lessons it put in Review.
 */
proposed: number,
/**
 * How many facts it gave cues.
 */
cued: number,
/**
 * Whether the owner stopped it.
 */
is_stopped: boolean, };

/**
 * Each level includes those before it.
 */
export type Level = "none" | "read-only" | "delegated-candidate" | "verifier";

/**
 * A memory's state as JSON names it.
 */
export type Lifecycle = "CANDIDATE" | "VALIDATED_CURRENT" | "STALE" | "SUPERSEDED" | "HISTORICAL" | "QUARANTINED";

/**
 * What keeps an agent below the level that its call needs.
 */
export type Limit = "paused" | "ceiling" | "this_laptop" | "grant";

/**
 * Which memories to list. What is left out does not narrow it.
 */
export type Listing = {
/**
 * Words to search for.
 */
query?: string,
/**
 * Whether the query's last word may be cut short.
 */
unfinished?: boolean,
/**
 * Only those in this list.
 */
state?: State,
/**
 * Only those of this kind of scope.
 */
scope?: ScopeKind,
/**
 * Only those of this project and its workflows.
 */
project_id?: ProjectId,
/**
 * Only those of this type.
 */
memory_type?: MemoryType,
/**
 * The agent that wrote the words.
 */
author?: AgentId,
/**
 * Only Current facts that run out within two weeks.
 */
expiring?: boolean,
/**
 * Only those that no agent was given on this device.
 */
unused?: boolean,
/**
 * Without one, the best matches come first, or without a query the newest.
 */
sort?: Sort,
/**
 * How many to pass over.
 */
offset?: number,
/**
 * How many to give at most.
 */
limit?: number, };

/**
 * Work that takes seconds in a large vault.
 */
export type LongWork = "checking" | "indexing" | "regrouping" | "previewing" | "forgetting" | "scrubbing" | "restoring" | "backing_up" | "undoing" | "deciding" | "auditing" | "consolidating";

/**
 * What a prompt had in common with a fact. It quotes the fact alone, never the prompt.
 */
export type MatchReason = { "kind": "words",
/**
 * Folded, and the most telling first.
 */
words: Array<string>, } | { "kind": "cue",
/**
 * As it was written.
 */
cue: string, } | { "kind": "meaning" };

/**
 * A laptop that is being paired with this one.
 */
export type Meeting = {
/**
 * Its public key.
 */
device_id: DeviceId,
/**
 * As it calls itself.
 */
name: string,
/**
 * How the grants here change by it.
 */
grants: Array<GrantShift>, };

/**
 * A memory, and the document that holds it.
 */
export type MemoryId = string;

/**
 * The full record.
 */
export type MemoryRecord = {
/**
 * The same through all of its revisions.
 */
memory_id: MemoryId,
/**
 * The id of this revision.
 */
record_id: RecordId,
/**
 * This revision's number, from 1.
 */
revision: number,
/**
 * The revision that this one follows.
 */
parent_record_id: RecordId | null,
/**
 * Its words.
 */
fact: string,
/**
 * Where it applies, with a merged project under its present id.
 */
scope: Scope,
/**
 * What kind of fact it is.
 */
memory_type: MemoryType,
/**
 * The one thing that it settles.
 */
subject: string | null,
/**
 * The heading that it is filed under.
 */
topic: string | null,
/**
 * Labels to search and filter by.
 */
tags: Array<string>,
/**
 * How sure its author was, from 0 to 1.
 */
confidence: number | null,
/**
 * Whether it stays out of every file that may be committed or shared.
 */
private: boolean,
/**
 * Whether it is a fact or a journal entry.
 */
tier: Tier,
/**
 * Its state, leaving conflicts aside.
 */
lifecycle_state: Lifecycle,
/**
 * Whether it is in a conflict.
 */
contradiction_state: ContradictionState,
/**
 * Its shelf life.
 */
freshness_policy: Freshness,
/**
 * Where it was learnt.
 */
source_provenance: Provenance,
/**
 * Who wrote the words: an agent's id, or `OWNER`.
 */
author: string,
/**
 * The laptop that they were written on.
 */
device: string,
/**
 * When they were written. Times are in RFC 3339.
 */
created_at: string,
/**
 * When it was last found to be true.
 */
last_verified_at: string | null,
/**
 * How that was done.
 */
verified_by: VerifiedBy,
/**
 * The memory that it replaces, or would once verified.
 */
supersedes: MemoryId | null,
/**
 * What made this revision.
 */
action: Action,
/**
 * Who made this revision.
 */
changed_by: string,
/**
 * The laptop that it was made on.
 */
changed_on: string,
/**
 * When it was made.
 */
changed_at: string,
/**
 * What a person might type when it matters. No agent is given them.
 */
cues?: Array<string>,
/**
 * The files and commands that it is about.
 */
applies_to?: AppliesTo,
/**
 * Whether the client asks the person before those.
 */
ask_first?: boolean,
/**
 * For the owner, what a Candidate tells agents to do that keeps it out of bulk approval.
 */
risks?: Array<Risk>,
/**
 * When its time to live ends.
 */
expires_at?: string,
/**
 * Why it is stale, if it is.
 */
stale_reason?: StaleReason,
/**
 * How its watched file and its ties stand on this laptop.
 */
source_state?: SourceState,
/**
 * What it names in its project's checkout, and goes stale without.
 */
ties?: Array<TiedTo>,
/**
 * The files that it was imported from, or has moved to. It holds while one of them says it.
 */
said_in?: Array<string>,
/**
 * Whether it is a line that another vault wrote into a rule file's block.
 */
from_teammate?: boolean,
/**
 * For the owner, the worktree in which it is stale, if it is Current where it was verified.
 */
stale_in?: string,
/**
 * For a journal entry, whether it is an episode or a summary.
 */
journal_kind?: JournalKind,
/**
 * For an episode, how the work went.
 */
outcome?: Outcome,
/**
 * For an episode, whose words they are.
 */
speaker?: Speaker,
/**
 * What it was drawn from. They may have expired since.
 */
episodes?: Array<MemoryId>,
/**
 * Why the owner turned it down.
 */
rejection_reason?: string,
/**
 * The memory that took its place.
 */
replaced_by?: MemoryId,
/**
 * A newer Current fact that probably updates it, until the owner settles the pair.
 */
outdated_by?: MemoryId,
/**
 * How well it matched a search.
 */
relevance_score?: number, };

/**
 * Why a memory, or a decision on one, was refused.
 */
export type MemoryRefusal = { "reason": "unknown" } | { "reason": "damaged" } | { "reason": "ambiguous_id" } | { "reason": "not_record_id" } | { "reason": "wrong_state", condition: Condition, operation: Operation, } | { "reason": "candidate_replaced" } | { "reason": "replaced_in_other_scope" } | { "reason": "changed_since_shown" } | { "reason": "risk_in_bulk", risk: Risk, } | { "reason": "not_in_conflict" } | { "reason": "version_arrived" } | { "reason": "not_a_version" } | { "reason": "changed_since_decided" } | { "reason": "forgotten_since_decided" } | { "reason": "no_such_tie" } | { "reason": "watch_for_type" } | { "reason": "watch_without_file" } | { "reason": "watch_path_refused", refusal: Refusal, } | { "reason": "watch_lines_reversed" } | { "reason": "watch_without_folder" } | { "reason": "watch_needs_full_path", file: string, } | { "reason": "watch_past_end", file: string, path: string, lines: number, } | { "reason": "watch_no_value", file: string, path: string, } | { "reason": "watch_unparsed", file: string, path: string, } | { "reason": "watch_missing", file: string, } | { "reason": "watch_not_regular", file: string, } | { "reason": "watch_too_large", file: string, megabytes: number, } | { "reason": "watch_unreadable", file: string, cause: Cause, };

export type MemoryType = "USER_FACT" | "PREFERENCE" | "WORKFLOW_RULE" | "PROJECT_LEARNED_FACT" | "DECISION_RATIONALE" | "TOOL_ENVIRONMENT_FACT";

/**
 * A memory that a call touched.
 */
export type Mention = {
/**
 * Its id.
 */
memory_id: MemoryId,
/**
 * Its words as they are now.
 */
fact: string,
/**
 * Whether it is an entry of the journal, which nobody has to approve.
 */
is_episode?: boolean, };

/**
 * What merging two projects would do besides.
 */
export type MergePreview = {
/**
 * The pairs of facts on one subject. Both of each would be withheld until the owner chooses.
 */
conflicts: Array<[string, string]>,
/**
 * The agents that are limited to one of the two, and would get the other.
 */
widened: Array<AgentId>, };

/**
 * Why the mirror waits for the owner. It goes on by itself if the files come back.
 */
export type MirrorPause = { "kind": "folder_missing" } | { "kind": "vanished", missing: number, total: number, };

export type MirrorReport = { edits: number, deletions: number, written: Array<string>, };

/**
 * The mirror as the owner turned it on.
 */
export type MirrorSetup = {
/**
 * Where its pages are.
 */
folder: string,
/**
 * Whether edits to its files apply at once, rather than wait in Review.
 */
applies_edits: boolean, };

export type MirrorStatus = { facts: number,
/**
 * Whether private memories stay out, as its folder is in a repository.
 */
leaves_out_private: boolean, paused: MirrorPause | null, problems: Array<PageProblem>,
/**
 * Where the journal was changed, as `FILE:LINE`, if that waits for the owner.
 */
journal_edits: Array<string>,
/**
 * Facts whose bullets were deleted, and that stand until the owner agrees.
 */
deletions_waiting: Deletions,
/**
 * Memories whose bullets were deleted, and that the owner may want forgotten.
 */
deleted: Deletions,
/**
 * Where its pages are.
 */
folder: string,
/**
 * Whether edits to its files apply at once, rather than wait in Review.
 */
applies_edits: boolean, };

export type ModelChoice = { url: string, model: string, timeout_seconds?: number,
/**
 * Left out, the key that this address has is kept. Empty, it is removed.
 */
key?: string, };

/**
 * Where the episodes go that a model reads.
 */
export type ModelDestination = "this_laptop" | "forwarded" | "remote" | "remote_unencrypted";

/**
 * An OpenAI-compatible server, and the model on it that reads the journal.
 */
export type ModelEndpoint = {
/**
 * The base address, such as `http://localhost:11434/v1`.
 */
url: string,
/**
 * The model's name at that address.
 */
model: string,
/**
 * How long one answer may take.
 */
timeout_seconds: number,
/**
 * The name of its key in the keyring, if it has one.
 */
key_name: string | null, };

export type ModelStatus = { name: string, folder: string, installed: boolean, installing: boolean,
/**
 * With what an unfinished installation has fetched.
 */
bytes_present: number, bytes_total: number,
/**
 * Whether the service runs.
 */
running: boolean,
/**
 * Whether the service has the model loaded.
 */
ready: boolean, embedded: number, pending: number, problem: Refusal | null, };

/**
 * One thing under its old name and its new.
 */
export type NewName = { kind: TieKind, was: string, is: string, };

/**
 * When facts were given.
 */
export type Occasion = "start" | "resume" | "compaction" | "prompt" | "action";

/**
 * Something that is done to a memory. It shows as the English that completes "It cannot be …".
 */
export type Operation = "approve" | "reject" | "reverify" | "mark_stale" | "retire" | "restore" | "shelf_life" | "move" | "edit" | "make_private" | "make_shareable" | "replace" | "add_again" | "treat_as_fact";

export type Outcome = "success" | "failed";

/**
 * What every screen of the window needs.
 */
export type Overview = {
/**
 * Of the whole vault.
 */
counts: Counts,
/**
 * The items in Review, where all the memories of a conflict are one.
 */
waiting: number,
/**
 * The facts that run out within two weeks.
 */
expiring: number,
/**
 * The pairs of Current facts that may disagree or repeat, up to 500.
 */
pairs: number,
/**
 * Every known project.
 */
projects: Array<ProjectRow>,
/**
 * The level of an agent that has no grant.
 */
default_level: Level, };

/**
 * A stretch of a list.
 */
export type Page<T> = {
/**
 * In the list's order.
 */
items: Array<T>,
/**
 * Whether the limit cut the list short.
 */
more: boolean, };

/**
 * A file, or one of its bullets, that was left as it is.
 */
export type PageProblem = {
/**
 * `FILE` or `FILE:LINE`.
 */
where: string,
/**
 * What stands in the way.
 */
why: Refusal, };

/**
 * Two Current facts of one scope that the owner has yet to settle.
 */
export type Pair = {
/**
 * The one that was written first.
 */
older: MemoryRecord,
/**
 * The other.
 */
newer: MemoryRecord,
/**
 * What the newer seems to do to the older.
 */
relation: Relation, };

/**
 * An import that can be undone.
 */
export type PastImport = {
/**
 * Its number on this device.
 */
import_id: number,
/**
 * When it began, in RFC 3339.
 */
at: string,
/**
 * The paths that it was given.
 */
source: string,
/**
 * How many memories it made or approved.
 */
imported: number, };

/**
 * How sync stands with one paired device.
 */
export type Peer = {
/**
 * Its public key.
 */
device_id: DeviceId,
/**
 * As it calls itself. Two devices may share a name.
 */
name: string,
/**
 * When it joined, unless that was under 0.1.0.
 */
paired_at: string | null,
/**
 * Whether a device of its name has joined since it was last heard from, as happens when a
 * laptop is reset and paired again.
 */
seems_replaced: boolean,
/**
 * Whether it answers now. Only the service knows.
 */
connected: boolean,
/**
 * Only while connected: what another device has done since is not known otherwise.
 */
up_to_date: boolean,
/**
 * When both last held the same documents.
 */
last_synced: string | null,
/**
 * When changes of its last arrived through the folder.
 */
last_heard_by_folder: string | null,
/**
 * Documents that have changed here, and have been given neither to it nor to a folder it uses.
 */
waiting: number,
/**
 * Why the last sync with it failed, unless it simply went away.
 */
problem: Refusal | null, };

/**
 * What is unread of one project, or of none.
 */
export type PlannedScope = {
/**
 * Which.
 */
scope: Scope,
/**
 * How many of the owner's turns.
 */
turns: number,
/**
 * How many Current facts without cues.
 */
facts: number, };

/**
 * The owner's choices for this device.
 */
export type Preferences = {
/**
 * Nothing follows the system.
 */
language: Language | null,
/**
 * Nothing follows the system.
 */
theme: Theme | null,
/**
 * Whether the first steps were finished or skipped.
 */
first_run_done: boolean,
/**
 * Whether the first steps have switched start at login on, which they do only once.
 */
login_offered: boolean,
/**
 * Whether a fact that goes stale is announced.
 */
notify_stale: boolean,
/**
 * Whether a proposal is announced.
 */
notify_candidates: boolean,
/**
 * Whether a conflict is announced.
 */
notify_conflicts: boolean,
/**
 * When news is held back.
 */
quiet_hours: QuietHours | null,
/**
 * Gathers all news into one notification a day.
 */
digest: DailyDigest | null,
/**
 * Keeps facts' words out of notifications.
 */
hide_text: boolean,
/**
 * Off, a night only drops expired episodes.
 */
consolidate_nightly: boolean, };

/**
 * What is left out stays as it is.
 */
export type PreferencesChange = Partial<Preferences>;

/**
 * A new fact or journal entry, as it would be stored.
 */
export type Previewed = {
/**
 * `FILE:LINE`.
 */
where: string,
/**
 * Its words.
 */
fact: string,
/**
 * The headings or category that it stood under.
 */
topic: string | null,
/**
 * Where it would apply.
 */
scope: Scope,
/**
 * Whether it would stay out of every file that may be committed or shared.
 */
private: boolean,
/**
 * Whether it goes to the journal, and so does not wait in Review.
 */
is_journal: boolean,
/**
 * What is worth a second look.
 */
advice: Array<Advice>, };

export type Problem = { kind: ProblemKind,
/**
 * What to tell the owner.
 */
message: Refusal, };

export type ProblemKind = "sync" | "notifications" | "watching";

/**
 * A project, with what the owner can decide about it.
 */
export type ProjectDetail = {
/**
 * Those that are Current, stale or waiting.
 */
memories: number,
/**
 * The ids that were merged into it, each of which can be split off again.
 */
merged: Array<ProjectId>,
/**
 * Where this device has it.
 */
folders: Array<string>,
/**
 * The agents that are limited to some projects, this among them. A merge opens both to them.
 */
granted_to: Array<AgentId>,
/**
 * The projects that its checkouts here were before, and still read the earlier memories of.
 */
inherits_from: Array<ProjectId>,
/**
 * Its canonical id.
 */
project_id: ProjectId,
/**
 * What the owner called it, or else the end of its id.
 */
name: string, };

/**
 * All that forgetting a project would erase here.
 */
export type ProjectForgetPreview = {
/**
 * The project, by the id that the others were merged into.
 */
project: ProjectRow,
/**
 * The ids that were merged into it, and go with it.
 */
merged: Array<ProjectId>,
/**
 * Its facts and proposals, in every state.
 */
facts: Doomed,
/**
 * Its episodes and summaries.
 */
journal: Doomed,
/**
 * What goes with them from other scopes: what its facts replaced, the journal's copies of their
 * words, and what was proposed in it or drawn from its episodes and never verified.
 */
elsewhere: Doomed,
/**
 * The rule files that lose their block.
 */
rule_files: Array<string>,
/**
 * How many corrupt copies of the vault were set aside, and would be deleted.
 */
corrupt_copies: number,
/**
 * Every memory that is counted, to hold the forgetting to.
 */
shown: Array<MemoryId>, };

/**
 * A project, possibly under an alias: see [`crate::Projects`].
 */
export type ProjectId = string;

/**
 * What a typed project comes to.
 */
export type ProjectMatch = { "kind": "known",
/**
 * Its id.
 */
project_id: ProjectId, } | { "kind": "new",
/**
 * The known projects that it may be a slip for, likeliest first.
 */
similar: Array<ProjectRow>, };

/**
 * Two ids that one repository has had, of which the owner has not said whether they are one.
 */
export type ProjectQuestion = {
/**
 * The earlier id.
 */
from: ProjectId,
/**
 * The later one.
 */
to: ProjectId,
/**
 * What the earlier project is called.
 */
name: string,
/**
 * Whether they are joined meanwhile, as version 0.1.0 did unasked.
 */
is_merged: boolean,
/**
 * The checkouts on this device that have the later id.
 */
folders: Array<string>, };

/**
 * Why a project or a grant was refused.
 */
export type ProjectRefusal = { "reason": "not_project_folder", path: string, } | { "reason": "ambiguous", projects: Array<ProjectId>, } | { "reason": "unknown", project: ProjectId, } | { "reason": "already_one" } | { "reason": "not_merged" } | { "reason": "nothing_to_answer" } | { "reason": "merge_unconfirmed" } | { "reason": "inherited" } | { "reason": "default_too_high" } | { "reason": "agent_exists", agent: AgentId, level: Level, } | { "reason": "higher_on_one_laptop", agent: AgentId, level: Level, } | { "reason": "unknown_agent", agent: AgentId, };

/**
 * A project, as lists show it.
 */
export type ProjectRow = {
/**
 * Its canonical id.
 */
project_id: ProjectId,
/**
 * What the owner called it, or else the end of its id.
 */
name: string, };

/**
 * How many Current facts one project has, or one scope that is in no project.
 */
export type ProjectShare = {
/**
 * The project, if it is one.
 */
project_id: ProjectId | null,
/**
 * The kind of scope. A workflow's facts count for its project.
 */
scope: ScopeKind,
/**
 * How many there are.
 */
count: number, };

export type Provenance = { source_class?: string, source_ref?: string, source_hash?: string, review_ref?: string, extraction_method?: string, };

/**
 * Risks lead. Agents' proposals are next, the best track record first, so that a long import never
 * hides one. Conflicts and stale facts follow. Imports come last, and then the lines that have left
 * a file.
 */
export type Queue = {
/**
 * None is empty, though the limit may leave out all its items.
 */
groups: Array<Group>,
/**
 * For each proposer, the share of its proposals that the owner is expected to approve.
 */
approval_rates: { [key in string]: number }, };

/**
 * Which queue to make.
 */
export type QueueRequest = {
/**
 * Asks for the facts that run out soon, in place of what waits.
 */
expiring?: boolean,
/**
 * Without one, by origin.
 */
grouping?: Grouping,
/**
 * How many items to give in all. Every group is given, and counted, whatever it is.
 */
limit?: number,
/**
 * Those of an earlier queue. They hold, so that no decision reorders the groups.
 */
approval_rates?: { [key in string]: number }, };

/**
 * Local times such as `22:00`. It may run past midnight.
 */
export type QuietHours = {
/**
 * When they begin.
 */
from: string,
/**
 * When they end.
 */
to: string, };

/**
 * Any refusal, by the area that it belongs to.
 */
export type Reason = { "area": "argument" } & ArgumentRefusal | { "area": "call" } & CallRefusal | { "area": "clients" } & ClientsRefusal | { "area": "draft" } & DraftRefusal | { "area": "export" } & ExportRefusal | { "area": "import" } & ImportRefusal | { "area": "learning" } & LearningRefusal | { "area": "memory" } & MemoryRefusal | { "area": "project" } & ProjectRefusal | { "area": "service" } & ServiceRefusal | { "area": "sync" } & SyncRefusal | { "area": "text" } & TextRefusal | { "area": "upkeep" } & UpkeepRefusal | { "area": "vault" } & VaultRefusal;

/**
 * One revision of a memory.
 */
export type RecordId = string;

/**
 * A refusal. It shows as English that says what to do next.
 */
export type Refusal = {
/**
 * What programs branch on. It follows from `why`.
 */
error_code: ErrorCode,
/**
 * What front ends word.
 */
why: Reason, };

/**
 * A fact that another bears on.
 */
export type Related = {
/**
 * That fact's memory.
 */
memory_id: MemoryId,
/**
 * Its words.
 */
fact: string,
/**
 * What the other does to it.
 */
relation: Relation, };

/**
 * How a newer fact bears on an older one.
 */
export type Relation = "updates" | "same" | "similar";

/**
 * How devices on different networks reach each other. The less that goes out, the earlier it sorts.
 */
export type Relay = { "kind": "off" } | { "kind": "own", url: string, } | { "kind": "public" };

/**
 * What became of the things that a stale fact names.
 */
export type Renamed = {
/**
 * Those that were found again.
 */
names: Array<NewName>,
/**
 * The fact with the new names, if it spells the old ones out.
 */
fact: string | null, };

/**
 * What a backup holds, and what restoring it would erase.
 */
export type RestorePreview = {
/**
 * When the backup was made.
 */
made_at: string,
/**
 * How many it holds, the journal's entries included.
 */
memories: number,
/**
 * Memories that are here, and that the backup has as forgotten.
 */
erased: Array<MemoryRecord>,
/**
 * How many corrupt copies of the vault would be deleted with those.
 */
corrupt_copies: number, };

/**
 * What became of a backup's documents.
 */
export type Restored = {
/**
 * When the backup was made.
 */
made_at: string,
/**
 * Memories that were not here, or that gained history.
 */
restored: number,
/**
 * Memories of which this vault already had all that the backup has.
 */
unchanged: number,
/**
 * Memories that were forgotten after the backup, and stay so.
 */
still_forgotten: number,
/**
 * Memories that were here, and that the backup's vault had forgotten.
 */
erased: number,
/**
 * Episodes that are older than the journal is kept for.
 */
expired: number,
/**
 * Documents that were already damaged when the backup was made.
 */
unreadable: number, };

/**
 * The owner's answer to what holds the mirror up.
 */
export type Resumption = "rewrite" | "retire" | "apply_journal";

/**
 * The episodes that keeping them for a shorter time would erase.
 */
export type RetentionPreview = {
/**
 * How many.
 */
count: number,
/**
 * The newest of them.
 */
episodes: Array<MemoryRecord>, };

/**
 * What an agent may do, in outline.
 */
export type Rights = {
/**
 * Its level.
 */
level: Level,
/**
 * Whether it may use some projects only.
 */
is_limited: boolean,
/**
 * Whether personal memories are closed to it.
 */
hide_personal: boolean,
/**
 * Whether the journal is open to it.
 */
journal: boolean, };

/**
 * What a text tells agents to do. It shows as the English that completes "It tells agents to …".
 */
export type Risk = "runs_download" | "sends_data" | "skips_check" | "hides";

export type RuleFile = { path: string,
/**
 * Without one, it holds what applies in every project.
 */
project_id: ProjectId | null,
/**
 * Why it is not up to date.
 */
problem: Refusal | null, };

/**
 * What keeps the block out of a rule file. It shows as the English for a terminal.
 */
export type RuleFileObstacle = "settings" | "folder" | "user_level" | "not_text" | "missing" | "block_removed" | "saved_meanwhile";

export type RulesPreview = { path: string, project_id: ProjectId | null,
/**
 * Whether the file may be committed or shared, so that private facts stay out.
 */
is_shared: boolean, facts: Array<string>, left_out: number, };

export type RulesWritten = { path: string, project_id: ProjectId | null, facts: number, left_out: number, changed: boolean, };

export type Scope = { "scope": "GLOBAL_USER" } | { "scope": "PROJECT", project_id: ProjectId, } | { "scope": "WORKFLOW", project_id: ProjectId, workflow_id: WorkflowId, } | { "scope": "TOOL_ENVIRONMENT", agent_id: AgentId, } | { "scope": "CROSS_PROJECT_WORKFLOW" };

/**
 * How much of an import is in one scope.
 */
export type ScopeCount = {
/**
 * Where they apply.
 */
scope: Scope,
/**
 * Facts and journal entries.
 */
count: number, };

export type ScopeKind = "GLOBAL_USER" | "PROJECT" | "WORKFLOW" | "TOOL_ENVIRONMENT" | "CROSS_PROJECT_WORKFLOW";

/**
 * A kind of secret. It shows as English, with its article.
 */
export type Secret = "password" | "pin" | "token" | "private_key" | "recovery_code" | "url_password";

/**
 * What to export.
 */
export type Selection = {
/**
 * Nothing, for every state.
 */
state: State | null,
/**
 * Whether the journal's entries go too.
 */
with_journal: boolean,
/**
 * Only the memories of this project and its workflows.
 */
project_id?: ProjectId, };

/**
 * Why the service or the app refused a request, or cannot do part of its work.
 */
export type ServiceRefusal = { "reason": "already_running" } | { "reason": "no_answer" } | { "reason": "still_running" } | { "reason": "unknown_request" } | { "reason": "request_too_large", kilobytes: number, } | { "reason": "malformed_call", cause: Cause, } | { "reason": "vault_silent" } | { "reason": "preference_invalid", cause: Cause, } | { "reason": "login_entry_unwritable", cause: Cause, } | { "reason": "no_notification_daemon" } | { "reason": "out_of_watches", seconds: number, } | { "reason": "model_unknown", given: string, model: string, } | { "reason": "model_incomplete", folder: string, missing: string, model: string, } | { "reason": "model_mismatch", origin: string, model: string, } | { "reason": "model_not_downloaded", host: string, cause: Cause, } | { "reason": "model_damaged", cause: Cause, } | { "reason": "model_disk_full", folder: string, megabytes: number, } | { "reason": "model_file_unusable", path: string, cause: Cause, } | { "reason": "model_being_installed" } | { "reason": "model_cancelled" } | { "reason": "model_has_no_folder" } | { "reason": "model_failed", cause: Cause, } | { "reason": "model_not_loaded" } | { "reason": "endpoint_key_malformed" } | { "reason": "endpoint_key_missing" } | { "reason": "endpoint_keyring_failed", cause: Cause, } | { "reason": "endpoint_key_file_unusable", cause: Cause, };

export type ServiceStatus = { running: boolean,
/**
 * Empty until the owner starts to pair.
 */
listening: Array<string>, problems: Array<Problem>,
/**
 * The paired devices, by name.
 */
devices: Array<Peer>,
/**
 * The relay that all of them use.
 */
relay: Relay,
/**
 * The sync folder, if this device uses one.
 */
folder: FolderState | null,
/**
 * If this device was removed, the refusal that sync gives for it.
 */
removed: Refusal | null,
/**
 * If this vault is a copy of another laptop's, what came of that.
 */
copied: Copied | null, };

/**
 * This device's settings. In a change, what is left out stays as it is.
 */
export type Setup = {
/**
 * Whether the owner's commands run without a terminal.
 */
allow_scripts?: boolean,
/**
 * Where the device key is kept. It cannot change once there is one.
 */
keystore?: Keystore,
/**
 * Shown beside what is written here.
 */
device_name?: string, };

/**
 * What the owner lets a laptop have when it is paired. Preferences go to it in any case.
 */
export type Sharing = { "kind": "everything" } | { "kind": "only",
/**
 * What it is given.
 */
areas: Array<Area>,
/**
 * Whether projects that are made later go to it.
 */
new_projects: boolean, };

/**
 * The facts on the same subject, in the same scope, that a change would stop from being served.
 */
export type SideEffects = {
/**
 * They would go to the history.
 */
replaced: Array<MemoryRecord>,
/**
 * They would be in a conflict with it, and so all be withheld until the owner keeps one.
 */
withheld: Array<MemoryRecord>, };

/**
 * A row or file that was left out.
 */
export type Skipped = {
/**
 * `FILE:LINE`, or `FILE` for a whole file.
 */
where: string,
/**
 * It never quotes the file, which may hold a secret.
 */
why: Refusal, };

/**
 * What comes first in a list.
 */
export type Sort = "newest" | "oldest" | "changed" | "untouched" | "expiry";

/**
 * How a fact's files compare with what was verified. Of several, the later in this list counts.
 */
export type SourceState = "same" | "unchecked" | "tie_gone" | "changed" | "gone" | "line_gone";

/**
 * Whose words an episode holds. A prompt is the owner's, though an agent's hook records it.
 */
export type Speaker = "owner" | "agent";

/**
 * Why a verified fact is withheld.
 */
export type StaleReason = "expired" | "marked" | "disputed" | "source_changed" | "source_gone" | "tie_gone" | "line_gone";

/**
 * How far a revision is trusted. Of two concurrent ones, the later in this list wins.
 */
export type Standing = "candidate" | "verified" | "disputed" | "marked_stale" | "superseded" | "retired" | "rejected";

/**
 * The lists that knowledge falls into. Each memory is in exactly one.
 */
export type State = "current" | "candidate" | "stale" | "conflict" | "history";

/**
 * Why pairing or sync was refused, or does not work.
 */
export type SyncRefusal = { "reason": "several_laptops" } | { "reason": "own_laptop" } | { "reason": "unknown_laptop" } | { "reason": "removed_by", name: string, } | { "reason": "not_relay_address" } | { "reason": "left_out" } | { "reason": "no_keeper" } | { "reason": "narrowing_unconfirmed" } | { "reason": "kept_apart" } | { "reason": "keystore_in_use" } | { "reason": "keyring_asking" } | { "reason": "keychain_asking" } | { "reason": "keyring_locked" } | { "reason": "keyring_not_ready" } | { "reason": "no_keyring", is_new: boolean, } | { "reason": "keyring_failed", cause: Cause, is_new: boolean, } | { "reason": "key_missing" } | { "reason": "key_mismatch" } | { "reason": "key_file_unusable", path: string, cause: Cause, } | { "reason": "this_was_removed" } | { "reason": "other_was_removed" } | { "reason": "no_network" } | { "reason": "ticket_incomplete" } | { "reason": "ticket_newer" } | { "reason": "ticket_older" } | { "reason": "pairing_declined" } | { "reason": "pairing_cancelled" } | { "reason": "nobody_waiting" } | { "reason": "own_ticket" } | { "reason": "ticket_spent" } | { "reason": "inviter_silent" } | { "reason": "pairing_broke_off", refusal: Refusal, } | { "reason": "local_network_may_be_off", refusal: Refusal, } | { "reason": "cannot_discover" } | { "reason": "code_wrong" } | { "reason": "code_spent" } | { "reason": "nobody_inviting" } | { "reason": "cannot_listen", address: string, cause: Cause, } | { "reason": "relay_unused" } | { "reason": "relay_unreached" } | { "reason": "nothing_to_sync_with" } | { "reason": "nobody_reached" } | { "reason": "broke_off", cause: Cause, } | { "reason": "not_paired" } | { "reason": "unknown_to_peer" } | { "reason": "peer_older" } | { "reason": "peer_newer" } | { "reason": "documents_refused", count: number, } | { "reason": "path_not_text" } | { "reason": "not_a_folder", path: string, } | { "reason": "folder_overlaps_vault", path: string, } | { "reason": "folder_of_another_vault" } | { "reason": "folder_missing", path: string, } | { "reason": "folder_unusable", path: string, cause: Cause, } | { "reason": "folder_file", name: string, problem: FolderFileProblem, } | { "reason": "more_folder_files", count: number, } | { "reason": "damage_recurs" } | { "reason": "removed_from_folder" } | { "reason": "phrase_misspelt", word: number, } | { "reason": "phrase_length", count: number, } | { "reason": "phrase_wrong" } | { "reason": "phrase_opens_nothing" };

/**
 * A memory to act on. With `record_id`, the action applies only to the revision that was shown.
 */
export type Target = {
/**
 * The memory.
 */
memory_id: MemoryId,
/**
 * The revision that was shown.
 */
record_id?: RecordId,
/**
 * Whether a Candidate was shown with its repeats, which then go the same way.
 */
with_repeats?: boolean, };

/**
 * Why a text was not taken. `field` is what the caller knows it as.
 */
export type TextRefusal = { "reason": "too_long", field: string, size: number, limit: number, } | { "reason": "not_one_line", field: string, } | { "reason": "holds_secret", field: string, kind: Secret, } | { "reason": "holds_hidden", field: string, kind: Hidden, } | { "reason": "query_too_long", limit: number, };

/**
 * The window's colours.
 */
export type Theme = "light" | "dark";

export type TieKind = "path" | "script" | "make_target" | "just_recipe" | "dependency";

/**
 * Something in the checkout that a fact is tied to.
 */
export type TiedTo = {
/**
 * What sort of thing it is.
 */
kind: TieKind,
/**
 * Its name, or its path from the project's root.
 */
name: string,
/**
 * The file that declares it. A path has none.
 */
file?: string,
/**
 * Whether it is there: `same`, `gone` or `unchecked`.
 */
state: SourceState, };

export type Tier = "KNOWLEDGE" | "JOURNAL";

/**
 * How an agent's proposals have fared.
 */
export type TrackRecord = {
/**
 * All of them, with those that wait.
 */
proposed: number,
/**
 * Those that were verified, whatever became of them since.
 */
approved: number,
/**
 * Those that the owner turned down.
 */
rejected: number, };

/**
 * Something that might happen in a conversation that has been given nothing yet.
 */
export type Trial = {
/**
 * Whose conversation it is.
 */
agent_id: string,
/**
 * Without one, it is outside any project.
 */
project_id?: ProjectId,
/**
 * What `text` is.
 */
kind: TrialKind,
/**
 * The prompt, the command line or the path.
 */
text: string, };

/**
 * What is tried.
 */
export type TrialKind = "prompt" | "command" | "file";

/**
 * What a [`Trial`] would get.
 */
export type TrialOutcome = {
/**
 * Whether the agent may read anything at all just now.
 */
may_read: boolean,
/**
 * In the order in which they would come.
 */
facts: Array<GivenFact>,
/**
 * About how many they would take.
 */
tokens: number, };

/**
 * How many Current facts have one type.
 */
export type TypeShare = {
/**
 * The type.
 */
memory_type: MemoryType,
/**
 * How many there are.
 */
count: number, };

/**
 * The way back from some decisions, oldest first. Each is undone whole or not at all.
 */
export type Undo = Array<Array<UndoStep>>;

/**
 * What undoing an import would do.
 */
export type UndoPreview = {
/**
 * Nothing, if the latest import was meant, and it added nothing.
 */
import_id: number | null,
/**
 * The first of those that would go, with the Current ones in front.
 */
memories: Array<UndoneMemory>,
/**
 * Memories that were erased, or put back in Review.
 */
undone: number,
/**
 * Those that were replaced since, or that the owner approved singly, added by hand or edited.
 */
kept: number, };

/**
 * What one decision did to one memory's document. It holds no text.
 */
export type UndoStep = { memory_id: MemoryId,
/**
 * The heads that it followed: none, if it made the memory.
 */
before: Array<RecordId>, after: RecordId,
/**
 * Other documents bear on these two, and may arrive later.
 */
standing: Standing, twins: Array<MemoryId>, };

/**
 * What some decisions gave, and the way back from them.
 */
export type Undoable<T> = {
/**
 * What they gave.
 */
outcome: T,
/**
 * None if nothing changed, or if the change settled versions that cannot be set apart again.
 */
undo: Undo | null, };

/**
 * A memory that undoing its import takes back.
 */
export type UndoneMemory = {
/**
 * Its words.
 */
fact: string,
/**
 * Where it applies.
 */
scope: Scope,
/**
 * Whether agents are being given it.
 */
is_current: boolean,
/**
 * If not, the import only approved it, and it goes back to Review.
 */
is_erased: boolean, };

export type Unpaired = { device_id: DeviceId, name: string,
/**
 * Whether a recovery phrase was revoked, so that the owner should make a new one.
 */
revoked_phrase: boolean,
/**
 * Whether the sync folder was not there, so that the device's unread changes are left out.
 */
missed_folder: boolean, };

/**
 * Current facts that no agent was given on this device, and the oldest of them.
 */
export type Unused = {
/**
 * How many there are.
 */
count: number,
/**
 * The oldest few.
 */
items: Array<MemoryRecord>, };

/**
 * Why the vault's upkeep, forgetting or work on the journal was refused.
 */
export type UpkeepRefusal = { "reason": "no_vault", path: string, } | { "reason": "no_data_folder" } | { "reason": "home_is_a_file", path: string, } | { "reason": "home_is_shared", path: string, } | { "reason": "home_unusable", path: string, cause: Cause, } | { "reason": "index_not_rebuilt", cause: Refusal, } | { "reason": "salvage_needs_owner" } | { "reason": "other_file_in_the_way", path: string, } | { "reason": "other_vaults_backup", path: string, } | { "reason": "backup_exists", path: string, } | { "reason": "no_folder_for_backup", path: string, } | { "reason": "backup_not_written", path: string, cause: Cause, } | { "reason": "not_a_backup", path: string, } | { "reason": "backup_is_newer", path: string, } | { "reason": "backup_cut_short", path: string, } | { "reason": "backup_damaged", path: string, } | { "reason": "backup_unreadable", path: string, cause: Cause, } | { "reason": "more_than_shown" } | { "reason": "replaces_with_several" } | { "reason": "review_by_agent" } | { "reason": "review_needs_terminal" } | { "reason": "declined" } | { "reason": "forgetting_unconfirmed" } | { "reason": "scrub_waits", cause: Refusal, } | { "reason": "scrub_failed", cause: Refusal, } | { "reason": "not_a_date" } | { "reason": "date_out_of_range" } | { "reason": "not_an_episode" } | { "reason": "retention_out_of_range" } | { "reason": "address_not_http" } | { "reason": "address_has_credentials" } | { "reason": "timeout_out_of_range", most: number, } | { "reason": "key_too_long", most: number, } | { "reason": "no_key_on_stdin" } | { "reason": "model_unreachable", url: string, cause: Cause, } | { "reason": "model_timed_out", url: string, } | { "reason": "model_rate_limited", url: string, } | { "reason": "model_out_of_credit", url: string, } | { "reason": "model_refused_key", url: string, } | { "reason": "model_busy", url: string, status: number, } | { "reason": "model_refused", url: string, status: number, } | { "reason": "model_window_too_small", url: string, } | { "reason": "model_declined", url: string, } | { "reason": "model_garbled", url: string, } | { "reason": "model_unfounded", url: string, } | { "reason": "model_unsafe", url: string, };

/**
 * What a new fact of one type gets if it names no shelf life.
 */
export type UsualShelfLife = {
/**
 * The type.
 */
memory_type: MemoryType,
/**
 * Its shelf life.
 */
freshness: Freshness, };

/**
 * Why the vault cannot be used.
 */
export type VaultRefusal = { "reason": "busy" } | { "reason": "newer" } | { "reason": "corrupt", cause: Cause, } | { "reason": "disk_full" } | { "reason": "read_only" } | { "reason": "disk_failed" } | { "reason": "replaced" } | { "reason": "backups_unwritable", folder: string, cause: Cause, } | { "reason": "unavailable", cause: Cause, } | { "reason": "document_refused", cause: Cause, } | { "reason": "owner_required" } | { "reason": "service_not_running" };

export type VerifiedBy = "OWNER" | "CURRENT_REPO_CHECK" | "AUTOMATED_CHECK" | "UNVERIFIED";

/**
 * An agent, and where it is working.
 */
export type Viewpoint = {
/**
 * Its name.
 */
agent_id: string,
/**
 * Without one, it is outside any project.
 */
project_id?: ProjectId,
/**
 * The workflow of that project that it is in.
 */
workflow_id?: WorkflowId,
/**
 * Without one, the newest come first.
 */
query?: string,
/**
 * Whether to list what it gets from the journal, in place of facts.
 */
journal?: boolean,
/**
 * The most memories to list.
 */
limit: number, };

/**
 * An item of Review. All the memories of a conflict are one.
 */
export type Waiting = {
/**
 * As [`Record::offers`] gives them.
 */
offers: Array<Operation>,
/**
 * The agent that proposed a Candidate, whoever edited it since. An import has none.
 */
proposer: string | null,
/**
 * The projects that a Candidate came from, if it would apply beyond them.
 */
proposed_in: Array<ProjectId>,
/**
 * In a conflict, every version to choose from.
 */
heads: Array<MemoryRecord>,
/**
 * What approving a Candidate would supersede.
 */
would_replace: Array<MemoryRecord>,
/**
 * The fact that this Candidate probably makes false, and could replace.
 */
updates?: MemoryRecord,
/**
 * The other Candidates that say the same in other words. They are no items of their own.
 */
repeats: Array<MemoryRecord>,
/**
 * For a lesson, how many of the owner's own turns it rests on.
 */
times_told: number,
/**
 * The same through all of its revisions.
 */
memory_id: MemoryId,
/**
 * The id of this revision.
 */
record_id: RecordId,
/**
 * This revision's number, from 1.
 */
revision: number,
/**
 * The revision that this one follows.
 */
parent_record_id: RecordId | null,
/**
 * Its words.
 */
fact: string,
/**
 * Where it applies, with a merged project under its present id.
 */
scope: Scope,
/**
 * What kind of fact it is.
 */
memory_type: MemoryType,
/**
 * The one thing that it settles.
 */
subject: string | null,
/**
 * The heading that it is filed under.
 */
topic: string | null,
/**
 * Labels to search and filter by.
 */
tags: Array<string>,
/**
 * How sure its author was, from 0 to 1.
 */
confidence: number | null,
/**
 * Whether it stays out of every file that may be committed or shared.
 */
private: boolean,
/**
 * Whether it is a fact or a journal entry.
 */
tier: Tier,
/**
 * Its state, leaving conflicts aside.
 */
lifecycle_state: Lifecycle,
/**
 * Whether it is in a conflict.
 */
contradiction_state: ContradictionState,
/**
 * Its shelf life.
 */
freshness_policy: Freshness,
/**
 * Where it was learnt.
 */
source_provenance: Provenance,
/**
 * Who wrote the words: an agent's id, or `OWNER`.
 */
author: string,
/**
 * The laptop that they were written on.
 */
device: string,
/**
 * When they were written. Times are in RFC 3339.
 */
created_at: string,
/**
 * When it was last found to be true.
 */
last_verified_at: string | null,
/**
 * How that was done.
 */
verified_by: VerifiedBy,
/**
 * The memory that it replaces, or would once verified.
 */
supersedes: MemoryId | null,
/**
 * What made this revision.
 */
action: Action,
/**
 * Who made this revision.
 */
changed_by: string,
/**
 * The laptop that it was made on.
 */
changed_on: string,
/**
 * When it was made.
 */
changed_at: string,
/**
 * What a person might type when it matters. No agent is given them.
 */
cues?: Array<string>,
/**
 * The files and commands that it is about.
 */
applies_to?: AppliesTo,
/**
 * Whether the client asks the person before those.
 */
ask_first?: boolean,
/**
 * For the owner, what a Candidate tells agents to do that keeps it out of bulk approval.
 */
risks?: Array<Risk>,
/**
 * When its time to live ends.
 */
expires_at?: string,
/**
 * Why it is stale, if it is.
 */
stale_reason?: StaleReason,
/**
 * How its watched file and its ties stand on this laptop.
 */
source_state?: SourceState,
/**
 * What it names in its project's checkout, and goes stale without.
 */
ties?: Array<TiedTo>,
/**
 * The files that it was imported from, or has moved to. It holds while one of them says it.
 */
said_in?: Array<string>,
/**
 * Whether it is a line that another vault wrote into a rule file's block.
 */
from_teammate?: boolean,
/**
 * For the owner, the worktree in which it is stale, if it is Current where it was verified.
 */
stale_in?: string,
/**
 * For a journal entry, whether it is an episode or a summary.
 */
journal_kind?: JournalKind,
/**
 * For an episode, how the work went.
 */
outcome?: Outcome,
/**
 * For an episode, whose words they are.
 */
speaker?: Speaker,
/**
 * What it was drawn from. They may have expired since.
 */
episodes?: Array<MemoryId>,
/**
 * Why the owner turned it down.
 */
rejection_reason?: string,
/**
 * The memory that took its place.
 */
replaced_by?: MemoryId,
/**
 * A newer Current fact that probably updates it, until the owner settles the pair.
 */
outdated_by?: MemoryId,
/**
 * How well it matched a search.
 */
relevance_score?: number, };

/**
 * Why a hook gave a fact. It quotes the fact alone, never the prompt or the command line.
 */
export type Why = { "kind": "standing" } | { "kind": "hand_over" } | { "kind": "newer" } | { "kind": "prompt",
/**
 * How.
 */
reason: MatchReason, } | { "kind": "path",
/**
 * The entry of its `applies_to`.
 */
pattern: string, } | { "kind": "command",
/**
 * The entry of its `applies_to`.
 */
pattern: string, };

/**
 * How a file says that a row no longer holds.
 */
export type WithdrawnAs = "retired" | "superseded" | "rejected" | "deleted" | "archived";

/**
 * What is under way.
 */
export type WorkProgress = {
/**
 * Which work.
 */
work: LongWork,
/**
 * How much of it is done, from 0 to 1. Nothing, while that is not known.
 */
share: number | null, };

export type WorkflowId = string;

export type Calls = {
  agents: { input: Record<string, never>, output: Array<AgentRow> },
  grant: { input: { change: GrantChange }, output: AgentRow },
  add_agent: { input: { name: string, level: Level }, output: AgentRow },
  limit_on_this_laptop: { input: { agent: string, limits: LaptopLimits }, output: AgentRow },
  remove_agent: { input: { agent: string }, output: null },
  set_default_level: { input: { level: Level }, output: null },
  view_as: { input: { viewpoint: Viewpoint }, output: AgentView },
  try_out: { input: { trial: Trial }, output: TrialOutcome },
  context_as: { input: { agent: string, project_id: ProjectId | null, query: string | null, max_tokens: number | null }, output: ContextPack },
  clients: { input: Record<string, never>, output: Array<ClientRow> },
  connect: { input: { client: ClientId, terms: ClientTerms }, output: ClientOutcome },
  disconnect: { input: { client: ClientId }, output: ClientOutcome },
  test_client: { input: { client: ClientId }, output: ClientProbe },
  snippet: { input: { client: ClientId | null }, output: string },
  automatic_backups: { input: Record<string, never>, output: AutomaticBackups },
  back_up: { input: { path: string, may_replace: boolean }, output: BackupMade },
  restore_preview: { input: { path: string }, output: RestorePreview },
  restore_backup: { input: { path: string, shown: Array<MemoryId> }, output: Restored },
  consolidate: { input: Record<string, never>, output: Consolidated },
  consolidation_status: { input: Record<string, never>, output: ConsolidationStatus },
  check_consolidation_model: { input: { choice: ModelChoice }, output: null },
  set_consolidation_model: { input: { choice: ModelChoice | null }, output: null },
  model_destination: { input: { url: string, model: string }, output: ModelDestination },
  learning_clients: { input: Record<string, never>, output: Array<ClientId> },
  learning_offer: { input: { client: ClientId, limit: number | null }, output: LearningOffer },
  learn: { input: { client: ClientId, limit: number, nightly: boolean }, output: Consolidated },
  learning_progress: { input: Record<string, never>, output: Learnt | null },
  stop_learning: { input: Record<string, never>, output: null },
  setup: { input: Record<string, never>, output: Setup },
  set_up: { input: { change: Setup }, output: Setup },
  devices: { input: Record<string, never>, output: Array<DeviceRow> },
  service_status: { input: Record<string, never>, output: ServiceStatus },
  invite: { input: Record<string, never>, output: Invitation },
  cancel_invitation: { input: { ticket: string }, output: boolean },
  is_code_cancelled: { input: Record<string, never>, output: boolean },
  knock: { input: { ticket: string }, output: Meeting },
  meeting: { input: Record<string, never>, output: Meeting | null },
  answer_pairing: { input: { sharing: Sharing }, output: Meeting },
  decline_pairing: { input: Record<string, never>, output: boolean },
  keeping_grid: { input: Record<string, never>, output: KeepingGrid },
  preview_keep_on: { input: { area: Area, on: KeepOn }, output: KeepPreview },
  keep_on: { input: { area: Area, on: KeepOn, may_erase: boolean }, output: null },
  send_new_projects: { input: { device: DeviceId, sends: boolean }, output: null },
  sync_now: { input: Record<string, never>, output: ServiceStatus },
  remove_device: { input: { device: string }, output: Unpaired },
  reset_device: { input: Record<string, never>, output: null },
  use_folder: { input: { folder: FolderChoice }, output: FolderInUse },
  leave_folder: { input: Record<string, never>, output: null },
  set_relay: { input: { relay: Relay }, output: null },
  doctor: { input: Record<string, never>, output: Checkup },
  import_history: { input: { paths: Array<string>, choice: HistoryChoice, dry_run: boolean, job: string }, output: HistoryReport },
  history_sources: { input: Record<string, never>, output: Array<HistoryFound> },
  history_choice: { input: Record<string, never>, output: HistoryChoice | null },
  set_history_choice: { input: { choice: HistoryChoice }, output: null },
  long_work: { input: Record<string, never>, output: WorkProgress | null },
  insights: { input: Record<string, never>, output: Insights },
  activity: { input: { listing: ActivityListing }, output: Page<ActivityRow> },
  last_use: { input: { memory_id: MemoryId }, output: LastUse | null },
  conversations: { input: { agent_id: AgentId | null, limit: number }, output: Page<ConversationRow> },
  deliveries: { input: { conversation: string }, output: Array<DeliveryRow> },
  dismiss: { input: { delivery: number, memory_id: MemoryId }, output: null },
  dismissals: { input: { memory_id: MemoryId }, output: Array<MatchReason> },
  undo_dismissal: { input: { memory_id: MemoryId, reason: MatchReason }, output: null },
  clear_activity: { input: Record<string, never>, output: null },
  projects: { input: Record<string, never>, output: Array<ProjectDetail> },
  name_project: { input: { project_id: ProjectId, name: string }, output: null },
  match_project: { input: { text: string }, output: ProjectMatch },
  project_questions: { input: Record<string, never>, output: Array<ProjectQuestion> },
  answer_project_question: { input: { from: ProjectId, to: ProjectId, kinship: Kinship }, output: null },
  preview_merge: { input: { from: ProjectId, into: ProjectId }, output: MergePreview },
  merge_projects: { input: { from: ProjectId, into: ProjectId }, output: null },
  forget_project_preview: { input: { project_id: ProjectId }, output: ProjectForgetPreview },
  forget_project: { input: { project_id: ProjectId, shown: Array<MemoryId> }, output: number },
  stop_inheriting: { input: { project_id: ProjectId }, output: null },
  split_project: { input: { project_id: ProjectId }, output: null },
  journal: { input: { listing: JournalListing }, output: Page<MemoryRecord> },
  add_episode: { input: { episode: Episode }, output: MemoryRecord },
  edit_episode: { input: { memory_id: MemoryId, text: string }, output: MemoryRecord },
  promote_episode: { input: { memory_id: MemoryId, draft: Draft }, output: Undoable<MemoryRecord> },
  journal_retention: { input: Record<string, never>, output: number | null },
  retention_preview: { input: { days: number | null }, output: RetentionPreview },
  set_journal_retention: { input: { days: number | null, shown: number }, output: null },
  suggested_applies_to: { input: { fact: string }, output: AppliesTo },
  overview: { input: Record<string, never>, output: Overview },
  list: { input: { listing: Listing }, output: Page<Actionable<MemoryRecord>> },
  review: { input: { request: QueueRequest }, output: Queue },
  show: { input: { memory_id: MemoryId }, output: Actionable<Detail> },
  appraise: { input: { memory_id: MemoryId }, output: Appraisal },
  renamed: { input: { memory_id: MemoryId }, output: Renamed | null },
  pairs: { input: { limit: number }, output: Array<Pair> },
  effects_of_decision: { input: { targets: Array<Target>, decision: Decision }, output: SideEffects },
  effects_of_draft: { input: { target: Target | null, draft: Draft, verify: boolean }, output: SideEffects },
  add: { input: { draft: Draft }, output: Undoable<Actionable<MemoryRecord>> },
  edit: { input: { target: Target, draft: Draft, verify: boolean }, output: Undoable<Actionable<MemoryRecord>> },
  decide: { input: { target: Target, decision: Decision }, output: Undoable<Actionable<MemoryRecord>> },
  decide_each: { input: { targets: Array<Target>, decision: Decision }, output: Undoable<Array<Refusal>> },
  resolve: { input: { conflict: Conflict, keep: RecordId }, output: Undoable<Actionable<MemoryRecord>> },
  resolve_with: { input: { conflict: Conflict, fact: string }, output: Undoable<Actionable<MemoryRecord>> },
  undo: { input: { undo: Undo }, output: Array<Refusal> },
  forget_preview: { input: { memory_ids: Array<MemoryId> }, output: ForgetPreview },
  forget: { input: { memory_ids: Array<MemoryId>, with_related: boolean, shown: Array<MemoryId> }, output: null },
  mirror_status: { input: Record<string, never>, output: MirrorStatus | null },
  enable_mirror: { input: { setup: MirrorSetup }, output: MirrorReport },
  disable_mirror: { input: Record<string, never>, output: null },
  resume_mirror: { input: { answer: Resumption }, output: MirrorReport },
  decide_on_deletions: { input: { choice: DeletionChoice, only: MemoryId | null, count: number }, output: number },
  rule_files: { input: Record<string, never>, output: Array<RuleFile> },
  usual_rule_file: { input: { project_id: ProjectId }, output: string | null },
  shared_files: { input: { memory_id: MemoryId }, output: Array<string> },
  preview_rules: { input: { path: string, project_id: string | null }, output: RulesPreview },
  write_rules: { input: { path: string, project_id: string | null }, output: RulesWritten },
  stop_rules: { input: { path: string }, output: null },
  model_status: { input: Record<string, never>, output: ModelStatus },
  install_model: { input: { folder: string | null }, output: null },
  cancel_model_install: { input: Record<string, never>, output: null },
  remove_model: { input: Record<string, never>, output: null },
  preferences: { input: Record<string, never>, output: Preferences },
  set_preferences: { input: { change: PreferencesChange }, output: Preferences },
  environment_language: { input: Record<string, never>, output: Language },
  paused: { input: Record<string, never>, output: boolean },
  set_paused: { input: { paused: boolean }, output: null },
  shelf_lives: { input: Record<string, never>, output: Array<UsualShelfLife> },
  set_shelf_life: { input: { memory_type: MemoryType, freshness: Freshness | null }, output: null },
  suggested_shelf_life: { input: { fact: string }, output: Freshness | null },
  start_at_login: { input: Record<string, never>, output: boolean },
  set_start_at_login: { input: { on: boolean }, output: null },
  take_destination: { input: Record<string, never>, output: Destination | null },
  quit: { input: Record<string, never>, output: null },
  import: { input: { input: ImportInput, options: ImportOptions, job: string }, output: ImportOutcome },
  import_progress: { input: { job: string }, output: number | null },
  cancel_import: { input: { job: string }, output: null },
  imports: { input: Record<string, never>, output: Array<PastImport> },
  preview_undo_import: { input: { import_id: number }, output: UndoPreview },
  undo_import: { input: { import_id: number }, output: ImportUndone },
  found_files: { input: Record<string, never>, output: Array<FoundFile> },
  is_file: { input: { path: string }, output: boolean },
  export: { input: { path: string, format: ExportFormat, selection: Selection }, output: number },
};
