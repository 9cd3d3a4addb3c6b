import type { Page } from "../lib/bindings.ts";

/**
 * `known`, led by what a fresher page of the newest has in front of it. When the arrivals overflow
 * that page they wait for the whole list, so that "Review all" never offers a part of an import.
 */
export function withArrivals<Item extends { memory_id: string }>(known: Item[], newest?: Page<Item>) {
  if (!newest) return known;
  const ids = new Set(known.map((item) => item.memory_id));
  const arrivals = newest.items.filter((item) => !ids.has(item.memory_id));
  const overflows = newest.more && arrivals.length === newest.items.length;
  return overflows ? known : [...arrivals, ...known];
}
