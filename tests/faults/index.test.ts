import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Database } from "../support/database.ts";
import type { Laptop } from "../support/laptop.ts";
import { stocked, TEA } from "./support/stock.ts";

/** Conditions on SQLite's `dbstat`, each for the pages of one part of the index. */
const PARTS = [
  "name = 'memories'",
  "name GLOB '*memories_*'",
  "name = 'postings'",
  "name GLOB '*filed'",
  "name IN ('links', 'links_by_row', 'tallies', 'epitaphs')",
  "name GLOB 'places*'",
  "name GLOB '*vector*'",
];
/** With its header whole, a page looks sound and leads anywhere. */
const PAGE_HEADER = 8;
const FREE_LIST_OFFSET = 32;

async function expectAllToWork(laptop: Laptop, facts: string[]) {
  const agent = await Agent.connect(laptop, "coder");
  expect(await agent.recall("tea")).toEqual([TEA]);
  const jam = await agent.store("Likes jam");
  await laptop.cli("approve", jam.memory_id);
  expect(await agent.recall("jam")).toEqual(["Likes jam"]);
  await laptop.cli("forget", jam.memory_id, "--yes");
  expect(await laptop.facts()).toEqual(facts);
  expect((await agent.status()).counts.current).toBe(facts.length);
  await agent.client.close();
  expect(new Database(laptop).integrity()).toBe("ok");
  expect(laptop.filesHolding("Likes jam")).toEqual([]);
}

describe("the index rebuilds by itself", () => {
  test.each(PARTS)("after garbage in the pages where %s", async (part) => {
    const { laptop, facts, database } = await stocked();
    database.garble(database.pages(part));
    await expectAllToWork(laptop, facts);
  });

  test("after garbage behind the headers of all of its pages", async () => {
    const { laptop, facts, database } = await stocked();
    database.garble(database.pages(PARTS.join(" OR ")), PAGE_HEADER);
    await expectAllToWork(laptop, facts);
  });

  test("after garbage in the list of free pages", async () => {
    const { laptop, facts, database } = await stocked();
    database.run("CREATE TABLE scrap AS SELECT zeroblob(50000); DROP TABLE scrap");
    database.garble([database.bytes().readUInt32BE(FREE_LIST_OFFSET)]);
    await expectAllToWork(laptop, facts);
  });

  test.each([
    "DROP TABLE memories; DROP TABLE links; DROP TABLE places; DROP TABLE vectors",
    "UPDATE memories SET heads = x'0100', shelf = 'rubbish'",
    "UPDATE memories SET heads = CAST('[]' AS BLOB), verdict = CAST('{}' AS BLOB)",
  ])("under a running bridge and service, after %s", async (sql) => {
    const { laptop, facts, database } = await stocked();
    await laptop.startService();
    const agent = await Agent.connect(laptop, "coder");
    await agent.recall("tea");
    database.run(sql);
    expect(await agent.recall("tea")).toEqual([TEA]);
    await laptop.cli("forget", (await agent.store("Likes jam")).memory_id, "--yes");
    expect(await laptop.facts()).toEqual(facts);
  });
});

test.each([
  ["its first page", () => [1]],
  ["its tables", (log: Database) => log.pages("name IN ('calls', 'uses')")],
])("an activity log with garbage in %s is begun again", async (_, pages) => {
  const { laptop } = await stocked();
  const log = new Database(laptop, "activity.db");
  const searchOnce = async () => {
    const agent = await Agent.connect(laptop, "coder");
    expect(await agent.recall("tea")).toEqual([TEA]);
    await expect.poll(() => laptop.cli("agents", "activity")).toHaveLength(1);
    await agent.client.close();
  };
  await searchOnce();
  log.garble(pages(log));
  expect(await laptop.cli("agents", "activity")).toEqual([]);
  await searchOnce();
});
