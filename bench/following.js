// What it costs that facts follow their rule files, beside the same facts with no file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Connection } from "./lib/connection.js";
import { Corpus } from "./lib/corpus.js";
import { interleave, timed } from "./lib/measure.js";
import { beside } from "./lib/report.js";
import { CLI, Vault } from "./lib/vault.js";

const FACTS = 1000;
const FILES = 10;
const AT_MOST = 1.5;
/** A younger file is read each time, as it could change and keep its stamp. */
const SETTLE_MILLISECONDS = 2500;

/** @type {import("./main.js").Benchmark} */
export async function following({ folder }) {
  const corpus = new Corpus();
  const facts = corpus.facts(FACTS);
  // No agent loads the second vault's files, so its facts are of their own.
  const vaults = [".claude/rules/N.md", "docs/rules-N.md"].map((name, at) => {
    const vault = new Vault(join(folder, String(at)));
    for (let part = 0; part < FILES; part++) {
      const file = join(vault.checkout, name.replace("N", String(part)));
      const rules = facts.filter((_, index) => index % FILES === part).map(({ text }) => `- ${text}\n`);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, `# Rules\n\n${rules.join("")}`);
      vault.import(file);
    }
    return vault;
  });
  const tied = vaults.map((vault) =>
    /** @type {object[]} */ (vault.cli("list")).filter((it) => "said_in" in it),
  );
  assert.deepEqual(
    tied.map(({ length }) => length),
    [FACTS, 0],
  );
  await sleep(SETTLE_MILLISECONDS);

  const questions = Array.from({ length: 320 }, () => corpus.question(corpus.pick(facts)));
  const [one, other] = vaults.map((vault) => vault.bridge());
  const searches = await Connection.to(one, (first) =>
    Connection.to(other, (second) =>
      interleave(
        { warmUp: 20, measured: 300 },
        [first, second].map(
          (open) => async (round) => (await timed(() => one.search(open, questions[round]))).milliseconds,
        ),
      ),
    ),
  );
  const hooks = (/** @type {string} */ hook_event_name) =>
    interleave(
      { warmUp: 3, measured: 40 },
      vaults.map(({ home, checkout: cwd }) => async (round) => {
        const session_id = `${hook_event_name} ${round}`;
        const input = JSON.stringify({ hook_event_name, session_id, cwd, prompt: questions[round] });
        const run = () =>
          Promise.resolve(execFileSync(CLI, ["--home", home, "hook", "claude-code"], { input }));
        return (await timed(run)).milliseconds;
      }),
    );
  return {
    title: `${FACTS.toLocaleString("en")} facts that follow ${FILES} rule files: median (95th percentile)`,
    header: ["Measure", "Following", "Of their own", "Ratio", "Target"],
    rows: [
      beside("A search", "ms", searches, AT_MOST),
      beside("A conversation starts", "ms", await hooks("SessionStart"), AT_MOST),
      beside("A prompt", "ms", await hooks("UserPromptSubmit"), AT_MOST),
    ],
    notes: ["A hook of Claude Code, which loads the rule files itself, is timed until its process exits."],
  };
}
