// One fact that is confirmed for decades, and one that is replaced again and again.

import assert from "node:assert/strict";
import { join } from "node:path";
import { AGENT, Connection } from "./lib/connection.js";
import { interleave, timed } from "./lib/measure.js";
import { beside } from "./lib/report.js";
import { Vault } from "./lib/vault.js";

/** Daily, for one year and for thirty. */
const CONFIRMATIONS = [365, 10_950];
const REPLACEMENTS = [1000, 10_000];
/** Several times as many as there are between two rollovers. */
const CALLS = { warmUp: 0, measured: 400 };
/** Without it, `add` would take the project of this repository. */
const PERSONAL = ["--scope", "GLOBAL_USER"];
const RUNS = { warmUp: 1, measured: 5 };

/** @type {import("./main.js").Benchmark} */
export async function age({ folder }) {
  return {
    title: "A long history: median (95th percentile)",
    header: ["Measure", "Long", "Short", "Ratio", "Target"],
    rows: [await confirmations(folder), ...(await replacements(folder))],
    notes: [
      `Confirmations: ${CALLS.measured} by a verifier, in turns, after ${CONFIRMATIONS.join(" and after ")}.`,
      `Replacements: ${REPLACEMENTS.join(" and ")} facts on one subject, imported once.`,
    ],
  };
}

/** @param {string} folder */
async function confirmations(folder) {
  const vault = new Vault(join(folder, "confirmed"));
  vault.cli("agents", "grant", AGENT, "verifier");
  const verification = { source_provenance: { source_class: "CURRENT_REPO", source_ref: "README.md" } };
  return Connection.to(vault.bridge(), async (connection) => {
    const sides = [];
    for (const times of CONFIRMATIONS) {
      const added = vault.cli("add", `This is confirmed ${times} times.`, ...PERSONAL);
      const { memory_id } = /** @type {{ memory_id: string }} */ (added);
      let revision = 1;
      const confirm = async () => {
        const call = { memory_id, mode: "REVERIFY", expected_revision: revision++, verification };
        return (await timed(() => connection.call("memory_update", call))).milliseconds;
      };
      while (revision <= times) await confirm();
      sides.unshift(confirm);
    }
    return beside("A confirmation", "ms", await interleave(CALLS, sides), 1.5);
  });
}

/** @param {string} folder */
async function replacements(folder) {
  const seconds = async (/** @type {() => unknown} */ work) =>
    (await timed(() => Promise.resolve(work()))).milliseconds / 1000;
  const [vaults, imports] = [/** @type {Vault[]} */ ([]), /** @type {number[][]} */ ([])];
  for (const count of REPLACEMENTS) {
    const vault = new Vault(join(folder, String(count)));
    const rows = Array.from({ length: count }, (_, n) => ({ fact: `The build is ${n}.`, subject: "build" }));
    imports.unshift([await seconds(() => vault.fillWith(rows))]);
    assert.equal(/** @type {unknown[]} */ (vault.cli("list")).length, 1);
    vaults.unshift(vault);
  }
  const running = (/** @type {(round: number) => string[]} */ words) =>
    interleave(
      RUNS,
      vaults.map((vault) => (/** @type {number} */ round) => seconds(() => vault.cli(...words(round)))),
    );
  const adds = await running((round) => [
    "add",
    `The build is new ${round}.`,
    "--subject",
    "build",
    ...PERSONAL,
  ]);
  return [
    beside("All the replacements", "s", imports, 12),
    beside("One more", "s", adds, 1.5),
    beside("`reindex`", "s", await running(() => ["reindex"]), 12),
  ];
}
