import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Laptop, ON_WINDOWS } from "../support/laptop.ts";
import { scene } from "./support/scene.ts";

/** Where SQLite's file header keeps `user_version`. */
const VERSION_OFFSET = 60;

/** A vault that no process has open, so that all of it is in the one file. */
async function closedVault() {
  const laptop = await Laptop.named("desk");
  await laptop.cli("agents", "grant", "coder", "verifier");
  await laptop.cli("add", "Likes tea");
  return { laptop, database: join(laptop.vault, "vault.db") };
}

async function expectEveryToolToSay(agent: Agent, why: string) {
  const { tools } = await agent.client.listTools();
  expect(tools).toHaveLength(5);
  for (const { name } of tools) {
    const answer = await agent.call(name, { query: "tea", fact: "Likes jam" });
    expect(answer).toMatchObject({
      error_code: "BACKEND_UNAVAILABLE",
      message: expect.stringContaining(why),
    });
  }
}

test.skipIf(ON_WINDOWS)("a bridge makes the vault if there is none, private to the user", async () => {
  const laptop = await Laptop.bare();
  expect(await (await Agent.connect(laptop, "coder")).recall("")).toEqual([]);
  expect(statSync(laptop.vault).mode & 0o777).toBe(0o700);
});

test("if the vault cannot be opened each call says why, and mending it needs no restart", async () => {
  const laptop = await Laptop.bare();
  writeFileSync(laptop.vault, "in the way");
  const agent = await Agent.connect(laptop, "coder");
  await expectEveryToolToSay(agent, laptop.vault);
  rmSync(laptop.vault);
  expect(await agent.recall("")).toEqual([]);
});

test("a file that is no database is refused and left untouched", async () => {
  const { laptop, database } = await closedVault();
  const bytes = "not a database ".repeat(500);
  writeFileSync(database, bytes);
  await expectEveryToolToSay(await Agent.connect(laptop, "coder"), "database");
  expect(readFileSync(database, "utf8")).toBe(bytes);
});

test("a vault from a newer version is refused and left untouched", async () => {
  const { laptop, database } = await closedVault();
  const bytes = readFileSync(database);
  bytes.writeUInt32BE(999, VERSION_OFFSET);
  writeFileSync(database, bytes);
  const agent = await Agent.connect(laptop, "coder");
  await expectEveryToolToSay(agent, "newer");
  await agent.client.close();
  for (const command of [
    ["list"],
    ["add", "Likes jam"],
    ["reindex"],
    ["init"],
    ["serve", ...laptop.networkFlags],
  ]) {
    expect((await laptop.failure(...command)).message).toMatch(/newer/);
  }
  expect(readFileSync(database).equals(bytes)).toBe(true);
});

// Changing a name in the stored schema takes the thing away without needing SQLite here.
test.each([
  ["the texts that wait to be indexed", "unfiled", "mislaid"],
  ["the table of postings", "postings", "vanished"],
  ["a column of the listing", "verdict BLOB", "missing BLOB"],
])("search mends itself after losing %s", async (_, name, other) => {
  const { laptop, database } = await closedVault();
  const bytes = readFileSync(database, "latin1");
  expect(bytes).toContain(name);
  writeFileSync(database, bytes.replaceAll(name, other), "latin1");
  const agent = await Agent.connect(laptop, "coder");
  expect(await agent.recall("tea")).toEqual(["Likes tea"]);
  await laptop.cli("approve", (await agent.store("Likes jam")).memory_id);
  expect(await agent.recall("jam")).toEqual(["Likes jam"]);
});

test.skipIf(ON_WINDOWS)("a store is not acknowledged into a vault that was deleted", async () => {
  const { laptop, agent } = await scene();
  await agent.store("Likes tea");
  rmSync(laptop.vault, { recursive: true });
  expect(await agent.refusal("memory_store", { fact: "Likes jam" })).toBe("BACKEND_UNAVAILABLE");
});
