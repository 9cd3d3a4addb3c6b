import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Laptop } from "../support/laptop.ts";
import { LineClient } from "./support/line-client.ts";
import { addAll, numbered, scene } from "./support/scene.ts";

test.each([
  [4, 25],
  [8, 40],
])("%i bridges that each send %i stores without waiting lose none", async (bridges, each) => {
  const laptop = await Laptop.named("desk");
  const names = numbered(bridges, "writer");
  const agents = await Promise.all(names.map((name) => Agent.granted(laptop, name, "delegated-candidate")));
  const facts = names.map((name) => numbered(each, `From ${name}, note`));
  await Promise.all(agents.flatMap((agent, index) => facts[index].map((fact) => agent.store(fact))));
  expect(await laptop.facts("candidate")).toEqual(facts.flat().sort());
});

test("eight bridges that store the same words at once make one Candidate", async () => {
  const { laptop } = await scene();
  const agents = await Promise.all(Array.from({ length: 8 }, () => Agent.connect(laptop, "coder")));
  const answers = await Promise.all(agents.map((agent) => agent.call("memory_store", { fact: "Likes tea" })));
  expect(answers.map((answer) => answer.status).sort()).toEqual([...Array(7).fill("DUPLICATE"), "OK"]);
  expect(await laptop.facts("all")).toEqual(["Likes tea"]);
});

test("eight bridges can race to make the vault", async () => {
  const laptop = await Laptop.bare();
  const statuses = numbered(8, "reader").map(
    async (name) => (await (await Agent.connect(laptop, name)).status()).status,
  );
  expect(await Promise.all(statuses)).toEqual(Array(8).fill("OK"));
});

test("every acknowledged store survives its bridge being killed in mid-flow", async () => {
  const laptop = await Laptop.named("desk");
  await laptop.cli("agents", "grant", "raw", "delegated-candidate");
  const acknowledged = [];
  for (const killAfter of [1, 3, 7, 15, 30]) {
    const client = new LineClient(laptop);
    await client.initialize();
    const storeNext = () =>
      client.send("tools/call", {
        name: "memory_store",
        arguments: { fact: `Round ${killAfter}, note ${sent++}` },
      });
    let sent = 0;
    client.bridge.stdout.on("data", () => {
      // The next store is always under way when the signal lands.
      storeNext();
      if (client.lines.length > killAfter) client.bridge.kill("SIGKILL");
    });
    storeNext();
    await client.exited;
    acknowledged.push(
      ...client.lines.slice(1).map((line) => JSON.parse(line).result.structuredContent.results[0].fact),
    );
  }
  expect(acknowledged.length).toBeGreaterThanOrEqual(56);
  const stored = await laptop.facts("candidate");
  expect(stored).toEqual(expect.arrayContaining(acknowledged));
  expect(await laptop.cli("search", "note", "--state", "candidate", "--top-k", "500")).toHaveLength(
    stored.length,
  );
  expect(await laptop.cli("reindex")).toEqual({ unreadable: 0 });
});

test("stores go on while the owner imports, forgets and reindexes", async () => {
  const { laptop, agent } = await scene();
  const doomed = await laptop.cli("add", "Likes tea");
  const facts = numbered(100, "Proposed");
  const stores = async () => {
    for (const fact of facts) await agent.store(fact);
  };
  await Promise.all([
    stores(),
    addAll(laptop, numbered(600, "Imported")),
    laptop.cli("forget", doomed.memory_id, "--yes"),
    laptop.cli("reindex"),
  ]);
  expect(await laptop.facts("candidate")).toEqual(facts.toSorted());
  expect(await laptop.facts()).toHaveLength(600);
});
