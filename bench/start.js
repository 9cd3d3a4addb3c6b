// The starting pack on a large vault, beside the start of the reference memory server.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Connection } from "./lib/connection.js";
import { Corpus } from "./lib/corpus.js";
import { interleave, timed } from "./lib/measure.js";
import { PEER, peerHolding } from "./lib/peer.js";
import { comparing } from "./lib/report.js";
import { CLI, Vault } from "./lib/vault.js";

const FACTS = 100_000;
const PROJECTS = 10;
/** Of the project's facts, its `CLAUDE.md` says this many. */
const LOADED = 200;
const TYPES = ["WORKFLOW_RULE", "PREFERENCE", "PROJECT_LEARNED_FACT", "DECISION_RATIONALE"];
const ROUNDS = { warmUp: 2, measured: 30 };

/** @type {import("./main.js").Benchmark} */
export async function start({ folder }) {
  const vault = new Vault(folder);
  const rows = new Corpus().facts(FACTS).map(({ text }, n) => {
    const [project, memory_type] = [n % (PROJECTS + 1), TYPES[n % TYPES.length]];
    if (project === PROJECTS) return { fact: text, memory_type };
    return { fact: text, memory_type, scope: "PROJECT", project_id: `example.org/team/app${project || ""}` };
  });
  vault.fillWith(rows);
  const peer = await peerHolding(folder, [rows[0].fact]);

  /** @param {string} client */
  async function starting(client) {
    const input = JSON.stringify({
      hook_event_name: "SessionStart",
      session_id: "bench",
      cwd: vault.checkout,
    });
    const args = ["--home", vault.home, "hook", client];
    const done = await timed(() => Promise.resolve(execFileSync(CLI, args, { input, encoding: "utf8" })));
    assert(done.value.length > 5000, "The pack must be full");
    return done;
  }
  const own = rows.filter((row) => row.project_id === "example.org/team/app").map(({ fact }) => fact);
  const { value } = await starting("claude-code");
  const given = own.filter((fact) => value.includes(fact));
  const loaded = [...new Set([...given, ...own])].slice(0, LOADED);
  writeFileSync(join(vault.checkout, "CLAUDE.md"), loaded.map((fact) => `- ${fact}\n`).join(""));
  const again = (await starting("claude-code")).value;
  assert(given.length > 0 && !loaded.some((fact) => again.includes(fact)), "What is loaded must be left out");

  const [plain, withFile, peerStart] = await interleave(ROUNDS, [
    async () => (await starting("codex")).milliseconds,
    async () => (await starting("claude-code")).milliseconds,
    async () => {
      const started = performance.now();
      return Connection.to(peer, () => Promise.resolve(performance.now() - started));
    },
  ]);
  const compared = comparing(10);
  return {
    title: `The starting pack, with ${FACTS.toLocaleString("en")} facts: median (95th percentile)`,
    header: ["Start", "Vouchsafe", "Peer's start", "Times better", "Target"],
    rows: [
      compared("The client has loaded no rule file", "ms", [plain, peerStart]),
      compared(`It has loaded ${LOADED} of the facts`, "ms", [withFile, peerStart]),
    ],
    notes: [
      `From starting the process until it exits. The peer is ${PEER}, until its handshake ends.`,
      `The facts are of ${TYPES.length} types, in ${PROJECTS} projects and Personal.`,
    ],
  };
}
