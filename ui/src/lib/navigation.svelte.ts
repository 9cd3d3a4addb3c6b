import type { AgentId, Listing, MemoryId } from "./bindings.ts";

export type Screen =
  | "welcome"
  | "home"
  | "memories"
  | "review"
  | "journal"
  | "activity"
  | "agents"
  | "devices"
  | "projects"
  | "notifications"
  | "search"
  | "files"
  | "general"
  | "doctor";

interface Place {
  screen: Screen;
  memory?: MemoryId;
  listing?: Listing;
  agent?: AgentId;
  atImport?: boolean;
  atPairs?: boolean;
}

/** The screen on show, and the memory, filters, agent or import that it should open on. */
export const place = $state<Place>({ screen: "home" });

export function moveTo({ screen, memory, listing, agent, atImport, atPairs }: Place) {
  Object.assign(place, { screen, memory, listing, agent, atImport, atPairs });
}

export function go(screen: Screen, memory?: MemoryId) {
  moveTo({ screen, memory });
}

/** Opens Memories with these filters. */
export function browse(listing: Listing) {
  moveTo({ screen: "memories", listing });
}
