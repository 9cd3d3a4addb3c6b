// The bridge on a vault ten times the size, beside itself.

import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  CALLS,
  ROUNDS,
  STARTS,
  byKeyword,
  byQuestion,
  measureSearches,
  measureStarts,
  storing,
  whileRunning,
} from "./lib/calls.js";
import { Corpus } from "./lib/corpus.js";
import { interleave, timed } from "./lib/measure.js";
import { beside } from "./lib/report.js";
import { Vault } from "./lib/vault.js";

/** @typedef {import("./lib/vault.js").Answer} Answer */

const SIZES = [10_000, 100_000];

/** @type {import("./main.js").Benchmark} */
export async function growth({ folder }) {
  const corpus = new Corpus();
  const sides = SIZES.map((size) => prepare(join(folder, String(size)), corpus, size));
  const [small, large] = sides.map(({ vault }) => vault.bridge());
  const [keywords, questions] = [sides.map((side) => side.keywords), sides.map((side) => side.questions)];
  const newFacts = corpus.facts(ROUNDS).map((fact) => fact.text);

  /** @type {number[][]} */
  const audits = [];
  for (const { vault } of sides)
    audits.push([(await timed(() => Promise.resolve(vault.cli("audit")))).milliseconds / 1000]);
  const starts = await measureStarts([small, large], keywords);
  return whileRunning(small, large, async (running) => {
    const keyword = await measureSearches(running, keywords);
    const question = await measureSearches(running, questions);
    assert.deepEqual(keyword.found, [CALLS.measured, CALLS.measured], "Every keyword must be found");
    assert(Math.min(...question.found) >= 0.9 * CALLS.measured, "The questions must be answered");
    const gets = await interleave(
      CALLS,
      running.map(({ connection }, at) => getting(connection, sides[at].ids)),
    );
    const stores = await interleave(
      CALLS,
      running.map((one) => storing(one, newFacts)),
    );

    return {
      title: "The bridge at ten times the size: median (95th percentile)",
      header: ["Measure", ...SIZES.map((size) => size.toLocaleString("en")), "Ratio", "Target"],
      rows: [
        row("Start to first result", "ms", starts.milliseconds, 1.5),
        row("Get", "ms", gets, 1.5),
        row("Durable store", "ms", stores, 1.5),
        row("Search, a keyword", "ms", keyword.milliseconds, 5),
        row("Search, a question", "ms", question.milliseconds, 5),
        row("`audit`, the first time", "s", audits, 15),
        row(
          "Resident, after all calls",
          "MB",
          running.map(({ connection }) => [connection.residentMegabytes()]),
        ),
        row(
          "Disk, for each memory",
          "bytes",
          sides.map((side) => [side.diskBytes]),
        ),
        row(
          "  of which its text",
          "bytes",
          sides.map((side) => [side.textBytes]),
        ),
      ],
      notes: [
        `${STARTS.measured} starts and ${CALLS.measured} calls of each kind, in turns.`,
        "The disk is every file of the vault after the import, with no model.",
      ],
    };
  });
}

/**
 * A vault, and what to ask of it.
 * @param {string} folder
 * @param {Corpus} corpus
 * @param {number} size
 */
function prepare(folder, corpus, size) {
  const facts = corpus.facts(size);
  const vault = new Vault(folder);
  vault.fill(facts.map((fact) => fact.text));
  const files = readdirSync(vault.home).map((name) => statSync(join(vault.home, name)));
  const sought = Array.from({ length: ROUNDS }, () => corpus.pick(facts));
  const records = /** @type {Answer["results"]} */ (vault.cli("list"));
  return {
    vault,
    keywords: sought.map(byKeyword),
    questions: sought.map((fact) => byQuestion(fact, corpus)),
    ids: sought.map(() => corpus.pick(records).memory_id),
    diskBytes: files.reduce((sum, file) => sum + file.size, 0) / size,
    textBytes: facts.reduce((sum, fact) => sum + Buffer.byteLength(fact.text), 0) / size,
  };
}

/**
 * @param {import("./lib/connection.js").Connection} connection
 * @param {string[]} ids
 * @returns {(round: number) => Promise<number>}
 */
function getting(connection, ids) {
  return async (round) => {
    const { value, milliseconds } = await timed(() =>
      connection.call("memory_get", { memory_id: ids[round] }),
    );
    assert.equal(/** @type {Answer} */ (value).results[0].memory_id, ids[round]);
    return milliseconds;
  };
}

/**
 * @param {string} measure
 * @param {string} unit
 * @param {number[][]} samples
 * @param {number} [atMost]
 */
function row(measure, unit, [small, large], atMost) {
  const [, ofLarge, ofSmall, ...rest] = beside(measure, unit, [large, small], atMost);
  return [measure, ofSmall, ofLarge, ...rest];
}
