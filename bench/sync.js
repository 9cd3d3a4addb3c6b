// Sync between two vaults beside Syncthing between two folders: same texts, on loopback, same run.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Connection } from "./lib/connection.js";
import { Corpus } from "./lib/corpus.js";
import { interleave, timed } from "./lib/measure.js";
import { until } from "./lib/processes.js";
import { comparing, summary, verdict } from "./lib/report.js";
import { SYNCTHING, Syncthing, WATCHER_DELAY_SECONDS } from "./lib/syncthing.js";
import { Vault } from "./lib/vault.js";

const MEMORIES = 10_000;
const MANY_MEMORIES = 100_000;
const RESTRICTED_PROJECTS = 50;
const FILES_IN_A_FOLDER = 100;
const FIRST_SYNCS = 3;
const EDITS = { warmUp: 2, measured: 20 };
const LOOK_EVERY_MILLISECONDS = 2;
const MAX_RECONNECT_BYTES = 50_000;

/** @type {import("./main.js").Benchmark} */
export async function sync({ folder }) {
  if (!SYNCTHING || process.platform !== "linux") {
    console.log("\nSync is measured only on Linux, with Syncthing installed.");
    return undefined;
  }
  const texts = new Corpus().facts(MANY_MEMORIES).map((fact) => fact.text);
  const firstSyncs = /** @type {number[][]} */ ([[], []]);
  let edits = /** @type {number[][]} */ ([]);
  for (let round = 1; round <= FIRST_SYNCS; round++) {
    const [place, some] = [join(folder, String(round)), texts.slice(0, MEMORIES)];
    await withPairedVaults(place, some, (ours, ourTime) =>
      withSyncthings(place, some, async (peers, peerTime) => {
        [ourTime, peerTime].forEach((time, side) => firstSyncs[side].push(time / 1000));
        if (round === FIRST_SYNCS) edits = await measureEdits(ours, peers);
      }),
    );
  }
  const bytes = await reconnectWithRestrictions(join(folder, "many"), texts);

  const reconnect = verdict(`${MAX_RECONNECT_BYTES / 1000} KB`, bytes < MAX_RECONNECT_BYTES);
  return {
    title: "Sync on loopback: median (95th percentile)",
    header: ["Measure", "Vouchsafe", "Peer", "Times better", "Target"],
    rows: [
      comparing(50)("An edit, until visible on the other side", "ms", edits),
      comparing(12)(`First sync of ${MEMORIES.toLocaleString("en")}`, "s", firstSyncs),
      [
        `Reconnect after one change, at ${MANY_MEMORIES.toLocaleString("en")} with ${RESTRICTED_PROJECTS} restricted projects`,
        summary([bytes / 1000], "KB"),
        "",
        "",
        reconnect,
      ],
    ],
    notes: [
      `The peer is ${SYNCTHING}: a file for each memory, ${FILES_IN_A_FOLDER} to a folder, watcher delay ${WATCHER_DELAY_SECONDS} s.`,
      `${EDITS.measured} edits in turns. Ours runs from starting \`vouchsafe replace\` until an agent's search on the other side finds it.`,
      `${FIRST_SYNCS} first syncs. Ours includes pairing and indexing; the peer's starts once it has scanned and connected.`,
      "The bytes are all that loopback carried, with IP, UDP and the QUIC handshake.",
      "Half of those memories are in the restricted projects. Of the projects, half are kept on both laptops and half on one.",
    ],
  };
}

/**
 * @template T
 * @param {string} folder
 * @param {string[]} texts
 * @param {(vaults: Vault[], firstSync: number) => Promise<T>} work
 */
async function withPairedVaults(folder, texts, work) {
  const [a, b] = ["a", "b"].map((name) => new Vault(join(folder, `vault-${name}`)));
  a.fill(texts);
  try {
    await Promise.all([a.serve(), b.serve()]);
    const { ticket } = /** @type {{ ticket: string }} */ (a.cli("devices", "invite"));
    const { milliseconds } = await timed(() => Promise.resolve(b.cli("devices", "join", ticket)));
    assert.equal(/** @type {unknown[]} */ (b.cli("list")).length, texts.length);
    return await work([a, b], milliseconds);
  } finally {
    await Promise.all([a.stop(), b.stop()]);
  }
}

/**
 * @template T
 * @param {string} folder
 * @param {string[]} texts
 * @param {(devices: Syncthing[], firstSync: number) => Promise<T>} work
 */
async function withSyncthings(folder, texts, work) {
  const [a, b] = [await Syncthing.in(join(folder, "peer-a")), await Syncthing.in(join(folder, "peer-b"))];
  texts.forEach((text, index) => {
    mkdirSync(dirname(fileOf(a, index)), { recursive: true });
    writeFileSync(fileOf(a, index), text);
  });
  try {
    a.launch(b);
    await a.holds(texts.length);
    b.launch(a);
    await b.connectsTo(a);
    return await work([a, b], (await timed(() => b.holds(texts.length))).milliseconds);
  } finally {
    await Promise.all([a.stop(), b.stop()]);
  }
}

/**
 * @param {Syncthing} device
 * @param {number} index
 */
function fileOf(device, index) {
  return join(device.shared, String(Math.floor(index / FILES_IN_A_FOLDER)), `${index}.md`);
}

/**
 * @param {Vault[]} vaults
 * @param {Syncthing[]} peers
 */
function measureEdits([a, b], [peerA, peerB]) {
  const records = /** @type {{ memory_id: string }[]} */ (a.cli("list"));
  const bridge = b.bridge();
  /** @param {(round: number, text: string) => Promise<void>} edit */
  const timedEdit = (edit) => async (/** @type {number} */ round) =>
    (await timed(() => edit(round, `edited${round}`))).milliseconds;

  return Connection.to(bridge, (agent) =>
    interleave(EDITS, [
      timedEdit((round, text) => {
        a.cli("replace", records[round].memory_id, text);
        return until(LOOK_EVERY_MILLISECONDS, async () => (await bridge.search(agent, text)).includes(text));
      }),
      timedEdit((round, text) => {
        writeFileSync(fileOf(peerA, round), text);
        return until(LOOK_EVERY_MILLISECONDS, () => textOf(fileOf(peerB, round)) === text);
      }),
    ]),
  );
}

/**
 * Nothing, while Syncthing has the file moved aside.
 * @param {string} file
 */
function textOf(file) {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return undefined;
  }
}

/**
 * @param {string} folder
 * @param {string[]} texts
 */
async function reconnectWithRestrictions(folder, texts) {
  const [a, b] = ["a", "b"].map((name) => new Vault(join(folder, `vault-${name}`)));
  const projects = Array.from({ length: RESTRICTED_PROJECTS }, (_, number) => `client-${number}`);
  const rows = texts.map((fact, at) =>
    at % 2 === 0 ? { fact } : { fact, scope: "PROJECT", project_id: projects[(at >> 1) % projects.length] },
  );
  const file = join(folder, "rows.jsonl");
  writeFileSync(file, rows.map((row) => JSON.stringify(row) + "\n").join(""));
  a.cli("import", file, "--approve");
  for (const project of projects) a.cli("projects", "keep-on", project, "here");
  try {
    await Promise.all([a.serve(), b.serve()]);
    const { ticket } = /** @type {{ ticket: string }} */ (a.cli("devices", "invite"));
    b.cli("devices", "join", ticket);
    const both = /** @type {{ device_id: string }[]} */ (a.cli("devices", "list")).map(
      (row) => row.device_id,
    );
    for (const project of projects.slice(projects.length / 2)) a.cli("projects", "keep-on", project, ...both);
    b.cli("sync", "now");
    assert.equal(/** @type {unknown[]} */ (b.cli("list")).length, (texts.length * 3) / 4);
    return await reconnectBytes([a, b]);
  } finally {
    await Promise.all([a.stop(), b.stop()]);
  }
}

/** @param {Vault[]} vaults */
async function reconnectBytes([a, b]) {
  await b.stop();
  a.cli("add", "Changed while apart.");
  const before = loopbackBytes();
  await b.serve();
  await until(100, () => JSON.stringify(b.cli("sync", "status")).includes('"up_to_date":true'));
  assert(JSON.stringify(b.cli("search", "changed while apart")).includes("Changed while apart."));
  // Whatever trails behind, such as probes of the path, counts too.
  await sleep(3000);
  return loopbackBytes() - before;
}

function loopbackBytes() {
  return Number(readFileSync("/sys/class/net/lo/statistics/rx_bytes", "utf8"));
}
