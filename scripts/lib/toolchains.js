// Checks Node and Rust, the two things that the user installs.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { outputOf, ROOT, run, stop } from "./commands.js";

/**
 * Whether a version is 20.19 or newer in the 20s, 22.13 or newer in the 22s, or 24 and up: the
 * versions that Vite, Vitest and ESLint all support, as `engines` in package.json has them.
 * @param {string} version
 */
export function isSupportedNode(version) {
  const [major, minor] = version.split(".").map(Number);
  return (major === 20 && minor >= 19) || (major === 22 && minor >= 13) || major >= 24;
}

/**
 * @param {string} version
 * @param {string} wanted
 */
export function isOlder(version, wanted) {
  return version.localeCompare(wanted, "en", { numeric: true }) < 0;
}

export function checkToolchains() {
  if (!isSupportedNode(process.versions.node)) {
    stop(
      `Vouchsafe needs Node 20.19+, 22.13+ or 24+, and this is ${process.versions.node}.\n` +
        "Install the LTS release from https://nodejs.org, then try again.",
    );
  }
  const wanted = versionIn(readFileSync(join(ROOT, "Cargo.toml"), "utf8"), /^rust-version = "(.+)"/m);
  const found = versionIn(outputOf(["rustc", "--version"]) || "", /^rustc ([\d.]+)/);
  if (!found || !outputOf(["cargo", "--version"])) {
    stop(
      `Vouchsafe needs Rust ${wanted} or newer, and found no working rustc and cargo on the PATH.\n` +
        "Install it from https://rustup.rs, then try again in a new terminal.",
    );
  }
  if (isOlder(found, wanted)) {
    stop(
      `Vouchsafe needs Rust ${wanted} or newer, and this is ${found}.\n` +
        "Run `rustup update stable`, or install it from https://rustup.rs, then try again.",
    );
  }
}

/** rustup's minimal profile leaves these out. */
export function installRustLinters() {
  if (outputOf(["cargo", "fmt", "--version"]) && outputOf(["cargo", "clippy", "--version"])) return;
  if (!outputOf(["rustup", "--version"])) {
    stop("The tests need rustfmt and clippy. Install them from where your Rust came, then try again.");
  }
  run(["rustup", "component", "add", "rustfmt", "clippy"]);
}

/**
 * @param {string} text
 * @param {RegExp} pattern
 */
function versionIn(text, pattern) {
  const match = pattern.exec(text);
  return match ? match[1] : "";
}
