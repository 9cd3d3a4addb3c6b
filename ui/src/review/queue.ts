import type { Group, Queue, Waiting } from "../lib/bindings.ts";
import { listOf } from "../lib/format.ts";
import { projectName } from "../lib/overview.svelte.ts";
import { latest } from "../memory/decide.svelte.ts";

export type View = "waiting" | "pairs" | "expiring";

/** How many items are loaded at a time. */
export const PAGE = 1000;

export function keyOf(group: Group) {
  return JSON.stringify(group.heading);
}

/** The groups as the owner's decisions have left them, ahead of their reload. */
export function undecided(queue: Queue | undefined): Group[] {
  const groups = (queue?.groups ?? []).map((group) => {
    const items = group.items.flatMap(ifUndecided);
    return { ...group, items, total: group.total - group.items.length + items.length };
  });
  return groups.filter((group) => group.total > 0);
}

function ifUndecided(item: Waiting): Waiting[] {
  const now = latest(item);
  if (now === item) return [item];
  if (!item.offers.includes("approve") || !now.offers.includes("approve")) return [];
  return [{ ...item, ...now, proposed_in: "project_id" in now.scope ? [] : item.proposed_in }];
}

export function projectsOf({ proposed_in }: Waiting) {
  return listOf(proposed_in.map(projectName));
}
