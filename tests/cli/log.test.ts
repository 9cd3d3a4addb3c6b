import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Laptop, ON_WINDOWS } from "../support/laptop.ts";

const LIMIT_BYTES = 256 << 10;
const CANARY = "Zanzibar";
const PROMPT = JSON.stringify({ hook_event_name: "UserPromptSubmit", prompt: `Where is ${CANARY}?` });

const pathOf = (laptop: Laptop) => join(laptop.vault, "vouchsafe.log");
const logOf = (laptop: Laptop) => readFileSync(pathOf(laptop), "utf8");

function corrupt(laptop: Laptop) {
  for (const suffix of ["-wal", "-shm"]) rmSync(join(laptop.vault, `vault.db${suffix}`), { force: true });
  writeFileSync(join(laptop.vault, "vault.db"), "not a database ".repeat(500));
}

test("a healthy bridge or hook writes no log, even when it refuses a call", async () => {
  const laptop = await Laptop.named("desk");
  const agent = await Agent.connect(laptop, "coder");
  expect(await agent.refusal("memory_store", { fact: CANARY })).toBe("WRITE_AUTHORIZATION_DENIED");
  await agent.client.close();
  await laptop.runWithInput(PROMPT, "hook", "codex");
  expect(existsSync(pathOf(laptop))).toBe(false);
});

test("the service, a bridge and a hook log their faults, privately and without anyone's words", async () => {
  const laptop = await Laptop.named(CANARY);
  const folder = join(laptop.home, CANARY);
  mkdirSync(folder);
  await laptop.cli("add", `${CANARY} is where I keep bees.`);
  await laptop.cli("sync", "folder", folder);
  rmSync(folder, { recursive: true });
  expect((await laptop.failure("sync", "now")).message).toContain(CANARY);
  await laptop.startService();
  await expect.poll(() => logOf(laptop)).toMatch(/serve\[\d+\] .* Sync through the folder failed: [A-Z_]+/);
  await laptop.stopService();

  corrupt(laptop);
  const agent = await Agent.connect(laptop, CANARY);
  for (const query of [CANARY, "again"]) await agent.refusal("memory_search", { query });
  await laptop.runWithInput(PROMPT, "hook", "codex");
  const log = logOf(laptop);
  expect(log.match(/bridge\[\d+\] .* The vault cannot be opened: BACKEND_UNAVAILABLE/g)).toHaveLength(1);
  expect(log).toMatch(/hook\[\d+\] .* The hook failed: BACKEND_UNAVAILABLE/);
  expect(log).not.toContain(CANARY);
  if (!ON_WINDOWS) expect(statSync(pathOf(laptop)).mode & 0o777).toBe(0o600);
});

test("a full log drops its older half, and keeps the lines of processes that write at once whole", async () => {
  const laptop = await Laptop.named("desk");
  corrupt(laptop);
  const old = Array.from({ length: LIMIT_BYTES / 16 - 20 }, (_, at) => `old ${String(at).padStart(11)}`);
  writeFileSync(pathOf(laptop), old.join("\n") + "\n");
  await Promise.all(Array.from({ length: 16 }, () => laptop.runWithInput(PROMPT, "hook", "codex")));

  expect(statSync(pathOf(laptop)).size).toBeLessThanOrEqual(LIMIT_BYTES);
  const lines = logOf(laptop).trimEnd().split("\n");
  const kept = lines.filter((line) => line.startsWith("old"));
  expect(kept.length / old.length).toBeCloseTo(0.5, 1);
  expect(kept).toEqual(old.slice(-kept.length));
  for (const line of lines.slice(kept.length)) expect(line).toMatch(/^\S+Z hook\[\d+\] [^[]+(:\d+| time)$/);
  // A hook that the system holds up for too long gives up its line rather than the user's time.
  expect(lines.length - kept.length).toBeGreaterThan(2);
});
