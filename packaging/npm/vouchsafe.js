#!/usr/bin/env node
// Starts this system's command. AI tools are given a copy of that, so they never wait for Node.

import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { fileURLToPath } from "node:url";

const onWindows = process.platform === "win32";
const system = `${process.platform}-${process.arch}`;
const name = onWindows ? "vouchsafe.exe" : `${system}/vouchsafe`;
const program = fileURLToPath(new URL(`programs/${name}`, import.meta.url));

/** @param {string} why */
function fail(why) {
  console.error(`${why} Build it from the source.`);
  process.exit(1);
}

if (!existsSync(program)) fail(`This package has no Vouchsafe for ${system}.`);
const command = spawn(program, process.argv.slice(2), { stdio: "inherit" });
command.on("error", (error) => {
  const needs = process.platform === "linux" ? " It needs glibc." : "";
  fail(`Vouchsafe does not start here: ${error.message}.${needs}`);
});
command.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));

for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  // A terminal has sent its Ctrl+C to the command too.
  const hasIt = signal === "SIGINT" && (onWindows || isatty(0));
  process.on(signal, () => hasIt || command.kill(signal));
}
