// The least that a durable write costs on this disk: crates/store/examples/bare_commit.rs.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { releaseProgram } from "../../scripts/lib/build.js";

/** After 1,000 pages SQLite reuses its log, and a commit no longer pays for growing the file. */
const COMMITS_TO_SETTLE = 1100;

/**
 * @template T
 * @param {string} folder
 * @param {(commit: (text: string) => Promise<number>) => Promise<T>} work `commit` gives milliseconds.
 */
export async function withBareCommits(folder, work) {
  const program = releaseProgram(join("examples", "bare_commit"));
  const child = spawn(program, [join(folder, "bare.db")], { stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(child, "close");
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const commit = async (/** @type {string} */ text) => {
    child.stdin.write(`${text}\n`);
    const answer = await answers.next();
    assert(!answer.done, "bare_commit stopped");
    return Number(answer.value);
  };
  try {
    for (let done = 0; done < COMMITS_TO_SETTLE; done++) await commit("settling");
    return await work(commit);
  } finally {
    child.stdin.end();
    await closed;
  }
}
