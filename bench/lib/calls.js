// Times the starts and calls of several memory servers, in turns.

import assert from "node:assert/strict";
import { Connection } from "./connection.js";
import { interleave, timed } from "./measure.js";

/** @typedef {import("./connection.js").Server} Server */
/** @typedef {import("./corpus.js").Fact} Fact */
/** @typedef {{ server: Server, connection: Connection }} Running */
/** @typedef {{ query: string, isAnswer: (fact: string) => boolean }} Search */

export const STARTS = { warmUp: 2, measured: 30 };
/** Enough for the peer's JIT to warm up, and within the 500 Candidates that an agent may have waiting. */
export const CALLS = { warmUp: 30, measured: 200 };
export const ROUNDS = CALLS.warmUp + CALLS.measured;

/**
 * A fact's rarest word. The peer returns every match, so a common one would slow it unfairly.
 * @param {Fact} fact
 * @returns {Search}
 */
export function byKeyword({ contentWords: [query] }) {
  return { query, isAnswer: (text) => text.toLowerCase().includes(query) };
}

/**
 * @param {Fact} fact
 * @param {import("./corpus.js").Corpus} corpus
 * @returns {Search}
 */
export function byQuestion(fact, corpus) {
  return { query: corpus.question(fact), isAnswer: (text) => text === fact.text };
}

/**
 * @template T
 * @param {Server} one
 * @param {Server} other
 * @param {(running: Running[]) => Promise<T>} work
 */
export function whileRunning(one, other, work) {
  return Connection.to(one, (toOne) =>
    Connection.to(other, (toOther) =>
      work([
        { server: one, connection: toOne },
        { server: other, connection: toOther },
      ]),
    ),
  );
}

/**
 * @param {Server[]} servers
 * @param {Search[][]} searches For each server, one a round.
 */
export async function measureStarts(servers, searches) {
  const samples = await interleave(
    STARTS,
    servers.map((server, at) => (round) => {
      const { query, isAnswer } = searches[at][round];
      const started = performance.now();
      return Connection.to(server, async (connection) => {
        const found = await server.search(connection, query);
        const milliseconds = performance.now() - started;
        assert(found.some(isAnswer), `The first search must find its fact: ${query}`);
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
 * @param {Search[][]} searches For each server, one a round.
 */
export async function measureSearches(running, searches) {
  const samples = await interleave(
    CALLS,
    running.map(({ server, connection }, at) => async (round) => {
      const { query, isAnswer } = searches[at][round];
      const { value, milliseconds } = await timed(() => server.search(connection, query));
      return { milliseconds, isFound: value.some(isAnswer) };
    }),
  );
  return {
    milliseconds: samples.map((own) => own.map((sample) => sample.milliseconds)),
    found: samples.map((own) => own.filter((sample) => sample.isFound).length),
  };
}

/**
 * A contender that stores one of `facts` a round, and gives the milliseconds that it took.
 * @param {Running} running
 * @param {string[]} facts
 * @returns {(round: number) => Promise<number>}
 */
export function storing({ server, connection }, facts) {
  return async (round) => (await timed(() => server.store(connection, facts[round]))).milliseconds;
}
