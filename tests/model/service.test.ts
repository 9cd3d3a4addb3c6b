import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Laptop, ON_WINDOWS } from "../support/laptop.ts";
import { embedded, useModel } from "../support/model.ts";

const DIET = "I never eat meat or fish.";
const PET = "Our dog is a golden retriever called Biscuit.";
const BY_MEANING = { retrieval_mode_kind: "SEMANTIC" };

async function laptopKnowing(...facts: string[]) {
  const laptop = await Laptop.named("Work laptop");
  const ids: string[] = [];
  for (const fact of facts) ids.push((await laptop.cli("add", fact)).memory_id);
  return { laptop, ids };
}

/** On a busy machine an answer may come too late, and the search then goes by keyword. */
function finds(agent: Agent, query: string) {
  return expect.poll(async () => {
    const { degradation, results } = await agent.call("memory_search", { query, ...BY_MEANING });
    return degradation ?? results.map((record: { fact: string }) => record.fact);
  });
}

test("the example under Settings > Search works in each language", async () => {
  const messages = readFileSync("ui/src/settings/search/messages.ts", "utf8");
  const examples = [
    ...messages.split("byMeaningMeaning")[1].matchAll(/[“«](.+?)[”»].*?[“«](.+?)[”»]/g),
  ].slice(0, 3);
  expect(examples).toHaveLength(3);
  const { laptop } = await laptopKnowing(...examples.map(([, fact]) => fact));
  await useModel(laptop);
  for (const [, fact, query] of examples) {
    await expect.poll(() => laptop.cli("search", query)).toContainEqual(expect.objectContaining({ fact }));
  }
});

test("vectors follow new memories, forgetting and a rebuilt index", async () => {
  const { laptop, ids } = await laptopKnowing("The office is in Lisbon.", DIET);
  const agent = await Agent.connect(laptop, "editor");
  expect(await laptop.cli("model", "status")).toMatchObject({ ready: false, pending: 2 });
  await useModel(laptop);
  await finds(agent, "vegetarian diet").toEqual([DIET]);
  await expect.poll(() => laptop.cli("search", "vegetarian diet")).toMatchObject([{ fact: DIET }]);

  // The new memory takes the row of the forgotten one.
  await laptop.cli("forget", String(ids[1]), "--yes");
  await laptop.cli("add", PET);
  await finds(agent, "vegetarian diet").toEqual([]);
  await finds(agent, "puppy breed").toEqual([PET]);

  // Rebuilding numbers the rows anew.
  await laptop.cli("forget", String(ids[0]), "--yes");
  await laptop.cli("reindex");
  await finds(agent, "puppy breed").toEqual([PET]);
  await embedded(laptop);
  expect(await laptop.cli("model", "status")).toMatchObject({ embedded: 1 });
});

test("the model stays while an agent is connected, goes when none is, and comes back", async () => {
  const [attended, alone] = await Promise.all([laptopKnowing(DIET), laptopKnowing(DIET)]);
  const isReady = async (laptop: Laptop) => (await laptop.cli("model", "status")).ready;
  await Agent.connect(attended.laptop, "editor");
  await useModel(attended.laptop);
  await useModel(alone.laptop);
  await (await Agent.connect(alone.laptop, "editor")).client.close();

  await expect.poll(() => isReady(alone.laptop), { interval: 1000 }).toBe(false);
  expect(await isReady(attended.laptop)).toBe(true);

  const agent = await Agent.connect(alone.laptop, "editor");
  await embedded(alone.laptop);
  await finds(agent, "vegetarian diet").toEqual([DIET]);
});

test.skipIf(ON_WINDOWS)("a service that hangs or dies leaves search to keywords", async () => {
  const { laptop } = await laptopKnowing(DIET);
  await useModel(laptop);
  const agent = await Agent.connect(laptop, "editor");
  const byKeyword = { degradation: "KEYWORD_ONLY", results: [{ fact: DIET }] };

  laptop.signalService("SIGSTOP");
  for (let search = 0; search < 3; search++) {
    expect(await agent.call("memory_search", { query: "fish", ...BY_MEANING })).toMatchObject(byKeyword);
  }
  laptop.signalService("SIGCONT");
  await finds(agent, "vegetarian diet").toEqual([DIET]);

  await laptop.stopService("SIGKILL");
  await laptop.cli("add", PET);
  expect(await agent.call("memory_search", { query: "fish", ...BY_MEANING })).toMatchObject(byKeyword);
  expect(await agent.recall("retriever")).toEqual([PET]);
  expect(await laptop.cli("model", "status")).toMatchObject({ running: false, embedded: 1, pending: 1 });
});
