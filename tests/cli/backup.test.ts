import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Database } from "../support/database.ts";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { inTerminal } from "./support/terminal.ts";

test("a backup made while an agent writes holds all that was acknowledged before it", async () => {
  const [laptop, other] = [await Laptop.named("desk"), await Laptop.named("new")];
  const agent = await Agent.granted(laptop, "writer", "delegated-candidate");
  const stored: string[] = [];
  const backup = { path: join(laptop.home, "backup"), isMade: false };
  const writing = (async () => {
    while (!backup.isMade && stored.length < 400)
      stored.push((await agent.store(`Fact ${String(stored.length)}.`)).fact);
  })();
  await expect.poll(() => stored.length).toBeGreaterThan(5);
  const before = [...stored];
  const { memories } = await laptop.cli("backup", "create", backup.path);
  backup.isMade = true;
  await writing;

  expect(await other.cli("backup", "restore", backup.path)).toMatchObject({
    restored: memories,
    unreadable: 0,
  });
  expect(await other.facts("candidate")).toEqual(expect.arrayContaining(before));
  expect(await other.cli("backup", "restore", backup.path)).toMatchObject({
    restored: 0,
    unchanged: memories,
  });
});

test("a backup from before a laptop was reset does not pair it again", async () => {
  const [laptop, other] = [await Laptop.named("desk"), await Laptop.named("travel")];
  const path = join(laptop.home, "backup");
  await laptop.pair(other);
  await laptop.cli("backup", "create", path);
  await laptop.cli("devices", "reset");
  await laptop.cli("backup", "restore", path);
  expect(await laptop.cli("devices", "list")).toMatchObject([{ name: "desk" }]);
});

test("a backup replaces only a backup, and each refusal names its cause", async () => {
  const laptop = await Laptop.named("desk");
  const [path, notes] = [join(laptop.home, "backup"), laptop.write("notes.md", "- Mine.\n")];
  await laptop.cli("backup", "create", path);
  await laptop.cli("backup", "create", path);
  for (const [command, file, cause] of [
    ["create", notes, "not a backup"],
    ["create", join(laptop.home, "nowhere", "backup"), "folder does not exist"],
    ["restore", notes, "not a Vouchsafe backup"],
    ["restore", laptop.home, "not a Vouchsafe backup"],
    ["restore", laptop.write("cut", readFileSync(path).subarray(0, 30)), "cut short"],
  ] as const) {
    expect((await laptop.failure("backup", command, file)).message).toContain(cause);
  }
  expect(readFileSync(notes, "utf8")).toBe("- Mine.\n");
});

test.each<[string, (laptop: Laptop) => Promise<unknown>]>([
  ["a command", (laptop) => laptop.cli("list")],
  ["the service", (laptop) => laptop.startService()],
  ["a bridge", async (laptop) => (await Agent.connect(laptop, "coder")).recall("tea")],
  ["a hook", (laptop) => laptop.runWithInput(`{"hook_event_name": "SessionStart"}`, "hook", "codex")],
])("%s alone sees to the day's backup", async (_, use) => {
  const [laptop, other] = [await Laptop.named("desk"), await Laptop.named("new")];
  await laptop.cli("add", "Likes tea");
  const folder = join(laptop.vault, "backups");
  rmSync(folder, { recursive: true });
  new Database(laptop).run("UPDATE memories SET changed_at = changed_at - 86400000");
  await use(laptop);
  await expect
    .poll(() => existsSync(folder) && readdirSync(folder))
    .toEqual([expect.stringMatching(/^daily-/)]);
  const { backups } = await laptop.cli("backup", "list");
  await other.cli("backup", "restore", backups[0].path);
  expect(await other.facts()).toEqual(["Likes tea"]);
});

test.runIf(ON_LINUX)("a person at a terminal is shown what would be lost, and may say no", async () => {
  const [laptop, other] = [await Laptop.named("desk"), await Laptop.named("new")];
  const path = join(laptop.home, "backup");
  const tea = await laptop.cli("add", "Likes tea");
  await laptop.cli("journal", "add", "Painted the shed.", "--date", "2020-01-01");
  await laptop.cli("backup", "create", path);
  await other.cli("backup", "restore", path);
  await other.cli("forget", tea.memory_id, "--yes");
  await other.cli("backup", "create", path);
  await laptop.cli("retire", tea.memory_id);
  await laptop.cli("add", "Likes tea");
  const before = readFileSync(path);

  for (const [shown, ...command] of [
    [/An earlier backup/, "backup", "create", path],
    [/retired +Likes tea/, "backup", "restore", path],
    [/Painted the shed/, "journal", "keep", "7"],
    [/current +Likes tea/, "forget", String(tea.memory_id)],
  ] as const) {
    const { code, screen } = await inTerminal(laptop, [...command], { answer: "n" });
    expect([code, screen]).toEqual([1, expect.stringMatching(shown)]);
  }
  expect(await laptop.facts("all")).toHaveLength(2);
  expect(await laptop.cli("journal", "keep")).toEqual({ days: 90 });
  expect(readFileSync(path).equals(before)).toBe(true);
  expect((await inTerminal(laptop, ["backup", "restore", path], { answer: "y" })).code).toBe(0);
  expect(await laptop.facts("all")).toEqual(["Likes tea"]);
});
