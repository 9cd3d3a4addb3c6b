// Between a record, the fields of the editor and a draft.

import type { Draft, MemoryRecord, MemoryType, ScopeKind } from "../lib/bindings.ts";
import { freshnessOf, lacksFile, type ShelfLifeForm, shelfLifeFormOf } from "./shelf-life.ts";

/** Each list has one entry to a line. */
export interface TriggerForm {
  cues: string;
  paths: string;
  commands: string;
  askFirst: boolean;
}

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
  shelfLife: ShelfLifeForm;
  triggers: TriggerForm;
  /** The empty string leaves it to the type. */
  privacy: "private" | "shareable" | "";
}

export function formOf(record?: MemoryRecord): Form {
  const scope = record?.scope ?? { scope: "GLOBAL_USER" };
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
    privacy: record ? (record.private ? "private" : "shareable") : "",
    triggers: {
      cues: record?.cues?.join("\n") ?? "",
      paths: record?.applies_to?.paths.join("\n") ?? "",
      commands: record?.applies_to?.commands.join("\n") ?? "",
      askFirst: record?.ask_first ?? false,
    },
    // A file that has gone cannot be watched any longer.
    shelfLife: shelfLifeFormOf(
      record?.source_state === "gone" ? { kind: "manual" } : record?.freshness_policy,
    ),
  };
}

/** An entry gives a fact its words and its scope. The rest describes the entry. */
export function formFromEpisode(episode: MemoryRecord): Form {
  const { fact, scope, project, workflow, agent } = formOf(episode);
  return { ...formOf(), fact, scope, project, workflow, agent };
}

export function hasProject(scope: ScopeKind) {
  return scope === "PROJECT" || scope === "WORKFLOW";
}

export function linesOf(text: string) {
  return text.split("\n").flatMap((line) => line.trim() || []);
}

export function isTied({ paths, commands }: TriggerForm) {
  return (paths + commands).trim() !== "";
}

function changedTriggers(form: TriggerForm, before: TriggerForm): Partial<Draft> {
  const asks = form.askFirst && isTied(form);
  const isRetied = form.paths !== before.paths || form.commands !== before.commands;
  return {
    cues: form.cues === before.cues ? undefined : linesOf(form.cues),
    applies_to: isRetied ? { paths: linesOf(form.paths), commands: linesOf(form.commands) } : undefined,
    ask_first: asks === before.askFirst ? undefined : asks,
  };
}

export function draftOf(form: Form, original?: MemoryRecord): Draft {
  // What was not touched is not sent: a tag may hold a comma, and new words may prove to be known.
  const ifChanged = (field: "subject" | "topic" | "tags" | "privacy") =>
    form[field] === formOf(original)[field] ? undefined : form[field];
  return {
    fact: form.fact,
    scope: form.scope,
    project_id: hasProject(form.scope) ? form.project.trim() : undefined,
    workflow_id: form.scope === "WORKFLOW" ? form.workflow : undefined,
    agent_id: form.scope === "TOOL_ENVIRONMENT" ? form.agent : undefined,
    memory_type: form.type || undefined,
    subject: ifChanged("subject"),
    topic: ifChanged("topic"),
    tags: ifChanged("tags")?.split(/[,،]/),
    private: ifChanged("privacy") ? form.privacy === "private" : undefined,
    freshness_policy: freshnessOf(form.shelfLife),
    ...changedTriggers(form.triggers, formOf(original).triggers),
  };
}

export function isIncomplete(form: Form) {
  return (
    !form.fact.trim() ||
    (hasProject(form.scope) && !form.project.trim()) ||
    (form.scope === "WORKFLOW" && !form.workflow.trim()) ||
    (form.scope === "TOOL_ENVIRONMENT" && !form.agent.trim()) ||
    lacksFile(form.shelfLife)
  );
}
