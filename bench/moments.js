// What hooks put before the model, on a labelled vault that the caller supplies: a folder with
// facts.jsonl, of rows {source_ref, fact, memory_type}; cues.jsonl, of rows {source_ref, cues}; and
// prompts.jsonl, of rows {query, relevant, harmless}, whose lists hold source_refs.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseJson } from "../scripts/lib/json.js";
import { AGENT, Connection } from "./lib/connection.js";
import { mean, rowsOf, WITH_MODEL } from "./lib/sets.js";
import { CLI, Vault } from "./lib/vault.js";

/** @typedef {{ source_ref: string, fact: string }} Fact */
/** @typedef {{ query: string, relevant: string[], harmless: string[] }} Prompt */
/** @typedef {Prompt & { start: string, told: string }} Outcome */

/** @type {import("./main.js").Benchmark} */
export async function moments({ folder, sets }) {
  if (!sets || !existsSync(join(sets, "prompts.jsonl"))) return undefined;
  const facts = /** @type {Fact[]} */ (rowsOf(join(sets, "facts.jsonl")));
  const cues = /** @type {{ source_ref: string }[]} */ (rowsOf(join(sets, "cues.jsonl")));
  const prompts = /** @type {Prompt[]} */ (rowsOf(join(sets, "prompts.jsonl")));
  /** @type {string[][]} */
  const rows = [];
  for (const [name, extras] of Object.entries({ "no cues": [], cues })) {
    const vault = new Vault(join(folder, name));
    vault.fillWith(
      facts.map((fact) => ({ ...fact, ...extras.find((it) => it.source_ref === fact.source_ref) })),
    );
    const measure = (/** @type {string} */ setting) => {
      const outcomes = prompts.map((prompt, at) => converse(vault, `${setting} ${at}`, prompt));
      rows.push([setting, "held out", ...figures(facts, outcomes.filter(isHeldOut))]);
      rows.push([setting, "all", ...figures(facts, outcomes)]);
      return Promise.resolve();
    };
    await measure(`No model, ${name}`);
    if (!WITH_MODEL) continue;
    try {
      await vault.embed();
      // A connected agent keeps the model loaded.
      await Connection.to(vault.bridge(), () => measure(`Model, ${name}`));
    } finally {
      await vault.stop();
    }
  }
  return {
    title: `What ${prompts.length} prompts get from ${facts.length} facts, each in a new conversation`,
    header: ["Setting", "Prompts", "Recall", "Precision", "Noise", "Characters a prompt"],
    rows,
    notes: [
      "Recall counts the starting pack. The other figures are of what comes with the prompt.",
      "Noise is the share of prompts that need nothing but get something.",
      "A prompt is held out if the first byte of its SHA-256 is odd. MODEL=none leaves the model out.",
    ],
  };
}

/** @param {Prompt} prompt */
function isHeldOut({ query }) {
  return createHash("sha256").update(query).digest()[0] % 2 === 1;
}

/**
 * @param {Vault} vault
 * @param {string} session_id
 * @param {Prompt} prompt
 * @returns {Outcome}
 */
function converse(vault, session_id, prompt) {
  const hook = (/** @type {Record<string, string>} */ event) => {
    const input = JSON.stringify({ session_id, cwd: vault.checkout, ...event });
    const output = execFileSync(CLI, ["--home", vault.home, "hook", AGENT], { input, encoding: "utf8" });
    const answer = /** @type {{ hookSpecificOutput?: { additionalContext?: string } }} */ (
      parseJson(output.trim() || "{}")
    );
    return answer.hookSpecificOutput?.additionalContext ?? "";
  };
  const start = hook({ hook_event_name: "SessionStart", source: "startup" });
  return { ...prompt, start, told: hook({ hook_event_name: "UserPromptSubmit", prompt: prompt.query }) };
}

/**
 * @param {Fact[]} facts
 * @param {Outcome[]} outcomes
 */
function figures(facts, outcomes) {
  const refs = (/** @type {string} */ text) =>
    facts.filter(({ fact }) => text.includes(fact)).map((fact) => fact.source_ref);
  const found = outcomes
    .filter(({ relevant }) => relevant.length > 0)
    .map(
      ({ relevant, start, told }) =>
        refs(start + told).filter((ref) => relevant.includes(ref)).length / relevant.length,
    );
  const fitting = outcomes.flatMap(({ relevant, harmless, told }) =>
    refs(told).map((ref) => Number(relevant.includes(ref) || harmless.includes(ref))),
  );
  const noisy = outcomes
    .filter(({ relevant }) => relevant.length === 0)
    .map(({ told }) => Number(told !== ""));
  const characters = mean(outcomes.map(({ told }) => told.length));
  return [
    ...[found, fitting, noisy].map((shares) => mean(shares)?.toFixed(2) ?? "-"),
    characters?.toFixed(0) ?? "-",
  ];
}
