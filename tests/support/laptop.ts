// A scratch laptop: its own home folder, vault and processes, all gone when the test ends.

import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { expect, onTestFinished } from "vitest";
import { freePort } from "./ports.ts";

export const TARGET = resolve(process.env.CARGO_TARGET_DIR ?? join(import.meta.dirname, "../../target"));
export const ON_LINUX = process.platform === "linux";
export const ON_WINDOWS = process.platform === "win32";
/** It gives no real path past 260 characters, and hides the scratch folders from a look down from the root. */
export const UNDER_WINE = ON_WINDOWS && "WINEPREFIX" in process.env;
const EXTENSION = ON_WINDOWS ? ".exe" : "";
/** Set it to test an installed copy. */
const PROGRAMS = process.env.VOUCHSAFE_PROGRAMS ?? join(TARGET, "debug");
export const CLI = join(PROGRAMS, `vouchsafe${EXTENSION}`);
export const RELAY = join(TARGET, "tools", "bin", `iroh-relay${EXTENSION}`);
export const DESKTOP = join(PROGRAMS, `vouchsafe-desktop${EXTENSION}`);
export const PYTHON = join(TARGET, "tools", "python", ON_WINDOWS ? "Scripts" : "bin", `python${EXTENSION}`);
const CLIENTS = ["claude", "codex", "gemini", "opencode"];
/** A real client on the machine may have a real account, so no test may find it. */
const WITHOUT_CLIENTS = (process.env.PATH ?? "")
  .split(delimiter)
  .filter(
    (folder) =>
      !CLIENTS.some((client) => ["", ".exe", ".cmd"].some((end) => existsSync(join(folder, client + end)))),
  )
  .join(delimiter);

export function scratchFolder() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "vs-")));
  // Windows keeps a folder until the last program that works in it has gone.
  onTestFinished(() => rm(folder, { recursive: true, force: true, maxRetries: ON_WINDOWS ? 20 : 5 }));
  return folder;
}

/** Ends a process with `signal`, and waits until it is gone. */
export async function end(child: ChildProcess, signal: NodeJS.Signals = "SIGTERM") {
  if (child.exitCode === null && child.signalCode === null) {
    const exited = once(child, "exit");
    child.kill(signal);
    await exited;
  }
}

/** Copies a vault's folder, key and all. */
export function copyVault(from: string, to: string) {
  cpSync(from, to, { recursive: true, filter: (path) => !lstatSync(path).isSocket() });
}

/** A running service's temporary files may go between being listed and being read. */
function unlessGone<Value>(read: () => Value, otherwise: Value) {
  try {
    return read();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return otherwise;
    throw error;
  }
}

/** Where Windows looks for a user's folders, and what no program starts without. */
function windowsVariables(home: string) {
  return {
    USERPROFILE: home,
    APPDATA: join(home, "AppData", "Roaming"),
    LOCALAPPDATA: join(home, "AppData", "Local"),
    SYSTEMROOT: process.env.SYSTEMROOT ?? "",
    TEMP: tmpdir(),
    TMP: tmpdir(),
    WINEDEBUG: "-all",
  };
}

export class Laptop {
  readonly folder = scratchFolder();
  readonly home = join(this.folder, "home");
  readonly vault = join(this.folder, "vault");
  readonly env: Record<string, string> = {
    PATH: WITHOUT_CLIENTS,
    LANG: "C.UTF-8",
    HOME: this.home,
    VOUCHSAFE_HOME: this.vault,
    // Left unset, D-Bus libraries fall back on the real user's bus.
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${this.folder}/no-bus`,
    ...(ON_WINDOWS && windowsVariables(this.home)),
  };
  /** A command that the CLI is run through, such as one that enters a namespace. */
  inside: string[] = [];
  /** What the service has printed. */
  serviceLog = "";
  private service?: ChildProcess;

  private constructor(readonly port: number) {
    mkdirSync(this.home);
  }

  /** A laptop with no vault yet. */
  static async bare() {
    return new Laptop(await freePort("udp"));
  }

  /** A laptop whose vault lets this test act as the owner. */
  static async named(name: string, keystore: "file" | "os" = "file") {
    const laptop = await Laptop.bare();
    await laptop.cli("init", "--allow-scripts", "--keystore", keystore, "--device-name", name);
    return laptop;
  }

  /** The flags that keep the service, or the app, on loopback. */
  get networkFlags() {
    return ["--listen", `127.0.0.1:${this.port}`, "--no-discovery"];
  }

  run(...args: string[]) {
    return this.runWithInput("", ...args);
  }

  runWithInput(input: string, ...args: string[]) {
    return new Promise<{ code: number | null; stdout: string; stderr: string }>((done) => {
      const [program, ...words] = [...this.inside, CLI, ...args];
      const options = { env: this.env, cwd: this.home, maxBuffer: 1 << 28 };
      const child = execFile(program, words, options, (_, stdout, stderr) =>
        done({ code: child.exitCode, stdout, stderr }),
      );
      child.stdin?.on("error", () => {}).end(input);
    });
  }

  /** The JSON of a command that must succeed. */
  async cli(...args: string[]) {
    const { code, stdout, stderr } = await this.run("--json", ...args);
    expect(code, `${args.join(" ")}: ${stdout}${stderr}`).toBe(0);
    return JSON.parse(stdout);
  }

  /** The error of a command that must fail. */
  async failure(...args: string[]): Promise<{ error_code: string; message: string }> {
    const { code, stdout, stderr } = await this.run("--json", ...args);
    expect(code, `${args.join(" ")}: ${stdout}${stderr}`).toBe(1);
    return JSON.parse(stdout);
  }

  async facts(state = "current") {
    const records: { fact: string }[] = await this.cli("list", "--state", state);
    return records.map((record) => record.fact).sort();
  }

  /** Writes a file, with its folders, under the home folder. Returns its path. */
  write(name: string, content: string | Uint8Array) {
    const path = join(this.home, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  /** The files on this laptop whose bytes hold `text`, in any case. */
  filesHolding(text: string, folder = this.folder): string[] {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return unlessGone(() => this.filesHolding(text, path), []);
      const bytes = entry.isFile() ? unlessGone(() => readFileSync(path, "latin1"), "") : "";
      return bytes.toLowerCase().includes(text.toLowerCase()) ? [path] : [];
    });
  }

  /** Other `flags` are only for use `inside` a network namespace: a command that enters one. */
  async startService({ flags = this.networkFlags, inside = this.inside } = {}) {
    const [command, ...args] = [...inside, CLI, "serve", ...flags];
    const service = spawn(command, args, {
      env: this.env,
      stdio: ["ignore", "ignore", "pipe"],
    });
    service.stderr.on("data", (chunk) => (this.serviceLog += chunk));
    onTestFinished(() => end(service, "SIGKILL"));
    this.service = service;
    await this.serviceRuns();
  }

  async id(): Promise<string> {
    return (await this.cli("devices", "list"))[0].device_id;
  }

  /** How this laptop sees each paired one, by name. */
  async peers() {
    const { devices } = await this.cli("sync", "status");
    return Object.fromEntries(devices.map((device: { name: string }) => [device.name, device]));
  }

  /** Waits until `fact` is Current here. */
  async gets(fact: string) {
    await expect.poll(() => this.facts()).toContain(fact);
  }

  async serviceRuns() {
    await expect.poll(async () => (await this.cli("sync", "status")).running).toBe(true);
  }

  signalService(signal: NodeJS.Signals) {
    this.service?.kill(signal);
  }

  async stopService(signal?: NodeJS.Signals) {
    if (this.service) await end(this.service, signal);
    this.service = undefined;
  }

  /** Pairs with `other`, starting either's service if need be. */
  async pair(other: Laptop) {
    for (const laptop of [this, other]) {
      if (!laptop.service) await laptop.startService();
    }
    await other.cli("devices", "join", (await this.cli("devices", "invite")).ticket);
  }
}
