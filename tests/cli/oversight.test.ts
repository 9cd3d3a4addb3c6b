import { join } from "node:path";
import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { APP, scene, SITE } from "../bridge/support/scene.ts";
import { Agent } from "../support/agent.ts";
import { Laptop } from "../support/laptop.ts";

test("pausing shuts every agent out at once, and resuming gives back their grants", async () => {
  const { laptop, agent } = await scene();
  await laptop.cli("add", "I drink tea.");
  await laptop.cli("agents", "pause");
  expect(await agent.call("memory_search", { query: "tea" })).toMatchObject({
    error_code: "CROSS_SCOPE_DENIED",
    message: expect.stringContaining("paused"),
  });
  expect(await agent.refusal("memory_store", { fact: "I drink coffee." })).toBe("WRITE_AUTHORIZATION_DENIED");
  expect(JSON.stringify(await agent.status())).not.toContain("tea");
  await laptop.cli("agents", "resume");
  expect(await agent.recall("tea")).toEqual(["I drink tea."]);
});

test("the activity log says who was given what, holds no text, and follows a forget", async () => {
  const { laptop, agent } = await scene("read-only");
  const { memory_id } = await laptop.cli("add", "I drink tea.");
  await agent.recall("tea qzxwvu");
  await agent.recall("tea");
  await agent.refusal("memory_store", { fact: "I drink qzxwvu." });
  await agent.client.close();
  expect((await laptop.cli("agents", "activity")).slice(0, 2)).toMatchObject([
    { agent_id: "coder", kind: "proposed", error_code: "WRITE_AUTHORIZATION_DENIED" },
    { kind: "searched", memories: [{ memory_id, fact: "I drink tea." }] },
  ]);
  expect(await laptop.cli("agents", "activity", "other")).toEqual([]);
  expect(laptop.filesHolding("qzxwvu")).toEqual([]);

  await laptop.cli("forget", memory_id, "--yes");
  expect(laptop.filesHolding(memory_id).filter((file) => file.includes("activity"))).toEqual([]);
  await laptop.cli("agents", "activity", "--clear");
  expect(await laptop.cli("agents", "activity")).toEqual([]);
});

test("a damaged activity log fails no read, and begins again", async () => {
  const laptop = await Laptop.named("desk");
  await laptop.cli("add", "I drink tea.");
  writeFileSync(join(laptop.vault, "activity.db"), "Not a database. ".repeat(100));
  expect(await (await Agent.connect(laptop, "coder")).recall("tea")).toEqual(["I drink tea."]);
  await expect.poll(() => laptop.cli("agents", "activity")).toHaveLength(1);
});

test("projects are named, merged, and split again with nothing lost", async () => {
  const { laptop, agent } = await scene("read-only", "--project-id", SITE);
  for (const project of [APP, SITE]) await laptop.cli("add", "Use pnpm.", "--project-id", project);
  await laptop.cli("add", "Use Postgres.", "--project-id", APP);
  await laptop.cli("projects", "name", SITE, "Shop");
  expect(await laptop.cli("projects", "merge", APP, SITE)).toMatchObject([
    { project_id: SITE, name: "Shop", memories: 2, merged: [APP] },
  ]);
  expect((await agent.recall("")).sort()).toEqual(["Use Postgres.", "Use pnpm."]);

  expect(await laptop.cli("projects", "split", APP)).toMatchObject([{ memories: 2 }, { memories: 1 }]);
  expect(await agent.recall("")).toEqual(["Use pnpm."]);
  expect((await laptop.failure("projects", "merge", APP, "nowhere")).error_code).toBe("UNKNOWN_PROJECT_ID");
  expect((await laptop.failure("projects", "split", APP)).error_code).toBe("INVALID_STATE");
});

test("the log says when it was the pause that refused a call", async () => {
  const laptop = await Laptop.named("desk");
  const agent = await Agent.granted(laptop, "editor", "delegated-candidate");
  await agent.store("Likes tea.");
  await agent.call("memory_store", { fact: "Likes tea." });
  await laptop.cli("agents", "pause");
  await agent.refusal("memory_search", { query: "tea" });
  await expect
    .poll(async () => (await laptop.run("agents", "activity")).stdout)
    .toMatch(/searched .*all agents were paused\n.* repeated .*\n.* proposed /);
});
