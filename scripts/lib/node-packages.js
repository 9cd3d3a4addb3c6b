// Keeps node_modules in step with the lock file.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { announce, ROOT, run } from "./commands.js";
import { parseJson } from "./json.js";

/** @typedef {Record<string, { version?: string, optional?: boolean }>} Packages By their folders. */

export function installNodePackages() {
  // npm writes this list last, so an interrupted install has none.
  const installed = packagesIn("node_modules/.package-lock.json");
  if (isInStep(installed, packagesIn("package-lock.json"))) return;
  announce("Installing the npm packages of package-lock.json into node_modules");
  run(["npm", "ci", "--include=dev", "--no-audit", "--no-fund"]);
}

/**
 * @param {Packages} installed
 * @param {Packages} locked
 */
export function isInStep(installed, locked) {
  return Object.entries(locked).every(([folder, { version, optional }]) =>
    folder in installed ? installed[folder].version === version : folder === "" || optional === true,
  );
}

/** @param {string} file */
function packagesIn(file) {
  const path = join(ROOT, file);
  if (!existsSync(path)) return {};
  return /** @type {{ packages: Packages }} */ (parseJson(readFileSync(path, "utf8"))).packages;
}
