// The disk image for macOS, by Tauri's bundler, or the installer for Windows. Each puts the command
// beside the app, where the app looks for it.

import { copyFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { hostTriple } from "../lib/build.js";
import { ROOT, runTool, stop } from "../lib/commands.js";
import { legalFiles } from "./notices.js";
import { programOf, Stage } from "./staging.js";
import { packForWindows } from "./windows.js";

/** Apart from tauri.conf.json, which every build reads. */
const SETTINGS = join(ROOT, "packaging/installers.conf.json");

/**
 * Returns the installer's path.
 * @param {import("./staging.js").Job} job
 */
export function packInstaller(job) {
  return process.platform === "win32" ? packForWindows(job) : packForMacOs(job);
}

/** @param {import("./staging.js").Job} job */
function packForMacOs(job) {
  const made = join(job.programs, "bundle", "dmg");
  rmSync(made, { recursive: true, force: true });
  Stage.during((stage) => {
    stage.putProgram(`vouchsafe-${hostTriple()}`, programOf(job, "vouchsafe"));
    const resources = Object.entries(legalFiles()).map(
      ([name, contents]) => /** @type {const} */ ([stage.put(name, contents), name]),
    );
    const bundle = {
      externalBin: [join(stage.folder, "vouchsafe")],
      resources: Object.fromEntries(resources),
    };
    const staged = stage.put("staged.conf.json", JSON.stringify({ bundle }));
    runTool(["tauri", "bundle", "--ci", "--bundles", "dmg", "--config", SETTINGS, "--config", staged]);
  });
  const name = readdirSync(made).find((name) => name.endsWith(".dmg"));
  if (!name) stop(`Tauri's bundler left no .dmg in ${made}.`);
  copyFileSync(join(made, name), join(job.into, name));
  return join(job.into, name);
}
