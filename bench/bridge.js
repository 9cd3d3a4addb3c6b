// The bridge beside the reference memory server: same client, same texts, same run.

import assert from "node:assert/strict";
import { withBareCommits } from "./lib/bare-commit.js";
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
import { interleave, percentile } from "./lib/measure.js";
import { PEER, peerHolding } from "./lib/peer.js";
import { realCorpus } from "./lib/real-corpus.js";
import { comparing, summary, verdict } from "./lib/report.js";
import { Vault } from "./lib/vault.js";

/** @typedef {import("./lib/calls.js").Running} Running */

const MEMORIES = 10_000;
const MAX_TOOL_LIST_BYTES = 6000;

/** @type {import("./main.js").Benchmark} */
export async function bridge({ folder, sets }) {
  const { texts, newFacts, keywords, questions } = sets
    ? realCorpus(sets, { size: MEMORIES, rounds: ROUNDS })
    : generated();
  const vault = new Vault(folder);
  vault.fill(texts);
  const [ours, peer] = [vault.bridge(), await peerHolding(folder, texts)];

  const starts = await measureStarts([ours, peer], [keywords, keywords]);
  return whileRunning(ours, peer, async (running) => {
    const keyword = await measureSearches(running, [keywords, keywords]);
    const question = await measureSearches(running, [questions, questions]);
    assert(Math.min(...keyword.found) >= 0.95 * CALLS.measured, "Both must find the keywords");
    assert(question.found[0] >= (sets ? 0.3 : 0.9) * CALLS.measured, "The bridge must answer the questions");
    const stores = await measureStores(running, newFacts, folder);
    const megabytes = running.map(({ connection }) => [connection.residentMegabytes()]);
    const listBytes = await Promise.all(running.map(({ connection }) => connection.toolListBytes()));

    return {
      title: `The bridge at ${MEMORIES.toLocaleString("en")} memories: median (95th percentile)`,
      header: ["Measure", "Vouchsafe", "Peer", "Times better", "Target"],
      rows: [
        comparing(30)("Start to first result", "ms", starts.milliseconds),
        comparing(10)("Search, a keyword", "ms", keyword.milliseconds),
        comparing(15)("Search, a question", "ms", question.milliseconds),
        ...storeRows(stores),
        comparing(10)("Resident, after one search", "MB", starts.megabytes),
        comparing(10)("Resident, after all calls", "MB", megabytes),
        toolListRow(listBytes),
      ],
      notes: [
        `The peer is ${PEER}. ${STARTS.measured} starts and ${CALLS.measured} calls of each kind, in turns.`,
        `The texts are ${sets ? "real" : "generated"}. Of ${CALLS.measured} questions Vouchsafe answered ${question.found[0]} ` +
          `and the peer ${question.found[1]}: it matches only a whole query, so its time is that of the scan.`,
        "Vouchsafe syncs each store to disk before it answers. The peer does not.",
        "The bare commit is one row in SQLite (WAL, synchronous=FULL), timed inside its own process.",
      ],
    };
  });
}

function generated() {
  const corpus = new Corpus();
  const facts = corpus.facts(MEMORIES);
  const sought = Array.from({ length: ROUNDS }, () => corpus.pick(facts));
  return {
    texts: facts.map((fact) => fact.text),
    keywords: sought.map(byKeyword),
    questions: sought.map((fact) => byQuestion(fact, corpus)),
    newFacts: corpus.facts(ROUNDS).map((fact) => fact.text),
  };
}

/**
 * @param {Running[]} running
 * @param {string[]} facts
 * @param {string} folder
 * @returns {Promise<number[][]>} Ours, the peer's and the bare commit's.
 */
function measureStores(running, facts, folder) {
  const stores = running.map((one) => storing(one, facts));
  return withBareCommits(folder, (commit) => interleave(CALLS, [...stores, (round) => commit(facts[round])]));
}

/** @param {number[][]} samples */
function storeRows([ours, peer, bare]) {
  const ratio = percentile(ours, 50) / percentile(bare, 50);
  return [
    comparing(35)("Durable store", "ms", [ours, peer]),
    ["  beside a bare commit", `${ratio.toFixed(1)} times ${summary(bare, "ms")}`, "", "", ""],
  ];
}

/** @param {number[]} bytes */
function toolListRow([ours, peer]) {
  const target = verdict(`${MAX_TOOL_LIST_BYTES} bytes`, ours <= MAX_TOOL_LIST_BYTES);
  return ["tools/list", `${ours} bytes`, `${peer} bytes`, (peer / ours).toFixed(1), target];
}
