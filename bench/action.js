// The hook before a tool call on a large vault, beside the start of the reference memory server.

import assert from "node:assert/strict";
import { join } from "node:path";
import { Connection } from "./lib/connection.js";
import { Corpus } from "./lib/corpus.js";
import { Launcher } from "./lib/launcher.js";
import { interleave } from "./lib/measure.js";
import { PEER, peerHolding } from "./lib/peer.js";
import { comparing, summary } from "./lib/report.js";
import { CLI, Vault } from "./lib/vault.js";

const FACTS = 100_000;
/** Of those, these have a command or a path, spread over the projects. */
const TIED = 10_000;
const PROJECTS = 50;
const ROUNDS = { warmUp: 5, measured: 60 };

/** @type {import("./main.js").Benchmark} */
export async function action({ folder }) {
  const vault = new Vault(folder);
  const rows = new Corpus().facts(FACTS).map(({ text }, n) => {
    if (n >= TIED) return { fact: text };
    // Each project has the same triggers, so that every lookup has other projects' to pass over.
    const [project, rule] = [n % PROJECTS, Math.floor(n / PROJECTS)];
    return {
      fact: text,
      project_id: `example.org/team/app${project || ""}`,
      applies_to: rule % 2 ? { paths: [`src/part${rule}/**/*.ts`] } : { commands: [`make task${rule}`] },
      ask_first: rule === 0,
    };
  });
  vault.fillWith(rows);
  const peer = await peerHolding(folder, [rows[0].fact]);
  const launcher = new Launcher();
  const factOf = (/** @type {number} */ rule) => rows[rule * PROJECTS].fact;

  /**
   * @param {string} conversation
   * @param {{ command: string } | { file_path: string }} tool_input
   * @param {string} [wanted] What the answer must hold. Without it, there must be none.
   */
  async function before(conversation, tool_input, wanted) {
    const input = JSON.stringify({
      hook_event_name: "PreToolUse",
      session_id: conversation,
      cwd: vault.checkout,
      tool_name: "command" in tool_input ? "Bash" : "Edit",
      tool_input,
    });
    const args = ["--home", vault.home, "hook", "claude-code"];
    const { output, milliseconds } = await launcher.run({ command: CLI, args, input });
    assert(wanted ? output.includes(wanted) : output === "", `The hook answered: ${output}`);
    return milliseconds;
  }
  const running = (/** @type {string} */ task) => ({ command: `cd api && CI=1 make ${task} 2>&1 | tail -5` });
  const editing = (/** @type {string} */ part) => ({
    file_path: join(vault.checkout, "src", part, "a/b.ts"),
  });

  await before("told", running("task2"), factOf(2));
  const [peerStart, bare, ...ours] = await interleave(ROUNDS, [
    async () => {
      const started = performance.now();
      return Connection.to(peer, () => Promise.resolve(performance.now() - started));
    },
    async () => (await launcher.run({ command: CLI, args: ["--version"], input: "" })).milliseconds,
    () => before("told", running("test")),
    () => before("told", editing("other")),
    () => before("told", running("task2")),
    (round) => before(`command ${round}`, running("task2"), factOf(2)),
    (round) => before(`path ${round}`, editing("part1"), factOf(1)),
    () => before("told", running("task0"), "permissionDecision"),
  ]);
  launcher.close();
  const compared = comparing(40);
  return {
    title: `The hook before a tool call, with ${FACTS.toLocaleString("en")} facts: median (95th percentile)`,
    header: ["Call", "Vouchsafe", "Peer's start", "Times better", "Target"],
    rows: [
      "A command that has no rule",
      "An edit that has no rule",
      "A command whose rule was given before",
      "A command that brings its rule",
      "An edit that brings its rule",
      "A command that asks first",
    ].map((measure, at) => compared(measure, "ms", [ours[at], peerStart])),
    notes: [
      `From starting the process until it exits. The peer is ${PEER}, until its handshake ends.`,
      `${TIED.toLocaleString("en")} facts in ${PROJECTS} projects have a command or a path.`,
      `\`vouchsafe --version\`, timed in the same way, takes ${summary(bare, "ms")}.`,
    ],
  };
}
