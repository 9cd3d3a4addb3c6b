// An agent and a hook that go on working while the owner's command runs.

import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { AGENT, Connection } from "./connection.js";
import { timed } from "./measure.js";
import { CLI } from "./vault.js";

/** @typedef {import("./vault.js").Vault} Vault */
/** @typedef {{ longest: number, failures: number, calls: number }} Tally */

export const KNOWN_FACT = "The marmot lives in a burrow under the larch.";
const QUESTION = "Where is the burrow that the marmot lives in?";
const PAUSE_MILLISECONDS = 250;

let serial = 0;

/**
 * Runs a command, and gives its seconds and how the others fared.
 * @param {Vault} vault Its agent needs the journal, and {@link KNOWN_FACT}.
 * @param {string[]} command
 * @param {() => unknown} [first] Done just before it, with the agent connected.
 */
export function withBystanders(vault, command, first) {
  const bridge = vault.bridge();
  return Connection.to(bridge, async (connection) => {
    const run = `run ${++serial}:`;
    first?.();
    const state = { isRunning: true };
    const work = timed(() => vault.cliInBackground(...command)).finally(() => (state.isRunning = false));
    const store = () => bridge.store(connection, `Note ${++serial} was written meanwhile.`).then(() => true);
    const search = async () => (await bridge.search(connection, QUESTION)).includes(KNOWN_FACT);
    const [{ milliseconds }, agent, hook] = await Promise.all([
      work,
      repeat(state, [store, search]),
      repeat(state, [() => prompt(vault, run)]),
    ]);
    hook.failures += hook.calls - episodes(vault, run);
    return { seconds: milliseconds / 1000, agent, hook };
  });
}

/**
 * @param {{ isRunning: boolean }} state
 * @param {(() => Promise<boolean>)[]} calls Each says whether it got what it should.
 * @returns {Promise<Tally>}
 */
async function repeat(state, calls) {
  const tally = { longest: 0, failures: 0, calls: 0 };
  do {
    for (const call of calls) {
      const { value, milliseconds } = await timed(() => call().catch(() => false));
      tally.longest = Math.max(tally.longest, milliseconds);
      tally.failures += Number(!value);
      tally.calls += 1;
    }
    await sleep(PAUSE_MILLISECONDS);
  } while (state.isRunning);
  return tally;
}

/**
 * In a new conversation each time, as one is given a fact only once.
 * @param {Vault} vault
 * @param {string} run Marks its episode.
 * @returns {Promise<boolean>}
 */
function prompt({ home, checkout: cwd }, run) {
  const session_id = `conversation ${++serial}`;
  const event = {
    hook_event_name: "UserPromptSubmit",
    session_id,
    cwd,
    prompt: `${QUESTION} (${run}${serial})`,
  };
  return new Promise((resolve) => {
    const hook = execFile(CLI, ["--home", home, "hook", AGENT], (_, out) =>
      resolve(out.includes(KNOWN_FACT)),
    );
    hook.stdin?.end(JSON.stringify(event));
  });
}

/**
 * @param {Vault} vault
 * @param {string} run
 */
function episodes(vault, run) {
  const listed = vault.cli("journal", "list", "--project-id", vault.checkout, "--limit", "10000");
  const all = /** @type {{ journal_kind: string, fact: string }[]} */ (listed);
  return all.filter((it) => it.journal_kind === "episode" && it.fact.includes(run)).length;
}
