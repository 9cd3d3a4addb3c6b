// Whether reading past conversations costs little more than parsing them, and nothing the second time.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseJson } from "../scripts/lib/json.js";
import { Corpus } from "./lib/corpus.js";
import { interleave, measured, percentile, timed } from "./lib/measure.js";
import { beside, summary, verdict } from "./lib/report.js";
import { CLI, Vault } from "./lib/vault.js";

const BYTES = Number(process.env.BENCH_MEGABYTES ?? 1000) * 1e6;
const TURNS_A_CONVERSATION = 20;
const CALLS_A_TURN = 15;
const PROJECTS = 8;
const MAX_RATIO = 3;
const MAX_MEGABYTES = 100;

/** @type {import("./main.js").Benchmark} */
export async function history({ folder }) {
  const transcripts = join(folder, "transcripts");
  const { files, turns } = write(transcripts);
  /** @type {Awaited<ReturnType<typeof run>>[][]} */
  const runs = [];
  const [ours, parsing] = await interleave({ warmUp: 0, measured: 3 }, [
    async (round) => {
      const vault = new Vault(join(folder, `run-${round}`));
      const [preview, first] = [await run(vault, transcripts, "--dry-run"), await run(vault, transcripts)];
      const second = await run(vault, transcripts);
      assert.deepEqual([preview.episodes, first.episodes, second.episodes], [2 * turns, 2 * turns, 0]);
      runs.push([preview, first, second]);
      return first.seconds;
    },
    async () => (await timed(() => Promise.resolve(files).then(parse))).milliseconds / 1000,
  ]);
  const [previews, seconds] = [0, 2].map((which) => runs.map((round) => round[which].seconds));
  const megabytes = Math.max(...runs.flat().map((run) => run.megabytes));
  const isSmall = megabytes < MAX_MEGABYTES;
  return {
    title: "Past conversations",
    header: ["Measure", "Vouchsafe", "Parsing the JSON", "Ratio", "Target"],
    rows: [
      beside("Import", "s", [ours, parsing], MAX_RATIO),
      beside("Preview", "s", [previews, parsing]),
      ["Import again", summary(seconds, "s"), "", "", verdict("under 1 s", percentile(seconds, 50) < 1)],
      ["Peak memory", summary([megabytes], "MB"), "", "", verdict(`under ${MAX_MEGABYTES} MB`, isSmall)],
    ],
    notes: [
      `${BYTES / 1e6} MB of generated transcripts in ${files.length} files, half Claude Code's and half Codex's, with ${turns} turns of ${CALLS_A_TURN} tool calls each. They give ${2 * turns} episodes.`,
      "The peer is Node's `JSON.parse` on each line of the same files, which are in the system's cache. Median (95th percentile) of three.",
    ],
  };
}

/** @param {string[]} files */
function parse(files) {
  for (const file of files) for (const line of readFileSync(file, "utf8").split("\n")) parseJson(line);
}

/** @typedef {{ prompt: string, outputs: string[], reply: string }} Turn */

/** @param {string} folder */
function write(folder) {
  const corpus = new Corpus();
  const sentences = (/** @type {number} */ count) => corpus.facts(count).map((fact) => fact.text);
  // Like source code, tool output is full of what JSON has to escape.
  const code = sentences(4000).map((line, number) => `${number}\t    log("${line}");`);
  const output = (/** @type {number} */ call) =>
    code.slice(call % 3000, (call % 3000) + 2 ** (call % 9)).join("\n");
  mkdirSync(folder);
  const files = [];
  let [bytes, turns, second] = [0, 0, 0];
  const now = () => new Date(Date.UTC(2025, 0) + 10_000 * second++).toISOString();
  while (bytes < BYTES) {
    const conversation = Array.from({ length: TURNS_A_CONVERSATION }, () => ({
      prompt: sentences(2).join(" "),
      outputs: Array.from({ length: CALLS_A_TURN }, (_, call) => output(turns * 31 + call)),
      reply: sentences(12).join(" "),
    }));
    const records = (files.length % 2 ? codex : claudeCode)(
      conversation,
      `/gone/${files.length % PROJECTS}`,
      now,
    );
    const lines = records.map((record) => JSON.stringify(record)).join("\n");
    files.push(join(folder, `${files.length}.jsonl`));
    writeFileSync(files[files.length - 1], lines);
    bytes += Buffer.byteLength(lines);
    turns += TURNS_A_CONVERSATION;
  }
  return { files, turns };
}

/** @type {(turns: Turn[], cwd: string, now: () => string) => object[]} */
function claudeCode(turns, cwd, now) {
  const sessionId = randomUUID();
  /** @type {(type: string, content: unknown, stop_reason?: string) => object} */
  const record = (type, content, stop_reason) => ({
    parentUuid: randomUUID(),
    isSidechain: false,
    type,
    message: { id: randomUUID(), role: type, content, stop_reason },
    uuid: randomUUID(),
    timestamp: now(),
    cwd,
    sessionId,
  });
  return turns.flatMap(({ prompt, outputs, reply }) => [
    record("user", prompt),
    ...outputs.flatMap((stdout) => [
      record("assistant", [{ type: "text", text: "Let me look at that." }], "tool_use"),
      record("assistant", [{ type: "tool_use", name: "Bash", input: { command: "cat a.js" } }], "tool_use"),
      { ...record("user", [{ type: "tool_result", content: stdout }]), toolUseResult: { stdout } },
    ]),
    record("assistant", [{ type: "text", text: reply }], "end_turn"),
  ]);
}

/** @type {typeof claudeCode} */
function codex(turns, cwd, now) {
  /** @type {(type: string) => (payload: object) => object} */
  const record = (type) => (payload) => ({ timestamp: now(), type, payload });
  const [event, item] = [record("event_msg"), record("response_item")];
  return [
    record("session_meta")({ id: randomUUID(), cwd, source: "cli" }),
    ...turns.flatMap(({ prompt, outputs, reply }) => [
      event({ type: "task_started", turn_id: randomUUID() }),
      item({ type: "message", role: "user", content: [{ type: "input_text", text: prompt }] }),
      event({ type: "user_message", message: prompt }),
      ...outputs.flatMap((output) => [
        item({ type: "function_call", name: "exec_command", arguments: '{"cmd":"cat a.js"}' }),
        event({ type: "exec_command_end", aggregated_output: output }),
        item({ type: "function_call_output", output }),
      ]),
      item({ type: "message", role: "assistant", content: [{ type: "output_text", text: reply }] }),
      event({ type: "task_complete", last_agent_message: reply }),
    ]),
  ];
}

/**
 * @param {Vault} vault
 * @param {string[]} args
 */
async function run(vault, ...args) {
  const { output, ...cost } = await measured(CLI, [
    "--home",
    vault.home,
    "--json",
    "history",
    "import",
    ...args,
  ]);
  return { ...cost, episodes: /** @type {{ episodes: number }} */ (parseJson(output)).episodes };
}
