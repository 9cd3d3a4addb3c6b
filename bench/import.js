// Whether importing takes linear time and constant memory, while a bridge reads and writes.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseJson } from "../scripts/lib/json.js";
import { Connection } from "./lib/connection.js";
import { Corpus } from "./lib/corpus.js";
import { measured, percentile, SAMPLE_MILLISECONDS, timed } from "./lib/measure.js";
import { summary, verdict } from "./lib/report.js";
import { CLI, Vault } from "./lib/vault.js";

const LARGE = Number(process.env.BENCH_FACTS ?? 100_000);
const SMALL = LARGE / 10;
const MAX_RATIO = 12;
const PAUSE_MILLISECONDS = 250;

/** @type {Record<string, (facts: string[]) => string>} */
const FORMATS = {
  jsonl: (facts) => facts.map((fact) => JSON.stringify({ fact })).join("\n"),
  json: (facts) => JSON.stringify({ results: facts.map((memory) => ({ memory })) }),
  csv: (facts) => ["fact,topic", ...facts.map((fact) => `"${fact}",notes`)].join("\n"),
  yaml: (facts) => facts.map((fact) => `- fact: ${JSON.stringify(fact)}`).join("\n"),
  md: (facts) => ["# Rules", ...facts.map((fact) => `- ${fact}`)].join("\n"),
};

/** @type {import("./main.js").Benchmark} */
export async function importing({ folder }) {
  const corpus = new Corpus();
  const facts = corpus.facts(LARGE).map((fact) => fact.text);
  const write = (/** @type {string} */ format, /** @type {number} */ count) => {
    const file = join(folder, `${count}.${format}`);
    writeFileSync(file, FORMATS[format](facts.slice(0, count)));
    return file;
  };

  /** @type {Awaited<ReturnType<typeof besideABridge>>[]} */
  const runs = [];
  for (const [index, count] of [SMALL, LARGE, SMALL, SMALL].entries()) {
    runs.push(
      await besideABridge(new Vault(join(folder, `run-${index}`)), write("jsonl", count), count, corpus),
    );
  }
  const [large] = runs.splice(1, 1);
  const small = runs.toSorted((one, other) => one.seconds - other.seconds)[1];
  const ratio = large.seconds / small.seconds;
  const both = (/** @type {(run: typeof large) => string} */ figure) => [small, large].map(figure);
  const rows = [
    [
      "Import JSONL",
      ...both((run) => summary([run.seconds], "s")),
      verdict(`${ratio.toFixed(1)} times, at most ${MAX_RATIO}`, ratio <= MAX_RATIO),
    ],
    ["Peak memory", ...both((run) => summary([run.megabytes], "MB")), ""],
    ["A search meanwhile", ...both((run) => summary(run.searches, "ms")), ""],
    ["A store meanwhile", ...both((run) => summary(run.stores, "ms")), ""],
    ["The slowest store", ...both((run) => summary([percentile(run.stores, 100)], "ms")), ""],
  ];

  const empty = new Vault(join(folder, "previews"));
  for (const format of Object.keys(FORMATS)) {
    const cells = [];
    for (const count of [SMALL, LARGE]) {
      const { seconds, megabytes } = await run(empty, count, "--dry-run", write(format, count));
      cells.push(`${summary([seconds], "s")}, ${summary([megabytes], "MB")}`);
    }
    rows.push([`Preview .${format}`, ...cells, ""]);
  }
  return {
    title: "Import",
    header: ["Measure", ...[SMALL, LARGE].map((count) => `${count.toLocaleString("en")} facts`), "Target"],
    rows,
    notes: [
      "Into an empty vault, with `--approve`. The smaller import is the median of three.",
      `One bridge searches and stores throughout, pausing ${PAUSE_MILLISECONDS} ms between rounds: median (95th percentile).`,
      `Memory is the resident size, sampled every ${SAMPLE_MILLISECONDS} ms. It includes SQLite's cache, of up to 16 MB.`,
    ],
  };
}

/**
 * @param {Vault} vault
 * @param {string} file
 * @param {number} count
 * @param {Corpus} corpus
 */
function besideABridge(vault, file, count, corpus) {
  const bridge = vault.bridge();
  return Connection.to(bridge, async (connection) => {
    const [searches, stores] = /** @type {number[][]} */ ([[], []]);
    const imported = run(vault, count, "--approve", file);
    const ended = imported.then(() => true);
    do {
      const [fact] = corpus.facts(1);
      searches.push(
        (await timed(() => bridge.search(connection, fact.contentWords.slice(0, 3).join(" ")))).milliseconds,
      );
      stores.push((await timed(() => bridge.store(connection, fact.text))).milliseconds);
    } while (!(await Promise.race([ended, sleep(PAUSE_MILLISECONDS, false)])));
    return { ...(await imported), searches, stores };
  });
}

/**
 * @param {Vault} vault
 * @param {number} count How many facts must be new.
 * @param {string[]} args
 */
async function run(vault, count, ...args) {
  const { output, ...cost } = await measured(CLI, [
    "--home",
    vault.home,
    "--json",
    "import",
    "--project-id",
    vault.checkout,
    ...args,
  ]);
  assert.equal(/** @type {{ imported: number }} */ (parseJson(output)).imported, count);
  return cost;
}
