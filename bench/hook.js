// A conversation's hooks on a large journal and on many facts, beside the start of the reference memory server.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { AGENT, Connection } from "./lib/connection.js";
import { Corpus } from "./lib/corpus.js";
import { interleave, timed } from "./lib/measure.js";
import { PEER, peerHolding } from "./lib/peer.js";
import { comparing } from "./lib/report.js";
import { CLI, Vault } from "./lib/vault.js";

const MEMORIES = 100_000;
const FACTS_BESIDE_THE_JOURNAL = 1000;
const SENTENCES_OF_A_LONG_PROMPT = 12;
const ROUNDS = { warmUp: 2, measured: 30 };

/** @type {import("./main.js").Benchmark} */
export async function hook({ folder }) {
  const corpus = new Corpus();
  const [journal, few] = [new Vault(join(folder, "journal")), corpus.facts(FACTS_BESIDE_THE_JOURNAL)];
  journal.fill(few.map((fact) => fact.text));
  journal.fillJournal(corpus.facts(MEMORIES).map((fact) => fact.text));
  journal.cli("agents", "grant", AGENT, "delegated-candidate", "--journal");
  const [large, many] = [new Vault(join(folder, "facts")), corpus.facts(MEMORIES)];
  large.fill(many.map((fact) => fact.text));
  const peer = await peerHolding(folder, [few[0].text]);

  /**
   * @param {Vault} vault
   * @param {Record<string, string>} event
   */
  function call(vault, event) {
    const input = JSON.stringify({ session_id: "bench", cwd: vault.checkout, ...event });
    return timed(() => Promise.resolve(execFileSync(CLI, ["--home", vault.home, "hook", AGENT], { input })));
  }
  let answered = 0;
  /**
   * @param {Vault} vault
   * @param {import("./lib/corpus.js").Fact[]} facts
   */
  async function ask(vault, facts) {
    const fact = corpus.pick(facts);
    const event = { hook_event_name: "UserPromptSubmit", prompt: corpus.question(fact) };
    const { value, milliseconds } = await call(vault, event);
    answered += Number(value.includes(fact.text));
    return milliseconds;
  }
  const prose = (/** @type {number} */ sentences) =>
    corpus
      .facts(sentences)
      .map((fact) => fact.text)
      .join(" ");
  const [start, prompt, reply, onFacts, long, peerStart] = await interleave(ROUNDS, [
    async (round) =>
      (await call(journal, { hook_event_name: "SessionStart", session_id: `start ${round}` })).milliseconds,
    () => ask(journal, few),
    async () =>
      (await call(journal, { hook_event_name: "Stop", last_assistant_message: prose(1) })).milliseconds,
    () => ask(large, many),
    async () =>
      (await call(large, { hook_event_name: "UserPromptSubmit", prompt: prose(SENTENCES_OF_A_LONG_PROMPT) }))
        .milliseconds,
    async () => {
      const started = performance.now();
      return Connection.to(peer, () => Promise.resolve(performance.now() - started));
    },
  ]);
  const asked = 2 * (ROUNDS.warmUp + ROUNDS.measured);
  assert(answered >= 0.85 * asked, `The hook recalled only ${answered} of ${asked} facts`);
  const [compared, ofAPrompt] = [comparing(10), comparing(15)];
  return {
    title: `Hooks with ${MEMORIES.toLocaleString("en")} memories: median (95th percentile)`,
    header: ["Hook", "Vouchsafe", "Peer's start", "Times better", "Target"],
    rows: [
      ofAPrompt("Facts: a prompt", "ms", [onFacts, peerStart]),
      ofAPrompt("Facts: a prompt of 240 words", "ms", [long, peerStart]),
      compared("Journal: a conversation starts", "ms", [start, peerStart]),
      ofAPrompt("Journal: a prompt, which is recorded too", "ms", [prompt, peerStart]),
      compared("Journal: a turn ends, and its reply is recorded", "ms", [reply, peerStart]),
    ],
    notes: [
      `From starting the process until it exits. The peer is ${PEER}, until its handshake ends.`,
      `The journal's vault also has ${FACTS_BESIDE_THE_JOURNAL.toLocaleString("en")} facts. No model runs.`,
      `The fact asked about was given for ${answered} of ${asked} prompts.`,
    ],
  };
}
