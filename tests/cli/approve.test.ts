import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../bridge/support/checkouts.ts";
import { Agent } from "../support/agent.ts";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { inTerminal } from "./support/terminal.ts";

const onPort = (port: number) => `The preview server listens on port ${port}.`;

async function withAnUpdate() {
  const laptop = await Laptop.named("Work laptop");
  const agent = await Agent.granted(laptop, "editor", "delegated-candidate");
  const older: string = (await laptop.cli("add", onPort(4000))).memory_id;
  const newer: string = (await agent.store(onPort(5000))).memory_id;
  return { laptop, agent, older, newer };
}

test.runIf(ON_LINUX)("a terminal asks before a proposal replaces a fact", async () => {
  const { laptop, newer } = await withAnUpdate();
  const cancelled = await inTerminal(laptop, ["approve", newer]);
  expect([cancelled.code, cancelled.screen]).toEqual([1, expect.stringContaining(onPort(4000))]);
  expect(await laptop.facts()).toEqual([onPort(4000)]);
  await inTerminal(laptop, ["approve", newer], { answer: "r" });
  expect(await laptop.facts()).toEqual([onPort(5000)]);
});

test("a script replaces nothing, and leaves the pair to the audit", async () => {
  const { laptop, agent, older, newer } = await withAnUpdate();
  const other = await agent.store("Tea is kept in the left cupboard.");
  expect(await laptop.cli("approve", newer, other.memory_id)).toHaveLength(2);
  expect(await laptop.cli("audit")).toEqual([{ older, newer, relation: "updates" }]);
  const pack = JSON.stringify(await laptop.cli("context", "preview server port"));
  expect(pack).toMatch(/5000.*Probably outdated by a newer fact: [^\\]*4000/);

  await laptop.cli("approve", older, "--keep-both");
  expect(await laptop.cli("audit")).toEqual([]);
  expect(await laptop.facts()).toHaveLength(3);
});

test("a rule file has the newer fact first, whatever their topics", async () => {
  const laptop = await Laptop.named("Work laptop");
  const app = repository(laptop, "app", "https://example.org/team/app");
  for (const [topic, port] of [
    ["Always", 4000],
    ["Servers", 5000],
  ] as const) {
    const row = JSON.stringify({ fact: onPort(port), topic });
    await laptop.cli("import", laptop.write(`${topic}.jsonl`, row), "--approve", "--project-id", app);
  }
  await laptop.cli("rules", "write", join(app, "AGENTS.md"));
  expect(readFileSync(join(app, "AGENTS.md"), "utf8")).toMatch(/5000.*Probably outdated.*4000/s);
});
