// How many of the lessons in real conversations are proposed, and how many proposals are lessons.
//
// HISTORY is a folder with home.tar.gz, a home folder that holds clients' conversations;
// turns.jsonl, of rows {id, session, timestamp}; and lessons.jsonl, of rows {keys, turns}. A
// proposal states a lesson if it has a word of each list in `keys`. Conversations that began before
// SINCE are left out. With BATCHES, a stand-in for Claude Code's command writes each batch to
// BATCHES/N.prompt.txt and answers with BATCHES/N.reply.txt, so that any model can be scored.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseJson } from "../scripts/lib/json.js";
import { CLI } from "./lib/vault.js";

/** @typedef {{ id: string, session: string, timestamp: string }} Turn */
/** @typedef {{ keys: string[][], turns: string[] }} Lesson */

const { HISTORY, BATCHES, SINCE = "" } = process.env;
const STAND_IN = `#!/bin/sh
echo >> "$HOME/asked"
n=$(($(wc -l < "$HOME/asked")))
cat > "$BATCHES/$n.prompt.txt"
cat "$BATCHES/$n.reply.txt"
`;

/** @type {import("./main.js").Benchmark} */
export function lessons({ folder }) {
  if (!HISTORY) return Promise.resolve(undefined);
  const all = /** @type {Turn[]} */ (rowsOf(join(HISTORY, "turns.jsonl")));
  const early = new Set(all.filter((turn) => turn.timestamp < SINCE).map((turn) => turn.session));
  const turns = new Set(all.filter((turn) => !early.has(turn.session)).map((turn) => turn.id));
  const labelled = /** @type {Lesson[]} */ (rowsOf(join(HISTORY, "lessons.jsonl")));
  const repeated = labelled.filter((lesson) => lesson.turns.filter((id) => turns.has(id)).length > 1);

  const rows = [["Built-in rules"], ...(BATCHES ? [["A model", "use-client", "claude-code"]] : [])];
  return Promise.resolve({
    title: `Lessons in ${turns.size} turns of real conversations`,
    header: ["Found by", "Proposals worth keeping", "Repeated lessons found"],
    rows: rows.map(([name, ...how]) => {
      const proposals = proposalsOf(join(folder, name), HISTORY, early, how);
      const kept = proposals.filter((text) => labelled.some((lesson) => states(text, lesson)));
      const found = repeated.filter((lesson) => proposals.some((text) => states(text, lesson)));
      if (process.env.VERBOSE)
        for (const text of proposals) console.log(kept.includes(text) ? "+" : "-", text);
      return [name, share(kept.length, proposals.length), share(found.length, repeated.length)];
    }),
    notes: ["A lesson is repeated if two of these turns say it."],
  });
}

/**
 * @param {string} folder
 * @param {string} data
 * @param {Set<string>} leftOut The ids of conversations.
 * @param {string[]} how What follows `consolidate`.
 */
function proposalsOf(folder, data, leftOut, how) {
  const [home, bin] = [join(folder, "home"), join(folder, "bin")];
  mkdirSync(bin, { recursive: true });
  execFileSync("tar", ["xzf", join(data, "home.tar.gz"), "-C", folder]);
  for (const file of readdirSync(home, { recursive: true, encoding: "utf8" })) {
    if ([...leftOut].some((id) => file.includes(id)))
      rmSync(join(home, file), { recursive: true, force: true });
  }
  writeFileSync(join(bin, "claude"), STAND_IN, { mode: 0o755 });
  // Nothing of the user's own, so that no real client is found.
  const env = { HOME: home, PATH: `${bin}:/usr/bin:/bin`, TZ: "UTC", BATCHES: resolve(BATCHES ?? "") };
  const cli = (/** @type {string[]} */ ...args) =>
    parseJson(
      execFileSync(CLI, ["--home", join(folder, "vault"), "--json", ...args], { encoding: "utf8", env }),
    );
  cli("init", "--allow-scripts", "--keystore", "file");
  cli("history", "import");

  const proposals = [];
  for (let isDone = false; !isDone;) {
    const done = /** @type {{ held_back: number, problem: string | null }} */ (cli("consolidate", ...how));
    if (done.problem) console.error(done.problem);
    for (const record of /** @type {{ memory_id: string, fact: string }[]} */ (
      cli("list", "--state", "candidate")
    )) {
      proposals.push(record.fact);
      cli("reject", record.memory_id);
    }
    isDone = done.held_back === 0 || done.problem !== null;
  }
  return proposals;
}

/**
 * @param {string} text
 * @param {Lesson} lesson
 */
function states(text, { keys }) {
  return keys.every((words) => words.some((word) => text.toLowerCase().includes(word.toLowerCase())));
}

/**
 * @param {number} some
 * @param {number} all
 */
function share(some, all) {
  return `${some} of ${all} (${(some / Math.max(all, 1)).toFixed(2)})`;
}

/** @param {string} file */
function rowsOf(file) {
  return readFileSync(file, "utf8").trim().split("\n").map(parseJson);
}
