// The ready-built commands that the packages are made of, a folder for each system.

import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { executable, hostTriple } from "../lib/build.js";
import { stop } from "../lib/commands.js";
import { parseJson } from "../lib/json.js";
import { legalFiles, NOTICES } from "./notices.js";
import { printedBy, programOf, source, Stage, versionOf } from "./staging.js";

/**
 * @typedef {object} Command
 * @property {string} triple What rustc calls its system.
 * @property {string} platform What Node calls it.
 * @property {string} arch
 * @property {string} folder
 * @property {string} name Its file in that folder.
 *
 * @typedef {object} Release
 * @property {Command[]} commands
 * @property {string} version
 * @property {string} into The folder for the packages.
 * @property {string} [repository] `OWNER/NAME` on GitHub. Without it, nothing names a download.
 */

const SYSTEMS = [
  { triple: "aarch64-apple-darwin", platform: "darwin", arch: "arm64" },
  { triple: "x86_64-apple-darwin", platform: "darwin", arch: "x64" },
  { triple: "aarch64-unknown-linux-gnu", platform: "linux", arch: "arm64" },
  { triple: "x86_64-unknown-linux-gnu", platform: "linux", arch: "x64" },
  { triple: "x86_64-pc-windows-msvc", platform: "win32", arch: "x64" },
];
const { version, license } = /** @type {{ version: string, license: string }} */ (
  parseJson(source("package.json"))
);
export const ABOUT = {
  description: "One memory for all of your AI agents, under your control",
  author: { name: "The Vouchsafe contributors" },
  license,
  keywords: ["memory", "mcp", "agents", "local-first"],
};
const CARRIED = `A package carries this command, and its folder may not last. So beside a file of this name, the
command gives AI tools the path of a copy in the vault.
`;

/**
 * Leaves this system's command alone in `folder`, with what goes with it.
 * @param {import("./staging.js").Job} job
 * @param {string} folder
 */
export function setCommandAside(job, folder) {
  if (versionOf(job) !== version) stop(`The command is ${versionOf(job)}, but package.json says ${version}.`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const [stage, triple] = [new Stage(folder), hostTriple()];
  stage.putProgram(`${triple}/${executable("vouchsafe")}`, programOf(job, "vouchsafe"));
  const files = { ...legalFiles(), "vouchsafe.1": printedBy(job, "man") };
  for (const [name, contents] of Object.entries(files)) stage.put(`${triple}/${name}`, contents);
}

/**
 * @param {string} from Where the commands have been set aside.
 * @param {string} into
 * @param {string} [repository]
 * @returns {Release}
 */
export function releaseOf(from, into, repository) {
  if (repository && !/^[\w-]+\/[\w.-]+$/.test(repository)) stop(`${repository} is not OWNER/NAME.`);
  const commands = SYSTEMS.map((system) => ({
    ...system,
    folder: join(from, system.triple),
    name: system.platform === "win32" ? "vouchsafe.exe" : "vouchsafe",
  })).filter(({ folder, name }) => existsSync(join(folder, name)));
  if (commands.length === 0) {
    stop(`${from} has no command for ${SYSTEMS.map(({ triple }) => triple).join(", ")}.`);
  }
  return { commands, version, into, repository };
}

/**
 * Puts every command in `programs/`, where `programs/vouchsafe` starts the right one on any system.
 * @param {Release} release
 * @param {Stage} stage
 */
export function carryCommands({ commands }, stage) {
  stage.put("programs/vouchsafe", source("packaging/launcher.sh"), 0o755);
  for (const { platform, arch, folder, name } of commands) {
    const place = platform === "win32" ? "programs" : `programs/${platform}-${arch}`;
    stage.putProgram(`${place}/${name}`, join(folder, name));
    stage.copy(`${place}/${NOTICES}`, join(folder, NOTICES));
    stage.put(`${place}/CARRIED`, CARRIED);
  }
  for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) stage.put(name, source(name));
}

/** @param {Release} release */
export function homepageOf({ repository }) {
  return repository ? `https://github.com/${repository}` : undefined;
}
