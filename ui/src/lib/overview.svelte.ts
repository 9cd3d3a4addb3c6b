// The counts and projects, which every screen needs.

import { call } from "./api.ts";
import type { Overview, ProjectId } from "./bindings.ts";
import { type Live, live } from "./live.svelte.ts";

let overview = $state.raw<Live<Overview>>();

/** Called once, by the root component. */
export function watchOverview() {
  overview = live(() => call("overview", {}));
  return overview;
}

export function knownProjects() {
  return overview?.value?.projects ?? [];
}

export function projectName(id: ProjectId) {
  return knownProjects().find((project) => project.project_id === id)?.name ?? id;
}
