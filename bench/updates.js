// How often a proposal is shown the fact that it updates, on a labelled vault that the caller
// supplies: a folder with facts.jsonl, and pairs.jsonl of rows {old, new, relation}.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Connection } from "./lib/connection.js";
import { mean, rowsOf, WITH_MODEL } from "./lib/sets.js";
import { Vault } from "./lib/vault.js";

/** @typedef {{ old: string, new: string, relation: "updates" | "same" | "compatible" }} Pair */
/** @typedef {Pair & { guess: string | undefined }} Outcome */

/** @type {import("./main.js").Benchmark} */
export async function updates({ folder, sets }) {
  if (!sets || !existsSync(join(sets, "pairs.jsonl"))) return undefined;
  const pairs = /** @type {Pair[]} */ (rowsOf(join(sets, "pairs.jsonl")));
  /** @type {string[][]} */
  const rows = [];
  for (const setting of WITH_MODEL ? ["No model", "Model"] : ["No model"]) {
    const vault = new Vault(join(folder, setting));
    vault.fillWith(/** @type {object[]} */ (rowsOf(join(sets, "facts.jsonl"))));
    try {
      if (setting === "Model") await vault.embed();
      const outcomes = await Connection.to(vault.bridge(), (connection) => propose(connection, pairs));
      rows.push([setting, "held out", ...figures(outcomes.filter(isHeldOut))]);
      rows.push([setting, "all", ...figures(outcomes)]);
    } finally {
      await vault.stop();
    }
  }
  return {
    title: `What ${pairs.length} proposals are told of the facts near them`,
    header: [
      "Setting",
      "Pairs",
      "Outdated fact shown",
      "Called an update",
      "Others called so",
      "Called the same",
    ],
    rows,
    notes: ["A pair is held out if the first byte of its new fact's SHA-256 is odd."],
  };
}

/**
 * @param {Connection} connection
 * @param {Pair[]} pairs
 */
async function propose(connection, pairs) {
  /** @type {Outcome[]} */
  const outcomes = [];
  for (const pair of pairs) {
    const { related } = /** @type {{ related?: { fact: string, relation: string }[] }} */ (
      await connection.call("memory_store", { fact: pair.new, scope: "GLOBAL_USER" })
    );
    outcomes.push({ ...pair, guess: related?.find(({ fact }) => fact === pair.old)?.relation });
  }
  return outcomes;
}

/** @param {Pair} pair */
function isHeldOut(pair) {
  return createHash("sha256").update(pair.new).digest()[0] % 2 === 1;
}

/** @param {Outcome[]} outcomes */
function figures(outcomes) {
  /**
   * @param {string[]} relations
   * @param {(guess: string | undefined) => boolean} counts
   */
  const share = (relations, counts) => {
    const some = outcomes.filter(({ relation }) => relations.includes(relation));
    return mean(some.map(({ guess }) => Number(counts(guess))))?.toFixed(2) ?? "";
  };
  return [
    share(["updates"], (guess) => guess !== undefined),
    share(["updates"], (guess) => guess === "updates"),
    share(["same", "compatible"], (guess) => guess === "updates"),
    share(["same"], (guess) => guess === "same"),
  ];
}
