// A scratch vault, and the release bridge on it.

import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { releaseProgram, targetFolder } from "../../scripts/lib/build.js";
import { parseJson } from "../../scripts/lib/json.js";
import { AGENT } from "./connection.js";
import { residentMegabytes } from "./measure.js";
import { freePort, stop, until } from "./processes.js";

/** @typedef {{ status: string, results: { memory_id: string, fact: string, source_ref?: string }[] }} Answer */

export const CLI = releaseProgram("vouchsafe");

export class Vault {
  /** @type {string} */
  home;
  /** @type {number | undefined} */
  #port;
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #service;
  /** @type {NodeJS.ProcessEnv} */
  #env;

  /** @param {string} folder A new one. */
  constructor(folder) {
    this.folder = folder;
    this.home = join(folder, "vault");
    // Not the user's own model, which would put the service to work.
    this.#env = { ...process.env, VOUCHSAFE_MODELS: join(folder, "no-models") };
    // Clients start the bridge in a checkout, and working out its project is part of starting.
    this.checkout = join(folder, "checkout");
    mkdirSync(this.checkout, { recursive: true });
    for (const args of [
      ["init", "--quiet"],
      ["config", "remote.origin.url", "git@example.org:team/app.git"],
    ]) {
      execFileSync("git", args, { cwd: this.checkout });
    }
    this.cli("init", "--allow-scripts", "--keystore", "file");
    this.cli("agents", "grant", AGENT, "delegated-candidate");
  }

  /** @param {string[]} args */
  cli(...args) {
    const options = { encoding: /** @type {const} */ ("utf8"), maxBuffer: 1 << 28, env: this.#env };
    return parseJson(execFileSync(CLI, ["--home", this.home, "--json", ...args], options));
  }

  /** @param {string[]} args */
  cliInBackground(...args) {
    return promisify(execFile)(CLI, ["--home", this.home, "--json", ...args], {
      maxBuffer: 1 << 28,
      env: this.#env,
    });
  }

  /**
   * Makes the facts of a native JSONL file Current.
   * @param {string} file
   */
  import(file) {
    return /** @type {{ imported: number }} */ (this.cli("import", "--approve", file)).imported;
  }

  /** @param {string[]} facts */
  fill(facts) {
    this.fillWith(facts.map((fact) => ({ fact })));
  }

  /** @param {string[]} episodes One a minute, back from now. */
  fillJournal(episodes) {
    const date = (/** @type {number} */ minutes) => new Date(Date.now() - minutes * 60_000);
    this.fillWith(episodes.map((fact, minutes) => ({ fact, tier: "JOURNAL", date: date(minutes) })));
  }

  /** @param {object[]} rows Of native JSONL. */
  fillWith(rows) {
    const file = join(this.folder, "facts.jsonl");
    // The file lies in this repository, whose project would take a row that names no scope.
    const scoped = (/** @type {object} */ row) =>
      "project_id" in row ? row : { scope: "GLOBAL_USER", ...row };
    writeFileSync(file, rows.map((row) => JSON.stringify(scoped(row))).join("\n"));
    // A few real sentences are marked as risks, and wait.
    assert(this.import(file) >= 0.995 * rows.length, "The facts must be imported");
  }

  /** Starts the service, on loopback, and returns its process id. */
  async serve(moreEnv = {}) {
    this.#port ??= await freePort();
    const flags = ["--listen", `127.0.0.1:${this.#port}`, "--no-discovery"];
    const env = { ...this.#env, ...moreEnv };
    this.#service = spawn(CLI, ["--home", this.home, "serve", ...flags], { stdio: "ignore", env });
    await until(20, () => /** @type {{ running: boolean }} */ (this.cli("sync", "status")).running);
    return Number(this.#service.pid);
  }

  /** Starts the service with the model, and waits until everything is embedded. Gives its seconds. */
  async embed() {
    this.#env.VOUCHSAFE_MODELS = join(targetFolder(), "models");
    this.cli("model", "install");
    const status = () => /** @type {{ ready: boolean, pending: number }} */ (this.cli("model", "status"));
    const started = performance.now();
    await this.serve();
    for (let left = status().pending; left > 0; left = status().pending) {
      await sleep(500);
      await until(500, () => status().pending < left);
    }
    await until(20, () => status().ready);
    return (performance.now() - started) / 1000;
  }

  serviceMegabytes() {
    return residentMegabytes(Number(this.#service?.pid));
  }

  stop() {
    return stop(this.#service);
  }

  /** @returns {import("./connection.js").Server} */
  bridge() {
    return {
      launch: { command: CLI, args: ["--home", this.home, "mcp"], cwd: this.checkout },
      async search(connection, query) {
        const answer = /** @type {Answer} */ (await connection.call("memory_search", { query }));
        return answer.results.map((record) => record.fact);
      },
      async store(connection, fact) {
        const answer = /** @type {Answer} */ (await connection.call("memory_store", { fact }));
        assert.equal(answer.status, "OK");
      },
    };
  }
}
