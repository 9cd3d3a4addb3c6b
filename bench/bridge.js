// The bridge beside the reference memory server: same client, same texts, same run.

import assert from "node:assert/strict";
import { withBareCommits } from "./lib/bare-commit.js";
import { Connection } from "./lib/connection.js";
import { Corpus } from "./lib/corpus.js";
import { interleave, percentile, timed } from "./lib/measure.js";
import { PEER, peerHolding } from "./lib/peer.js";
import { comparing, summary, verdict } from "./lib/report.js";
import { Vault } from "./lib/vault.js";

/** @typedef {import("./lib/connection.js").Server} Server */
/** @typedef {import("./lib/corpus.js").Fact} Fact */
/** @typedef {{ server: Server, connection: Connection }} Running */
/** @typedef {{ query: string, isAnswer: (fact: string) => boolean }} Search */

const MEMORIES = 10_000;
const STARTS = { warmUp: 2, measured: 30 };
/** Enough for the peer's JIT to warm up, and within the 500 Candidates that an agent may have waiting. */
const CALLS = { warmUp: 30, measured: 200 };
const TIMES_A_BARE_COMMIT = 2;
const MAX_TOOL_LIST_BYTES = 6000;
const compared = comparing(5);

/** @type {import("./main.js").Benchmark} */
export async function bridge({ folder }) {
  const corpus = new Corpus();
  const facts = corpus.facts(MEMORIES);
  const texts = facts.map((fact) => fact.text);
  const vault = new Vault(folder);
  vault.fill(texts);
  const [ours, peer] = [vault.bridge(), await peerHolding(folder, texts)];

  const calls = CALLS.warmUp + CALLS.measured;
  const sought = Array.from({ length: calls }, () => corpus.pick(facts));
  const keywords = sought.map(byKeyword);
  /** @type {Search[]} */
  const questions = sought.map((fact) => ({
    query: corpus.question(fact),
    isAnswer: (text) => text === fact.text,
  }));
  const newFacts = corpus.facts(calls).map((fact) => fact.text);

  const starts = await measureStarts([ours, peer], keywords);
  return whileRunning(ours, peer, async (running) => {
    const keyword = await measureSearches(running, keywords);
    const question = await measureSearches(running, questions);
    assert.deepEqual(keyword.found, [CALLS.measured, CALLS.measured], "Both must find every keyword");
    assert(question.found[0] >= 0.9 * CALLS.measured, "The bridge must answer the questions");
    const stores = await measureStores(running, newFacts, folder);
    const megabytes = running.map(({ connection }) => [connection.residentMegabytes()]);
    const listBytes = await Promise.all(running.map(({ connection }) => connection.toolListBytes()));

    return {
      title: `The bridge at ${MEMORIES.toLocaleString("en")} memories: median (95th percentile)`,
      header: ["Measure", "Vouchsafe", "Peer", "Times better", "Target"],
      rows: [
        compared("Start to first result", "ms", starts.milliseconds),
        compared("Search, a keyword", "ms", keyword.milliseconds),
        compared("Search, a question", "ms", question.milliseconds),
        ...storeRows(stores),
        compared("Resident, after one search", "MB", starts.megabytes),
        compared("Resident, after all calls", "MB", megabytes),
        toolListRow(listBytes),
      ],
      notes: [
        `The peer is ${PEER}. ${STARTS.measured} starts and ${CALLS.measured} calls of each kind, in turns.`,
        `Both found every keyword. Of ${CALLS.measured} questions Vouchsafe answered ${question.found[0]} ` +
          `and the peer ${question.found[1]}: it matches only a whole query, so its time is that of the scan.`,
        "Vouchsafe syncs each store to disk before it answers. The peer does not.",
        "The bare commit is one row in SQLite (WAL, synchronous=FULL), timed inside its own process.",
      ],
    };
  });
}

/**
 * A fact's rarest word. The peer returns every match, so a common one would slow it unfairly.
 * @param {Fact} fact
 * @returns {Search}
 */
function byKeyword({ contentWords: [query] }) {
  return { query, isAnswer: (text) => text.toLowerCase().includes(query) };
}

/**
 * @template T
 * @param {Server} ours
 * @param {Server} peer
 * @param {(running: Running[]) => Promise<T>} work
 */
function whileRunning(ours, peer, work) {
  return Connection.to(ours, (toOurs) =>
    Connection.to(peer, (toPeer) =>
      work([
        { server: ours, connection: toOurs },
        { server: peer, connection: toPeer },
      ]),
    ),
  );
}

/**
 * @param {Server[]} servers
 * @param {Search[]} searches
 */
async function measureStarts(servers, searches) {
  const samples = await interleave(
    STARTS,
    servers.map((server) => (round) => {
      const started = performance.now();
      return Connection.to(server, async (connection) => {
        const found = await server.search(connection, searches[round].query);
        const milliseconds = performance.now() - started;
        assert(found.some(searches[round].isAnswer), "The first search must find its fact");
        return { milliseconds, megabytes: connection.residentMegabytes() };
      });
    }),
  );
  return {
    milliseconds: samples.map((own) => own.map((sample) => sample.milliseconds)),
    megabytes: samples.map((own) => own.map((sample) => sample.megabytes)),
  };
}

/**
 * @param {Running[]} running
 * @param {Search[]} searches
 */
async function measureSearches(running, searches) {
  const samples = await interleave(
    CALLS,
    running.map(({ server, connection }) => async (round) => {
      const { value, milliseconds } = await timed(() => server.search(connection, searches[round].query));
      return { milliseconds, isFound: value.some(searches[round].isAnswer) };
    }),
  );
  return {
    milliseconds: samples.map((own) => own.map((sample) => sample.milliseconds)),
    found: samples.map((own) => own.filter((sample) => sample.isFound).length),
  };
}

/**
 * @param {Running[]} running
 * @param {string[]} facts
 * @param {string} folder
 * @returns {Promise<number[][]>} Ours, the peer's and the bare commit's.
 */
function measureStores(running, facts, folder) {
  const stores = running.map(({ server, connection }) => async (/** @type {number} */ round) => {
    return (await timed(() => server.store(connection, facts[round]))).milliseconds;
  });
  return withBareCommits(folder, (commit) => interleave(CALLS, [...stores, (round) => commit(facts[round])]));
}

/**
 * Either target will do, since on a slow disk the sync alone may cost more than the first allows.
 * @param {number[][]} samples
 */
function storeRows([ours, peer, bare]) {
  const ratio = percentile(ours, 50) / percentile(bare, 50);
  const target = verdict(`or within ${TIMES_A_BARE_COMMIT} times`, ratio <= TIMES_A_BARE_COMMIT);
  return [
    compared("Durable store", "ms", [ours, peer]),
    ["  beside a bare commit", `${ratio.toFixed(1)} times ${summary(bare, "ms")}`, "", "", target],
  ];
}

/** @param {number[]} bytes */
function toolListRow([ours, peer]) {
  const target = verdict(`${MAX_TOOL_LIST_BYTES} bytes`, ours <= MAX_TOOL_LIST_BYTES);
  return ["tools/list", `${ours} bytes`, `${peer} bytes`, (peer / ours).toFixed(1), target];
}
