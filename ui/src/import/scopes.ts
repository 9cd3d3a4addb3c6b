import type { Scope } from "../lib/bindings.ts";
import { scopeName } from "../memory/describe.ts";

/** How the id of a project begins that was made for facts whose own could not be found. */
const OWN_PROJECT = /^imported:\w+\//;

export function isOwnProject(scope: Scope) {
  return "project_id" in scope && OWN_PROJECT.test(scope.project_id);
}

/** Until the import is made, the vault has no name for such a project. */
export function importedScopeName(scope: Scope) {
  return scopeName(scope).replace(OWN_PROJECT, "");
}
