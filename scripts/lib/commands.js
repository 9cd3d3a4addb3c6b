// Runs other programs from the repository's root, and stops with a plain message when one fails.
//
// Nothing under scripts/ uses `?.`, `??` or a package: it has to load on a Node that is too old,
// and before `npm ci`, in order to say so.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** @param {string} message */
export function announce(message) {
  console.log(`\n==> ${message}`);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function stop(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/**
 * Shows the program's output as it comes.
 * @param {string[]} command
 */
export function succeeds([program, ...args]) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === "win32" && program === "npm";
  const words = args.map((arg) => (shell && /[ &()^]/.test(arg) ? `"${arg}"` : arg));
  const { status, error } = spawnSync(program, words, { cwd: ROOT, stdio: "inherit", shell });
  if (error) console.error(`Could not start ${program}: ${error.message}`);
  return status === 0;
}

/** @param {string[]} command */
export function run(command) {
  announce(command.join(" "));
  if (!succeeds(command)) stop(`Failed: ${command.join(" ")}`);
}

/**
 * Runs a tool from node_modules, and never downloads one.
 * @param {string[]} command
 */
export function runTool(command) {
  run(["npm", "exec", "--no", "--", ...command]);
}

/**
 * What the program prints, or nothing if it is absent or fails.
 * @param {string[]} command
 */
export function outputOf(command) {
  const { status, stdout } = captured(command);
  return status === 0 ? stdout : undefined;
}

/**
 * What the program prints, where there is no going on without it.
 * @param {string[]} command
 */
export function answerOf(command, cwd = ROOT) {
  const { status, stdout, stderr, error } = captured(command, cwd);
  if (status !== 0) stop(`${error ? error.message : stderr}\nFailed: ${command.join(" ")}`);
  return stdout;
}

/** @param {string[]} command */
function captured([program, ...args], cwd = ROOT) {
  const env = { ...process.env, LC_ALL: "C" };
  return spawnSync(program, args, { cwd, env, encoding: "utf8", maxBuffer: Infinity });
}
