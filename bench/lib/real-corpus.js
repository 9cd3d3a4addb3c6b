// Real sentences and questions, from the labelled sets that the caller supplies.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { rowsOf } from "./sets.js";

/** @typedef {import("./calls.js").Search} Search */

/**
 * Long ones, since a short word such as "gone" also finds forms that do not hold it.
 * @param {string} text
 */
const wordsOf = (text) => text.toLowerCase().match(/\p{L}{6,}/gu) ?? [];

/**
 * Evenly spread, so that each set has its share.
 * @template T
 * @param {T[]} items
 * @param {number} count
 */
function some(items, count) {
  return Array.from({ length: count }, (_, at) => items[Math.floor((at * items.length) / count)]);
}

/**
 * The sets have fewer sentences than a vault of `size`, so they recur, with a number behind them.
 * @param {string} folder
 * @param {{ size: number, rounds: number }} wanted
 * @returns {{ texts: string[], newFacts: string[], keywords: Search[], questions: Search[] }}
 */
export function realCorpus(folder, { size, rounds }) {
  const sets = readdirSync(folder).map((name) => {
    const rows = (/** @type {string} */ file) => rowsOf(join(folder, name, file));
    const facts = /** @type {{ fact: string, source_ref: string }[]} */ (rows("facts.jsonl"));
    const queries = /** @type {{ query: string, relevant: string[] }[]} */ (rows("queries.jsonl"));
    const byRef = new Map(facts.map(({ source_ref, fact }) => [source_ref, fact]));
    const questions = queries.map(({ query, relevant }) => ({
      query,
      isAnswer: (/** @type {string} */ text) =>
        relevant.some((ref) => text.startsWith(String(byRef.get(ref)))),
    }));
    return { sentences: facts.map(({ fact }) => fact), questions };
  });
  const all = [...new Set(sets.flatMap(({ sentences }) => sentences))];
  const newFacts = new Set(some(all, rounds));
  const kept = all.filter((sentence) => !newFacts.has(sentence));

  const lowered = kept.map((sentence) => sentence.toLowerCase());
  const holders = (/** @type {string} */ word) => lowered.filter((text) => text.includes(word)).length;
  const keywords = some(
    kept.filter((sentence) => wordsOf(sentence).length >= 6),
    rounds,
  ).map((sentence) => {
    const counted = wordsOf(sentence).map((word) => ({ word, holders: holders(word) }));
    const [{ word }] = counted.sort((one, other) => one.holders - other.holders);
    // Another form of the word will do.
    const start = word.slice(0, 3);
    return { query: word, isAnswer: (/** @type {string} */ text) => text.toLowerCase().includes(start) };
  });

  const texts = Array.from({ length: size }, (_, at) => {
    const time = Math.floor(at / kept.length) + 1;
    return kept[at % kept.length] + (time > 1 ? ` (${time})` : "");
  });
  const questions = some(
    sets.flatMap((set) => set.questions),
    rounds,
  );
  return { texts, newFacts: [...newFacts], keywords, questions };
}
