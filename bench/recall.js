// How often the bridge finds the right facts, on retrieval sets that the caller supplies, and how
// often it finds something for a question that the set has no bearing on.
//
// A set is a folder with facts.jsonl, of rows {source_ref, fact}, and queries.jsonl, of rows
// {query, relevant}, where `relevant` lists source_refs. Each goes in a vault of its own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { releaseProgram } from "../scripts/lib/build.js";
import { parseJson } from "../scripts/lib/json.js";
import { Connection } from "./lib/connection.js";
import { offTopic, scriptOf } from "./lib/off-topic.js";
import { mean, rowsOf, WITH_MODEL } from "./lib/sets.js";
import { Vault } from "./lib/vault.js";

/** @typedef {{ source_ref: string, fact: string }} Fact */
/** @typedef {{ query: string, relevant: string[] }} Query */
/** @typedef {{ name: string, folder: string, facts: Fact[], queries: Query[] }} RetrievalSet */
/** @typedef {{ recall: number[], offTopic: number[], foreign: number[] }} Samples One for each question. */
/** @typedef {{ facts: number, plain: number[], keywords: Samples, model: Samples }} Score */

const TOP_K = 10;
/** So that the budget never cuts the list short. */
const MAX_BYTES = 200_000;
const FOREIGN_QUESTIONS = 100;

/** @type {import("./main.js").Benchmark} */
export async function recall({ folder, sets: parent }) {
  const sets = parent ? setsIn(parent) : [];
  if (sets.length === 0) return undefined;
  /** @type {Map<string, Score>} */
  const scores = new Map();
  for (const set of sets) {
    const name = set.name.replace(/-\d+$/, " (pooled)");
    const score = scores.get(name) ?? { facts: 0, plain: [], keywords: noSamples(), model: noSamples() };
    scores.set(name, score);
    await addScore(score, set, foreignQuestions(set, sets), new Vault(join(folder, set.name)));
  }
  return {
    title: `Recall@${TOP_K} through the bridge, and unrelated questions that get a hit`,
    header: ["Set", "Facts", "Queries", "FTS5", "No model", "Model", "Off topic", "From other sets"],
    rows: [...scores].map(([name, { facts, plain, keywords, model }]) => [
      name,
      String(facts),
      String(plain.length),
      ...[plain, keywords.recall, model.recall].map((shares) => mean(shares)?.toFixed(3) ?? "-"),
      [keywords, model].map((samples) => percent(samples.offTopic)).join(" / "),
      [keywords, model].map((samples) => percent(samples.foreign)).join(" / "),
    ]),
    notes: [
      "Recall is the share of a query's relevant facts that are returned, averaged over the queries.",
      "FTS5 is SQLite's as it comes: unicode61, the query's words joined by OR, ranked by BM25.",
      "The last two columns are without / with the model. MODEL=none leaves the model out.",
      "Sets whose names differ only in a final number are pooled.",
    ],
  };
}

/** @returns {Samples} */
function noSamples() {
  return { recall: [], offTopic: [], foreign: [] };
}

/** @param {number[]} values */
function percent(values) {
  const share = mean(values);
  return share === undefined ? "-" : `${Math.round(share * 100)}%`;
}

/**
 * @param {string} parent
 * @returns {RetrievalSet[]}
 */
function setsIn(parent) {
  const names = readdirSync(parent).filter((name) => existsSync(join(parent, name, "queries.jsonl")));
  return names.sort().map((name) => {
    const folder = join(parent, name);
    const facts = /** @type {Fact[]} */ (rowsOf(join(folder, "facts.jsonl")));
    return { name, folder, facts, queries: /** @type {Query[]} */ (rowsOf(join(folder, "queries.jsonl"))) };
  });
}

/**
 * Questions in the script of a set's facts, spread over the sets that share no source with it.
 * @param {RetrievalSet} set
 * @param {RetrievalSet[]} sets
 */
function foreignQuestions(set, sets) {
  const sources = new Set(set.facts.map((fact) => fact.source_ref));
  const script = scriptOf(set.facts.map((fact) => fact.fact));
  const questions = sets
    .filter((other) => !other.facts.some((fact) => sources.has(fact.source_ref)))
    .map((other) => other.queries.map(({ query }) => query))
    .filter((queries) => scriptOf(queries) === script)
    .flat();
  return questions.filter((_, at) => at % Math.ceil(questions.length / FOREIGN_QUESTIONS) === 0);
}

/**
 * @param {Score} score
 * @param {RetrievalSet} set
 * @param {string[]} foreign
 * @param {Vault} vault
 */
async function addScore(score, set, foreign, vault) {
  score.facts += vault.import(join(set.folder, "facts.jsonl"));
  score.plain.push(...plainRecall(set));
  await ask(vault, set, foreign, score.keywords);
  if (!WITH_MODEL) return;
  try {
    await vault.embed();
    await ask(vault, set, foreign, score.model, { retrieval_mode_kind: "HYBRID" });
  } finally {
    await vault.stop();
  }
}

/**
 * @param {Vault} vault
 * @param {RetrievalSet} set
 * @param {string[]} foreign
 * @param {Samples} samples
 * @param {Record<string, string>} [mode] Naming one makes the bridge say if it lacked the model.
 */
function ask(vault, set, foreign, samples, mode) {
  return Connection.to(vault.bridge(), async (connection) => {
    const sourcesFor = async (/** @type {string} */ query) => {
      const search = { query, top_k: TOP_K, max_bytes: MAX_BYTES, ...mode };
      const answer = /** @type {import("./lib/vault.js").Answer} */ (
        await connection.call("memory_search", search)
      );
      assert.equal(answer.status, "OK", query);
      return answer.results.map((record) => record.source_ref);
    };
    const isAnswered = async (/** @type {string} */ query) => Number((await sourcesFor(query)).length > 0);
    for (const query of set.queries) samples.recall.push(shareFound(query, await sourcesFor(query.query)));
    for (const query of foreign) samples.foreign.push(await isAnswered(query));
    for (const query of offTopic(scriptOf(set.queries.map(({ query }) => query)))) {
      samples.offTopic.push(await isAnswered(query));
    }
  });
}

/** @param {RetrievalSet} set */
function plainRecall({ facts, queries }) {
  const input = JSON.stringify({
    facts: facts.map(({ fact }) => fact),
    queries: queries.map(({ query }) => query),
    top_k: TOP_K,
  });
  const output = execFileSync(releaseProgram(join("examples", "plain_fts")), { input, encoding: "utf8" });
  const answers = /** @type {number[][]} */ (parseJson(output));
  const sources = answers.map((positions) => positions.map((position) => facts[position].source_ref));
  return queries.map((query, at) => shareFound(query, sources[at]));
}

/**
 * @param {Query} query
 * @param {(string | undefined)[]} found
 */
function shareFound({ relevant }, found) {
  return relevant.filter((source) => found.includes(source)).length / relevant.length;
}
