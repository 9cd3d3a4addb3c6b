// A search among facts that are all tied to the checkout, beside the same facts with no ties.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  CALLS,
  ROUNDS,
  STARTS,
  byKeyword,
  byQuestion,
  measureSearches,
  measureStarts,
  whileRunning,
} from "./lib/calls.js";
import { Corpus } from "./lib/corpus.js";
import { beside } from "./lib/report.js";
import { Vault } from "./lib/vault.js";

const FACTS = 1000;
const TARGET = 1.5;
/** A file that is younger than this is read anew at each look. */
const SETTLE_MILLISECONDS = 2500;

/** @type {import("./main.js").Benchmark} */
export async function ties({ folder }) {
  const corpus = new Corpus();
  const facts = corpus
    .facts(FACTS)
    .map((fact, at) => ({ ...fact, text: `${fact.text} See \`${named(at)}\`.` }));
  const vaults = [new Vault(join(folder, "tied")), new Vault(join(folder, "untied"))];
  writeCode(vaults[0].checkout);
  const tiedCounts = vaults.map((vault) => {
    vault.fillWith(facts.map(({ text }) => ({ fact: text, project_id: vault.checkout })));
    return /** @type {{ ties?: object[] }[]} */ (vault.cli("list")).filter((record) => record.ties).length;
  });
  assert.deepEqual(tiedCounts, [FACTS, 0]);
  await sleep(SETTLE_MILLISECONDS);

  const sought = Array.from({ length: ROUNDS }, () => corpus.pick(facts));
  const [keywords, questions] = [sought.map(byKeyword), sought.map((fact) => byQuestion(fact, corpus))];
  const [tied, untied] = vaults.map((vault) => vault.bridge());
  const starts = await measureStarts([tied, untied], [keywords, keywords]);
  return whileRunning(tied, untied, async (running) => {
    const keyword = await measureSearches(running, [keywords, keywords]);
    const question = await measureSearches(running, [questions, questions]);
    assert.deepEqual(keyword.found, [CALLS.measured, CALLS.measured], "Every keyword must be found");
    assert.equal(question.found[0], question.found[1], "Ties must not change what is found");
    return {
      title: `A search among ${FACTS} tied facts: median (95th percentile)`,
      header: ["Measure", "Tied", "Not tied", "Ratio", "Target"],
      rows: [
        beside("Start to first result", "ms", starts.milliseconds, TARGET),
        beside("Search, a keyword", "ms", keyword.milliseconds, TARGET),
        beside("Search, a question", "ms", question.milliseconds, TARGET),
      ],
      notes: [
        `${STARTS.measured} starts and ${CALLS.measured} calls of each kind, in turns.`,
        "Eight facts in ten name a file of their own, one a script, and one a dependency.",
      ],
    };
  });
}

/** @param {number} at */
function named(at) {
  if (at % 10 === 0) return `npm run task${at}`;
  return at % 10 === 1 ? `library-${at}` : `src/part${at % 50}/file${at}.ts`;
}

/** @param {string} checkout */
function writeCode(checkout) {
  const names = Array.from({ length: FACTS }, (_, at) => named(at));
  const table = (/** @type {string} */ start) =>
    Object.fromEntries(
      names.filter((it) => it.startsWith(start)).map((it) => [it.replace("npm run ", ""), "1"]),
    );
  const manifest = { scripts: table("npm run "), dependencies: table("library-") };
  writeFileSync(join(checkout, "package.json"), JSON.stringify(manifest));
  for (const name of names.filter((it) => it.startsWith("src/"))) {
    mkdirSync(dirname(join(checkout, name)), { recursive: true });
    writeFileSync(join(checkout, name), name);
  }
}
