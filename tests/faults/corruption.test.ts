import { readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inTerminal } from "../cli/support/terminal.ts";
import { Agent } from "../support/agent.ts";
import type { Database } from "../support/database.ts";
import { Laptop, ON_LINUX } from "../support/laptop.ts";
import { stocked, TEA } from "./support/stock.ts";

const REMEDY = /vouchsafe backup restore FILE.*vouchsafe reindex/;

const asideIn = (laptop: Laptop) => readdirSync(laptop.vault).filter((name) => name.startsWith("damaged-"));
const documentPages = (database: Database) => database.pages("name = 'documents' AND pagetype = 'leaf'");

const CORRUPTIONS: Record<string, (database: Database) => void> = {
  "is emptied": ({ path }) => truncateSync(path),
  "is cut in half": (database) => truncateSync(database.path, database.bytes().length / 2),
  "has garbage for a first page": (database) => database.garble([1]),
  "has garbage for a schema": (database) => database.garble([1], 100),
  "has garbage for documents": (database) => database.garble(database.pages("name GLOB '*documents*'")),
  "has lost its documents": (database) => database.run("DROP TABLE documents"),
  "has damaged settings": (database) =>
    database.run("UPDATE documents SET bytes = x'00' WHERE collection = 'settings'"),
};

test.runIf(ON_LINUX).each(Object.keys(CORRUPTIONS))(
  "a vault that %s is refused, and then restored as the refusal advises",
  async (corruption) => {
    const { laptop, facts, database } = await stocked();
    const backup = join(laptop.home, "backup");
    await laptop.cli("backup", "create", backup);
    CORRUPTIONS[corruption](database);
    const corrupt = database.bytes();

    const refusal = { error_code: "BACKEND_UNAVAILABLE", message: expect.stringMatching(REMEDY) };
    const agent = await Agent.connect(laptop, "coder");
    expect(await agent.call("memory_search", { query: "tea" })).toMatchObject(refusal);
    for (const command of [["list"], ["add", "Likes jam"], ["init"]]) {
      expect(await laptop.failure(...command)).toEqual(refusal);
    }
    const notBackup = await laptop.failure("backup", "restore", laptop.write("notes.md", "- Mine."));
    expect(notBackup.message).toContain("not a Vouchsafe backup");
    expect(database.bytes().equals(corrupt)).toBe(true);

    const { code, screen } = await inTerminal(laptop, ["backup", "restore", backup]);
    expect(code, screen).toBe(0);
    const [aside] = asideIn(laptop);
    expect(screen).toContain(aside);
    expect(readFileSync(join(laptop.vault, aside, "vault.db")).equals(corrupt)).toBe(true);
    expect(await agent.status()).toMatchObject({
      write_profile: "verifier",
      counts: { current: facts.length },
    });
    expect(database.integrity()).toBe("ok");
  },
);

test("losing the settings lets in no agent that was shut out", async () => {
  const { laptop, facts, database } = await stocked();
  await laptop.cli("agents", "grant", "snoop", "none");
  CORRUPTIONS["has damaged settings"](database);
  expect((await laptop.run("reindex")).stderr).toContain("shut out");
  expect(await laptop.facts()).toEqual(facts);
  const snoop = await Agent.connect(laptop, "snoop");
  expect(await snoop.call("memory_search", { query: "tea" })).toMatchObject({
    error_code: "CROSS_SCOPE_DENIED",
  });
});

test("a script cannot replace a corrupt vault that no longer says that scripts may", async () => {
  const { laptop, database } = await stocked();
  writeFileSync(database.path, "");
  expect((await laptop.failure("reindex")).error_code).toBe("OWNER_REQUIRED");
  expect([database.bytes().length, asideIn(laptop)]).toEqual([0, []]);
});

test("a restore keeps what a corrupt vault holds that is newer than the backup", async () => {
  const { laptop, tea, facts, database } = await stocked();
  const backup = join(laptop.home, "backup");
  await laptop.cli("backup", "create", backup);
  await laptop.cli("forget", tea.memory_id, "--yes");
  await laptop.cli("add", "Likes jam");
  database.garble([documentPages(database)[2]]);
  await laptop.cli("backup", "restore", backup);
  expect(asideIn(laptop)).toHaveLength(1);
  expect(await laptop.facts()).toEqual(facts.map((fact) => (fact === TEA ? "Likes jam" : fact)));
});

test("without a backup, a bad page costs only its own documents, and a paired laptop brings those", async () => {
  const [{ laptop, facts, database }, travel] = [await stocked(), await Laptop.named("travel")];
  await laptop.pair(travel);
  await expect.poll(() => travel.facts()).toEqual(facts);
  await laptop.stopService();
  const page = documentPages(database)[2];
  const lost = Number(database.run(`SELECT ncell FROM dbstat WHERE pageno = ${page}`)[0]);
  database.garble([page]);
  expect((await laptop.failure("backup", "create", "backup")).message).toMatch(REMEDY);
  expect(await laptop.facts()).toEqual(facts);

  expect((await laptop.run("reindex")).stderr).toContain(`${facts.length - lost} of its memories`);
  expect(await laptop.facts()).toHaveLength(facts.length - lost);
  await laptop.startService();
  await expect.poll(() => laptop.facts()).toEqual(facts);
});

test("a vault that is upgraded under a running bridge and service is refused, and never salvaged", async () => {
  const { laptop, database } = await stocked();
  const backup = join(laptop.home, "backup");
  await laptop.cli("backup", "create", backup);
  await laptop.startService();
  const agent = await Agent.connect(laptop, "coder");
  await agent.recall("tea");
  database.run("PRAGMA user_version = 999");
  const before = database.inventory();

  const remedy = /newer version.*Upgrade/;
  expect((await agent.call("memory_store", { fact: "Likes jam" })).message).toMatch(remedy);
  for (const command of [["reindex"], ["backup", "restore", backup], ["sync", "now"]]) {
    expect((await laptop.failure(...command)).message).toMatch(remedy);
  }
  expect([database.inventory(), asideIn(laptop)]).toEqual([before, []]);
});

test("forgetting says that it deletes a copy that was set aside, and does", async () => {
  const { laptop, tea, database } = await stocked();
  CORRUPTIONS["has damaged settings"](database);
  await laptop.cli("reindex");
  expect(asideIn(laptop)).toHaveLength(1);
  const { screen } = await inTerminal(laptop, ["forget", tea.memory_id], { answer: "y" });
  expect(screen).toContain("also deletes 1 damaged copy");
  expect([asideIn(laptop), laptop.filesHolding(TEA, laptop.vault)]).toEqual([[], []]);
});
