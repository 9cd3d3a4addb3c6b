// How one memory is put into words.

import type { Freshness, MemoryRecord, Scope, Target } from "../lib/bindings.ts";
import { duration } from "../lib/format.ts";
import { SCOPES, SHELF_LIVES } from "../lib/labels.ts";
import { projectName } from "../lib/overview.svelte.ts";

const OWNER = "OWNER";

/** The revision that is on screen, so that nothing is done to one that the owner has not seen. */
export function targetOf({ memory_id, record_id }: MemoryRecord): Target {
  return { memory_id, record_id };
}

export function isInConflict(record: MemoryRecord) {
  return record.contradiction_state === "UNRESOLVED";
}

export function isOwner(actor: string) {
  return actor === OWNER;
}

export function actorName(actor: string, owner = "You") {
  return isOwner(actor) ? owner : actor;
}

export function scopeName(scope: Scope) {
  switch (scope.scope) {
    case "PROJECT":
      return projectName(scope.project_id);
    case "WORKFLOW":
      return `${projectName(scope.project_id)} › ${scope.workflow_id}`;
    case "TOOL_ENVIRONMENT":
      return `Only ${scope.agent_id}`;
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
