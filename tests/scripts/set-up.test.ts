// `npm start` on machines that lack something, with stand-ins for the system's own programs.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../scripts/lib/commands.js";
import { isInStep } from "../../scripts/lib/node-packages.js";
import { isSupportedNode } from "../../scripts/lib/toolchains.js";
import { ON_WINDOWS, scratchFolder } from "../support/laptop.ts";

const NEW_RUST = { rustc: "echo rustc 1.200.0", cargo: "echo cargo 1.200.0" };

/** Runs a script with nothing on the path but `programs`, each a line of shell. */
function runWith(script: string, programs: Record<string, string>) {
  const PATH = scratchFolder();
  for (const [name, line] of Object.entries(programs)) {
    writeFileSync(join(PATH, name), `#!/bin/sh\n${line}\n`, { mode: 0o755 });
  }
  return spawnSync(process.execPath, [join(ROOT, "scripts", script)], { env: { PATH }, encoding: "utf8" });
}

test.skipIf(ON_WINDOWS).each([
  ["absent", {}, /needs Rust [\d.]+ or newer, and found no.*rustup\.rs/s],
  ["too old", { ...NEW_RUST, rustc: "echo rustc 1.9.0" }, /this is 1\.9\.0.*rustup update/s],
])("if Rust is %s, it says what to do", (_, programs, advice) => {
  expect(runWith("start.js", programs)).toMatchObject({ status: 1, stderr: expect.stringMatching(advice) });
});

describe.runIf(existsSync("/etc/debian_version"))("with apt", () => {
  // The stand-in for apt fails, so that nothing is built.
  const machine = (absent: string) => ({
    ...NEW_RUST,
    "dpkg-query": `case "$3" in ${absent}) exit 1;; *) echo installed;; esac`,
    "apt-cache":
      'case "$2" in webkit2gtk-driver) echo "Candidate: (none)";; *) echo "Candidate: 2.50";; esac',
    env: 'echo "ran $*"; exit 100',
    sudo: '"$@"',
    true: ":",
    sh: 'exec /bin/sh "$@"',
  });

  test("it says what it will install before it installs just that", () => {
    const { status, stdout, stderr } = runWith("start.js", machine("libxdo-dev|git|xvfb"));
    expect(stdout).toMatch(
      /Installing .*: git libxdo-dev\n.*apt-get update\n.*apt-get install .*=600 git libxdo-dev\n$/,
    );
    expect([status, stderr]).toEqual([1, expect.stringContaining("apt-get install git libxdo-dev")]);
  });

  test("a package is asked for by the name that this release gives it", () => {
    expect(runWith("test.js", machine("webkit*")).stdout).toMatch(
      /apt-get install .* webkitgtk-webdriver\n$/,
    );
  });
});

test("Node is supported in the versions that all of the tools support", () => {
  const versions = ["18.20.0", "20.9.0", "20.19.0", "21.7.0", "22.12.0", "22.13.0", "23.1.0", "24.0.0"];
  expect(versions.filter(isSupportedNode)).toEqual(["20.19.0", "22.13.0", "24.0.0"]);
});

test("npm packages are installed again only when the lock file asks for others", () => {
  const locked = { "": {}, vite: { version: "8.1.0" }, fsevents: { version: "2.0.0", optional: true } };
  expect(isInStep({ vite: { version: "8.1.0" } }, locked)).toBe(true);
  expect(isInStep({ vite: { version: "8.0.0" } }, locked)).toBe(false);
  expect(isInStep({}, locked)).toBe(false);
});

test("the lock file names no registry, so that it works through any mirror", () => {
  expect(readFileSync(join(ROOT, "package-lock.json"), "utf8")).not.toContain('"resolved"');
});
