// Programs that only the tests and packaging need, kept in target/tools.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { executable, targetFolder } from "./build.js";
import { announce, outputOf, run, succeeds } from "./commands.js";

const RELAY = "iroh-relay@1.4.1";
const CARGO_DENY = "cargo-deny@0.19.0";
export const DIST_VERSION = "0.34.0";
/** actionlint has shellcheck read the workflows' scripts. */
const READY_BUILT = ["cargo-deny=0.19", "actionlint=1.7", "shellcheck"];

const toolsFolder = () => join(targetFolder(), "tools");

/**
 * The real relay server. As a dev-dependency, its features would have cargo build iroh and all that
 * uses it twice.
 */
export function installRelay() {
  if (!existsSync(join(toolsFolder(), "bin", "iroh-relay"))) compile(RELAY, "--features=server");
}

/**
 * Puts cargo-deny on the path, and actionlint if it can be had. Where micromamba is installed, both
 * come ready-built from conda-forge.
 */
export function installCheckers() {
  const prefix = join(toolsFolder(), "conda");
  const folders = [process.env.PATH, join(prefix, "bin"), join(toolsFolder(), "bin")];
  process.env.PATH = folders.join(delimiter);
  if (!(has("cargo-deny") && has("actionlint")) && has("micromamba")) {
    announce(`Installing ${READY_BUILT.join(" ")} from conda-forge into ${prefix}`);
    const channel = ["--override-channels", "--channel", "conda-forge"];
    succeeds(["micromamba", "create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...READY_BUILT]);
  }
  if (!has("cargo-deny")) compile(CARGO_DENY);
}

/** Returns what to run. It refuses settings that are meant for another version. */
export function installDist() {
  const compiled = join(toolsFolder(), "bin", executable("dist"));
  const isRight = (/** @type {string} */ dist) =>
    (outputOf([dist, "--version"]) || "").trim() === `cargo-dist ${DIST_VERSION}`;
  if (isRight("dist")) return "dist";
  if (!isRight(compiled)) compile(`cargo-dist@${DIST_VERSION}`);
  return compiled;
}

/** @param {string} program */
export function has(program) {
  return outputOf([program, "--version"]) !== undefined;
}

/** @param {string[]} crate Its name and version, and any flags. */
function compile(...crate) {
  const lean = ["--debug", "--config", "profile.dev.debug=false"];
  run(["cargo", "install", ...crate, "--locked", ...lean, "--root", toolsFolder()]);
}
