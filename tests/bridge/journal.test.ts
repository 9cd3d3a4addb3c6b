import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { Laptop } from "../support/laptop.ts";
import { APP, HISTORY, scene, SITE, update } from "./support/scene.ts";

const JOURNAL = { tier: "JOURNAL" };
const TOKEN = "gh" + "p_q7Lm2Xv9Rt4Bn8Kd3Wp6Zs1Hy5Jc0Fg7Ua2E";

async function withJournal() {
  const { laptop, agent } = await scene("verifier", "--project-id", APP);
  await laptop.cli("agents", "grant", "coder", "verifier", "--journal");
  return { laptop, agent };
}

test("without the grant the journal can be neither written nor read", async () => {
  const { laptop, agent } = await scene();
  const { memory_id } = await laptop.cli("journal", "add", "Sharding failed.");
  expect(await agent.refusal("memory_store", { fact: "It failed.", ...JOURNAL })).toBe(
    "WRITE_AUTHORIZATION_DENIED",
  );
  expect(await agent.refusal("memory_search", { query: "sharding", ...JOURNAL })).toBe("CROSS_SCOPE_DENIED");
  expect(await agent.refusal("memory_get", { memory_id, ...HISTORY })).toBe("NOT_FOUND");
  expect(await agent.recall("sharding", { tier: "ALL", ...HISTORY })).toEqual([]);

  await laptop.cli("agents", "grant", "coder", "read-only", "--journal");
  expect(await agent.recall("sharding", JOURNAL)).toEqual(["Sharding failed."]);
  expect(await agent.refusal("memory_store", { fact: "It failed.", ...JOURNAL })).toBe(
    "WRITE_AUTHORIZATION_DENIED",
  );
});

test("an episode is redacted and cut to size, and never becomes a fact by itself", async () => {
  const { laptop, agent } = await withJournal();
  const fact = `Pushed with ${TOKEN}. ${"Then more. ".repeat(2000)}`;
  const more = { tags: [TOKEN], source_provenance: { source_ref: TOKEN }, outcome: "failed" };
  const record = await agent.store(fact, { ...JOURNAL, ...more });
  expect(record).toMatchObject({ ...JOURNAL, lifecycle_state: "HISTORICAL", outcome: "failed" });
  expect(record.fact).toMatch(/^Pushed with \[redacted\].*…\nThen more\./s);
  expect(laptop.filesHolding(TOKEN)).toEqual([]);

  expect(await laptop.facts("all")).toEqual([]);
  expect(await agent.refusal("memory_update", update("REVERIFY", record))).toBe("INVALID_STATE");
  for (const command of ["approve", "restore", "reverify"]) {
    expect((await laptop.failure(command, record.memory_id)).error_code).toBe("INVALID_STATE");
  }
});

test("tiers are ranked together, labelled, and kept to their project", async () => {
  const { laptop, agent } = await withJournal();
  await laptop.cli("add", "The cache lives in Redis.", "--project-id", APP);
  await agent.store("Sharding the cache failed.", { ...JOURNAL, outcome: "failed" });
  const { results } = await agent.call("memory_search", { query: "sharding the cache", tier: "ALL" });
  expect(results).toMatchObject([
    { ...JOURNAL, verified_by: "UNVERIFIED", outcome: "failed", created_at: expect.any(String) },
    { fact: "The cache lives in Redis." },
  ]);
  expect(await agent.recall("cache")).toEqual(["The cache lives in Redis."]);
  expect(await agent.recall("cache", JOURNAL)).toEqual(["Sharding the cache failed."]);

  const { text } = await laptop.cli("context", "sharding", "--project-id", APP, "--agent-id", "coder");
  expect(text).toMatch(/unverified:\n- \d{4}-\d\d-\d\d, coder, failed: Sharding/);
  const elsewhere = await Agent.connect(laptop, "coder", { flags: ["--project-id", SITE] });
  expect(await elsewhere.recall("sharding", { tier: "ALL" })).toEqual([]);
});

test("episodes sync, and forgetting one erases it on both laptops", async () => {
  const [laptop, other] = [await Laptop.named("desk"), await Laptop.named("travel")];
  const { memory_id } = await laptop.cli("journal", "add", "Met qzxwvu today.");
  await laptop.pair(other);
  await expect.poll(() => other.cli("journal", "list")).toMatchObject([{ memory_id }]);
  await other.cli("forget", memory_id, "--yes");
  await expect.poll(() => [laptop, other].flatMap((one) => one.filesHolding("qzxwvu"))).toEqual([]);
});
