// The archives of the command, the shell and PowerShell installers and the Homebrew formula, by
// `dist`. It is handed the commands that the app's installers hold, so nothing is compiled twice.

import { copyFileSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { answerOf, announce } from "../lib/commands.js";
import { parseJson } from "../lib/json.js";
import { DIST_VERSION, installDist } from "../lib/tools.js";
import { ABOUT, homepageOf } from "./release.js";
import { filesIn, filledIn, source, Stage } from "./staging.js";

/** @typedef {import("./release.js").Release} Release */

/** Rust's own floor. */
const OLDEST_GLIBC = 17;
const GLIBC_WITH_RELR = 36;

/**
 * Returns the paths of what it has made.
 * @param {Release} release
 */
export function packWithDist(release) {
  const dist = installDist();
  announce("dist build");
  return Stage.during((stage) => {
    configure(release, stage);
    const build = (/** @type {string[]} */ ...flags) =>
      answerOf([dist, "build", "--output-format=json", ...flags], stage.folder);
    // One at a time, as each system has its own notices. The installers are made from the manifests.
    const manifests = release.commands.map(({ triple, folder, name }) => {
      for (const file of filesIn(folder)) stage.copy(file, join(folder, file));
      stage.putProgram(name, join(folder, name));
      return build("--artifacts=local", `--target=${triple}`);
    });
    manifests.forEach((manifest, at) => stage.put(`target/distrib/${at}-dist-manifest.json`, manifest));
    if (release.repository) manifests.push(build("--artifacts=global"));
    const made = manifests.flatMap(
      (it) => /** @type {{ upload_files: string[] }} */ (parseJson(it)).upload_files,
    );
    // A release has one list of checksums, for these and all its other files.
    return made
      .filter((path) => !/sha256(\.sum)?$/.test(path))
      .map((path) => {
        const kept = join(release.into, basename(path));
        copyFileSync(path, kept);
        return kept;
      });
  });
}

/**
 * @param {Release} release
 * @param {Stage} stage
 */
function configure(release, stage) {
  const { commands, version, repository } = release;
  const has = (/** @type {(platform: string) => boolean} */ is) => commands.some((it) => is(it.platform));
  const installers = [
    ...(has((platform) => platform !== "win32") ? ["shell", "homebrew"] : []),
    ...(has((platform) => platform === "win32") ? ["powershell"] : []),
  ];
  const fields = {
    dist: DIST_VERSION,
    targets: JSON.stringify(commands.map(({ triple }) => triple)),
    installers: JSON.stringify(repository ? installers : []),
    hosting: JSON.stringify(repository ? ["github"] : []),
    include: JSON.stringify(filesIn(commands[0].folder).filter((file) => file !== commands[0].name)),
    glibc: `2.${Math.max(OLDEST_GLIBC, ...commands.flatMap(glibcsAskedFor))}`,
  };
  stage.put("dist-workspace.toml", filledIn(source("packaging/dist-workspace.toml"), fields));
  const about = {
    name: "vouchsafe",
    version,
    description: ABOUT.description,
    license: ABOUT.license,
    repository: homepageOf(release),
    homepage: homepageOf(release),
    binaries: ["vouchsafe"],
    "build-command": [process.execPath, "--version"],
  };
  const lines = Object.entries(about).filter(([, value]) => value);
  stage.put(
    "dist.toml",
    `[package]\n${lines.map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join("")}`,
  );
}

/**
 * The minor versions that a command names. Left to itself, dist would take this machine's.
 * @param {import("./release.js").Command} command
 */
function glibcsAskedFor({ folder, name }) {
  const names = readFileSync(join(folder, name), "latin1").matchAll(/\0GLIBC_(?:2\.(\d+)|ABI_DT_RELR)/g);
  return [...names].map(([, minor]) => Number(minor) || GLIBC_WITH_RELR);
}
