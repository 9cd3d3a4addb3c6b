// What real Claude Code sends to its model with the plugin, alone and beside `vouchsafe connect`.

import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { packNpm } from "../../scripts/package/npm.js";
import { releaseOf, setCommandAside } from "../../scripts/package/release.js";
import { repository } from "../bridge/support/checkouts.ts";
import { CLI, Laptop } from "../support/laptop.ts";
import { CLAUDE_CODE, run } from "./support/clients.ts";
import type { Reply } from "./support/dialects.ts";
import { StandIn } from "./support/stand-in.ts";

const PREFERENCE = "I like answers of three lines at most.";
const FOR_A_COMMAND = "Banners are printed by the walrus script.";
const PROPOSED = "Deploys go out on Tuesdays.";
const STORE = "mcp__plugin_vouchsafe_vouchsafe__memory_store";

const times = (request: string, ...texts: string[]) => texts.map((text) => request.split(text).length - 1);

test("claude-code with the plugin runs the main job, and beside Connect does nothing twice", async () => {
  const laptop = await Laptop.bare();
  delete laptop.env.VOUCHSAFE_HOME;
  await laptop.cli("init", "--allow-scripts", "--keystore", "file");
  for (const [name, text] of Object.entries(CLAUDE_CODE.files)) laptop.write(name, text);
  const [commands, plugin, socket] = ["commands", "the plugin", "model.sock"].map((name) =>
    join(laptop.folder, name),
  );
  setCommandAside({ programs: dirname(CLI), into: laptop.folder }, commands);
  packNpm(releaseOf(commands, laptop.folder), plugin);
  const claude = join(process.env.VOUCHSAFE_CLIENTS ?? "", "node_modules/.bin/claude");
  for (const args of [
    ["validate", "--strict", plugin],
    ["marketplace", "add", plugin],
    ["install", "vouchsafe@vouchsafe"],
  ]) {
    const offline = ["--user", "--map-root-user", "--net", claude, "plugin", ...args];
    execFileSync("unshare", offline, { env: laptop.env, cwd: laptop.home });
  }

  const cwd = repository(laptop, "app", "https://example.org/team/app.git");
  const place = { laptop, cwd, socket, standIn: await StandIn.on(socket) };
  const ask = async (prompt: string, ...script: Reply[]) =>
    (await run(CLAUDE_CODE, [...CLAUDE_CODE.args(prompt, false), STORE], script, place)).last;
  const turns = async () => (await laptop.cli("journal", "list")).length;
  await laptop.cli("agents", "grant", "claude-code", "can-propose", "--journal");
  await laptop.cli("add", PREFERENCE, "--type", "PREFERENCE");
  await laptop.cli("add", FOR_A_COMMAND, "--project-id", cwd, "--command", "echo");
  const once = [PREFERENCE, FOR_A_COMMAND, "Vouchsafe is the user's long-term memory", "vouchsafe:memory"];
  const echo = CLAUDE_CODE.shell("echo hello");

  const alone = await ask("Tidy the parser.", echo, { call: { name: STORE, args: { fact: PROPOSED } } });
  expect(times(alone, ...once)).toEqual([1, 1, 1, 1]);
  expect(await turns()).toBe(2);
  const [proposal] = await laptop.cli("list", "--state", "candidate");
  await laptop.cli("approve", proposal.memory_id);

  await laptop.cli("connect", "claude-code");
  const beside = await ask("Now tidy the lexer.", echo, { text: "The lexer is tidy." });
  expect(times(beside, ...once, PROPOSED)).toEqual([1, 1, 1, 1, 1]);
  expect(times(beside, '"name":"mcp__vouchsafe__', "mcp__plugin_")).toEqual([5, 0]);
  expect(await turns()).toBe(4);
}, 900_000);
