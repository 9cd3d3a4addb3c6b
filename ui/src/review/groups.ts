// The order of the review queue.

import type { Detail } from "../lib/bindings.ts";

export interface Group {
  key: string;
  kind: "agent" | "conflict" | "stale" | "import";
  /** The agent or the file that its Candidates came from, if any. */
  origin: string;
  items: Detail[];
}

export interface Queue {
  candidates: Detail[];
  conflicts: Detail[];
  stale: Detail[];
}

/** Agents' proposals lead, newest first, so that a long import never hides one. */
export function groupsOf({ candidates, conflicts, stale }: Queue): Group[] {
  const byOrigin = new Map<string, Group>();
  for (const candidate of candidates) {
    const { kind, origin } = originOf(candidate);
    // A source names a file without its folder, and many projects have a CLAUDE.md.
    const project = kind === "import" && "project_id" in candidate.scope ? candidate.scope.project_id : "";
    const key = JSON.stringify([kind, origin, project]);
    const group = byOrigin.get(key) ?? { key, kind, origin, items: [] };
    group.items.push(candidate);
    byOrigin.set(key, group);
  }
  const ofKind = (kind: Group["kind"]) => [...byOrigin.values()].filter((group) => group.kind === kind);
  const groups: Group[] = [
    ...ofKind("agent"),
    { key: "conflict", kind: "conflict", origin: "", items: conflicts },
    { key: "stale", kind: "stale", origin: "", items: stale },
    ...ofKind("import").map(inFileOrder),
  ];
  return groups.filter((group) => group.items.length > 0);
}

function originOf(candidate: Detail): Pick<Group, "kind" | "origin"> {
  // The history says what was imported. A source is only a claim, which an agent can make too.
  const first = candidate.revisions.at(-1) ?? candidate;
  if (first.action !== "imported") return { kind: "agent", origin: first.author };
  return { kind: "import", origin: placeOf(candidate)?.file ?? "" };
}

function placeOf({ source_provenance }: Detail) {
  const [, file, line] = /^(.+)#L(\d+)/.exec(source_provenance.source_ref ?? "") ?? [];
  return file === undefined ? undefined : { file, line: Number(line) };
}

function inFileOrder(group: Group): Group {
  const line = (item: Detail) => placeOf(item)?.line ?? 0;
  const oldestFirst = group.items.toReversed();
  // A line that repeats means several files of one name, which sorting would shuffle together.
  const isOneFile = new Set(oldestFirst.map(line)).size === oldestFirst.length;
  return {
    ...group,
    items: isOneFile ? oldestFirst.sort((one, other) => line(one) - line(other)) : oldestFirst,
  };
}
