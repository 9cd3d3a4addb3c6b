// Replays changes to real rule files, and counts what is served that they dropped, and what is
// withheld that they still say. REPLAY names a folder. Each folder in it is a git repository, whose
// commits are replayed, or else holds rule files, which are edited by a seed.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Edits } from "./lib/edits.js";
import { verdict } from "./lib/report.js";
import { Vault } from "./lib/vault.js";

const RULE_FILE =
  /(^|\/)((CLAUDE|AGENTS|GEMINI)[\w.]*\.md|copilot-instructions\.md|\.(cursor|windsurf|cline)rules)$|\.mdc$|\.instructions\.md$|(\.claude\/(rules|memory)|\.clinerules|memory-bank)\/.*\.md$/;
const ROUNDS = 2;
const MOST_COMMITS = 40;

/** @typedef {import("./lib/edits.js").Files} Files */
/** @typedef {{ kind: string, files: Files, saysTheSame: boolean }} Step */

/** @type {import("./main.js").Benchmark} */
export function replay({ folder }) {
  const data = process.env.REPLAY;
  if (!data) return Promise.resolve(undefined);
  /** @type {Map<string, { steps: number, dropped: number, served: number, said: number, withheld: number }>} */
  const totals = new Map();
  const sources = readdirSync(data, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  for (const [seed, { name }] of sources.entries()) {
    const source = join(data, name);
    const steps = existsSync(join(source, ".git")) ? commitsOf(source) : editsOf(source, seed);
    for (const { kind, ...counts } of outcomes(join(folder, name), steps)) {
      for (const row of [kind, "All"]) {
        const sum = totals.get(row) ?? { steps: 0, dropped: 0, served: 0, said: 0, withheld: 0 };
        sum.steps += 1;
        for (const key of /** @type {const} */ (["dropped", "served", "said", "withheld"]))
          sum[key] += counts[key];
        totals.delete(row);
        totals.set(row, sum);
      }
    }
  }
  return Promise.resolve({
    title: "Changes to rule files",
    header: ["Change", "Steps", "Dropped, and served", "Still said, and withheld", "Target"],
    rows: [...totals].map(([kind, { steps, dropped, served, said, withheld }]) => [
      kind,
      String(steps),
      `${served} of ${dropped}`,
      `${withheld} of ${said} (${((100 * withheld) / Math.max(said, 1)).toFixed(2)}%)`,
      kind === "All" ? verdict("none, and under 2%", served === 0 && withheld < 0.02 * said) : "",
    ]),
    notes: [
      "The facts that were served before a step are looked at after it. Then what is new is approved.",
      "A fact is still said if the step only moved or rewrapped text, or if a new vault imports its words, alone or in a longer list.",
    ],
  });
}

/**
 * @param {string} folder
 * @param {Iterable<Step>} steps
 */
function* outcomes(folder, steps) {
  const vault = new Vault(join(folder, "kept"));
  const words = (/** @type {Vault} */ from) =>
    new Map(/** @type {{ fact: string }[]} */ (from.cli("list")).map(({ fact }) => [plain(fact), fact]));
  /** @type {Map<string, string> | undefined} */
  let before;
  for (const { kind, files, saysTheSame } of steps) {
    for (const entry of readdirSync(vault.checkout).filter((name) => name !== ".git"))
      rmSync(join(vault.checkout, entry), { recursive: true });
    for (const [path, text] of files) {
      mkdirSync(dirname(join(vault.checkout, path)), { recursive: true });
      writeFileSync(join(vault.checkout, path), text);
    }
    if (before) {
      let says = before;
      if (!saysTheSame) {
        const fresh = new Vault(join(folder, "fresh"));
        if (files.size > 0) fresh.import(vault.checkout);
        says = words(fresh);
        rmSync(fresh.folder, { recursive: true });
      }
      const isSaid = (/** @type {[string, string]} */ [key, fact]) =>
        says.has(key) || [...says.values()].some((list) => hasAllOf(list, fact));
      const [served, said] = [words(vault), [...before].filter(isSaid).map(([key]) => key)];
      yield {
        kind,
        dropped: before.size - said.length,
        served: [...before].filter((fact) => served.has(fact[0]) && !isSaid(fact)).length,
        said: said.length,
        withheld: said.filter((fact) => !served.has(fact)).length,
      };
    }
    if (files.size > 0) vault.import(vault.checkout);
    before = words(vault);
  }
}

/**
 * Whether a list has the lead-in and every line of an earlier one.
 * @param {string} list
 * @param {string} earlier
 */
function hasAllOf(list, earlier) {
  const [[leadIn, ...lines], [was, ...kept]] = [list.split("\n"), earlier.split("\n")];
  return leadIn === was && kept.length > 0 && kept.every((line) => lines.includes(line));
}

/** @param {string} fact */
function plain(fact) {
  return fact
    .split("\n- ")
    .map((part) => part.replace(/\s/g, ""))
    .toSorted()
    .join();
}

/**
 * @param {string} source
 * @returns {Generator<Step>}
 */
function* commitsOf(source) {
  const git = (/** @type {string[]} */ ...args) =>
    execFileSync("git", ["-C", source, ...args], { encoding: "utf8", maxBuffer: 1 << 28 });
  const commits = git("log", "--first-parent", "--reverse", "--name-only", "--format=%x00%H").split("\0");
  const touching = commits
    .map((text) => text.split("\n"))
    .filter((lines) => lines.some((path) => RULE_FILE.test(path)));
  for (const [commit] of touching.slice(-MOST_COMMITS)) {
    const paths = git("ls-tree", "-r", "-z", "--name-only", commit).split("\0");
    const rules = paths.filter((path) => RULE_FILE.test(path));
    const files = new Map(rules.map((path) => [path, git("show", `${commit}:${path}`)]));
    yield { kind: "commit", files, saysTheSame: false };
  }
}

/**
 * @param {string} source
 * @param {number} seed
 * @returns {Generator<Step>}
 */
function* editsOf(source, seed) {
  const paths = readdirSync(source, { recursive: true, encoding: "utf8" }).map((path) =>
    path.replaceAll("\\", "/"),
  );
  const rules = paths.filter(
    (path) => RULE_FILE.test(path) && !paths.some((other) => other.startsWith(`${path}/`)),
  );
  if (rules.length === 0) return;
  /** @type {Files} */
  let files = new Map(rules.map((path) => [path, readFileSync(join(source, path), "utf8")]));
  yield { kind: "import", files, saysTheSame: false };
  const edits = new Edits(seed);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [kind, saysTheSame, edit] of edits.kinds) {
      files = new Map([...files].map(([path, text]) => [path, edit(text.split(/\r?\n/)).join("\n")]));
      yield { kind, files, saysTheSame };
    }
  }
  yield {
    kind: "nest",
    files: new Map([...files].map(([path, text]) => [`web/${path}`, text])),
    saysTheSame: true,
  };
  yield { kind: "delete", files: new Map(), saysTheSame: false };
}
