// The plain words for each of the core's enums.

import type {
  Action,
  Freshness,
  Keystore,
  Level,
  Lifecycle,
  MemoryType,
  ProblemKind,
  Relay,
  ScopeKind,
  StaleReason,
  State,
  VerifiedBy,
} from "./bindings.ts";
import type { TimeUnit } from "./format.ts";

export const LIFECYCLES: Record<Lifecycle, string> = {
  CANDIDATE: "Candidate",
  VALIDATED_CURRENT: "Current",
  STALE: "Stale",
  SUPERSEDED: "Replaced",
  HISTORICAL: "Retired",
  QUARANTINED: "Rejected",
};

export const STATES: Record<State, string> = {
  current: "Current",
  candidate: "Candidates",
  stale: "Stale",
  conflict: "In conflict",
  history: "History",
};

export const SCOPES: Record<ScopeKind, string> = {
  GLOBAL_USER: "Personal",
  PROJECT: "Project",
  WORKFLOW: "Workflow",
  TOOL_ENVIRONMENT: "One agent",
  CROSS_PROJECT_WORKFLOW: "Every project",
};

export const SCOPE_MEANINGS: Record<ScopeKind, string> = {
  GLOBAL_USER: "About you, wherever you work.",
  PROJECT: "For agents that work in one project.",
  WORKFLOW: "For one workflow of one project.",
  TOOL_ENVIRONMENT: "About one agent's own set-up.",
  CROSS_PROJECT_WORKFLOW: "A rule or decision for all projects.",
};

export const TYPES: Record<MemoryType, string> = {
  USER_FACT: "About you",
  PREFERENCE: "Preference",
  WORKFLOW_RULE: "Rule",
  PROJECT_LEARNED_FACT: "Project fact",
  DECISION_RATIONALE: "Decision",
  TOOL_ENVIRONMENT_FACT: "Tool set-up",
};

export const LEVELS: Record<Level, string> = {
  none: "No access",
  "read-only": "Read only",
  "delegated-candidate": "Can propose",
  verifier: "Can verify",
};

export const LEVEL_MEANINGS: Record<Level, string> = {
  none: "Sees nothing and saves nothing.",
  "read-only": "Recalls Current facts, and saves nothing.",
  "delegated-candidate": "Also proposes facts, which wait in Review.",
  verifier: "Also approves and renews facts, but never its own.",
};

export const SHELF_LIVES: Record<Freshness["kind"], string> = {
  manual: "Until marked stale",
  ttl: "For a set time",
  never: "Never runs out",
};

export const TIME_UNITS: Record<TimeUnit, string> = {
  day: "days",
  hour: "hours",
  minute: "minutes",
  second: "seconds",
};

export const STALE_REASONS: Record<StaleReason, string> = {
  expired: "Its shelf life ran out",
  marked: "It was marked stale",
  disputed: "An agent proposed a correction",
};

export const ACTIONS: Record<Action, string> = {
  proposed: "Proposed",
  imported: "Imported",
  added: "Added",
  approved: "Approved",
  confirmed: "Confirmed",
  edited: "Edited",
  disputed: "Disputed",
  marked_stale: "Marked stale",
  replaced: "Replaced",
  retired: "Retired",
  rejected: "Rejected",
  restored: "Restored",
  resolved: "Kept in a conflict",
};

export const VERIFIERS: Record<VerifiedBy, string> = {
  OWNER: "by you",
  CURRENT_REPO_CHECK: "by an agent, against the repository",
  AUTOMATED_CHECK: "by an agent",
  UNVERIFIED: "by nobody",
};

export const KEYSTORES: Record<Keystore, string> = {
  os: "Uses the system keyring for its sync key",
  file: "Uses a file in the vault for its sync key",
};

export const PROBLEMS: Record<ProblemKind, string> = {
  sync: "Sync needs attention",
  notifications: "No desktop notifications",
};

export const RELAYS: Record<Relay["kind"], string> = {
  off: "Off",
  public: "iroh's public relays",
  own: "Your own relay",
};

export const RELAY_MEANINGS: Record<Relay["kind"], string> = {
  off: "Laptops connect only when they can reach each other directly.",
  public: "Run by the makers of iroh. There is nothing to set up.",
  own: "An iroh-relay on a server that you run.",
};

export const WHAT_A_RELAY_SEES = "A relay sees which devices talk, when and how much; never the memories.";

export interface Option<Value> {
  value: Value;
  label: string;
}

export function optionsOf<Value extends string>(labels: Record<Value, string>): Option<Value>[] {
  return (Object.keys(labels) as Value[]).map((value) => ({ value, label: labels[value] }));
}
