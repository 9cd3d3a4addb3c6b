// The owner's long operations at two sizes, and how long an agent and a hook wait meanwhile.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { KNOWN_FACT, withBystanders } from "./lib/bystanders.js";
import { AGENT } from "./lib/connection.js";
import { Corpus } from "./lib/corpus.js";
import { verdict } from "./lib/report.js";
import { Vault } from "./lib/vault.js";

/** @typedef {Awaited<ReturnType<typeof withBystanders>>} Outcome */

/** `SIZES=3000,30000` is quicker. */
const SIZES = (process.env.SIZES ?? "10000,100000").split(",").map(Number);
/** For ten times the size. */
const MOST_GROWTH = 12;
const LONGEST_WAIT_MILLISECONDS = 500;
const MEMORIES_FOR_A_RULE_FILE = 1000;
const MEMORIES_FOR_A_WATCHED_FACT = 10;
const [APP, FORK] = ["example.org/team/app", "example.org/team/fork"];
/** Calls cannot be answered without an index, so only its growth has a target. */
const UPGRADE = "Rebuild after an upgrade";

/** @type {import("./main.js").Benchmark} */
export async function upkeep({ folder }) {
  /** @type {Map<string, Outcome>[]} */
  const sides = [];
  for (const size of SIZES) {
    const copies = new Copies(join(folder, String(size)));
    const texts = new Corpus().facts(size).map((fact) => fact.text);
    await ofFacts(copies, texts);
    await ofTheJournal(copies, texts);
    await ofFiles(copies, texts);
    sides.push(copies.outcomes);
  }
  const [small, large] = sides;
  const mostGrowth = (MOST_GROWTH * SIZES[1]) / SIZES[0] / 10;
  const rows = [...large].map(([name, { seconds, agent, hook }]) => {
    const before = Number(small.get(name)?.seconds);
    const failures = agent.failures + hook.failures;
    const isPrompt = Math.max(agent.longest, hook.longest) <= LONGEST_WAIT_MILLISECONDS && failures === 0;
    return [
      name,
      ...[before, seconds].map((it) => `${it.toPrecision(3)} s`),
      verdict((seconds / before).toFixed(1), seconds / before <= mostGrowth),
      ...[agent, hook].map(({ longest }) => `${longest.toFixed(0)} ms`),
      `${failures} of ${agent.calls + hook.calls}`,
      name === UPGRADE ? "" : verdict("no stall", isPrompt),
    ];
  });
  const sizes = SIZES.map((size) => size.toLocaleString("en"));
  return {
    title: "The owner's long operations",
    header: ["Operation", ...sizes, "Ratio", "Agent's longest wait", "Hook's", "Failures", "Target"],
    rows,
    notes: [
      `One run of each. The ratio should be at most ${mostGrowth}, and no wait over half a second.`,
      "Meanwhile an agent stores and searches, and a hook takes a prompt, each four times a second.",
      "A failure is a refusal, a known fact that was not given, or an episode that was not recorded.",
      `The waits are those at ${sizes[1]}. There is a rule file for every ${MEMORIES_FOR_A_RULE_FILE} ` +
        `memories, and a watched fact for every ${MEMORIES_FOR_A_WATCHED_FACT}.`,
    ],
  };
}

/**
 * @param {Copies} copies
 * @param {string[]} texts
 */
async function ofFacts(copies, texts) {
  const { vault } = copies;
  const [file, backup] = [copies.rows(texts.map((fact) => ({ fact }))), join(vault.folder, "backup")];
  const importing = ["import", file, "--project-id", FORK];
  copies.use("empty");
  await copies.measure("Import", ...importing);
  await copies.measure("Approve all of it", ...importing, "--approve");
  await copies.measure("Audit", "audit");
  await copies.measure("Back up", "backup", "create", backup);
  copies.keep("full");

  const [found] = /** @type {{ memory_id: string }[]} */ (
    vault.cli("search", texts[0], "--project-id", FORK)
  );
  await copies.measure("Forget a fact", "forget", found.memory_id, "--yes");
  await copies.measure("Reindex", "reindex");
  await copies.measure("Merge projects", "projects", "merge", FORK, APP);
  await copies.measure("Undo the merge", "projects", "split", FORK);
  await copies.measure("Forget the project", "projects", "forget", FORK, "--yes");

  copies.use("full");
  const imports = /** @type {{ import_id: number }[]} */ (vault.cli("import", "--history"));
  await copies.measure("Undo the import", "import", `--undo=${imports[1].import_id}`, "--yes");

  copies.use("empty");
  await copies.measure("Restore", "backup", "restore", backup, "--yes");
  if (spawnSync("sqlite3", ["-version"]).status === 0) {
    const outdate = "UPDATE local SET value = '0' WHERE key = 'projection-version'";
    const upgrade = () =>
      execFileSync("sqlite3", ["-cmd", ".timeout 30000", join(vault.home, "vault.db"), outdate]);
    copies.outcomes.set(UPGRADE, await withBystanders(vault, ["search", "marmot"], upgrade));
  }
}

/**
 * @param {Copies} copies
 * @param {string[]} texts
 */
async function ofTheJournal(copies, texts) {
  copies.use("empty");
  copies.vault.fillJournal(texts);
  await copies.measure("Consolidate", "consolidate");
}

/**
 * Each project keeps a rule file, and its facts watch a file. Then all of those change.
 * @param {Copies} copies
 * @param {string[]} texts
 */
async function ofFiles(copies, texts) {
  const { vault } = copies;
  copies.use("empty");
  const checkouts = Array.from({ length: Math.ceil(texts.length / MEMORIES_FOR_A_RULE_FILE) }, (_, at) => {
    const cwd = join(vault.folder, `project-${at}`);
    mkdirSync(cwd);
    execFileSync("git", ["init", "--quiet"], { cwd });
    execFileSync("git", ["config", "remote.origin.url", `git@example.org:team/p${at}.git`], { cwd });
    writeFileSync(join(cwd, "app.cfg"), "node = 20\n");
    return cwd;
  });
  const freshness_policy = { kind: "on_change", recheck_ref: "app.cfg" };
  const watched = texts.slice(0, texts.length / MEMORIES_FOR_A_WATCHED_FACT);
  const project = (/** @type {number} */ at) => checkouts[at % checkouts.length];
  vault.fillWith(watched.map((fact, at) => ({ fact, project_id: project(at), freshness_policy })));
  for (const checkout of checkouts) vault.cli("rules", "write", join(checkout, "AGENTS.md"));
  await copies.measure("Check rule files and watched facts", "search", "marmot");
  for (const checkout of checkouts) writeFileSync(join(checkout, "app.cfg"), "node = 22\n");
  await copies.measure("The same, when all are stale", "search", "marmot");
  assert.equal(/** @type {object[]} */ (vault.cli("list", "--state", "stale")).length, watched.length);
}

/** A vault that is filled once, and copied for whatever would use it up. */
class Copies {
  /** @type {Map<string, Outcome>} */
  outcomes = new Map();
  #count = 0;

  /** @param {string} folder */
  constructor(folder) {
    this.vault = new Vault(folder);
    this.vault.cli("agents", "grant", AGENT, "delegated-candidate", "--journal");
    this.vault.cli("add", KNOWN_FACT, "--project-id", this.vault.checkout);
    this.keep("empty");
  }

  /** @param {string} name */
  keep(name) {
    cpSync(this.vault.home, join(this.vault.folder, name), { recursive: true });
  }

  /**
   * In a new folder, as a hook may have left a process at work in the last.
   * @param {string} name
   */
  use(name) {
    rmSync(this.vault.home, { recursive: true, force: true, maxRetries: 5 });
    this.vault.home = join(this.vault.folder, `vault-${++this.#count}`);
    cpSync(join(this.vault.folder, name), this.vault.home, { recursive: true });
  }

  /** @param {object[]} rows Of native JSONL. */
  rows(rows) {
    const file = join(this.vault.folder, "rows.jsonl");
    writeFileSync(file, rows.map((row) => JSON.stringify(row)).join("\n"));
    return file;
  }

  /**
   * @param {string} name
   * @param {string[]} command
   */
  async measure(name, ...command) {
    this.outcomes.set(name, await withBystanders(this.vault, command));
  }
}
