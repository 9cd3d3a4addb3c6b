// How one memory is put into words.

import { agentName } from "../lib/agents.ts";
import type { Freshness, MemoryRecord, Scope, Target } from "../lib/bindings.ts";
import { duration } from "../lib/format.ts";
import { SCOPES, SHELF_LIVES } from "../lib/labels.ts";
import { projectName } from "../lib/overview.svelte.ts";
import { t } from "./messages.ts";

export const OWNER = "OWNER";

/** The revision that is on screen, so that nothing is done to one that the owner has not seen. */
export function targetOf({ memory_id, record_id, repeats }: MemoryRecord & { repeats?: unknown[] }): Target {
  return { memory_id, record_id, with_repeats: Boolean(repeats?.length) };
}

export function isInConflict(record: MemoryRecord) {
  return record.contradiction_state === "UNRESOLVED";
}

export function actorName(actor: string) {
  return actor === OWNER ? t("you") : agentName(actor);
}

/** "by you on Work laptop". */
export function whoChanged({ changed_by: agent, changed_on: device }: MemoryRecord) {
  return agent === OWNER ? t("byYouOn", { device }) : t("byAgentOn", { agent: agentName(agent), device });
}

export function scopeName(scope: Scope) {
  switch (scope.scope) {
    case "PROJECT":
      return projectName(scope.project_id);
    case "WORKFLOW":
      return `${projectName(scope.project_id)} › ${scope.workflow_id}`;
    case "TOOL_ENVIRONMENT":
      return t("onlyAgent", { agent: agentName(scope.agent_id) });
    default:
      return SCOPES[scope.scope];
  }
}

/** The innermost heading of an imported topic. */
export function shortTopic({ topic }: MemoryRecord) {
  return topic?.split(" > ").at(-1);
}

export function shelfLife(policy: Freshness) {
  return policy.kind === "ttl" ? duration(policy.ttl_seconds) : SHELF_LIVES[policy.kind];
}

export function watchedFile(policy: Freshness) {
  return policy.kind === "on_change" ? policy.recheck_ref : undefined;
}

/** Tells scopes apart, whatever their projects are called. */
export function scopeKey(scope: Scope) {
  return JSON.stringify(scope);
}
