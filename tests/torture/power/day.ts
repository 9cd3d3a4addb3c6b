// A day's writes by the real programs, with a record of their calls and of each acknowledgement.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect } from "vitest";
import { Conversation } from "../../support/hook.ts";
import { CLI, end, Laptop, scratchFolder } from "../../support/laptop.ts";
import { type Call, callsIn, TO_ITS_END, tracedTo } from "./trace.ts";

export const FORGOTTEN = "zqxjvk";
export const SPOOLED = "Said while the vault was busy";

export interface Acknowledgement {
  what: string;
  /** How many calls had been made by then. */
  after: number;
  /** The files that it vouches for from then on. */
  files: Map<string, Buffer>;
}

export class Day {
  readonly calls: Call[] = [];
  readonly acknowledgements: Acknowledgement[] = [];
  readonly syncFolder: string;
  private readonly log = join(scratchFolder(), "calls");
  private logRead = 0;

  private constructor(readonly laptop: Laptop) {
    laptop.inside = tracedTo(this.log);
    this.syncFolder = join(laptop.folder, "drive");
    mkdirSync(this.syncFolder);
  }

  static async record() {
    const day = new Day(await Laptop.bare());
    const { home, vault } = day.laptop;
    await day.command(["init", "--allow-scripts", "--keystore", "file"]);
    await day.command(["agents", "grant", "claude-code", "delegated-candidate", "--journal"]);
    const tea = await day.command(["add", "Likes tea"]);
    await day.command(["mirror", "enable", join(home, "notes")]);
    const locker = await day.command(["add", `Has the locker ${FORGOTTEN}`]);
    const [proposal] = await day.propose(["Likes jam", "Likes toast"]);
    await day.command(["approve", proposal]);
    await day.prompt("Said in passing");
    await day.promptWhileBusy();
    await day.command(["replace", tea.memory_id, "Likes coffee"]);
    await day.command(["forget", locker.memory_id, "--yes"]);
    await day.command(["reindex"]);
    const [backup, exported] = [join(home, "all.vouchsafe"), join(home, "all.jsonl")];
    await day.command(["backup", "create", backup], () => [backup]);
    await day.command(["export", "--out", exported], () => [exported]);
    const keys = () => readdirSync(vault).flatMap((name) => (name.endsWith(".key") ? join(vault, name) : []));
    await day.command(["sync", "folder", day.syncFolder], keys);
    day.laptop.inside = TO_ITS_END;
    return day;
  }

  /** Takes in the calls since the last time. Gives the place after the first that printed a text. */
  private catchUp() {
    const [log, start] = [readFileSync(this.log), this.calls.length];
    for (const call of callsIn(log.toString("latin1", this.logRead))) this.calls.push(call);
    this.logRead = log.length;
    return (text: string) => {
      const at = this.calls.findIndex(
        (call, at) => at >= start && call.kind === "print" && call.text.includes(text),
      );
      expect(at, `nothing printed ${text}`).toBeGreaterThan(0);
      return at + 1;
    };
  }

  private async command(words: string[], paths = (): string[] => []) {
    const answer = await this.laptop.cli(...words);
    const files = new Map(paths().map((path) => [path, readFileSync(path)]));
    this.acknowledgements.push({ what: words[0], after: this.catchUp()("{"), files });
    return answer;
  }

  /** The official client would kill a bridge that is slow to close, and strace with it. */
  private async propose(facts: string[]) {
    const [program, ...words] = [...this.laptop.inside, CLI, "mcp", "--agent-id", "claude-code"];
    const bridge = spawn(program, words, { env: this.laptop.env, cwd: this.laptop.home });
    const answers = createInterface(bridge.stdout)[Symbol.asyncIterator]();
    const send = (message: object) =>
      bridge.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
    const clientInfo = { name: "a client", version: "1" };
    send({
      id: 0,
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo },
    });
    await answers.next();
    send({ method: "notifications/initialized" });
    const ids: string[] = [];
    for (const fact of facts) {
      send({ id: fact, method: "tools/call", params: { name: "memory_store", arguments: { fact } } });
      ids.push(JSON.parse((await answers.next()).value).result.structuredContent.results[0].memory_id);
    }
    bridge.stdin.end();
    await once(bridge, "exit");
    const printed = this.catchUp();
    for (const id of ids) this.acknowledgements.push({ what: "store", after: printed(id), files: new Map() });
    return ids;
  }

  /** A hook acknowledges by ending. */
  private async prompt(text: string) {
    await new Conversation(this.laptop, "today").prompt(text);
    this.catchUp();
    this.acknowledgements.push({ what: "hook", after: this.calls.length, files: new Map() });
  }

  private async promptWhileBusy() {
    const spool = join(this.laptop.vault, "spool");
    const holder = spawn("sqlite3", ["-bail", join(this.laptop.vault, "vault.db")]);
    holder.stdin.write("BEGIN IMMEDIATE; SELECT 1;\n");
    await once(holder.stdout, "data");
    // On a slow machine a hook may run out of time before it has spooled anything.
    const isSpooled = () =>
      existsSync(spool) && this.laptop.filesHolding(SPOOLED, spool).some((path) => path.endsWith(".json"));
    do await this.prompt(SPOOLED);
    while (!isSpooled());
    // Closing the database would write to it, unrecorded.
    await end(holder, "SIGKILL");
  }
}
