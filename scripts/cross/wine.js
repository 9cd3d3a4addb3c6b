// A Windows of our own under Wine, with Node for Windows and a stand-in for git.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { announce, answerOf, ROOT, run, stop } from "../lib/commands.js";
import { parseJson } from "../lib/json.js";
import { CROSS, fromCondaForge } from "./toolchain.js";

const PREFIX = join(CROSS, "wine");
const SYSTEM = join(PREFIX, "drive_c", "windows", "system32");
const TOOLS = join(CROSS, "windows");
const NODE = join(TOOLS, "node.exe");
/** What Vitest needs on Windows, and npm does not install on Linux. */
const NATIVE_PACKAGES = ["@rolldown/binding-win32-x64-msvc"];

/**
 * The drive Z is the host's root.
 * @param {string} path
 */
function inWine(path) {
  return `Z:${path.replace(/\//g, "\\")}`;
}

/** From here on `wine` is that Windows, and cargo runs tests in it. It is shut down on leaving. */
export function startWine() {
  if (process.env.WINEPREFIX === PREFIX) return;
  // In memory, where a deleted file's number is not used again, as on NTFS.
  const scratch = mkdtempSync("/dev/shm/vs-");
  Object.assign(process.env, {
    WINEPREFIX: PREFIX,
    WINEDEBUG: "-all",
    // Nothing is downloaded, and nothing is added to the user's menus.
    WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
    LC_ALL: "C.UTF-8",
    CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER: "wine",
  });
  delete process.env.DISPLAY;
  delete process.env.WAYLAND_DISPLAY;
  process.once("exit", () => {
    // It ends only what runs in our own prefix.
    spawnSync("wineserver", ["--kill"]);
    rmSync(scratch, { recursive: true, force: true });
  });
  mkdirSync(PREFIX, { recursive: true });
  spawnSync("wineserver", ["--persistent"], { stdio: "ignore" });
  quietly(["wineboot"]);
  quietly(["winecfg", "-v", "win10"]);
  for (const name of ["TEMP", "TMP"]) {
    quietly(["reg", "add", "HKCU\\Environment", "/f", "/v", name, "/d", inWine(scratch)]);
  }
  compile("bcryptprimitives.c", "bcryptprimitives.dll", "-shared");
  compile("git.c", "git.exe", "-municode", `-DSCRATCH=${JSON.stringify(inWine(scratch))}`);
}

/**
 * Wine's own services would hold a pipe open for good.
 * @param {string[]} command
 */
function quietly(command) {
  if (spawnSync("wine", command, { stdio: "ignore" }).status !== 0) stop(`Failed: wine ${command.join(" ")}`);
}

/**
 * @param {string} source
 * @param {string} name
 * @param {string[]} flags
 */
function compile(source, name, ...flags) {
  answerOf([
    "x86_64-w64-mingw32-gcc",
    join(ROOT, "scripts/cross", source),
    "-o",
    join(SYSTEM, name),
    ...flags,
  ]);
}

/**
 * Runs Vitest itself under Wine, so that the tests see Windows' paths, pipes and processes.
 * @param {Record<string, string>} paths Variables for the tests, each a path of the host.
 * @param {string[]} args
 */
export function runVitest(paths, args) {
  startWine();
  if (!existsSync(NODE)) fromCondaForge(TOOLS, ["--platform", "win-64", "nodejs=22", "sqlite", "libsqlite"]);
  NATIVE_PACKAGES.forEach(installPackage);
  const all = { ...paths, NODE_PATH: join(TOOLS, "native"), WINEPATH: join(TOOLS, "Library", "bin") };
  const variables = Object.entries(all).map(([name, path]) => `${name}=${inWine(path)}`);
  const vitest = ["wine", NODE, "node_modules/vitest/vitest.mjs", "run", ...args];
  // Node cannot use the host's pipes and terminals, so its output goes by way of a file.
  const shown =
    'log=$1; shift; : >"$log"; "$@" </dev/null >"$log" 2>&1 & tail -n +1 -f --pid=$! "$log"; wait $!';
  announce(vitest.join(" "));
  const command = ["-c", shown, "sh", join(CROSS, "vitest.log"), "env", ...variables, ...vitest];
  if (spawnSync("bash", command, { cwd: ROOT, stdio: "inherit" }).status !== 0)
    stop("Failed: Vitest under Wine");
}

/**
 * In the version that the lock file has.
 * @param {string} name
 */
function installPackage(name) {
  const lock = /** @type {{ packages: Record<string, { version: string }> }} */ (
    parseJson(readFileSync(join(ROOT, "package-lock.json"), "utf8"))
  );
  const { version } = lock.packages[`node_modules/${name}`];
  const folder = join(TOOLS, "native", name);
  const archive = join(folder, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`);
  if (existsSync(archive)) return;
  mkdirSync(folder, { recursive: true });
  run(["npm", "pack", "--silent", "--pack-destination", folder, `${name}@${version}`]);
  run(["tar", "--extract", "--strip-components=1", "--directory", folder, "--file", archive]);
}
