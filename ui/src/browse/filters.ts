import type { Listing, MemoryType, ScopeKind, Sort, State } from "../lib/bindings.ts";

/** The empty string leaves a filter off. */
export interface Filters {
  query: string;
  /** A state, or a part of what is Current. */
  state: State | "expiring" | "unused" | "";
  /** A kind of scope, or one project. */
  where: ScopeKind | `project:${string}` | "";
  type: MemoryType | "";
  author: string;
  sort: Sort | "";
}

export const NO_FILTERS: Filters = { query: "", state: "", where: "", type: "", author: "", sort: "" };
export const USUAL_FILTERS: Filters = { ...NO_FILTERS, state: "current" };

const PROJECT = "project:";

export function inProject(id: string): Filters["where"] {
  return `${PROJECT}${id}`;
}

export function listingOf({ query, state, where, type, author, sort }: Filters): Listing {
  const place = where.startsWith(PROJECT)
    ? { project_id: where.slice(PROJECT.length) }
    : { scope: (where as ScopeKind | "") || undefined };
  const part: Listing =
    state === "expiring" || state === "unused"
      ? { state: "current", [state]: true }
      : { state: state || undefined };
  const rest = { memory_type: type || undefined, author: author || undefined, sort: sort || undefined };
  return { query, unfinished: true, ...part, ...place, ...rest };
}

export function filtersOf(listing: Listing | undefined): Filters {
  if (!listing) return { ...USUAL_FILTERS };
  const {
    query = "",
    state = "",
    scope = "",
    project_id,
    memory_type: type = "",
    author = "",
    sort = "",
  } = listing;
  const part = (["expiring", "unused"] as const).find((part) => listing[part]);
  return {
    query,
    state: part ?? state,
    where: project_id ? inProject(project_id) : scope,
    type,
    author,
    sort,
  };
}
