import type { Page } from "../lib/bindings.ts";

/**
 * `known`, led by what a fresher page of the newest has in front of it. When the arrivals overflow
 * that page they wait for the whole list, so that "Review all" never offers a part of an import.
 */
export function withArrivals<Item extends { memory_id: string }>(known: Item[], newest?: Page<Item>) {
  if (!newest) return known;
  const ids = new Set(known.map((item) => item.memory_id));
  // Only what precedes every known item: the rest of the page may be out of date, and would reorder rows.
  const firstKnown = newest.items.findIndex((item) => ids.has(item.memory_id));
  if (firstKnown >= 0) return [...newest.items.slice(0, firstKnown), ...known];
  return newest.more ? known : [...newest.items, ...known];
}
