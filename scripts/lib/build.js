// Builds the window's pages, and finds what cargo has built.

import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { outputOf, ROOT, runTool, stop } from "./commands.js";
import { parseJson } from "./json.js";

const UI = join(ROOT, "ui");
const BUILT_UI = join(UI, "dist");

export function buildUi() {
  runTool(["vite", "build", "ui"]);
}

/** The app embeds the pages, so building them for nothing would have cargo compile it again. */
export function buildUiIfChanged() {
  const page = join(BUILT_UI, "index.html");
  const changedAt = Math.max(lastChange(UI), lastChange(join(ROOT, "package-lock.json")));
  if (!existsSync(page) || statSync(page).mtimeMs < changedAt) buildUi();
}

/**
 * @param {string} path
 * @returns {number}
 */
function lastChange(path) {
  if (path === BUILT_UI || path.endsWith("node_modules")) return 0;
  const entry = statSync(path);
  const inside = entry.isDirectory() ? readdirSync(path) : [];
  return Math.max(entry.mtimeMs, ...inside.map((name) => lastChange(join(path, name))));
}

/** Asked of cargo, since the user's own configuration may move it. */
export function targetFolder() {
  const metadata = outputOf(["cargo", "metadata", "--no-deps", "--format-version=1"]);
  if (!metadata) stop("cargo cannot read the workspace. `cargo metadata --no-deps` says why.");
  return /** @type {{ target_directory: string }} */ (parseJson(metadata)).target_directory;
}

/** @param {string} name */
export function releaseProgram(name) {
  return join(targetFolder(), "release", process.platform === "win32" ? `${name}.exe` : name);
}
