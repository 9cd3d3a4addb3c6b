// Times a short command from a fresh Node process. Starting one costs more the larger the heap of
// whatever starts it, and a benchmark that has filled a vault has a large one.

import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";

/** @typedef {{ command: string, args: string[], input: string }} Launch */
/** @typedef {{ output: string, milliseconds: number }} Outcome */

export class Launcher {
  #child = fork(import.meta.filename);

  /** @param {Launch} launch */
  async run(launch) {
    this.#child.send(launch);
    const message = await once(this.#child, "message");
    return /** @type {Outcome[]} */ (message)[0];
  }

  close() {
    this.#child.disconnect();
  }
}

if (process.argv[1] === import.meta.filename) {
  process.on("message", (/** @type {Launch} */ { command, args, input }) => {
    const started = performance.now();
    const output = execFileSync(command, args, { input, encoding: "utf8" });
    process.send?.({ output, milliseconds: performance.now() - started });
  });
}
