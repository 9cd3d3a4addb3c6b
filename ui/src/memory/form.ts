// Between a record, the fields of the editor and a draft.

import type { Draft, Freshness, MemoryRecord, MemoryType, ScopeKind } from "../lib/bindings.ts";
import { inWholeUnits, SECONDS_IN, type TimeUnit } from "../lib/format.ts";

const SUGGESTED_SECONDS = 30 * SECONDS_IN.day;
const LARGEST_WIRE_SECONDS = 2 ** 32 - 1;

export interface Form {
  fact: string;
  scope: ScopeKind;
  project: string;
  workflow: string;
  agent: string;
  type: MemoryType | "";
  subject: string;
  topic: string;
  tags: string;
  shelfLife: Freshness["kind"];
  amount: number | null;
  unit: TimeUnit;
}

export function formOf(record?: MemoryRecord): Form {
  const scope = record?.scope ?? { scope: "GLOBAL_USER" };
  const policy = record?.freshness_policy ?? { kind: "manual" };
  return {
    fact: record?.fact ?? "",
    scope: scope.scope,
    project: "project_id" in scope ? scope.project_id : "",
    workflow: "workflow_id" in scope ? scope.workflow_id : "",
    agent: "agent_id" in scope ? scope.agent_id : "",
    type: record?.memory_type ?? "",
    subject: record?.subject ?? "",
    topic: record?.topic ?? "",
    tags: record?.tags.join(", ") ?? "",
    shelfLife: policy.kind,
    ...inWholeUnits(policy.kind === "ttl" ? policy.ttl_seconds : SUGGESTED_SECONDS),
  };
}

export function hasProject(scope: ScopeKind) {
  return scope === "PROJECT" || scope === "WORKFLOW";
}

export function draftOf(form: Form, original?: MemoryRecord): Draft {
  return {
    fact: form.fact,
    scope: form.scope,
    project_id: hasProject(form.scope) ? form.project.trim() : undefined,
    workflow_id: form.scope === "WORKFLOW" ? form.workflow : undefined,
    agent_id: form.scope === "TOOL_ENVIRONMENT" ? form.agent : undefined,
    memory_type: form.type || undefined,
    subject: form.subject,
    topic: form.topic,
    // An agent's tag may hold a comma, so tags that were not touched are not split again.
    tags: form.tags === formOf(original).tags ? undefined : form.tags.split(/[,،]/),
    freshness_policy: freshnessOf(form),
  };
}

function freshnessOf({ shelfLife: kind, amount, unit }: Form): Freshness {
  if (kind !== "ttl") return { kind };
  // Held to what the call can carry, so that it is the core that explains the limits.
  const seconds = Math.round((amount ?? 0) * SECONDS_IN[unit]);
  return { kind, ttl_seconds: Math.min(Math.max(seconds, 0), LARGEST_WIRE_SECONDS) };
}
