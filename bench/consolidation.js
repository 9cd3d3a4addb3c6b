// A night's work on a large journal.

import assert from "node:assert/strict";
import { Corpus } from "./lib/corpus.js";
import { timed } from "./lib/measure.js";
import { Vault } from "./lib/vault.js";

const EPISODES = 100_000;

/** @type {import("./main.js").Benchmark} */
export async function consolidation({ folder }) {
  const vault = new Vault(folder);
  vault.fillJournal(new Corpus().facts(EPISODES).map((fact) => fact.text));

  /** @type {number | undefined} */
  let whole;
  /** @param {string} name */
  async function run(name) {
    const { value, milliseconds } = await timed(() => Promise.resolve(vault.cli("consolidate")));
    const { summaries } = /** @type {{ summaries: number }} */ (value);
    assert(summaries > 0, "It must have had work to do");
    whole ??= milliseconds;
    return [
      name,
      `${(milliseconds / 1000).toFixed(2)} s`,
      (whole / milliseconds).toFixed(0),
      String(summaries),
    ];
  }
  const first = await run("The first");
  vault.cli("journal", "add", "Remember that the office closes at noon on Fridays.");
  return {
    title: `Consolidating ${EPISODES.toLocaleString("en")} episodes, without a model`,
    header: ["Run", "Time", "Times faster than reading it all", "Summaries written"],
    rows: [first, await run("After one more episode")],
    notes: ["One run of each, from starting the process until it exits."],
  };
}
