// How often the bridge finds the right facts, on retrieval sets that the caller supplies.
//
// A set is a folder with facts.jsonl, of rows {source_ref, fact}, and queries.jsonl, of rows
// {query, relevant}, where `relevant` lists source_refs. Each goes in a vault of its own.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseJson } from "../scripts/lib/json.js";
import { Connection } from "./lib/connection.js";
import { timed } from "./lib/measure.js";
import { summary } from "./lib/report.js";
import { Vault } from "./lib/vault.js";

/** @typedef {{ query: string, relevant: string[] }} Query */
/** @typedef {{ facts: number, recalls: number[], milliseconds: number[] }} Score */

const TOP_K = 10;
/** So that the budget never cuts the list short. */
const MAX_BYTES = 200_000;

/** @type {import("./main.js").Benchmark} */
export async function recall({ folder, retrievalSets }) {
  if (!retrievalSets) return undefined;
  const sets = readdirSync(retrievalSets).filter((set) =>
    existsSync(join(retrievalSets, set, "queries.jsonl")),
  );
  assert(sets.length > 0, `No folder in ${retrievalSets} holds a queries.jsonl`);

  /** @type {Map<string, Score>} */
  const scores = new Map();
  for (const set of sets.sort()) {
    const name = set.replace(/-\d+$/, " (pooled)");
    const score = scores.get(name) ?? { facts: 0, recalls: [], milliseconds: [] };
    scores.set(name, score);
    await addScore(score, join(retrievalSets, set), new Vault(join(folder, set)));
  }
  return {
    title: "Recall through the bridge",
    header: ["Set", "Facts", "Queries", `Recall@${TOP_K}`, "Search"],
    rows: [...scores].map(([name, { facts, recalls, milliseconds }]) => [
      name,
      String(facts),
      String(recalls.length),
      (recalls.reduce((sum, share) => sum + share) / recalls.length).toFixed(3),
      summary(milliseconds, "ms"),
    ]),
    notes: [
      "Recall is the share of a query's relevant facts that are returned, averaged over the queries.",
      "Sets whose names differ only in a final number are pooled.",
    ],
  };
}

/**
 * @param {Score} score
 * @param {string} set
 * @param {Vault} vault
 */
async function addScore(score, set, vault) {
  score.facts += vault.import(join(set, "facts.jsonl"));
  const lines = readFileSync(join(set, "queries.jsonl"), "utf8")
    .split("\n")
    .filter((line) => line.trim());
  await Connection.to(vault.bridge(), async (connection) => {
    for (const line of lines) {
      const { query, relevant } = /** @type {Query} */ (parseJson(line));
      const search = () => connection.call("memory_search", { query, top_k: TOP_K, max_bytes: MAX_BYTES });
      const { value, milliseconds } = await timed(search);
      const { results } = /** @type {import("./lib/vault.js").Answer} */ (value);
      const found = new Set(results.map((record) => record.source_ref));
      score.recalls.push(relevant.filter((source) => found.has(source)).length / relevant.length);
      score.milliseconds.push(milliseconds);
    }
  });
}
