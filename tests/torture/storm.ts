// The programs that write at once, each killed now and then in the middle of its work.

import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { Agent } from "../support/agent.ts";
import type { Desktop } from "../support/desktop.ts";
import { CLI, type Laptop } from "../support/laptop.ts";
import { seeded } from "../support/random.ts";
import { AppWindow } from "../support/window.ts";
import { type Memory, Promises, type Write } from "./promises.ts";

/** The share of calls that a kill is aimed at. */
const ODDS = { bridge: 0.15, cli: 0.4 };
/** How many kills of any kind pass, on average, between two of these. They are slower to start. */
const KILLS_BETWEEN = { service: 10, window: 35 };
/** Refusals that promise nothing and are no fault. */
const BEARABLE = ["BACKEND_BUSY", "REVIEW_QUEUE_FULL"];

type Random = () => number;
type Refusal = { error_code: string; message: string };

export class Storm {
  readonly promises = new Promises();
  readonly kills = { bridge: 0, cli: 0, service: 0, window: 0 };
  /** By laptop, the memories that are known to be there and that no write is about. */
  private readonly idle = new Map<Laptop, Memory[]>();
  /** How long each kind of call last took, so that kills fall all over it on any machine. */
  private readonly durations = new Map<string, number>();
  private hasFailed = false;

  constructor(
    private readonly wanted: number,
    private readonly seed: string,
  ) {}

  get killed() {
    return Object.values(this.kills).reduce((sum, count) => sum + count);
  }

  private get rages() {
    const counts = [...Object.values(this.kills), ...Object.values(this.promises.acknowledged)];
    return !this.hasFailed && (this.killed < this.wanted || counts.includes(0));
  }

  /** Runs the workers, each with dice of its own, until there have been enough kills. */
  async rage(workers: ((random: Random) => Promise<void>)[]) {
    const outcomes = await Promise.allSettled(
      workers.map((work, index) =>
        work(seeded(`${this.seed}/${index}`)).catch((error) => {
          this.hasFailed = true;
          throw error;
        }),
      ),
    );
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  async bridge(laptop: Laptop, name: string, random: Random) {
    while (this.rages) {
      const agent = await Agent.connect(laptop, name);
      let isKilled = false;
      const kill = () => {
        isKilled = true;
        this.kills.bridge++;
        process.kill(agent.transport.pid!, "SIGKILL");
      };
      while (this.rages && !isKilled) {
        const fact = this.promises.newFact();
        const stored = await this.promises.track({ kind: "store", fact }, async () => {
          const call = agent.call("memory_store", { fact });
          const answer = await this.atRisk("store", call, random() < ODDS.bridge && kill, random).catch(
            (error) => (isKilled ? undefined : Promise.reject(error)),
          );
          return answer?.status === "BLOCKED" ? bear(answer) : answer?.results[0];
        });
        this.keep(laptop, stored);
        await sleep(random() * 1500);
      }
      await agent.client.close();
    }
  }

  async commandLine(laptop: Laptop, random: Random) {
    while (this.rages) {
      if (random() < 0.04) await this.command(laptop, ["reindex"], random);
      const write = this.nextWrite(laptop, random);
      const answer = await this.promises.track(write, () => this.command(laptop, wordsFor(write), random));
      if (write.kind !== "forget") this.keep(laptop, answer);
      await sleep(random() * 200);
    }
  }

  async service(laptop: Laptop, random: Random) {
    while (this.rages) {
      const isDue = this.after(KILLS_BETWEEN.service, random);
      do await sleep(random() * 500);
      while (this.rages && !isDue());
      await laptop.stopService("SIGKILL");
      this.kills.service++;
      await laptop.startService();
    }
  }

  /** The app is its laptop's service too. The last one is left open. */
  async window(laptop: Laptop, desktop: Desktop, first: AppWindow, random: Random) {
    for (let window = first; this.rages; window = await AppWindow.open(laptop, desktop)) {
      const isDue = this.after(KILLS_BETWEEN.window, random);
      let killing: Promise<void> | undefined;
      const kill = () => {
        killing = window.kill();
        this.kills.window++;
      };
      while (!killing) {
        if (!this.rages) return;
        const write = this.nextWrite(laptop, random);
        const answer = await this.promises.track(write, async () => {
          const call = window.call<{ outcome: Memory } | null>(...callFor(write));
          const outcome = await this.atRisk(`window ${write.kind}`, call, isDue() && kill, random).catch(
            (error) => (killing ? undefined : Promise.reject(error)),
          );
          return outcome?.refusal ? bear(outcome.refusal) : outcome?.result;
        });
        this.keep(laptop, answer?.outcome);
        await sleep(random() * 300);
      }
      await killing;
    }
  }

  private after(average: number, random: Random) {
    const due = this.killed + average * (0.5 + random());
    return () => this.killed >= due;
  }

  /** Awaits `work`. If there is a `kill`, it comes at a random moment, unless `work` ends first. */
  private async atRisk<Value>(
    kind: string,
    work: Promise<Value>,
    kill: false | (() => void),
    random: Random,
  ) {
    const [start, moment] = [performance.now(), random() * (this.durations.get(kind) ?? 20)];
    const timer = kill ? setTimeout(kill, moment) : undefined;
    const value = await work.finally(() => clearTimeout(timer));
    if (!kill) this.durations.set(kind, performance.now() - start);
    return value;
  }

  /** The command's JSON, if it printed all of it. */
  private async command(laptop: Laptop, words: string[], random: Random) {
    const options = { env: laptop.env, cwd: laptop.home };
    let printed: (output: string) => void;
    const output = new Promise<string>((resolve) => (printed = resolve));
    const child = execFile(CLI, ["--json", ...words], options, (_, stdout) => printed(stdout));
    const kill = () => void child.kill("SIGKILL");
    const stdout = await this.atRisk(words[0], output, random() < ODDS.cli && kill, random);
    if (child.signalCode === "SIGKILL") {
      this.kills.cli++;
      if (!stdout.endsWith("}\n")) return undefined;
    }
    const answer = JSON.parse(stdout);
    return answer.error_code ? bear(answer) : answer;
  }

  private nextWrite(laptop: Laptop, random: Random): Write {
    const [idle, roll] = [this.idle.get(laptop) ?? [], random()];
    const wanted = roll < 0.5 ? "CANDIDATE" : "VALIDATED_CURRENT";
    const at = idle.findIndex((memory) => memory.lifecycle_state === wanted);
    if (at < 0 || roll > 0.9) return { kind: "add", fact: this.promises.newFact() };
    const [memory] = idle.splice(at, 1);
    if (roll < 0.5) return { kind: "approve", memory };
    return roll < 0.75
      ? { kind: "replace", memory, fact: this.promises.newFact() }
      : { kind: "forget", memory };
  }

  private keep(laptop: Laptop, memory?: Memory) {
    if (!this.idle.has(laptop)) this.idle.set(laptop, []);
    if (memory) this.idle.get(laptop)?.push(memory);
  }
}

function bear({ error_code, message }: Refusal) {
  expect(BEARABLE, message).toContain(error_code);
  return undefined;
}

function wordsFor(write: Write) {
  if (write.kind === "add") return ["add", write.fact];
  const rest = write.kind === "replace" ? [write.fact] : write.kind === "forget" ? ["--yes"] : [];
  return [write.kind, write.memory.memory_id, ...rest];
}

function callFor(write: Write): [name: string, input: object] {
  if (write.kind === "add") return ["add", { draft: { fact: write.fact } }];
  const target = { memory_id: write.memory.memory_id };
  switch (write.kind) {
    case "approve":
      return ["decide", { target, decision: { kind: "approve" } }];
    case "replace":
      return ["edit", { target, draft: { fact: write.fact }, verify: true }];
    case "forget":
      return ["forget", { memory_ids: [target.memory_id], with_related: false, shown: [target.memory_id] }];
  }
}
