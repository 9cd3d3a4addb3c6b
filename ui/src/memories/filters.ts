import type { Listing, MemoryType, ScopeKind, State } from "../lib/bindings.ts";

/** The empty string leaves a filter off. */
export interface Filters {
  query: string;
  state: State | "";
  /** A kind of scope, or one project. */
  where: ScopeKind | `project:${string}` | "";
  type: MemoryType | "";
}

export const NO_FILTERS: Filters = { query: "", state: "", where: "", type: "" };
export const USUAL_FILTERS: Filters = { ...NO_FILTERS, state: "current" };

const PROJECT = "project:";

export function inProject(id: string): Filters["where"] {
  return `${PROJECT}${id}`;
}

export function listingOf({ query, state, where, type }: Filters): Listing {
  const place = where.startsWith(PROJECT)
    ? { project_id: where.slice(PROJECT.length) }
    : { scope: (where as ScopeKind | "") || undefined };
  return { query, unfinished: true, state: state || undefined, memory_type: type || undefined, ...place };
}
